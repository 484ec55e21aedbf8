"""Fitting the profile that a knowledge base keeps of its training cases: a mixture of groups of similar cases."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.profile import SMOOTHING, Distribution, Profile
from roughexpert.knowledge.values import Value, tidy
from roughexpert.mining.computed import with_computed
from roughexpert.mining.folds import Study
from roughexpert.mining.plausibility import usual_range
from roughexpert.runtime.kernels import Floats, Ints, Longs, kernel
from roughexpert.scorecard.calibration import softmax
from roughexpert.tables.cases import Cases
from roughexpert.tables.columns import Column
from roughexpert.tables.encoding import shortest_cuts

MOST_GROUPS, MOST_OF_A_CLASS = 32, 8
GROUP_SCALE = 10  # a class of n cases gets about the square root of n / 10 groups
FEWEST = 5  # cases in a group, so that none shows an individual
MOST_ROWS = 1_500  # of one class
MOST_UNTESTED = 30  # attributes that no rule tests, kept because they tell the groups apart
BINS, MOST_LABELS, ROUNDS = 6, 24, 10
TRUSTS, TRUST_ROWS = (0.1, 0.15, 0.2, 0.3, 0.45, 0.65, 1.0), 400


def profiled(kb: KnowledgeBase, study: Study) -> KnowledgeBase:
    """The knowledge base with the profile of the cases that it was mined on. Exact mode keeps none."""
    cases = study.cases
    if study.settings.exact or not cases.columns or len(cases.decision) < FEWEST:
        return replace(kb, profile=None)
    cases = with_computed(cases, kb.attributes.values()).without_time()  # a later time is never implausible
    random = np.random.default_rng(study.settings.seed)
    rows, weight = _sample(cases, random)
    label = _common_classes(cases.decision[rows])
    tested: dict[str, set[float]] = {}
    for condition in (condition for rule in kb.rules for condition in rule.conditions):
        tested.setdefault(condition.attribute, set()).update(x for item in condition.bounds for _, x in item.items())
        tested.update({name: set() for name in kb.attributes[condition.attribute].inputs if name not in tested})

    columns = {c.attribute.name: c for c in cases.columns if not c.attribute.formula or c.attribute.name in tested}
    binned = {name: _binned(column, rows, tested.get(name, set())) for name, column in columns.items()}
    untested = [name for name in binned if name not in tested]
    if len(untested) > MOST_UNTESTED:
        for name in sorted(untested, key=lambda name: -association(binned[name][1], label))[MOST_UNTESTED:]:
            del binned[name]
    offsets = np.cumsum([0, *(len(bins) + 2 for bins, _ in binned.values())])
    cells = np.stack([codes for _, codes in binned.values()], axis=1) + offsets[:-1]
    group, owner = _groups(cells, int(offsets[-1]), label, random)
    counts = np.ceil(_counts(cells, group, weight, offsets[-1]) - 0.01).astype(np.int64)

    attributes = {}
    for (name, (bins, _)), start, stop in zip(binned.items(), offsets, offsets[1:], strict=False):
        judged = name in tested and columns[name].attribute.type == "number" and not kb.attributes[name].inputs
        usual = usual_range(columns[name].cells, cases.decision) if judged else None
        attributes[name] = Distribution(bins, tuple(map(tuple, counts[:, start:stop].tolist())), usual)
    return replace(kb, profile=Profile(_trust(cells, group, owner[group], owner, random), attributes))


def _sample(cases: Cases, random: np.random.Generator) -> tuple[Longs, Floats]:
    """At most about MOST_ROWS of each class, and weights that keep the classes' shares and average 1 or more."""
    rate = np.minimum(MOST_ROWS / np.maximum(np.bincount(cases.decision), 1), 1)[cases.decision]
    rows = np.flatnonzero(random.random(len(rate)) < rate)
    return rows, cases.weight[rows] / cases.weight.mean() / rate[rows]


def _common_classes(decision: Ints) -> Longs:
    """Each row's class by its rank in size. Those too rare for a group of their own count as the last that is not."""
    sizes = np.bincount(decision)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    own = min(MOST_GROUPS, int(np.count_nonzero(sizes >= FEWEST)))
    return np.minimum(rank, own if sizes[rank >= own].sum() >= FEWEST else own - 1)[decision]


def _binned(column: Column, rows: Longs, thresholds: set[float]) -> tuple[tuple[Value, ...], Longs]:
    """A column's bins, and each row's place among the counts. The rules' thresholds are among a number's bins."""
    cells = column.cells[rows]
    if column.attribute.type != "number":
        counts = np.bincount(cells, minlength=len(column.attribute.values) + 1)
        common = np.sort(np.argsort(-counts[1:], kind="stable")[:MOST_LABELS])
        place = np.full(len(counts), len(common) + 1)
        place[0], place[common + 1] = 0, np.arange(1, len(common) + 1)
        return tuple(column.attribute.values[i] for i in common.tolist()), place[cells]
    ordered = np.sort(cells[np.isfinite(cells)])
    tops = shortest_cuts(ordered, ordered[len(ordered) * np.arange(1, BINS) // BINS]).tolist() if len(ordered) else []
    edges = sorted({*tops, *(x for x in sorted(thresholds)[:: 1 + len(thresholds) // MOST_LABELS] if math.isfinite(x))})
    return tuple(map(tidy, edges)), (1 + np.searchsorted(edges, cells)) * (cells == cells)


def association(codes: NDArray[np.integer], label: NDArray[np.integer]) -> float:
    """Pearson's chi-squared between an attribute and the class, less its degrees of freedom."""
    seen = _counts(codes[:, None].astype(np.int64), label.astype(np.int64), np.ones(len(label)), int(codes.max()) + 1)
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / len(label) + 1e-9
    return float(((seen - expected) ** 2 / expected).sum()) - seen.size


def _counts(cells: Longs, group: Longs, weight: Floats, bins: int) -> Floats:
    """`[group, bin]`: the weight of the rows in each."""
    places, groups = (group[:, None] * bins + cells).ravel(), group.max() + 1
    return np.bincount(places, np.repeat(weight, cells.shape[1]), groups * bins).reshape(groups, bins).astype(float)


def _groups(cells: Longs, bins: int, label: Longs, random: np.random.Generator) -> tuple[Longs, Longs]:
    """Each row's group, and each group's class. A class is split by expectation-maximisation."""
    sizes = np.bincount(label)
    wanted = np.clip(np.sqrt(sizes / GROUP_SCALE), 1, MOST_OF_A_CLASS) - 1
    wanted = 1 + (wanted * min(1, max(MOST_GROUPS - len(sizes), 0) / (wanted.sum() + 1e-9))).round().astype(np.int64)
    group, owner = np.empty(len(label), np.int64), list[int]()
    for k, count in enumerate(wanted.tolist()):
        rows = np.flatnonzero(label == k)
        shares = random.random((len(rows), count)) ** 3
        if count > 1:
            _improve(cells[rows], shares, np.empty((bins, count)), np.empty(count))
        large = np.bincount(shares.argmax(axis=1), minlength=count) >= min(FEWEST, len(rows))
        group[rows] = len(owner) + shares[:, large].argmax(axis=1)
        owner += [k] * np.count_nonzero(large)
    return group, np.array(owner)


@kernel
def _improve(cells: Longs, shares: Floats, logs: Floats, sizes: Floats) -> None:
    """Take ROUNDS steps on `shares[row, group]`. `logs[bin, group]` is the log of the bin's smoothed probability."""
    groups = len(sizes)
    for _ in range(ROUNDS):
        for g in range(groups):
            sizes[g] = 1e-9
            for place in range(len(logs)):
                logs[place, g] = 0.4
        for row in range(len(cells)):
            total = 0.0
            for g in range(groups):
                total += shares[row, g]
            for g in range(groups):
                sizes[g] += shares[row, g] / total
                for place in cells[row]:
                    logs[place, g] += shares[row, g] / total
        for place in range(len(logs)):
            for g in range(groups):
                logs[place, g] = math.log(logs[place, g] / (sizes[g] + 2))
        for row in range(len(cells)):
            top = -np.inf
            for g in range(groups):
                summed = math.log(sizes[g])
                for place in cells[row]:
                    summed += logs[place, g]
                shares[row, g], top = summed, max(top, summed)
            for g in range(groups):
                shares[row, g] = math.exp(shares[row, g] - top)


def _trust(cells: Longs, group: Longs, label: Longs, owner: Longs, random: np.random.Generator) -> float:
    """The discount under which the groups best predict each row's class, with the row itself left out."""
    counts = _counts(cells, group, np.ones(len(group)), cells.max() + 1)
    sizes, pull = np.bincount(group), SMOOTHING * counts.sum(axis=0) / len(group)
    rows = random.permutation(len(group))[:TRUST_ROWS]
    own, cells = group[rows], cells[rows]
    logs = np.log((counts + pull + 1e-9) / (sizes[:, None] + SMOOTHING))[:, cells].sum(axis=2)
    left_out = (counts[own[:, None], cells] - 1 + pull[cells]) / (sizes[own, None] - 1 + SMOOTHING)
    logs[own, np.arange(len(rows))] = np.log(left_out).sum(axis=1)
    right, prior = owner[:, None] == label[rows], np.log(sizes)[:, None]
    return max(TRUSTS, key=lambda trust: np.log((softmax(prior + trust * logs) * right).sum(axis=0) + 1e-3).sum())
