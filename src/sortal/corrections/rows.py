"""The rows of a table of terms: which term each is about, and which of its cells are edits."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

from sortal.corrections.tables import Faults
from sortal.model.pins import Pins
from sortal.queries.names import TermNames
from sortal.queries.stamps import EDITABLE, LEARNT, hash_of, read_stamp
from sortal.wording import counted, some_of

logger = logging.getLogger(__name__)

NONE = "(none)"  # for a table with no stamp, where a blank cell says nothing

_WHY_NOT_KEPT = {
    "source": "A source is kept only with a definition of your own.",
    "group": "Groups are learnt from the categories. To move a term, edit its label.",
}


@dataclass(frozen=True)
class Row:
    """With a stamp, an edit is a cell that differs from its export. Else it is any filled cell."""

    place: str
    table: int
    term: str  # as the model spells it
    cells: dict[str, str]  # of the editable columns, as they stand
    edited: set[str]
    stamp: str = ""
    exported: dict[str, str] = field(default_factory=dict)  # each cell's hash
    carried: set[str] = field(default_factory=set)  # earlier corrections, which this model lacks

    def is_as_exported(self, column: str) -> bool:
        return self.exported.get(column) == hash_of(column, self.cells.get(column, ""))

    def asks(self, column: str) -> bool:
        return column in self.edited or column in self.carried

    def records(self) -> dict[str, str]:
        """What a model keeps of the edits, so that the same sheet cannot make them twice."""
        edited = self.edited if self.stamp else ()
        return {
            _key(self.term, name, self.stamp): hash_of(name, self.cells[name]) for name in edited
        }


class RowReader:
    """Turns the lines of tables into rows, and notes what it has to pass over."""

    def __init__(self, terms: TermNames, pins: Pins, faults: Faults) -> None:
        self._terms, self._applied = terms, pins.rows
        self._is_uncorrected = pins == Pins() and not pins.rows
        self._faults = faults
        self._gone: list[str] = []  # exported terms that the model lacks
        self._not_kept = defaultdict[str, list[str]](list)  # by column, the terms with such edits

    def read(self, lines: list[Any]) -> list[Row]:
        stamps = [read_stamp(line.stamp) if line.stamp else None for line in lines]
        # In each table: the terms that it was exported with, and those still beside their stamps.
        keys = [
            ((line.table, stamp and stamp[0]["term"]), (line.table, hash_of("term", line.term)))
            for line, stamp in zip(lines, stamps, strict=True)
        ]
        exported, in_place = {was for was, _ in keys}, {was for was, now in keys if was == now}
        rows = []
        for line, stamp, (was, now) in zip(lines, stamps, keys, strict=True):
            if not line.stamp or (was != now and was in in_place):  # a new row, or a copied one
                rows.append(self._typed(line))
            elif not stamp:
                self._faults.add(
                    line, "the stamp is damaged. Clear it, and each filled cell counts."
                )
            elif now in exported and now not in in_place:
                self._faults.add(line, "the stamp is another row's. Sort all the columns together.")
            else:
                rows.append(self._exported(line, *stamp))
        return [row for row in rows if row]

    def report_passed_over(self) -> None:
        if self._gone:
            passed = counted(len(self._gone), "row")
            logger.warning(
                "Passed over, as the model lacks the term: %s (%s).", passed, some_of(self._gone)
            )
        for column, terms in self._not_kept.items():
            why = _WHY_NOT_KEPT.get(column, "Sortal works it out afresh.")
            logger.warning("Edits to %s are not kept (%s). %s", column, some_of(terms), why)

    def _typed(self, line: Any) -> Row | None:
        cells = _cells(line)
        filled = {name for name, cell in cells.items() if cell} - {"term"}
        if "definition" not in filled:
            filled.discard("source")
        if term := self._terms.spelling(line.term):
            return Row(line.place, line.table, term, cells, filled)
        if line.term:
            self._faults.add(line, no_such_term(line.term, self._terms, self._faults))
        elif filled:
            self._faults.add(line, "the term is blank.")
        return None

    def _exported(self, line: Any, exported: dict[str, str], corrected: set[str]) -> Row | None:
        cells = _cells(line)
        if not line.term:
            self._faults.add(line, "the term is blank. To drop a term, put exclude in label.")
        differing = {
            name
            for name, cell in cells.items()
            if hash_of(name, cell) != exported.get(name, hash_of(name, ""))
        }
        # A renamed term has its old name among its variants.
        others = names_in(cells.get("variants", "")) if "variants" in corrected else []
        exactly = map(self._by_hash.get, [exported["term"], *(hash_of("term", n) for n in others)])
        loosely = map(self._terms.spelling, [line.term, *others])
        term = next(filter(None, chain(exactly, loosely)), None)
        if "variants" in corrected and term != line.term:
            corrected = corrected | {"term"}
        if term is None:
            self._gone.append(line.term)
            return None
        for name in LEARNT:
            cell = getattr(line, name)
            if cell is not None and exported.get(name) not in (None, hash_of(name, cell)):
                self._not_kept[name].append(term)
        if "source" in differing and "definition" not in differing | corrected:
            differing.remove("source")
            self._not_kept["source"].append(term)
        edited = {
            name
            for name in differing
            if self._applied.get(_key(term, name, line.stamp)) != hash_of(name, cells[name])
        }
        carried = (corrected - differing) & cells.keys() if self._is_uncorrected else set()
        return Row(line.place, line.table, term, cells, edited, line.stamp, exported, carried)

    @cached_property
    def _by_hash(self) -> dict[str, str]:
        terms = self._terms.terms
        variants = {hash_of("term", other): t.name for t in terms for other in t.variants}
        return variants | {hash_of("term", term.name): term.name for term in terms}


def asking(column: str, rows: list[Row], faults: Faults) -> Iterator[Row]:
    """The first row for each term that edits the column. Any other must agree with it."""
    first: dict[str, Row] = {}
    for row in rows:
        if row.asks(column):
            other = first.setdefault(row.term, row)
            if other is row:
                yield row
            elif other.cells[column] != row.cells[column]:
                faults.add(row, f"the {column} of '{row.term}' is set otherwise by {other.place}.")


def no_such_term(name: str, terms: TermNames, faults: Faults) -> str:
    near = terms.nearest(name, 1) if faults.wants_hints else []
    advice = f"Did you mean '{near[0]}'? If not, add" if near else "Add"
    return f"there is no term '{name}'. {advice} it with --terms."


def names_in(cell: str) -> list[str]:
    return (
        [] if cell == NONE else [name for part in re.split("[|;]", cell) if (name := part.strip())]
    )


def _cells(line: Any) -> dict[str, str]:
    cells = {name: getattr(line, name) for name in EDITABLE}
    return {name: " ".join(cell.split()) for name, cell in cells.items() if cell is not None}


def _key(term: str, column: str, stamp: str) -> str:
    return f"{term}\t{column}\t{hash_of('term', stamp)}"
