"""The rows of a table of terms and labels, each as what it asks for."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

from sortal.corrections.tables import NO, YES, Faults
from sortal.evidence.term import Term
from sortal.model.pins import EXCLUDED
from sortal.readers.cleaning import normalise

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


def key_of(name: str) -> str:
    return " ".join(normalise(name).casefold().split())


def term_finder(terms: Sequence[Term]) -> dict[str, str]:
    """Each term under its own spelling, and under the keys of that and of its variants."""
    variants = {key_of(variant): term.name for term in terms for variant in term.variants}
    names = [term.name for term in terms]
    return variants | {key_of(name): name for name in names} | {name: name for name in names}


def edits_of(rows: list[Any], terms: Sequence[Term], faults: Faults) -> Iterator[Edit]:
    finder = term_finder(terms)
    for row in rows:
        term = finder.get(row.term) or finder.get(key_of(row.term))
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


def _unknown(name: str, terms: Sequence[Term], with_hint: bool) -> str:
    near = get_close_matches(name, [term.name for term in terms], 1, 0.75) if with_hint else []
    advice = f"Did you mean '{near[0]}'?" if near else "Add it with --terms."
    return f"there is no term '{name}'. {advice}"
