"""False alarms and misses of the safeguards around an estimate."""

from pathlib import Path

import pandas as pd

import harness
import roughexpert as rx
from roughexpert.mining.pipeline import screened, study_of
from roughexpert.mining.settings import Settings
from roughexpert.runtime.messages import muted


def safeguards(data: Path) -> None:
    """Each table is taken as it is, with 30 cases of its second class copied eight times, and in halves."""
    alarms, found, known, mistaken = 0, 0, 0, []
    paths = sorted(data.glob("accuracy/*.csv"))
    for path in paths:
        frame = harness.table(data, path.stem)
        study = screened(study_of(frame, Settings()), keep_copies=False)
        alarms += bool(study.group or study.cases.giveaways)
        decision = frame.iloc[:, -1]
        rare = decision == decision.value_counts().index[1]
        oversampled = pd.concat([frame[~rare], *[frame[rare][:30]] * 8])
        copies = screened(study_of(oversampled, Settings()), keep_copies=False).copies
        found += copies >= 0.9 * 7 * min(30, rare.sum())
        half = len(frame) // 2
        kb = rx.mine(frame[:half])
        part, honest = (rx.evaluate(kb, cases).training_share for cases in (frame[: half // 2], frame[half : 2 * half]))
        known += bool(part)
        mistaken += [f"{path.stem} ({honest:.0%})"] if honest else []
        print(f"{path.stem:18} {study.copies} copies, oversampled {copies};  training share {part}, of others {honest}")
    harness.verdict("tables with an identifier or a give-away reported", alarms, at_most=0)
    print(f"Of {len(paths)} tables, oversampling is found in {found}, and half of the training rows known in {known}.")
    print(f"The other half is said to hold training rows in: {', '.join(mistaken) or 'none'}.")


def main() -> None:
    with muted():
        safeguards(harness.arguments(__doc__).parse_args().data)


if __name__ == "__main__":
    main()
