"""Checking 3,000 rules, and updating a knowledge base against mining it afresh."""

import random
import statistics
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import harness
import roughexpert as rx
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.rules import Bounds, Condition, Rule, fingerprint
from roughexpert.knowledge.schemes import SCHEMES
from roughexpert.runtime.messages import muted

RULES = 3_000


def random_knowledge(resolve: str, by_hand: bool, chained: bool) -> KnowledgeBase:
    """Rules of two to five conditions on 30 attributes, with 10 decisions. They overlap far more than real ones."""
    dice = random.Random(0)
    measured = [Attribute(f"n{i}", "number") for i in range(15)]
    measured += [Attribute(f"c{i}", "category", tuple("abcde")) for i in range(15)]
    steps = [Attribute(f"step{i}", "category", tuple("abc")) for i in range(3 * chained)]
    fault = Attribute("fault", "category", tuple(f"f{k}" for k in range(10)))

    def condition(attribute: Attribute) -> Condition:
        if attribute.type == "number":
            bounds = Bounds(**{dice.choice(["above", "at_most"]): dice.randrange(1000) / 10})
            return Condition(attribute.name, bounds=(bounds,))
        return Condition(attribute.name, (dice.choice(attribute.values),), negated=dice.random() < 0.2)

    rules = []
    for r in range(RULES):
        concluded = dice.choice(steps) if steps and r < RULES // 10 else fault
        tests = tuple(map(condition, dice.sample(measured + steps * (concluded is fault), dice.randint(2, 5))))
        value = dice.choice(concluded.values)
        figures = {
            "support": dice.randint(1, 99),
            "confidence": dice.randint(50, 100) / 100,
            "weight": dice.randint(1, 300) / 100 if resolve == "score" else None,
            "fingerprint": fingerprint(tests, concluded.name, value),
        }
        rules.append(Rule(f"R{r + 1}", tests, concluded.name, value, **({} if by_hand else figures)))
    return KnowledgeBase(
        (Decision(fault, SCHEMES[resolve], "f0"),), {item.name: item for item in (*measured, *steps, fault)}, rules
    )


def checking() -> None:
    kinds = {
        "hand-written": ("best", True, False),
        "hand-written, chained": ("best", True, True),
        "ranked": ("best", False, False),
        "voting": ("vote", False, False),
        "scored": ("score", False, False),
        "scored, chained": ("score", False, True),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, kind in kinds.items():
            random_knowledge(*kind).save(path := Path(folder, "kb.yaml"))
            found = Counter(finding.kind for finding in rx.check(path).findings)
            print(f"{name}: {dict(found)}")
            taken = harness.seconds(partial(rx.check, path), runs=1, warm_up=False)
            harness.verdict(f"check {RULES:,} {name} rules, seconds", taken, at_most=10)


def updating(data: Path, algorithm: str, timed: bool) -> None:
    """Mine the first 60% of each table, update with the first 80%, and test on the rest."""
    gaps, shares, speedups = [], [], []
    for path in sorted(data.glob("accuracy/*.csv")):
        frame = harness.table(data, path.stem)
        early, later = (frame[: len(frame) * part // 10] for part in (6, 8))
        old = rx.mine(early, algorithm=algorithm)
        jobs = partial(rx.update, old, later), partial(rx.mine, later, algorithm=algorithm)
        updated, afresh = (job() for job in jobs)
        accuracy = [rx.evaluate(kb, frame[len(later) :]).accuracy for kb in (updated, afresh)]
        gaps.append(accuracy[1] - accuracy[0])
        kept = {(rule.id, rule.conditions) for rule in old.rules} & {(r.id, r.conditions) for r in updated.rules}
        shares.append(len(kept) / len(old.rules) if old.rules else 1)
        if timed:
            update_time, mine_time = (harness.seconds(job, runs=2, warm_up=False) for job in jobs)
            speedups.append(mine_time / update_time)
        print(
            f"{path.stem:18} accuracy {accuracy[0]:.3f} updated, {accuracy[1]:.3f} afresh;  kept {len(kept)} of "
            f"{len(old.rules)} rules, now {len(updated.rules)}, afresh {len(afresh.rules)}"
            + (f";  {speedups[-1]:.1f} times as fast" if timed else ""),
            flush=True,
        )
    harness.verdict(f"{algorithm}: mean accuracy lost by updating", statistics.mean(gaps), at_most=0.005)
    harness.verdict(f"{algorithm}: mean share of rules kept", statistics.mean(shares), at_least=0.7)
    if timed:
        harness.verdict(f"{algorithm}: speed of updating over mining", harness.geometric_mean(speedups), at_least=2)


def reshuffled(data: Path, algorithm: str) -> None:
    """The same on ten other orders of the rows. On one alone, a few cases of the small tables decide the figure."""
    gaps = []
    for path in sorted(data.glob("accuracy/*.csv")):
        for seed in range(101, 111):
            frame = harness.table(data, path.stem).sample(frac=1, random_state=seed)
            early, later = (frame[: len(frame) * part // 10] for part in (6, 8))
            both = rx.update(rx.mine(early, algorithm=algorithm), later), rx.mine(later, algorithm=algorithm)
            updated, afresh = (rx.evaluate(kb, frame[len(later) :]).accuracy for kb in both)
            gaps.append(afresh - updated)
    harness.verdict(f"{algorithm}: mean accuracy lost over ten reshuffles", statistics.mean(gaps), at_most=0.005)


def main() -> None:
    parser = harness.arguments(__doc__)
    parser.add_argument("--only", choices=["check", "update"])
    parser.add_argument("--algorithm", default="compact")
    parser.add_argument("--untimed", action="store_true", help="update each table once, and time nothing")
    arguments = parser.parse_args()
    harness.one_core()
    with muted():
        if arguments.only != "update":
            checking()
        if arguments.only != "check":
            updating(arguments.data, arguments.algorithm, not arguments.untimed)
            reshuffled(arguments.data, arguments.algorithm)


if __name__ == "__main__":
    main()
