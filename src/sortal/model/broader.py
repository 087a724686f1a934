"""The parts that say what a term is: its broader terms, its definition and its category's group."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Bools, Floats, Ragged
from sortal.model.categories import NO_CATEGORIES
from sortal.model.parts import Part

PINNED = "pinned"  # the evidence for a link, and the source of a definition, that a user gave
_TOO_OLD = "This model is too old to have {}. Learn it again, or update it with more text."


@dataclass(frozen=True, eq=False)
class BroaderTerms(Part):
    """Links from each term to its broader terms, the most probable first. There is no cycle."""

    NAME = "broader"
    ABSENT = NO_CATEGORIES

    of_term: Annotated[Ragged, Axes("terms", "links", into="terms")]
    evidence: Annotated[Sequence[str], Axes("links")]  # holds no sentence of the corpus
    sentences: Annotated[Sequence[str], Axes("links")]  # one that states the link, or ""
    sources: Annotated[Sequence[str], Axes("links")]
    # Format 1 has `kinds`, which were often false and are never shown, and lacks the other two.
    kinds: Annotated[list[str] | None, Axes("terms")] = None
    confidence: Annotated[Floats | None, Axes("links")] = None
    is_instance: Annotated[Bools | None, Axes("terms")] = None  # it names one thing, as Paris does

    def check(self) -> None:
        below, above = self.of_term.row_of_value(), self.of_term.values
        while len(below):  # each round drops the links to terms that have no link left
            goes_on = np.isin(above, below, kind="table")
            if goes_on.all():
                raise ValueError("the broader terms form a cycle")
            below, above = below[goes_on], above[goes_on]


@dataclass(frozen=True, eq=False)
class Definitions(Part):
    """The sentence that defines each term, or ""."""

    NAME = "definitions"
    ABSENT = _TOO_OLD.format("definitions")

    sentences: Annotated[Sequence[str], Axes("terms")]
    sources: Annotated[Sequence[str], Axes("terms")]


@dataclass(frozen=True, eq=False)
class Groups(Part):
    """Related categories have a group's name in common. One that stands alone has ""."""

    NAME = "groups"
    ABSENT = _TOO_OLD.format("groups")

    names: Annotated[list[str], Axes("categories")]
