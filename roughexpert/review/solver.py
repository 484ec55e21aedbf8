"""Questions about all possible cases, put to the clingo solver. No other module touches that library."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import clingo

from roughexpert.inference.screen import members
from roughexpert.knowledge.scale import MISSING
from roughexpert.knowledge.schemes.scheme import Linear
from roughexpert.review.boxes import spans
from roughexpert.review.case_space import Case, CaseSpace, Query, Result

FIRST_SLICE, LONGEST_SLICE = 20, 2_000  # conflicts between two returns to Python
LESSON = 100  # the steps that one correction of the formula is worth
_LARGEST_SUM = 1 << 29  # the solver adds weights in 32 bits
_SLACK = 1e-6


class PastBudget(Exception):
    """The question is still open after the steps that it was allowed."""


@dataclass(frozen=True)
class _StageAtoms:
    """`fires[r]` is true if rule r matches, `before[r]` if one before it does, and `wins[k]` if class k is concluded.

    `weighing` is true where scores or votes decide. There the solver is free to pick a winner, except for what it has
    been taught: how the pairs of classes in `compared` weigh against each other, and the winners of some sets of rules.
    """

    fires: list[int]
    before: list[int]
    wins: list[int]
    weighing: int
    compared: set[tuple[int, int]] = field(default_factory=set)


class Solver:
    """Finds a case that answers a query, or proves that there is none.

    The formula admits every true run of the rules. Each case that it yields is replayed through the resolver, and if
    the solver had a winner wrong, the formula is corrected. So both answers are exact although weights are rounded.
    """

    def __init__(self, space: CaseSpace) -> None:
        self._space = space
        self._control = clingo.Control(["--models=1", "--eq=0"], message_limit=0)
        self._reaches: dict[int, list[int]] = {}  # [attribute][c] is true if the case gives a code of c or more
        self._tests: dict[tuple[int, int], int] = {}
        self._stages: list[_StageAtoms] = []
        self.steps = 0
        program = space.program
        with self._control.backend() as self._backend:
            self._never = self._any([])
            for a in (*program.needed, *space.derived):
                self._declare(a)
            for a in program.decided:
                self._reaches[a] = [-self._never] + [self._never] * (program.scales[a].top + 1)
            self._concluded = {stage.attribute: s for s, stage in enumerate(program.stages)}
            for s in range(len(program.stages)):
                self._stages.append(self._stage(s))
            self._ordinary = self._any([[self._given(a, space.domains[a].ordinary) for a in program.needed]])

    def find(self, query: Query, most_steps: int) -> Case | None:
        """A case that answers the query, or None. Raises PastBudget once about `most_steps` are spent on it."""
        assumptions, conflicts, last = self._assumptions(query), FIRST_SLICE, self.steps + most_steps
        limits: Any = self._control.configuration.solve
        while self.steps < last:
            limits.solve_limit = str(conflicts)
            self.steps += conflicts
            with self._control.solve(assumptions, yield_=True) as handle:
                model = handle.model()
                if model is None and handle.get().unsatisfiable:
                    return None
                if model is None:
                    conflicts = min(2 * conflicts, LONGEST_SLICE)
                    continue
                case = [self._code(model, a) for a in range(len(self._space.domains))]
                if self._space.answers(query, case):
                    return case
                mistake = self._mistake(model, case)
            self.steps += LESSON
            with self._control.backend() as self._backend:
                self._correct(*mistake)
        raise PastBudget

    def _any(self, alternatives: Sequence[Sequence[int]]) -> int:
        """A new atom that is true if all the literals of some alternative are."""
        atom: int = self._backend.add_atom()
        for literals in alternatives:
            self._backend.add_rule([atom], literals)
        return atom

    def _forbid(self, *literals: int) -> None:
        self._backend.add_rule([], literals)

    def _declare(self, a: int) -> None:
        domain = self._space.domains[a]
        reaches = self._reaches[a] = [-self._never]
        for _ in range(domain.scale.top):
            reaches.append(self._backend.add_atom())
            self._backend.add_rule(reaches[-1:], reaches[-2:-1], choice=True)
        reaches.append(self._never)
        self._forbid(-self._given(a, domain.possible))

    def _given(self, a: int, codes: int) -> int:
        return self._any([[self._reaches[a][start], -self._reaches[a][stop]] for start, stop in spans(codes)])

    def _test(self, a: int, codes: int) -> int:
        """True if the attribute has one of these codes, whether the case gives it or rules conclude it."""
        if (a, codes) not in self._tests:
            if (s := self._concluded.get(a)) is None:
                self._tests[a, codes] = self._given(a, codes)
            else:
                absent, wins = -self._reaches[a][1], self._stages[s].wins
                concludes = zip(wins, self._space.program.stages[s].codes, strict=True)
                ways = [[self._given(a, codes & ~1)], *([absent, win] for win, code in concludes if codes >> code & 1)]
                self._tests[a, codes] = self._any(ways + [[absent, *(-win for win in wins)]] * (codes & 1))
        return self._tests[a, codes]

    def _stage(self, s: int) -> _StageAtoms:
        stage = self._space.program.stages[s]
        figures = stage.figures
        fires = [self._any([[self._test(*term) for term in box.items()]]) for box in self._space.boxes[s]]
        before = [self._never]
        for fire in fires:
            before.append(self._any([[before[-1]], [fire]]))
        wins = [self._backend.add_atom() for _ in stage.classes]
        for r in range(figures.ranked):
            self._backend.add_rule([wins[stage.winner([r])]], [fires[r], -before[r]])
        if (otherwise := stage.winner([])) >= 0:
            self._backend.add_rule([wins[otherwise]], [-before[-1]])
        weighing = self._any([[before[-1], -before[figures.ranked]]])
        self._backend.add_rule(wins, [weighing], choice=True)
        self._backend.add_weight_rule([], 2, [(win, 1) for win in wins])
        self._forbid(weighing, *(-win for win in wins))
        if (sums := stage.scheme.linear(figures)) and sums.needs_rule:
            for k, win in enumerate(wins):
                self._forbid(weighing, win, *(-fire for r, fire in enumerate(fires) if figures.decision[r] == k))
        return _StageAtoms(fires, before, wins, weighing)

    def _assumptions(self, query: Query) -> list[int]:
        atoms = self._stages[query.stage]
        absent = [self._space.program.stages[query.stage].attribute, *self._space.derived * query.unaided]
        literals = [-atoms.before[query.silent], *(-self._reaches[a][1] for a in absent)]
        literals += [self._ordinary] * query.ordinary
        literals += [] if query.fires is None else [atoms.fires[query.fires]]
        literals += [] if query.winner is None else [atoms.wins[query.winner]]
        literals += [] if query.loser is None else [-atoms.wins[query.loser]]
        if query.leaders is not None:
            with self._control.backend() as self._backend:
                ways = [[atoms.before[stop], -atoms.before[start]] for start, stop in spans(query.leaders)]
                literals.append(self._any(ways))
        return literals

    def _code(self, model: clingo.Model, a: int) -> int:
        reaches = self._reaches.get(a, ())
        low, high = MISSING, len(reaches) - 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if model.is_true(reaches[middle]) else (low, middle)
        return low

    def _mistake(self, model: clingo.Model, case: Case) -> tuple[int, int, Result]:
        """The first stage whose winner the solver has wrong, the class that it picked, and the truth."""
        return next(
            (s, k, result)
            for s, result in enumerate(self._space.run(case, len(self._stages)))
            for k, win in enumerate(self._stages[s].wins)
            if result is not None and k != result.winner and model.is_true(win)
        )

    def _correct(self, s: int, picked: int, truth: Result) -> None:
        atoms, stage = self._stages[s], self._space.program.stages[s]
        pair, sums = (picked, truth.winner), stage.scheme.linear(stage.figures)
        if sums and pair not in atoms.compared:
            atoms.compared.add(pair)
            self._forbid(atoms.weighing, atoms.wins[picked], -self._outweighs(s, sums, *pair))
            return
        # Which of two classes is ahead hangs on their own rules alone, if the scheme adds them up.
        fired = set(members(truth.fired))
        relevant = [r for r, k in enumerate(stage.figures.decision) if k in pair or not sums]
        same = [atoms.fires[r] if r in fired else -atoms.fires[r] for r in relevant]
        self._forbid(atoms.weighing, atoms.wins[picked], *same)

    def _outweighs(self, s: int, sums: Linear, k: int, rival: int) -> int:
        """An atom that is true whenever class k beats `rival`. Rounding errs on the side of true."""
        figures, fires = self._space.program.stages[s].figures, self._stages[s].fires
        lead = sums.base[k] - sums.base[rival]
        gains = {
            r: sums.amount[r] * (1 if figures.decision[r] == k else -1)
            for r in range(figures.overriding, len(fires))
            if figures.decision[r] in (k, rival)
        }
        # Decimal weights become whole numbers, and then a tie is told from a win exactly.
        total = sum(map(abs, gains.values())) + abs(lead)
        unit = 10.0 ** min(6, math.floor(math.log10(_LARGEST_SUM / max(total, 1e-9))))
        needed = math.floor(_SLACK - lead * unit) + 1 if rival < k else math.ceil(-_SLACK - lead * unit)
        weights: Counter[int] = Counter()
        for r, gain in gains.items():
            whole = math.ceil(gain * unit - _SLACK)
            weights[fires[r] if whole > 0 else -fires[r]] += abs(whole)
            needed -= min(whole, 0)
        if sums.needs_rule and rival < k:  # a class with no votes cannot win a tie
            votes = [fires[r] for r, gain in gains.items() if gain < 0]
            unopposed = [[-vote for vote in votes]]
        else:
            unopposed = []
        atom = self._any(unopposed)
        self._backend.add_weight_rule([atom], needed, list((+weights).items()))
        return atom
