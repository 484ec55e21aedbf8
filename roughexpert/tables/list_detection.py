"""Which columns of a training table list findings, and a boolean attribute for each finding in them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.lists import SEPARATORS, FindingList, finding_key, is_finding, items_of, list_key, stem
from roughexpert.knowledge.values import case_key, spaced, text
from roughexpert.runtime.kernels import Longs
from roughexpert.tables.columns import Source, present
from roughexpert.tables.distinct import distinct, is_numeric

GLANCE = 2_000  # rows, spread over the table, on which a list is recognised
MOST_FINDINGS = 500  # the commonest of one list
MOST_WORDS = 6  # in the usual finding
FEW = 0.05  # the share of rows that may name a finding twice, and the least that have several in one cell
MOVING = 0.25  # the least share of the findings that turn up in more than one place
RECURRING = 0.7  # the least share of the items that are not the only one of their kind
FEWEST_REPEATS = 5  # that chance must lead one to expect, for their absence to be evidence
_NAMES_CODES = re.compile(r"(?i)code|icd|dtc|dx|diag|alarm|error|fault|symptom|finding")
_MEASUREMENT = re.compile(r"[-+<>]?[\d.,]+")


def lists_among(
    sources: Sequence[Source], known: Collection[str] = (), only_known: bool = False
) -> Iterator[list[Source]]:
    """The columns of each list: numbered ones that share a vocabulary, or one whose cells hold several items.

    `known` has the keys of lists that need no recognising.
    """
    by_key: dict[str, list[Source]] = {}
    for source in sources:
        may_list = source.name[-1:].isdigit() if is_numeric(source.cells) else source.cells.dtype.kind in "OU"
        if (may_list or (known and list_key(source.name) in known)) and source.kind is None and source.order is None:
            by_key.setdefault(list_key(source.name), []).append(source)
    for key, group in by_key.items():
        if key in known or (not only_known and (_has_several(group[0]) if len(group) == 1 else _share_findings(group))):
            yield group


def _glanced(source: Source) -> Source:
    return replace(source, cells=source.cells[:: 1 + len(source.cells) // GLANCE])


def _has_several(source: Source) -> bool:
    """Whether the cells are lists. Not so `Austin, TX`, whose parts keep their places, or prose."""
    if is_numeric(source.cells):
        return False
    found = distinct(_glanced(source).cells)
    joined = "".join(map(text, found.values))
    if not re.search(r"[;|\n,\[]", joined):
        return False
    cells = {place: list(items_of(found.values[place])) for place in present(found, source.missing)}
    rows, mentions = found.counts(), Counter[str]()
    for place, items in cells.items():
        mentions.update(dict.fromkeys(map(finding_key, items), int(rows[place])))
    if sum(rows[place] for place, items in cells.items() if len(items) > 1) <= FEW * rows.sum():
        return False
    prose = sum(n for key, n in mentions.items() if n == 1 or key.count(" ") >= MOST_WORDS)
    numbers = sum(n for key, n in mentions.items() if _MEASUREMENT.fullmatch(key))
    repeats = sum(rows[place] for place, items in cells.items() if len(set(items)) < len(items))
    if prose + numbers * (not _NAMES_CODES.search(source.name)) > (1 - RECURRING) * mentions.total():
        return False
    places = {(finding_key(item), i) for items in cells.values() for i, item in enumerate(items)}
    is_marked = SEPARATORS.search(joined) or all(text(found.values[place])[:1] == "[" for place in cells)
    is_ragged = len({len(items) for items in cells.values() if items}) > 1
    return repeats <= FEW * rows.sum() and bool((is_marked and is_ragged) or _move([key for key, _ in places]))


def _move(places: Sequence[str]) -> bool:
    """Whether enough findings turn up in several places, given each one once for each of its places."""
    counts = Counter(places)
    return sum(count > 1 for count in counts.values()) >= max(MOVING * len(counts), 1)


def _share_findings(group: Sequence[Source]) -> bool:
    """Whether the columns draw on one vocabulary, and yet no row repeats itself, as the bases of a gene do.

    Two full columns are more often two sides, and numbers are readings unless they are called codes. Among many values
    repeats are rare by chance, so that takes a further sign: the name, cells filled from the left, or too few repeats.
    """
    named = _NAMES_CODES.search(group[0].name)
    if not named and is_numeric(group[0].cells):
        return False
    keys: dict[str, int] = {}
    columns: list[Longs] = []
    for source in map(_glanced, group):
        found = distinct(source.cells)
        spelt = {place: item for place, item in present(found, source.missing).items() if is_finding(item.strip())}
        codes = [
            keys.setdefault(finding_key(spelt[p]), len(keys) + 1) if p in spelt else 0 for p in range(len(found.values))
        ]
        columns.append(found.codes(codes).astype(np.int64))
        if len(columns) in (3, len(group)) and _repeating(columns) > FEW:
            return False
    listed = np.count_nonzero(columns, axis=0)
    is_ragged = listed.min() < listed.max() and np.count_nonzero(columns[-1]) < np.count_nonzero(columns[0])
    are_numbers = 2 * sum(_MEASUREMENT.fullmatch(key) is not None for key in keys) > len(keys)
    if (len(group) == 2 or are_numbers) and not (is_ragged and (named or not are_numbers)):
        return False
    mentions = np.bincount(np.ravel(columns))[1:]
    if not len(keys) > listed.max() > 1 or mentions[mentions > 1].sum() < RECURRING * mentions.sum():
        return False
    if not (named or (is_ragged and _filled_from_left(columns)) or _avoid_repeats(columns)):
        return False
    return _move([str(code) for codes in columns for code in np.unique(codes).tolist() if code])


def _repeating(columns: Sequence[Longs]) -> float:
    """The share of the rows that name something twice."""
    ordered = np.sort(columns, axis=0)
    return float(((ordered[1:] == ordered[:-1]) & (ordered[1:] > 0)).any(axis=0).mean())


def _filled_from_left(columns: Sequence[Longs]) -> bool:
    """Whether hardly any row that leaves a cell empty has an item after it."""
    filled = np.array(columns) > 0
    has_gap = (filled[1:] & ~filled[:-1]).any(axis=0)
    return bool(has_gap.sum() <= FEW * (~filled).any(axis=0).sum())


def _avoid_repeats(columns: Sequence[Longs]) -> bool:
    """Whether far fewer rows name something twice than would if the columns were independent."""
    rows, size = len(columns[0]), int(np.max(columns)) + 1
    counts = np.array([np.bincount(codes, minlength=size)[1:] for codes in columns])
    expected = ((counts.sum(axis=0) ** 2).sum() - (counts**2).sum()) / (2 * rows)  # pairs of equal cells within a row
    return bool(2 * rows * _repeating(columns) + FEWEST_REPEATS < expected)


def findings_in(group: Sequence[Source], taken: Collection[str], known: FindingList | None = None) -> FindingList:
    """The list's findings: the `known` ones, and then the others by their commonest spellings.

    One whose name is `taken` gets the list's in brackets.
    """
    name = known.name if known else group[0].name if len(group) == 1 else stem(group[0].name)
    spellings = Counter[str]()
    for source in group:
        found = distinct(source.cells)
        counts = found.counts().tolist()
        for place, cell in present(found, source.missing).items():
            if known:
                items: Iterable[str] = known.entry(found.values[place]).unseen
            elif len(group) > 1 and not SEPARATORS.search(cell):
                items = filter(is_finding, [spaced(cell)])
            else:
                items = items_of(found.values[place])
            for item in items:
                spellings[item] += counts[place]
    mentions, usual = Counter[str](), dict[str, str]()
    for spelling in sorted(spellings, key=lambda spelling: (-spellings[spelling], spelling)):
        mentions[finding_key(spelling)] += spellings[spelling]
        usual.setdefault(finding_key(spelling), spelling)
    findings, taken = list(known.findings if known else ()), {*map(case_key, taken), case_key(name)}
    for key in sorted(key for key, _ in mentions.most_common(max(MOST_FINDINGS - len(findings), 0))):
        own = f"{usual[key]} ({name})" if case_key(usual[key]) in taken else usual[key]
        label = spaced(usual[key].replace("_", " "))
        boolean = Attribute(own, "boolean", (False, True), missing=group[0].missing, listed_in=name)
        findings.append(boolean if label == own else replace(boolean, label=label))
    return FindingList(findings)
