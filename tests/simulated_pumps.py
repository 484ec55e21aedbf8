"""The worked example's simulator, and the options that mine its logs."""

import runpy
from pathlib import Path

pump_log = runpy.run_path(Path(__file__).parents[1] / "knowledge_bases/simulated-pumps/simulate.py")["pump_log"]
LOG = {"target": "failure", "group": "pump", "time": "date", "horizon": "7d", "history": True}
