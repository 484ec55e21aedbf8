"""A simulated log of pumps. Run this to write log.csv and new-log.csv again."""

from pathlib import Path

import numpy as np
import pandas as pd

# A sensor's usual level, its spread from one pump or repair to the next, its noise, and its digits.
SENSORS = {
    "vibration": (3.2, 0.7, 0.2, 2),
    "bearing_temp": (62, 5, 2, 1),
    "flow": (120, 9, 2, 1),
    "pressure": (6.5, 0.5, 0.1, 2),
    "current": (41, 3, 0.7, 1),
    "room_temp": (21, 2, 2, 1),
}
# How far each fault has moved each sensor by the day of the failure.
FAULTS = {
    "bearing": {"vibration": 2.6, "bearing_temp": 3},
    "impeller": {"flow": -11, "pressure": -0.55, "current": 3.8},
}
LIFE, WEAR = (50, 130), 8  # in days: from a repair to the next failure, and for wear to grow by a factor of e
SUDDEN = 0.04  # the share of failures that nothing foretells


def pump_log(pumps: int, days: int, seed: int, first: int = 1) -> pd.DataFrame:
    """One reading of each pump on each day, in order of date. A pump that fails is repaired by the next day."""
    random = np.random.default_rng(seed)
    failures = random.integers(*LIFE, (pumps, days // LIFE[0] + 1)).cumsum(axis=1) - 1
    day, pump = np.divmod(np.arange(pumps * days), pumps)
    life = pump * failures.shape[1] + sum(failures[pump, n] < day for n in range(failures.shape[1]))
    left, fault = failures.ravel()[life] - day, random.integers(len(FAULTS), size=failures.size)[life]
    wear = np.exp(-left / WEAR) * (random.random(failures.size) >= SUDDEN)[life]
    log = {
        "pump": pd.Categorical.from_codes(pump, [f"P{first + n:02}" for n in range(pumps)]),
        "date": np.datetime64("2024-01-01") + day,
    }
    for name, (level, spread, noise, digits) in SENSORS.items():
        shift = np.array([effects.get(name, 0) for effects in FAULTS.values()])[fault] * wear
        readings = random.normal(level, spread, failures.size)[life] + random.normal(0, noise, len(day)) + shift
        log[name] = readings.round(digits)
    return pd.DataFrame(log | {"failure": pd.Categorical.from_codes(np.where(left == 0, fault, -1), list(FAULTS))})


if __name__ == "__main__":
    pump_log(30, 240, seed=1).to_csv(Path(__file__).with_name("log.csv"), index=False)
    pump_log(12, 240, seed=2, first=31).to_csv(Path(__file__).with_name("new-log.csv"), index=False)
