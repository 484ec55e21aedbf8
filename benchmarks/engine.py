"""One case at a time beside CLIPS, zen-engine and a random forest, and a million at once. Needs the bench extra.

The engine remembers nothing here, so a case that repeats another costs as much as a new one.
"""

import warnings
from functools import partial

import roughexpert as rx
from harness import arguments, as_numbers, geometric_mean, one_core, seconds, table, verdict
from roughexpert.inference import memory
from rule_engines import clips_matcher, plain_cases, zen_matcher

EXACT = {"algorithm": "cerfac", "exact": True}
DEFAULTS = ("ai4i", "hypothyroid", "heart-c", "wdbc", "segment", "soybean")
LARGE = {"letter": {"max_rules": 400}, "tic-tac-toe": EXACT, "horse-colic": EXACT | {"max_rules": 20_000}}


def sample(frame, rows):
    return frame.sample(rows, replace=True, random_state=0, ignore_index=True)


def each(job, cases):
    for case in cases:
        job(case)


def per_case(jobs, cases, rounds=5):
    """Microseconds for each job. They take turns, so that a slow spell of the machine falls on all."""
    times = [
        {who: seconds(partial(each, job, cases), runs=1, warm_up=False) for who, job in jobs.items()}
        for _ in range(rounds)
    ]
    return {who: 1e6 * min(own[who] for own in times) / len(cases) for who in jobs}


def matching(data, scale):
    """From a case's raw values to all the rules that match it. `diagnose` does more, and is there to compare with."""
    times = {}
    for name, options in ({name: {} for name in DEFAULTS} | LARGE).items():
        kb = rx.mine(frame := table(data, name), **options)
        cases = plain_cases(kb, frame.drop_duplicates()[: round((100 if len(kb.rules) > 5_000 else 300) * scale)])
        engines = {matcher: rx.Engine(kb, matcher) for matcher in ("durable-rules", "bitset")}
        jobs = {matcher: engine.matches for matcher, engine in engines.items()}
        fired = [[sorted(rule.id for rule in job(case)) for case in cases] for job in jobs.values()]
        for peer, job in {"CLIPS": clips_matcher(kb), "zen-engine": zen_matcher(kb)}.items():
            jobs[peer] = job
            fired.append([sorted(kb.rules[r].id for r in job(case)) for case in cases])
        assert all(own == fired[0] for own in fired), f"the engines disagree on {name}"
        jobs |= {f"diagnose with {matcher}": engine.diagnose for matcher, engine in engines.items()}
        times[name] = per_case(jobs, cases)
        listed = ", ".join(f"{who} {time:,.1f}" for who, time in times[name].items())
        size = f"{len(kb.rules):,} rules, {len(engines['bitset'].program.computed)} formulas"
        print(f"{name}: {size}, {sum(map(len, fired[0])) / len(cases):.0f} match; µs a case: {listed}", flush=True)

    def leads(matcher, peer, names):
        return [times[name][peer] / times[name][matcher] for name in names]

    durable = leads("durable-rules", "CLIPS", DEFAULTS)
    verdict("durable-rules on default knowledge bases, times CLIPS, at worst", min(durable), at_least=1)
    verdict("bitset at every size, times CLIPS, at worst", min(leads("bitset", "CLIPS", times)), at_least=5)
    for matcher in engines:
        means = (f"{geometric_mean(leads(matcher, peer, times)):.1f} times {peer}" for peer in ("CLIPS", "zen-engine"))
        print(f"{matcher} at every size, in the geometric mean: {', '.join(means)}")


def forest(data, scale):
    """The forest is given its numbers ready made, and the engine the table as it was read."""
    from sklearn.ensemble import RandomForestClassifier

    for name in ("soybean", "segment", "hypothyroid"):
        kb = rx.mine(frame := table(data, name))
        engine, numbers = rx.Engine(kb), as_numbers(frame.iloc[:, :-1]).to_numpy()
        model = RandomForestClassifier(100, random_state=0).fit(numbers, frame.iloc[:, -1])
        ours = per_case({"ours": engine.diagnose}, frame.iloc[:500, :-1].to_dict("records"))["ours"]
        theirs = per_case({"forest": model.predict}, numbers[:20, None])["forest"]
        print(f"{name}: {len(kb.rules)} rules; µs a case: diagnose {ours:.1f}, forest {theirs:,.0f}")
        verdict(f"diagnose on {name}, times the forest", theirs / ours, at_least=20)
        rows = sample(frame, round(1_000_000 * scale))
        ours = seconds(partial(engine.predict, rows), runs=3)
        theirs = seconds(partial(model.predict, as_numbers(rows.iloc[:, :-1]).to_numpy()), runs=1, warm_up=False)
        print(f"{name}: seconds for {len(rows):,} rows: predict {ours:.2f}, forest {theirs:.2f}")
        verdict(f"predict on {name}, times the forest", theirs / ours, at_least=10)


PARTS = {part.__name__: part for part in (matching, forest)}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone; repeatable")
    parser.add_argument("--scale", type=float, default=1, help="multiply the counts of cases, for a quick try")
    given = parser.parse_args()
    one_core()
    memory.REMEMBERED = 0
    warnings.simplefilter("ignore", rx.EvidenceWarning)
    for part in given.only or PARTS:
        PARTS[part](given.data, given.scale)
