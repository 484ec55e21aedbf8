"""A set of weighted rules while it is being fitted, and what one more would gain and cost."""

import copy
import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from roughexpert.plugin import Brief, Floats, Scorecard
from roughexpert.plugin.toolkit import Draft, Extent, SearchSpace, drop_idle, move, price_of, start_from, unpacked
from roughexpert_compact.refinement import MOVES, Objective, refine, totals
from roughexpert_compact.teacher import DistillationSet

RULE, EXTRA = 1.0, 0.4  # the price of a rule, and of a further value or bound, as multiples of a condition's
DIGIT = 0.3  # the price of each digit of a threshold
FEW_ATTRIBUTES, FEW_VALUES = 50, 8  # with more to choose from, chance alone offers better conditions
WORTH = 0.1  # the share of the decision's information that measuring every attribute is worth
REUSE = 0.05  # the share of its fee that an attribute costs once some rule has it measured
FULL_PRICE_CASES = 20  # a pure rule with this many pays its way in any table
LEFT = 2  # luck has put right no more than this many cases for each that is still wrong
EVEN = 0.8  # of the commonest class's cases; with fewer, sharp rules name a class's causes and not their absence
FEW_FALSE_ALARMS = 0.08  # for each of its own cases; a rule with fewer is not worth splitting
CASE, SHARPNESS = 1.5, 3.0  # the worth of a case put right, against the prices; and how sharply that is counted
FEW_CASES = 60  # with fewer, the full penalty would hide even a rule that is never wrong
BALANCE = 0.3  # an error counts by its class's cases to the power of minus this
FEW_ERRORS = 0.002  # below this share, a further gain in accuracy is hardly worth a longer page
OPTIMISM = 0.11  # by which fitted rows flatter a page, for the root of its length for each case
BREVITY = 0.001  # what a page that is e times as long must gain in `cost`


@dataclass(frozen=True)
class Caution:
    """How far a fit may trust its rows. Real ones are few and noisy; a teacher's are many and smooth."""

    penalty: float  # on large weights
    least_price: float  # of a condition
    luck: float  # the cases that any further condition can put right by chance
    brier: float  # the share of the errors that is reckoned by the Brier score, which sees a right but timid answer

    def for_support(self, cases: float | None) -> "Caution":
        """A user who asks for rules of so few cases has them priced within their reach."""
        share = 1.0 if cases is None else min(max(cases / FULL_PRICE_CASES, 0.05), 1.0)
        return Caution(self.penalty * share, self.least_price * share, self.luck * share, self.brier)


REAL, TAUGHT = Caution(1.0, 1.5, 1.0, 0.0), Caution(2.0, 0.55, 0.0, 0.5)


@dataclass(frozen=True, eq=False)
class Rule:
    """A rule that was climbed. At its `weight`, and with its class's base score moved by `shift`, it adds `gain`."""

    draft: Draft
    extent: Extent
    weight: float
    shift: float
    gain: float
    size: float  # its price, in conditions
    given: bool = False  # it may be dropped, but never rewritten

    @property
    def decision(self) -> int:
        return self.extent.decision

    @property
    def offer(self) -> float:
        """The highest price of a condition that it could pay."""
        return self.gain / self.size


class RuleModel:
    """The `rules` by their position in the scorecard that weighs them. Gains and prices are in log-likelihood."""

    def __init__(self, data: DistillationSet, brief: Brief, max_length: int | None) -> None:
        table, requirements = data.table, brief.requirements
        self.data, self.requirements = data, requirements
        support = table.weight.sum() / 10 if requirements.min_support == 0 else requirements.min_support
        self.caution = REAL.for_support(support) if data.opinion is None else TAUGHT
        self.rules: dict[int, Rule] = {}
        self.classes = [k for k in table.class_weights.nonzero()[0].tolist() if k != requirements.normal]
        defaults = requirements.defaults(table.class_weights)
        if data.opinion is None:
            cases = defaults * (data.target.sum(axis=1) + 1e-9)
            defaults = cases >= EVEN * cases.max()
        self.defaults = defaults.nonzero()[0].tolist()
        penalty = self.caution.penalty * min(1.0, data.target.sum() / FEW_CASES) ** 2
        self.card = Scorecard(data.target, penalty, defaults, requirements.decisive)
        self.information = self.card.loss
        self.space = SearchSpace.of(table, data.codes, requirements, brief.negations, max_length, DIGIT)
        self.price = math.nan
        self._lengths: dict[int, float] = {}
        ones = np.ones(len(table.scales))
        self._counting = self.space._replace(price=ones, extra=EXTRA * ones, cut_price=0 * self.space.cut_price)
        self._scratch, self._floors = self.space.scratch(), requirements.floors(table)
        self._weight = np.pad(table.weight, (0, data.codes.shape[1] - len(table)))
        self._target, self._mass = data.target.astype(np.float32), self.card.mass.astype(np.float32)
        self._many_values = np.where(self.space.ordered, 0, np.log(np.maximum(table.sizes / FEW_VALUES, 1)) / 2)
        self._fees = 0 * ones
        if brief.attribute_costs is not None and table.scales:
            self._fees = (brief.attribute_costs - brief.attribute_costs.min()) * WORTH * self.information / len(ones)

    @property
    def length(self) -> float:
        """How much there is to read, in conditions."""
        return sum(self._lengths[place] for place in self.rules)

    @property
    def errors(self) -> float:
        """The cases that it misjudges."""
        return float(self.card.losses()[0].sum())

    @property
    def real_errors(self) -> float:
        """Those of them that are real."""
        table = self.data.table
        wrong = self.card.verdicts(len(table)) != table.decision
        return float(self.data.target[:, : len(table)].sum(axis=0) @ wrong)

    @property
    def cost(self) -> float:
        """What the search lowers: the root of an estimate of the errors on new cases, and a little for the length.

        On the scale of the root, chance moves a small share of errors as much as a large one.
        """
        cases = self.card.target.sum(axis=1)
        weight = (cases + 1) ** -BALANCE
        (wrong, brier), length = self.card.losses(), self.length
        luck = self.caution.luck * min(length, LEFT * wrong.sum())
        errors = (wrong + self.caution.brier * (brier - wrong)) @ weight / (cases @ weight) + luck / cases.sum()
        optimism = OPTIMISM * math.sqrt(length / cases.sum())
        return math.sqrt(errors + FEW_ERRORS) + optimism + BREVITY * math.log(length + 2)

    def copy(self) -> "RuleModel":
        twin = copy.copy(self)
        twin.card, twin.rules, twin._lengths = self.card.copy(), dict(self.rules), dict(self._lengths)
        return twin

    def set_price(self, price: float) -> None:
        """Make this the price of a condition. Copies share the `space`, so the one in use sets its price first."""
        fees = self._fees
        if fees.any() and self.rules:
            fees = fees * np.where(np.any([rule.draft.tested for rule in self.rules.values()], axis=0), REUSE, 1)
        self.price = price
        self.space.price[:] = price + self._many_values + math.log(max(len(fees) / FEW_ATTRIBUTES, 1)) + fees
        self.space.extra[:] = EXTRA * price + self._many_values

    def may_rewrite(self, place: int, rule: Rule) -> bool:
        """Whether a rule was mined here, and no earlier change has dropped or replaced it."""
        return not rule.given and self.rules.get(place) is rule

    def earns(self, rule: Rule) -> bool:
        """Whether a rule is worth its price. One that was given need only earn half of the least."""
        return rule.offer > (self.caution.least_price / 2 if rule.given else self.price)

    def add(self, rule: Rule) -> None:
        """Put a rule in, and refit its class."""
        self.card.shift_base(rule.decision, rule.shift)
        place = self.card.add(rule.extent.bits, rule.decision, rule.weight)
        self.rules[place], self._lengths[place] = rule, RULE + price_of(self._counting, rule.draft)
        self.refit(rule.decision)

    def remove(self, place: int) -> tuple[Rule, float]:
        """Take a rule out, let the others of its class make up for it, and return it with the weight that it had."""
        rule, weight = self.rules.pop(place), self.card.weights.item(place)
        self.card.reweigh(place, 0.0)
        self.refit(rule.decision)
        return rule, weight

    def refit(self, decision: int | None = None, sweeps: int = 1) -> None:
        """Improve the weights of one class, or of all."""
        for _ in range(sweeps):
            self.card.sweep(decision)
        weights = self.card.weights.tolist()
        self.rules = {place: rule for place, rule in self.rules.items() if weights[place]}

    def objective(self, decision: int) -> Objective:
        card, table = self.card, self.data.table
        rows = self._target[decision], self._mass, card.chances(decision).astype(np.float32)
        return Objective(
            decision, *rows, card.penalty, *card.room(decision), table.decision, table.weight, totals(*rows)
        )

    def climb(self, goal: Objective, draft: Draft, weight: float, rank: int = 0, moves: int = MOVES) -> Rule | None:
        """The rule that a climb from `draft` reaches, unless it misses a floor. With no `moves`, it is that draft."""
        draft, bits = draft.copy(), np.empty((len(goal.mass) + 63) // 64, np.uint64)
        gain, weight, shift, price = refine(
            self.space, self._scratch, self._floors, goal, draft, weight, rank, moves, bits
        )
        if gain == -math.inf:
            return None
        extent = Extent(goal.decision, set(draft.tested.nonzero()[0].tolist()), bits)
        return Rule(draft, extent, weight, shift, gain, RULE + price / self.price)

    def narrowed(self, rule: Rule) -> Draft | None:
        """A rule with the further condition that best sheds its false alarms, if it has enough of them to try."""
        matched, own = unpacked(rule.extent.bits, len(self._mass)), self._target[rule.decision]
        right, wrong = matched * own, matched * (self._mass - own)
        if wrong.sum() < FEW_FALSE_ALARMS * right.sum() or rule.draft.tested.sum() >= self.space.max_length:
            return None
        space, further = self.space._replace(price=np.where(rule.draft.tested, math.inf, 0)), self.space.draft()
        self._scratch.scores[:] = right - wrong * right.sum() / wrong.sum()
        start_from(space, self._scratch, further)
        if not move(space, self._scratch, further, 0):
            return None
        return Draft(rule.draft.passes & further.passes, rule.draft.tested | further.tested)

    def remainder(self, rule: Rule, part: Rule) -> Draft | None:
        """A rule as it judges most cases right outside a `part` of it."""
        outside = 1 - unpacked(part.extent.bits, len(self._mass))
        return self._moved(rule.draft, outside * (2 * self._target[rule.decision] - self._mass))

    def tightened(self, place: int) -> Draft | None:
        """A rule as it judges most cases right beside the others."""
        return self._moved(self.rules[place].draft, self.card.stakes(place, SHARPNESS))

    def _moved(self, draft: Draft, stakes: Floats) -> Draft | None:
        """The conditions changed, with none added, to match the highest `stakes`. None if they do so already."""
        draft, scratch = draft.copy(), self._scratch
        space = self.space._replace(price=np.where(draft.tested, 0, math.inf))
        scratch.scores[:] = CASE * stakes
        start_from(space, scratch, draft)
        moves = 0
        while moves < MOVES and move(space, scratch, draft, 0):
            moves += 1
        drop_idle(space, scratch, draft, len(self.data.table))
        return draft if moves else None

    def best(self, found: Iterable[Rule | None]) -> Rule | None:
        """The most profitable of these rules that repeats none in the model."""
        ranked = sorted(filter(None, found), key=lambda rule: rule.size * self.price - rule.gain)
        return next(filter(self._is_new, ranked), None)

    def _is_new(self, rule: Rule) -> bool:
        extent = rule.extent
        own = [other.extent for other in self.rules.values() if other.extent.decision == extent.decision]
        return not any(extent.repeats(other, self._weight) for other in own)
