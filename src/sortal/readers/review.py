"""The file that a page saves: a table with a row for each decision of a reviewer.

`update` and `audit` each take their own decisions from it. Its last row names a sample of the
model's terms or predicates, so a file that was cut short, or is another model's, is found out.
"""

from collections.abc import Container, Iterable
from typing import NamedTuple

import pandas as pd

from sortal.errors import InputError
from sortal.readers.tables.columns import Column

REVIEW_COLUMNS = tuple(map(Column, ("decision", "about", "relation", "tail", "value")))
FINE, WRONG = "fine", "wrong"
SEPARATOR = " | "
# Each decision, and the values that it takes, where those are fixed. The page reads this too.
DECISIONS: dict[str, tuple[str, ...]] = {
    "category": (),  # of a term
    "merge": (),  # a term into another
    "broader": (),
    "definition": (),
    "label": (),  # of a category
    "join": (),  # a category to another
    "pair": ("sensible", "nonsense"),
    "row": (FINE, WRONG),
    "pattern": (FINE, WRONG),
    "members": (),  # no decision, but the terms by which a category is known in any later model
    "end": (),
}
_SAMPLE = 12
_MOST_FAULTS = 30


class Decision(NamedTuple):
    decision: str
    about: str
    relation: str
    tail: str
    value: str
    place: str
    file: str

    @property
    def subject(self) -> str:
        return " ".join(filter(None, (self.about, self.relation, self.tail)))


def is_review(table: pd.DataFrame) -> bool:
    return "decision" in table and "about" in table


def sample_of(names: Iterable[str]) -> str:
    """What the last row holds, for a model with these terms or predicates."""
    plain = sorted(name for name in names if SEPARATOR not in name)
    return SEPARATOR.join(plain[:: max(len(plain) // _SAMPLE, 1)][:_SAMPLE])


def decisions_in(table: pd.DataFrame, known: Container[str]) -> list[Decision]:
    """The rows of a review that `read_table` gave, if it is whole and of the `known` names."""
    file = table.attrs["source"]
    cells = table.reindex(columns=[column.name for column in REVIEW_COLUMNS], fill_value="")
    rows = [Decision._make([*row, f"{file}, line {at}", file]) for at, *row in cells.itertuples()]
    refuse(f"{file} is damaged", [f"{row.place}: {why}" for row in rows if (why := _damage(row))])
    samples = [row.about.split(SEPARATOR) for row in rows if row.decision == "end"]
    if not samples:
        raise InputError(f"{file} is cut short: its last row, `end`, is missing. Save it again.")
    for sample in samples:
        if 2 * len(lacked := [name for name in sample if name not in known]) >= len(sample):
            raise InputError(
                f"{file} was saved from the page of another model. That one knows "
                f"{', '.join(lacked[:3])}, and this one does not."
            )
    return [row for row in rows if row.decision != "end"]


def refuse_conflicts(decisions: Iterable[Decision]) -> None:
    first: dict[tuple[str, ...], Decision] = {}
    conflicts = []
    for row in decisions:
        # A term that is merged away has no category of its own, so the two are one question.
        question = "category" if row.decision == "merge" else row.decision
        other = first.setdefault((question, row.about, row.relation, row.tail), row)
        if (other.decision, other.value) != (row.decision, row.value) and question != "members":
            conflicts.append(
                f"'{row.subject}' has {other.decision} '{other.value}' in {other.place}, "
                f"but {row.decision} '{row.value}' in {row.place}."
            )
    refuse("The reviews disagree. Delete one row of each pair", conflicts)


def refuse(heading: str, faults: list[str]) -> None:
    if faults:
        more = len(faults) - _MOST_FAULTS
        listed = faults[:_MOST_FAULTS] + [f"and {more:,} more"] * (more > 0)
        raise InputError("\n  ".join([f"{heading}:", *listed]))


def _damage(row: Decision) -> str:
    if row.decision not in DECISIONS:
        return f"there is no decision '{row.decision}'."
    if not (row.about and row.value) or (row.decision in ("pair", "row") and not row.relation):
        return "a cell is missing."
    if (values := DECISIONS[row.decision]) and row.value not in values:
        return f"a {row.decision} is {' or '.join(values)}, not '{row.value}'."
    return ""
