"""The faults that the rules alone show. docs/editing.md defines each kind."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from roughexpert.inference.screen import lowest, members
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import either
from roughexpert.knowledge.yaml.parsing import Place
from roughexpert.review.boxes import Box, bits_of, both, sets_by_key
from roughexpert.review.case_finder import CaseFinder
from roughexpert.review.case_space import Case, CaseSpace, Query
from roughexpert.review.findings import Finding, Kind
from roughexpert.review.pairing import rank
from roughexpert.review.readings import readings_for
from roughexpert.review.solver import PastBudget
from roughexpert.runtime.errors import listing
from roughexpert.runtime.messages import progress

MOST_NAMED = 5


class NoReadings(Exception):
    """A case answers the question if the formulas are free, but no readings were found that give it."""


def logical_findings(kb: KnowledgeBase, budget: int) -> Iterator[Finding]:
    positions, checked = {rule.id: position for position, rule in enumerate(kb.rules)}, set[str]()
    for decision in kb.decisions:
        space = CaseSpace(kb, decision.name)
        search = CaseFinder(space, budget)
        stages = {
            stage.name: _StageCheck(kb, space, search, s, positions) for s, stage in enumerate(space.program.stages)
        }
        yield from stages[decision.name].decision_findings()
        for name, stage in stages.items():
            yield from () if name in checked else stage.rule_findings()
        checked.update(stages)


def _settled(ask: Callable[[], Finding | None], question: str, place: Place, *rules: str) -> list[Finding]:
    """What `ask` finds, or else the finding that the question is open."""
    try:
        return [] if (finding := ask()) is None else [finding]
    except PastBudget:
        message = f"It is undetermined whether {question}. Raise --budget to search further."
    except NoReadings:
        message = (
            f"It is undetermined whether {question}: no readings were found from which the formulas give such a case."
        )
    return [Finding("undetermined", message, place, rules)]


def _groups(keys: Sequence[Hashable]) -> list[int]:
    """For each position, the set of those with the same key. It is empty for a lone one, which saves much memory."""
    counts = Counter(keys)
    sets = sets_by_key(key if counts[key] > 1 else "alone" for key in keys)
    return [sets.get(key, 0) for key in keys]


class _StageCheck:
    """Checks the rules that conclude one attribute. A rule is known by its position in order of precedence."""

    def __init__(
        self, kb: KnowledgeBase, space: CaseSpace, search: CaseFinder, s: int, positions: dict[str, int]
    ) -> None:
        self._kb, self._space, self._search, self._s, self._positions = kb, space, search, s, positions
        self._stage = stage = space.program.stages[s]
        self._rules, self._boxes, self._index = stage.rules, space.boxes[s], space.indexes[s]
        # The rules that decide alone when they are the first to fire; the rest add up.
        self._alone = stage.figures.ranked
        self._agreeing = _groups(stage.figures.decision)
        self._twins = _groups([frozenset(box.items()) for box in self._boxes])
        self._tied = _groups([rank(kb, rule) for rule in stage.rules])
        self._default_place: Place = ("default",) if len(kb.decisions) == 1 else ("decisions", stage.name, "default")
        self._for_decision = f" for {stage.name}" * (len(kb.decisions) > 1)
        self._hand_written = bits_of(r for r, rule in enumerate(stage.rules) if rule.hand_written)

    def _place(self, r: int) -> Place:
        return ("rules", self._positions[self._rules[r].id])

    def _finding(self, kind: Kind, message: str, r: int, others: Iterable[int] = (), **more: Any) -> Finding:
        return Finding(kind, message, self._place(r), tuple(self._rules[i].id for i in (r, *others)), **more)

    def _example(self, query: Query, case: Case) -> dict[str, Any]:
        return self._cells(query, self._search.plainest(query, case))

    def _cells(self, query: Query, case: Case) -> dict[str, Any]:
        """The case in values that could occur. Raises NoReadings."""
        if not self._space.program.computed:
            return self._space.cells(case)
        if (cells := readings_for(self._space, query, case)) is None:
            raise NoReadings
        return cells

    def rule_findings(self) -> Iterator[Finding]:
        for r, rule in enumerate(self._rules):
            progress("Checking rules", r, len(self._rules))
            ask = partial(self._ask, r)
            if dead := ask(self._never_fires, f"{rule.id} can fire"):
                yield from dead
                continue
            yield from ask(self._redundant, f"{rule.id} can ever decide")
            yield from ask(self._contradiction, f"{rule.id} contradicts another rule")
            yield from ask(self._broken_chain, f"the chain leads to {rule.id}")
            yield from ask(self._outweighed, f"other rules outweigh {rule.id}")
            if self._stage.scheme.weighted and r >= self._alone and not rule.weight and rule.hand_written:
                remedy = "Give it a weight, or remove its `weight` and `layer` so that it overrides the others."
                yield self._finding("no-weight", f"{rule.id} adds nothing to any score. {remedy}", r)

    def _ask(self, r: int, test: Callable[[int], Finding | None], question: str) -> list[Finding]:
        return _settled(partial(test, r), question, self._place(r), self._rules[r].id)

    def _firing(self, r: int) -> Case | None:
        return self._search.find(Query(self._s, r), [self._boxes[r]])

    def _never_fires(self, r: int) -> Finding | None:
        rule, scales = self._rules[r], self._space.program.scales
        if empty := {scales[a].name for a, codes in self._boxes[r].items() if not codes}:
            test = next(item for item in rule.conditions if item.attribute in empty)
            limited = self._kb.attributes[test.attribute].limits or self._kb.attributes[test.attribute].formula
            reason = f"no case {'within the limits ' * bool(limited)}satisfies '{test}'"
        elif (case := self._firing(r)) is None:
            reason = f"its conditions do not agree with what other rules conclude for {self._inputs(r)}"
        else:
            self._cells(Query(self._s, r), case)
            return None
        return self._finding("never-fires", f"{rule.id} can never fire: {reason}.", r, severity="error")

    def _inputs(self, r: int) -> str:
        names = [self._space.program.scales[a].name for a, _ in self._stage.terms[r] if a in self._stage.inputs]
        return either(names, "and")

    def _redundant(self, r: int) -> Finding | None:
        """The first that applies: it repeats a rule, one rule hides it, several do, or a later one does its work."""
        rule, box, earlier = self._rules[r], self._boxes[r], (1 << r) - 1
        ahead = min(r, self._alone)
        wider = self._index.around(box) if self._alone else 0
        hiding = wider & ((1 << ahead) - 1)
        kind: Kind
        if others := self._twins[r] & self._agreeing[r] & earlier:
            kind, others = "duplicate", others & -others
            message = f"{rule.id} says the same as {self._names(others)}. Remove one."
        elif others := hiding & self._agreeing[r]:
            kind, others = "subsumed", others & -others
            message = (
                f"{rule.id} adds nothing: {self._names(others)} concludes the same in more cases, and comes first."
            )
        elif hiding:
            kind, others = "shadowed", hiding & -hiding
            message = f"{rule.id} never decides: whenever it fires, so does {self._names(others)}, which comes first."
        elif ahead and self._search.find(Query(self._s, r, silent=ahead), [box]) is None:
            kind, others = "shadowed", self._index.meeting(box) & ((1 << ahead) - 1)
            message = f"{rule.id} never decides: whenever it fires, so does an earlier rule ({self._names(others)})."
        elif others := self._takes_over(r, wider):
            kind = "subsumed"
            message = f"{rule.id} is a special case of {self._names(others)}, which concludes the same in more cases."
        else:
            return None
        case = self._firing(r)
        return self._finding(kind, message, r, members(others), example=case and self._example(Query(self._s, r), case))

    def _takes_over(self, r: int, wider: int) -> int:
        """A later, wider hand-written rule of the same rank and conclusion, with no rival for r between the two."""
        later = wider & self._agreeing[r] & self._tied[r] & self._hand_written & ~self._twins[r] & -(2 << r)
        if not later or r >= self._alone or not self._hand_written >> r & 1:
            return 0
        first = later & -later
        return 0 if self._index.meeting(self._boxes[r]) & ~self._agreeing[r] & (first - (2 << r)) else first

    def _names(self, rules: int) -> str:
        return listing((self._rules[r].id for r in members(rules)), MOST_NAMED)

    def _contradiction(self, r: int) -> Finding | None:
        """A case in which r loses to a rule of its own rank, neither being a special case of the other."""
        rivals = self._tied[r] & ~self._agreeing[r] & ((1 << r) - 1)
        if not rivals or r >= self._alone:
            return None
        box, index = self._boxes[r], self._index
        rivals &= index.meeting(box) & (self._twins[r] | ~(index.around(box) | index.within(box)))
        by_hand = rivals & self._hand_written if self._hand_written >> r & 1 else 0
        for leaders in filter(None, (by_hand, rivals & ~by_hand)):
            query = Query(self._s, r, leaders=leaders)
            case = self._search.guess(query, (both(box, self._boxes[i]) for i in members(leaders)))
            if case is None and (overlaps := self._open_overlaps(r, leaders)):
                case = self._search.find(query, overlaps)
            if case is not None:
                case = self._search.plainest(query, case)
                other = next(lowest(result.fired) for result in [self._space.result(case, self._s)] if result)
                finding = self._finding("contradiction", _clash(self._rules[r], self._rules[other]), r, [other])
                finding = replace(finding, example=self._cells(query, case))
                return replace(finding, severity="error") if leaders == by_hand else finding
        return None

    def _open_overlaps(self, r: int, rivals: int) -> list[Box]:
        """What r shares with each rival, except where one earlier rule takes all of those cases."""
        overlaps = ((i, both(self._boxes[r], self._boxes[i])) for i in members(rivals))
        return [box for i, box in overlaps if not self._index.around(box) & ((1 << i) - 1)]

    def _broken_chain(self, r: int) -> Finding | None:
        if not self._boxes[r].keys() & self._stage.inputs or self._search.find(
            Query(self._s, r, unaided=True), [self._boxes[r]]
        ):
            return None
        message = (
            f"{self._rules[r].id} fires only if the case itself gives a value that rules should conclude: "
            f"they never lead to its conditions on {self._inputs(r)}."
        )
        case = self._firing(r)
        return self._finding("broken-chain", message, r, example=case and self._cells(Query(self._s, r), case))

    def _outweighed(self, r: int) -> Finding | None:
        """A case in which a hand-edited rule that is added up fires, and loses to what else is."""
        rule, stage = self._rules[r], self._stage
        if r < self._alone or not rule.hand_written or stage.figures.amount[r] <= 0:
            return None
        query = Query(self._s, r, silent=self._alone, loser=stage.figures.decision[r])
        if (case := self._search.find(query, [self._boxes[r]])) is None:
            return None
        case = self._search.plainest(query, case)
        fired, winner = next(filter(None, [self._space.result(case, self._s)]))
        rivals = fired & ~self._agreeing[r] & ~(1 << r)
        message = (
            f"{rule.id} was written or edited by hand, but where it fires {stage.name} can still be "
            f"{text(stage.classes[winner])}: it is outweighed by {self._names(rivals) or 'the base scores'}. "
            "Give it a larger weight, or remove its `weight` so that it overrides the others."
        )
        return self._finding("outweighed", message, r, members(rivals), example=self._cells(query, case))

    def decision_findings(self) -> Iterator[Finding]:
        name = self._stage.name
        for k, label in enumerate(self._stage.classes):
            progress("Checking decisions", k, len(self._stage.classes))
            place = ("attributes", name, "values", k)
            yield from _settled(partial(self._unreachable, k, place), f"{name} can be {text(label)}", place)
        yield from _settled(self._gap, "some rule matches every case", self._default_place)

    def _unreachable(self, k: int, place: Place) -> Finding | None:
        figures = self._stage.figures
        own = sorted(
            (r for r, decision in enumerate(figures.decision) if decision == k), key=lambda r: -figures.amount[r]
        )
        if self._search.find(Query(self._s, winner=k), [{}, *(self._boxes[r] for r in own)]) is not None:
            return None
        reason = "its rules never win" if own else "no rule concludes it"
        message = f"No case can be diagnosed as {text(self._stage.classes[k])}: {reason}."
        return Finding("unreachable", message, place, tuple(self._rules[r].id for r in sorted(own)))

    def _gap(self) -> Finding | None:
        query = Query(self._s, silent=len(self._rules))
        fallback = self._stage.winner([])
        outcome = "get no decision" if fallback < 0 else f"fall to the default, {text(self._stage.classes[fallback])}"
        if (case := self._search.find(query, [{}])) is None:
            return None
        example, which = self._example(query, case), "Some cases"
        try:
            if (usual := self._search.find(ordinary := replace(query, ordinary=True, unaided=True))) is None:
                which = "Only with an empty cell, an unseen value or a concluded attribute given, cases"
            else:
                example = self._cells(ordinary, usual)
        except PastBudget:
            pass
        except NoReadings:
            which = "With an empty cell, and perhaps without, cases"
        message = f"{which} match no rule{self._for_decision} and {outcome}."
        return Finding("gap", message, self._default_place, example=example)


def _clash(rule: Rule, winner: Rule) -> str:
    return (
        f"{rule.id} says {rule.attribute} is {text(rule.decision)} and {winner.id} says {text(winner.decision)}, and "
        f"only their order in the file lets {winner.id} win. Narrow one, or put a rule for the overlap above both."
    )
