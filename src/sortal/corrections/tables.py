"""Reading tables of pins, and listing their faults by row."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, NamedTuple

import pandas as pd

from sortal.errors import InputError
from sortal.inputs import PinsInput
from sortal.queries.stamps import LEARNT
from sortal.readers.options import ReadOptions
from sortal.readers.review import REVIEW_COLUMNS, is_review, refuse
from sortal.readers.tables.columns import OBJECT, PREDICATE, TERM, Column
from sortal.readers.tables.table import read_table

YES = frozenset({"yes", "y", "x", "true", "1", "1.0", "pin", "pinned", "✓", "✔"})
NO = frozenset({"no", "n", "false", "0", "0.0"})

_MOST_HINTS = 30
_VERDICT, _PINNED = Column("verdict", ("judgement", "judgment")), Column("pinned", ("pin",))
_LABEL = Column("label", ("category label", "category name"))
_CATEGORY = Column("category", ("category id", "class"))
_OF_ENTRIES = (
    Column("variants", ("variant", "synonyms", "aliases")),
    Column("broader", ("broader term",)),
    Column("definition"),
    Column("sense", ("main sense",)),
)
_EDITED = (_LABEL, _CATEGORY, _PINNED, *_OF_ENTRIES)
_OF_TERMS = (TERM, *_EDITED, *map(Column, ("source", "stamp", *LEARNT)))
_OF_PAIRS = (OBJECT, PREDICATE, _VERDICT, _PINNED, *map(Column, ("plausibility", "line")))

Cells = dict[str, str]
ReviewReader = Callable[[list[pd.DataFrame]], tuple[list[Cells], list[Cells]]]


class PinTables(NamedTuple):
    """The rows of each kind. `place` says where a row stands, and an absent column is None."""

    of_terms: list[Any]
    of_pairs: list[Any]


@dataclass
class Faults:
    found: list[str] = field(default_factory=list)

    def add(self, row: Any, problem: str) -> None:
        self.found.append(f"{row.place}: {problem}")

    @property
    def wants_hints(self) -> bool:
        """Only the first faults get one, since a hint compares a name with every other."""
        return len(self.found) < _MOST_HINTS

    def refuse(self) -> None:
        refuse("The pins cannot be used", self.found)


def sources_of(pins: PinsInput | None) -> list[Any]:
    """`pins` is None, a path, a data frame, a mapping from term to label, or a list of these."""
    if pins is None:
        return []
    return [pins] if isinstance(pins, str | os.PathLike | pd.DataFrame | Mapping) else list(pins)


def read_pins(
    pins: PinsInput | None, encoding: str | None = None, of_reviews: ReviewReader | None = None
) -> PinTables:
    """`of_reviews` turns the files that pages saved into rows. That takes a model to correct."""
    tables, options, reviews = PinTables([], []), ReadOptions(encoding=encoding), []
    for number, source in enumerate(sources_of(pins)):
        if isinstance(source, Mapping):
            source = pd.DataFrame({"term": list(source), "label": list(source.values())})
        columns = list(dict.fromkeys((*_OF_PAIRS[:3], *_OF_TERMS, *_OF_PAIRS, *REVIEW_COLUMNS)))
        table = read_table(source, [], columns, options)
        if is_review(table):
            reviews.append(table)
        elif "verdict" in table or "predicate" in table:
            # Among the pairs' columns alone, "term" is a name for the object.
            table = table if "object" in table else table.rename(columns={"term": "object"})
            table = table if "verdict" in table else table.rename(columns={"label": "verdict"})
            tables.of_pairs.extend(
                _rows(table, _OF_PAIRS, {"object", "predicate", "verdict"}, number)
            )
        else:
            table = table if "term" in table else table.rename(columns={"object": "term"})
            if {"category", "label", "stamp"}.isdisjoint(table):
                table = table.rename(columns={"group": "category"})
            said = next((column.name for column in _EDITED if column.name in table), "label")
            tables.of_terms.extend(_rows(table, _OF_TERMS, {"term", said}, number))
    if reviews:
        if of_reviews is None:
            raise InputError(
                f"{reviews[0].attrs['source']} holds corrections to a model. "
                "Learn without it, and then give it to `sortal update`."
            )
        for rows, more, own in zip(
            tables, of_reviews(reviews), (_OF_TERMS, _OF_PAIRS), strict=True
        ):
            blank = dict.fromkeys([*(column.name for column in own), "table"])
            rows.extend(SimpleNamespace(**blank | cells) for cells in more)
    return tables


def _rows(
    table: pd.DataFrame, columns: tuple[Column, ...], needed: set[str], number: int
) -> list[Any]:
    source = table.attrs["source"]
    if not needed <= set(table):
        raise InputError(
            f"{source} is not a table of pins. Its header must name the columns term and label, "
            "or else object, predicate and verdict."
        )
    absent = {column.name: None for column in columns if column.name not in table}
    places = [f"{source}, line {line}" for line in table.index]
    return list(table.assign(place=places, table=number, **absent).itertuples(index=False))
