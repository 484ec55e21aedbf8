"""Rule sets as arrays, and their matching, weights, selection and calibration."""
