"""Training cases: which columns of a DataFrame are attributes, of what type, and which rows count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast, get_args

import numpy as np
import pandas as pd

from roughexpert.knowledge.attributes import Attribute, Kind
from roughexpert.knowledge.lists import FindingList, list_key, lists_in
from roughexpert.knowledge.values import NOT_NUMBERS, Value, spaced, text
from roughexpert.runtime.errors import InputError, listing, suggestion
from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs
from roughexpert.runtime.messages import muted, note, progress
from roughexpert.tables import identifiers, screening
from roughexpert.tables.columns import Column, Source, StrayText, attribute_column, typed
from roughexpert.tables.decisions import decisions, only_seen, weights
from roughexpert.tables.distinct import Cells, array_of, is_numeric
from roughexpert.tables.failures import Readings
from roughexpert.tables.giveaways import summing_flags, telling_flags
from roughexpert.tables.list_detection import findings_in, lists_among
from roughexpert.tables.lists import coded_findings
from roughexpert.tables.names import UNNAMED, column_names, position_of, several
from roughexpert.tables.places import row_numbers

__all__ = ["Cases", "Column", "Drawn", "Roles", "column_position", "giving_away", "prepare", "target_position"]

ORDINARY_BLANKS, FEWEST_BLANKS = 0.05, 5  # as a share of the rows, and as a count
IGNORED = "ignored"


@dataclass(frozen=True)
class Roles:
    """What the user says about the columns of a training table."""

    target: str | None = None
    weight: str | None = None
    ignore: Sequence[str] = ()
    exact: bool = False
    types: Mapping[str, str] = field(default_factory=dict)
    order: Mapping[str, Sequence[str]] = field(default_factory=dict)
    missing: Sequence[str] = ()
    blank_decision: str | None = None
    classes: Sequence[Value] = ()
    """Those that are known already, and so are decisions however they are spelt."""
    findings: Sequence[Attribute] = ()
    """Those that are known already, so that their lists are lists whatever they look like."""
    targets: Sequence[str] = ()
    """All the decision columns, if there are several. None is an attribute for another."""


@dataclass(frozen=True, eq=False)
class Cases:
    """The rows that count, at positions `rows` among the `length` rows of the input.

    `decision` holds positions in `target.values`. `set_aside` gives the reason for each column that was left out.
    `identifier` names the one that says which patient or machine each row is of, if some have several rows.
    `giveaways` has each column, or set of a few, that alone settles the decision. Cases of a log have its `readings`.
    """

    columns: tuple[Column, ...]
    target: Attribute
    decision: Ints
    weight: Floats
    rows: Longs
    length: int
    set_aside: Mapping[str, str]
    identifier: str | None = None
    giveaways: tuple[tuple[str, ...], ...] = ()
    readings: Readings | None = None

    def take(self, rows: Flags | Longs) -> "Cases":
        columns = tuple(Column(column.attribute, column.cells[rows]) for column in self.columns)
        return replace(
            self, columns=columns, decision=self.decision[rows], weight=self.weight[rows], rows=self.rows[rows]
        )

    def without_time(self) -> "Cases":
        """The cases of a log may have its times as a column, for formulas only."""
        time = self.readings and self.readings.labelled.history.time
        return replace(self, columns=tuple(c for c in self.columns if c.attribute.name != time)) if time else self

    @property
    def measured(self) -> tuple[Column, ...]:
        """The columns that are not computed."""
        return tuple(column for column in self.columns if not column.attribute.formula)


@dataclass(frozen=True, eq=False)
class Drawn:
    """Says that a frame holds just the positions `rows` of a table of `length` rows, `blanks` of them undecided."""

    rows: Longs
    length: int
    blanks: int


def target_position(names: Sequence[str], roles: Roles) -> int:
    """Where the decisions are: the column that the user named, or else the last that has a name and no role."""
    return _parts(names, roles)[0]


def column_position(frame: pd.DataFrame, name: object) -> int:
    """Where the column that the user calls `name` is."""
    return position_of(name, column_names(frame.columns.tolist()))


def prepare(frame: pd.DataFrame, roles: Roles, drawn: Drawn | None = None) -> Cases:
    """The attributes, decisions and weights in a table. What is merged, skipped or set aside is noted."""
    names = column_names(frame.columns.tolist())
    if not names or not len(frame):
        raise InputError("The table has no rows. It needs a header and at least one case below it.")
    if roles.weight is None and (weighted := frame.attrs.get("weight")) in names and weighted not in roles.ignore:
        roles = replace(roles, weight=weighted)  # as an ARFF or Orange file says
    sources = _sources(frame, names, roles, row_numbers(frame.index) if drawn is None else drawn.rows + 1)
    target, weighing, left_out = _parts(names, roles)
    of_whole = None if drawn is None else (drawn.blanks, drawn.length)
    decided = decisions(sources[target], roles.blank_decision, of_whole, roles.classes)
    codes, rows, weight = decided.cells, np.arange(len(frame)), np.ones(len(frame))
    if weighing is not None:
        weight[codes > 0] = weights(_subset(sources[weighing], rows[codes > 0]))
    if np.count_nonzero(codes) < len(rows) or np.count_nonzero(weight) < len(rows):
        rows = np.flatnonzero((codes > 0) & (weight > 0))
        codes, weight = codes[rows], weight[rows]
    if not len(rows):
        raise InputError(f"Every weight in {roles.weight!r} is 0, so no case counts.")
    attribute, decision = only_seen(decided.attribute, codes)
    deciding = {target, *(position_of(name, names, "-t") for name in roles.targets)}
    if len(deciding) < len(roles.targets):
        raise InputError("-t names the same column twice.")
    candidates = [source for i, source in enumerate(sources) if i not in deciding and source.name not in left_out]
    listed, findings = ([], []) if roles.exact and not roles.findings else _listed(candidates, rows, names, roles)
    candidates = [source for source in candidates if source.name not in listed]
    length = len(frame) if drawn is None else drawn.length
    screen = screening.Screen(decision, len(attribute.values), length, alone=len(candidates) == 1)
    columns, screened, echoes = _attributes(candidates, rows, screen, roles.exact)
    found = [] if roles.exact else _identifiers(sources, rows, columns, left_out | screened, length)
    screened |= {name: screening.IDENTIFIER for name in found if name not in left_out}
    if roles.targets and not roles.exact:
        summaries = summing_flags(columns, [sources[i].cells.take(rows) for i in deciding])
        declared = {source.name for source in candidates if source.kind is not None}
        screened |= {
            name: screening.SUMMARY for name in summaries if screening.names_outcome(name) and name not in declared
        }
        echoes += [name for name in summaries if name not in echoes]
    columns = [column for column in columns if column.attribute.name not in screened]
    giveaways: list[tuple[str, ...]] = [(name,) for name in echoes if name not in screened]
    if not (giveaways or roles.exact) and (flags := telling_flags(columns, decision)):
        giveaways = [tuple(flags)]
    _tell(columns, screened, giveaways)
    if not roles.exact:
        _tell_of_blanks([column for column in columns if column.attribute.name in echoes], attribute, decision)
    return Cases(
        (*columns, *findings),
        attribute,
        decision,
        weight,
        rows,
        len(frame),
        left_out | screened,
        next(iter(found), None),
        tuple(giveaways),
    )


def giving_away(giveaways: Sequence[Sequence[str]]) -> str:
    """The sentences that name the columns which give the decision away."""
    names = [repr(name) for names in giveaways for name in names]
    verb = "gives" if len(names) == 1 else "together give" if len(giveaways) == 1 else "each give"
    subject, them = ("that is", "it") if len(names) == 1 else ("they are", "them")
    return (
        f"{listing(names)} {verb} the decision away. "
        f"If {subject} known only after the diagnosis, leave {them} out with --ignore."
    )


def _sources(frame: pd.DataFrame, names: list[str], roles: Roles, rows: range | Longs) -> list[Source]:
    types = {position_of(name, names, "--type"): kind for name, kind in roles.types.items()}
    order = {position_of(name, names, "--order"): list(map(text, values)) for name, values in roles.order.items()}
    for position, kind in types.items():
        if kind not in get_args(Kind):
            raise InputError(f"--type {names[position]}={kind}: no such type. {suggestion(str(kind), get_args(Kind))}")
        if kind != "category" and position in order:
            raise InputError(f"--order is for categories, but --type makes {names[position]!r} a {kind}. Drop one.")
    missing = tuple(sorted({spaced(text(token)) for token in several(roles.missing)}))
    arrays = (array_of(cells) for _, cells in frame.items())
    return [
        Source(names[i], cells, rows, missing, cast("Kind | None", types.get(i)), order.get(i))
        for i, cells in enumerate(arrays)
    ]


def _parts(names: Sequence[str], roles: Roles) -> tuple[int, int | None, dict[str, str]]:
    """The positions of the target and the weight, and why the user leaves each column out."""
    if len(names) == 1:
        raise InputError(
            f"The table has only one column, {names[0][:80]!r}, and needs attributes as well as decisions. "
            "If the file has several, name what parts them with --separator."
        )
    weighing = None if roles.weight is None else position_of(roles.weight, names, "--weight")
    ignored = sorted({position_of(name, names, "--ignore") for name in several(roles.ignore)})
    left_out = {names[i]: IGNORED for i in ignored} | ({} if weighing is None else {names[weighing]: "weight"})
    free = [position for position, name in enumerate(names) if name not in left_out]
    last = max(free, key=lambda position: (not names[position].startswith(UNNAMED), position), default=len(names) - 1)
    target = last if roles.target is None else position_of(roles.target, names, "-t")
    if target not in free:
        option = "--weight" if target == weighing else "--ignore"
        raise InputError(f"{names[target]!r} is the target, so it cannot also be given to {option}.")
    return target, weighing, left_out


def _subset(source: Source, rows: Longs) -> Source:
    if len(rows) == len(source.cells):
        return source
    numbers = source.rows.start + source.rows.step * rows if isinstance(source.rows, range) else source.rows[rows]
    return replace(source, cells=source.cells.take(rows), rows=numbers)


def _listed(sources: list[Source], rows: Longs, names: list[str], roles: Roles) -> tuple[list[str], list[Column]]:
    """The names of the columns that list findings, and a column for each finding."""
    known, listed, columns = lists_in({item.name: item for item in roles.findings}), list[str](), list[Column]()
    for whole in lists_among(sources, known, only_known=roles.exact):
        group, was = [_subset(source, rows) for source in whole], known.get(list_key(whole[0].name))
        listed += (source.name for source in group)
        own = findings_in(group, [*names, *(column.attribute.name for column in columns)], was)
        codes = coded_findings(own, [source.cells for source in group])[0]
        if not own.blanks and _are_ordinary(np.count_nonzero(~codes.any(axis=0)), len(rows)):
            own = FindingList([replace(finding, blanks=True) for finding in own.findings])
            codes = coded_findings(own, [source.cells for source in group])[0]
        columns += (Column(finding, cells.astype(np.int32)) for finding, cells in zip(own.findings, codes, strict=True))
        if was is None:
            first, last = group[0], group[-1]
            subject = f"{first.name!r} is" if first is last else f"{first.name!r} to {last.name!r} are"
            note(
                f"{subject} read as a list of findings, in any order ({len(own.findings):,} different ones). "
                f"To keep a column as it is, declare its type, as in {first.declaring('category')}."
            )
    return listed, columns


def _attributes(
    sources: list[Source], rows: Longs, screen: screening.Screen, exact: bool
) -> tuple[list[Column], dict[str, str], list[str]]:
    """The columns that rules may test, the reason for each of the others, and those that alone settle the decision."""
    columns, screened, echoes = [], {}, []
    for done, source in enumerate(sources):
        if len(rows) * len(sources) > 20 * screening.GLANCE:
            progress("Checking columns", done, len(sources))
        insisted = exact or source.kind is not None or source.order is not None
        if not insisted and (reason := _at_a_glance(source)):
            screened[source.name] = reason
            continue
        try:
            column, reason, echo = screen.judge(attribute_column(_subset(source, rows), exact))
        except StrayText:
            if insisted or not screening.is_key(source.name):
                raise
            reason = screening.IDENTIFIER
        if reason and not insisted:
            screened[source.name] = reason
        else:
            columns.append(with_blanks(column))
            echoes += [source.name] * echo
    return columns, screened, echoes


def _identifiers(
    sources: list[Source], rows: Longs, columns: list[Column], reasons: Mapping[str, str], length: int
) -> list[str]:
    """A column that the user ignores may still split the cases. One whose type they declared is what they say."""
    free = [source for source in sources if source.kind is None and source.order is None]
    glanced = screening.glanced(len(rows))

    def cells(reason: str) -> dict[str, Cells]:
        return {source.name: source.cells.take(rows[glanced]) for source in free if reasons.get(source.name) == reason}

    names = {source.name for source in free}
    table = identifiers.Evidence(glanced, columns, list(cells(screening.DATE).values()), len(glanced) / length)
    return identifiers.identifiers_among(table, names, cells(screening.IDENTIFIER), cells(IGNORED))


def with_blanks(column: Column) -> Column:
    """The column, marked if its empty cells are so common that one says something about a case."""
    cells = column.cells
    blanks = np.count_nonzero(cells != cells if column.attribute.type == "number" else cells == 0)
    return Column(replace(column.attribute, blanks=True), cells) if _are_ordinary(blanks, len(cells)) else column


def _are_ordinary(blanks: int | np.intp, rows: int) -> bool:
    return bool(blanks >= max(FEWEST_BLANKS, ORDINARY_BLANKS * rows))


def _at_a_glance(source: Source) -> str | None:
    """A reason to set a column aside that spares the work of listing millions of different values."""
    if source.cells.dtype.kind == "M":
        return screening.DATE
    if len(source.cells) < 4 * screening.GLANCE or is_numeric(source.cells):
        return None
    rows = screening.glanced(len(source.cells))
    try:
        with muted():
            column = typed(_subset(source, rows))
    except StrayText:
        return None
    return screening.of_labels(column) if len(column.attribute.values) > screening.GLANCE / 2 else None


def _tell(columns: list[Column], screened: dict[str, str], giveaways: list[tuple[str, ...]]) -> None:
    if screened:
        listed = listing((f"{name!r} ({reason})" for name, reason in screened.items()), most=50)
        note(f"Set aside: {listed}. To keep one, declare its type with --type.")
    if giveaways:
        note(giving_away(giveaways))
    doubtful = [
        f"{value!r} in {column.attribute.name!r}"
        for column in columns
        for value in column.attribute.values
        if isinstance(value, str) and value.lower() in NOT_NUMBERS
    ]
    if doubtful:
        note(f"Read as a category: {listing(doubtful, most=5)}. If it stands for no value, declare it with --missing.")


def _tell_of_blanks(columns: list[Column], target: Attribute, decision: Ints) -> None:
    """A number that is blank for just one decision gives that away, and yet may lead to no rule."""
    for column in columns:
        blank = column.cells != column.cells
        if blank.any() and np.array_equal(blank, decision == (k := decision[blank.argmax()])):
            note(
                f"{column.attribute.name!r} is blank just where {target.name!r} is {text(target.values[k])}. No rule "
                "rests only on whether a reading was taken. If that is evidence, give it a column of yes and no."
            )
