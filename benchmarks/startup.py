"""Whole commands, start-up included, against `import pandas`; and the first compilation of the kernels."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness import arguments, seconds, verdict

ROOT = Path(__file__).parent.parent
COMMAND = str(Path(sys.executable).with_name("roughexpert"))
ALGORITHMS = ["compact", "hrr", "cerfac", "granularity", "rough-tree"]


def timed(*command: object, **variables: str) -> float:
    job = partial(subprocess.run, list(map(str, command)), check=True, capture_output=True, env=os.environ | variables)
    return seconds(job, runs=1, warm_up=False)


def over_pandas(*command: object) -> float:
    """The two take turns, so that a slow spell of the machine falls on both."""
    pairs = [(timed(*command), timed(sys.executable, "-c", "import pandas")) for _ in range(4)]
    return min(ours for ours, _ in pairs) / min(theirs for _, theirs in pairs)


def main() -> None:
    arguments(__doc__).parse_args()
    # pip compiles what it installs, but not an editable checkout.
    subprocess.run([sys.executable, "-m", "compileall", "-q", ROOT / "roughexpert", ROOT / "plugins"], check=True)
    soybean = ROOT / "knowledge_bases/soybean"
    case = ["--case", "leaf_spot_halo=absent", "--case", "stem=normal"]
    verdict(
        "diagnose one case with unknown values ÷ import pandas",
        over_pandas(COMMAND, "diagnose", soybean / "kb.yaml", *case),
        at_most=1,
    )
    verdict("show ÷ import pandas", over_pandas(COMMAND, "show", soybean / "kb.yaml"), at_most=1)
    pump = ["--case", "vibration=3.6", "--case", "oil_temp=86", "--case", "suction_margin=2.8", "--explain"]
    whole = over_pandas(COMMAND, "diagnose", ROOT / "knowledge_bases/pump/kb.yaml", *pump)
    verdict("diagnose and explain one whole case ÷ import pandas", whole, at_most=1)
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("rotating-machinery", "breast-cancer", "soybean"):
            cases = ROOT / "knowledge_bases" / name / "cases.csv"
            for flags in ([], ["-a", "hrr"]):
                ratio = over_pandas(COMMAND, "mine", cases, *flags, "-o", Path(scratch, "kb.yaml"))
                verdict(f"mine {' '.join([name, *flags])} ÷ import pandas", ratio, at_most=3)
        for name in ALGORITHMS:
            cold = timed(COMMAND, "mine", cases, "-a", name, NUMBA_CACHE_DIR=str(Path(scratch, name)))
            verdict(f"first mine -a {name}, compilation included, seconds", cold, at_most=30)


if __name__ == "__main__":
    main()
