"""The rows of a decision table as rules."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Bounds, Condition, Rule, fingerprint
from roughexpert.knowledge.values import TRUTHS, Value, folded, spaced, tidy
from roughexpert.knowledge.yaml.parsing import Place
from roughexpert.publish.workbook.cells import Cell, Row, Table
from roughexpert.publish.workbook.columns import FIGURES, OTHERWISE, Columns
from roughexpert.publish.workbook.conditions import Spelling, is_any
from roughexpert.publish.workbook.contents import ACCEPT, REJECT, reads_as, shown
from roughexpert.publish.workbook.declarations import Origins, figure, is_unchanged, value_in
from roughexpert.publish.workbook.ranges import Decimals

_VERDICTS = {
    **TRUTHS,
    **dict.fromkeys((ACCEPT, "accepted", "keep", "ok"), True),
    **dict.fromkeys((REJECT, "rejected"), False),
}
_COUNTED = ("support", "confidence", "coverage")


class RuleRows:
    """Reads the rows over the rules of `base`, which they are matched with by id.

    A typed table may also give `defaults` and `advice`, by attribute. `verdicts` counts those under Review.
    """

    def __init__(
        self, columns: Columns, spellings: Mapping[str, Spelling], base: KnowledgeBase | None, decimals: Decimals
    ) -> None:
        self._columns, self._spellings, self._base, self._decimals = columns, spellings, base, decimals
        self._old = {shown(rule.id).strip(): rule for rule in base.rules} if base else {}
        self._sentences = {spaced(shown(str(rule))) for rule in self._old.values()} if "sentence" in columns.own else ()
        self.rules: dict[str, Rule] = {}
        self.defaults: dict[str, Value] = {}
        self.advice: dict[tuple[str, Value], str] = {}
        self.verdicts: Counter[bool] = Counter()
        self.origins: Origins = {}

    def read(self, table: Table, prefix: str) -> None:
        """A rule with no name gets `prefix` and a number."""
        named = {self._field(row, "id").text for row in table.rows}
        ids = (name for n in count(1) if (name := f"{prefix}-{n}") not in named)
        for row in table.rows:
            self._row(row, ids)

    def _field(self, row: Row, name: str) -> Cell:
        return row[self._columns.own[name]] if name in self._columns.own else row[0]._replace(text="")

    def _row(self, row: Row, ids: Iterator[str]) -> None:
        columns, written = self._columns, self._field(row, "id").text
        if (
            (sentence := self._field(row, "sentence")).text
            and self._base
            and spaced(sentence.text) not in self._sentences
        ):
            raise sentence.error(
                "a sentence is not read back. Make the change in the `if` and `then` columns, and clear this cell."
            )
        cells = [row[column] for column in sorted(row.texts.keys() & columns.conditions.keys())]
        otherwise = [cell for cell in cells if self._says_otherwise(cell)]
        tests = self._conditions([cell for cell in cells if cell not in otherwise], self._old.get(written))
        outcomes = {name: row[c] for c, name in columns.conclusions.items() if self._concludes(row[c], name)}
        if not outcomes and tests:
            raise row[max(columns.conclusions)].error("the rule has no conclusion. Give one, or delete the row.")
        if otherwise and tests:
            raise otherwise[0].error(f"a row that says `{otherwise[0].text}` can have no conditions.")
        is_default = bool(otherwise) or (written.lower() in OTHERWISE and not tests and written not in self._old)
        stem = written or (next(ids) if outcomes and not is_default else "")
        for place, (name, cell) in enumerate(outcomes.items()):
            value = value_in(cell, self._spellings[name])
            if (
                (advice := self._field(row, "advice")).text
                and not place
                and self.advice.setdefault((name, value), advice.text) != advice.text
            ):
                raise advice.error(f"an earlier row has other advice for {cell.text}. Give a decision's advice once.")
            if not is_default:
                self._add(row, f"{stem} {name}" if place else stem, tests, cell, value)
            elif self.defaults.setdefault(name, value) != value:
                raise cell.error(f"an earlier row gives {name} another default.")

    def _says_otherwise(self, cell: Cell) -> bool:
        attribute = self._spellings[self._columns.conditions[cell.column]].attribute
        return cell.text.lower() in OTHERWISE and cell.text.lower() not in map(folded, map(str, attribute.values))

    def _concludes(self, cell: Cell, name: str) -> bool:
        return not is_any(cell.text) or cell.text in self._spellings[name].attribute.values

    def _conditions(self, cells: list[Cell], old: Rule | None) -> dict[str, tuple[Condition, Cell]]:
        """In the order of the `old` rule, whose conditions are kept where their cells are untouched."""
        before = {test.attribute: test for test in old.conditions} if old else {}
        found: dict[str, tuple[Condition, Cell]] = {}
        for cell in cells:
            name = self._columns.conditions[cell.column]
            test = before.get(name)
            if not (test and self._is_untouched(cell, test)):
                with cell.blamed():
                    typed = self._spellings[name].condition(cell.text)
                test = test if test and typed and typed.key == test.key else typed
            if test is not None:
                found[name] = (_both(found[name][0], test, cell) if name in found else test), cell
        return {name: found[name] for name in {**before, **found} if name in found}

    def _is_untouched(self, cell: Cell, test: Condition) -> bool:
        spelling = self._spellings[test.attribute]
        same_type = self._base is not None and self._base.attributes[test.attribute].type == spelling.attribute.type
        return same_type and reads_as(cell.text, spelling.of_condition(test))

    def _add(self, row: Row, written: str, tests: dict[str, tuple[Condition, Cell]], cell: Cell, value: Value) -> None:
        old, name = self._old.get(written), self._columns.conclusions[cell.column]
        conditions = tuple(test for test, _ in tests.values())
        rule = replace(old or Rule(written, (), name, value), conditions=conditions, attribute=name, decision=value)
        if rule.id in self.rules:
            raise self._field(row, "id").error(
                f"an earlier rule is also called {written!r}. Rename this one, or clear the cell."
            )
        cells = {field: row[column] for field, column in self._columns.own.items() if field in (*FIGURES, "note")}
        changed = {field: own for field, own in cells.items() if not is_unchanged(own, getattr(rule, field))}
        fields: dict[str, Any] = {field: self._figure(own) for field, own in changed.items() if field != "note"}
        fields |= {"note": changed["note"].text or None} if "note" in changed else {}
        if self._base and (not old or _meaning(old) != _meaning(rule)):  # what was counted was another rule
            counted = (
                _COUNTED if old and old.support is not None and "confidence" not in changed else ("support", "coverage")
            )
            fields |= dict.fromkeys(counted)
        if changed.keys() & {"weight", "layer"}:
            fields["fingerprint"] = None
        if "review" in self._columns.own:
            fields["enabled"] = self._verdict(self._field(row, "review"))

        place: Place = ("rules", len(self.rules))
        self.origins |= {place: cell, **{(*place, field): own for field, own in cells.items()}}
        self.origins |= {(*place, "if", tested): own for tested, (_, own) in tests.items()}
        self.rules[rule.id] = replace(rule, **fields)

    def _figure(self, cell: Cell) -> float | None:
        return None if (number := figure(cell, self._decimals)) is None else tidy(number)

    def _verdict(self, cell: Cell) -> bool:
        if not cell.text:
            return True
        if (verdict := _VERDICTS.get(folded(cell.text))) is None:
            raise cell.error(f"write {ACCEPT}, {REJECT} or nothing here, not {cell.text!r:.40}.")
        self.verdicts[verdict] += 1
        return verdict


def _meaning(rule: Rule) -> str:
    return fingerprint(rule.conditions, rule.attribute, rule.decision)


def _both(first: Condition, second: Condition, cell: Cell) -> Condition:
    """Two columns for one attribute may give the two ends of a range."""
    ends = [
        dict(test.bounds[0].items()) for test in (first, second) if len(test.bounds) == 1 and not test.has_alternatives
    ]
    sides = sorted(kind in ("above", "at_least") for own in ends for kind in own)
    if len(ends) != 2 or sides != [False, True]:
        raise cell.error(f"the row tests {first.attribute} twice. Put the whole condition in one cell.")
    return Condition(first.attribute, bounds=(Bounds(**ends[0], **ends[1]),))
