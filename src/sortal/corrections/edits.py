"""The rows of a table of terms and labels, each as what it asks for."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from sortal.corrections.tables import NO, YES, Faults
from sortal.model.pins import EXCLUDED
from sortal.queries.names import TermNames

_ID = re.compile(r"(\d{1,9})(\.0)?")
_EXCLUDE = frozenset({"exclude", "excluded", EXCLUDED})
_MOST_HINTS = 30  # finding one compares the name with every term


class Edit(NamedTuple):
    place: str
    term: str  # as the model spells it
    id: int | None
    label: str
    mark: Literal["", "pin", "unpin", "exclude"]
    export: str = ""  # the row's typicality, which tells one export from the next

    @property
    def cells(self) -> str:
        return f"{self.id}|{self.label}|{self.mark}|{self.export}"


def edits_of(rows: list[Any], terms: TermNames, faults: Faults) -> Iterator[Edit]:
    for row in rows:
        term = terms.spelling(row.term)
        category, label, pinned = (cell or "" for cell in (row.category, row.label, row.pinned))
        number, mark = _ID.fullmatch(category), pinned.casefold()
        excludes = not _EXCLUDE.isdisjoint(map(str.casefold, (category, label, pinned)))
        if not row.term:
            if category or label:
                faults.add(row, "the term is blank.")
        elif term is None:
            faults.add(row, _unknown(row.term, terms, len(faults.found) < _MOST_HINTS))
        elif mark and mark not in YES | NO | _EXCLUDE:
            faults.add(row, f"the column pinned takes yes, no or exclude, not '{pinned}'.")
        elif excludes:
            undone = mark in NO and label == EXCLUDED
            yield Edit(row.place, term, None, "", "unpin" if undone else "exclude")
        else:
            # A category that is not a number is a label, typed in the column beside its own.
            label = " ".join((label if number else category or label).split())
            said: Any = "pin" if mark in YES else "unpin" if mark in NO else ""
            known = int(number[1]) if number else None
            yield Edit(row.place, term, known, label, said, row.typicality or "")


def _unknown(name: str, terms: TermNames, with_hint: bool) -> str:
    near = terms.nearest(name, 1) if with_hint else []
    advice = f"Did you mean '{near[0]}'?" if near else "Add it with --terms."
    return f"there is no term '{name}'. {advice}"
