"""From the rules that hold or wait to a conclusion.

A row's marks have a letter for each rule: y if it holds, n if it fails, and ? if it waits. A b for the base scores
comes first. A subquery turns them into a verdict, which packs three figures since it can give only one value.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from roughexpert.knowledge.schemes.resolver import TIE
from roughexpert.publish.exports.plan import NO_CLASS, Effect, Settlement
from roughexpert.publish.exports.sql.columns import Chain, case, chained, comment, select
from roughexpert.publish.exports.sql.conditions import Seen, premise
from roughexpert.publish.exports.sql.dialects import Dialect, double

VERDICT = "100 for each class, 10 if a rule backs it, and 1 if waiting rules could change it"
_EFFECT = ("place", "class", "ranking", "amount", "cases", "layer", "backs")


class Verdict(NamedTuple):
    """The parts of a verdict."""

    winner: str
    is_backed: str
    is_open: str

    @classmethod
    def of(cls, verdict: str) -> "Verdict":
        winner = f"CAST(({verdict} - {verdict} % 100) / 100 AS INTEGER)"
        return cls(winner, f"{verdict} % 100 >= 10", f"{verdict} % 10 = 1")


def marks(step: Settlement, seen: Mapping[str, Seen], dialect: Dialect) -> str:
    letters = [
        f"CASE ({premise(rule, seen, dialect)}) WHEN TRUE THEN 'y' WHEN FALSE THEN 'n' ELSE '?' END"
        f" /* {comment(rule.id)} */"
        for rule, _ in step.rules
    ]
    return chained(["CAST('b' AS TEXT)", *letters], "\n    || ")


class Settling:
    """Settles one attribute from the column of its `marks`. The tables that it adds have names that end in `suffix`."""

    def __init__(self, step: Settlement, marks: str, chain: Chain, dialect: Dialect, suffix: str) -> None:
        self._step, self._marks, self._chain, self._dialect, self._suffix = step, marks, chain, dialect, suffix
        self._unranked = len(step.rules) + 1

    def verdict(self) -> str:
        step, classes = self._step, self._totals()
        leading = ["first_holds", f"none_holds AND class = {step.otherwise} DESC"]
        tally = ["holding > 0 DESC"] * step.voting + [f"{_to_ties('score')} DESC"] * step.adding + ["class"]
        if step.costly:
            classes, tally = self._worth(classes, ", ".join(tally)), ["worth DESC", "class"]
        of_winner = {"winner": "class", "deciding": "first_holds", "winner_layer": "backing_layer"}
        of_winner |= {"winner_least": "score + loss", "winner_holding": "holding"} if step.adding else {}
        items = ["*", *(f"first_value({source}) OVER best_first AS {name}" for name, source in of_winner.items())]
        window = f"WINDOW best_first AS (ORDER BY {', '.join(leading + tally)})"
        parts = [
            "100 * min(winner)",
            case(("min(winner_layer) = min(first_layer)", "10"), otherwise="0"),
            f"max({case((self._could_change(), '1'), otherwise='0')})",
        ]
        contest = select(items, f"FROM ({classes}) AS classes\n  {window}")
        return "(SELECT " + "\n    + ".join(parts) + f"\n  FROM ({contest}) AS contest)"

    def _values(self, name: str, columns: tuple[str, ...], rows: Iterable[tuple[float, ...]]) -> str:
        body = "VALUES " + ",\n    ".join(map(self._dialect.literals, rows))
        return self._chain.add(name + self._suffix, body, columns=columns)

    def _totals(self) -> str:
        """For each class, what its rules add up to."""
        step = self._step
        bases = {NO_CLASS: 0.0} if step.otherwise == NO_CLASS else {}
        bases |= {k: candidate.base for k, candidate in enumerate(step.candidates, 1)}
        effects = [(1, Effect(k, None, base, 0, 0, False)) for k, base in bases.items()]
        effects += [(place, effect) for place, (_, own) in enumerate(step.rules, 2) for effect in own]
        rows = [
            (place, item.candidate, item.rank or self._unranked, item.amount, item.cases, item.layer, int(item.backs))
            for place, item in effects
        ]
        amount, cases, holds, waits = double("amount"), double("cases"), "mark = 'y'", "mark = '?'"
        totals = {
            "first_holds": f"min({case((holds, 'ranking'), otherwise=str(self._unranked))})",
            "first_waits": f"min({case((waits, 'ranking'))})",
            "first_layer": f"min({case((holds, 'layer'))})",
            "backing_layer": f"min({case((f'{holds} AND backs = 1', 'layer'))})",
            "none_holds": f"sum(count({case((holds, '1'))})) OVER () = 0",
        }
        if step.adding:
            totals |= {
                "holding": f"count({case((holds, '1'))})",
                "score": f"sum({case((waits, '0'), otherwise=amount)})",
                "gain": f"sum({case((f'{waits} AND amount > 0', amount), otherwise='0')})",
                "loss": f"sum({case((f'{waits} AND amount < 0', amount), otherwise='0')})",
                "any_waits": f"sum(count({case((waits, '1'))})) OVER () > 0",
            }
        if step.costly:
            totals |= {"pooled": f"sum({case((holds, cases))})", "largest": f"max({case((holds, cases))})"}
        letters = f"SELECT *, substr({self._marks}, place, 1) AS mark FROM {self._values('effects', _EFFECT, rows)}"
        items = ["class", *(f"{total} AS {name}" for name, total in totals.items())]
        return select(items, f"FROM ({letters}) AS letters WHERE mark <> 'n' GROUP BY class")

    def _worth(self, totals: str, tally: str) -> str:
        """The leader of a vote gets Laplace's estimate, the others share the rest, and each share meets its cost."""
        step, literal = self._step, self._dialect.literal
        least = min(candidate.cost for candidate in step.candidates)
        rows = [(k, candidate.prior, candidate.cost / least) for k, candidate in enumerate(step.candidates, 1)]
        rows += [(NO_CLASS, 0.0, 0.0)]
        costs = self._values("costs", ("class", "prior_share", "miss_cost"), rows)
        largest = "max(largest) OVER ()"
        items = [
            "*",
            f"row_number() OVER (ORDER BY {tally}) = 1 AS leads",
            f"(max(score) OVER () / nullif(sum(pooled) OVER (), 0) * {largest} + 1) / ({largest} + 2) AS estimate",
        ]
        votes = select(items, f"FROM ({totals}) AS totals JOIN {costs} USING (class)")
        chance, (slope, shift) = "estimate", vars(step.decision.calibration).values()
        if (slope, shift) != (1, 0):
            chance = f"1 / (1 + exp({literal(slope)} * ln(1 / estimate - 1) - ({literal(shift)})))"
        rest = f"sum({case(('NOT leads', 'score + prior_share'))}) OVER ()"
        share = case(("leads", chance), otherwise=f"(1 - {chance}) * (score + prior_share) / {rest}")
        worth = f"coalesce({_to_ties(f'{share} * miss_cost')}, CAST(leads AS INTEGER)) AS worth"
        return select(["*", worth], f"FROM ({votes}) AS votes")

    def _could_change(self) -> str:
        """Whether a class takes the decision if its waiting rules go its way, and the winner's go against it."""
        step, ranked = self._step, "class <> winner AND first_waits < deciding"
        if not step.adding:
            return ranked
        overtakes = f"{_to_ties('score + gain - winner_least')} + CAST(class < winner AS INTEGER) > 0"
        if step.costly:
            contest = "any_waits"
        elif step.voting:
            contest = f"class <> winner AND first_waits IS NOT NULL AND (winner_holding = 0 OR {overtakes})"
        else:
            contest = f"class <> winner AND any_waits AND {overtakes}"
        return f"{ranked}\n      OR deciding = {self._unranked} AND {contest}"


def _to_ties(total: str) -> str:
    """A whole number, equal for totals that are tied."""
    return f"round(({total}) * {round(1 / TIE)})"
