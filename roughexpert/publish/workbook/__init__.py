"""Rules as a decision table that an expert edits in a spreadsheet: writing one, and reading it back."""
