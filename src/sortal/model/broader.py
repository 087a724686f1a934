"""The parts that say what a term is: its broader terms, its definition and its category's group."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Annotated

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
    evidence: Annotated[list[str], Axes("links")]  # holds no sentence of the corpus
    sentences: Annotated[list[str], Axes("links")]  # one that states the link, or ""
    sources: Annotated[list[str], Axes("links")]
    # Format 1 has `kinds`, which were often false and are never shown, and lacks the other two.
    kinds: Annotated[list[str] | None, Axes("terms")] = None
    confidence: Annotated[Floats | None, Axes("links")] = None
    is_instance: Annotated[Bools | None, Axes("terms")] = None  # it names one thing, as Paris does

    def check(self) -> None:
        links = {term: self.of_term[term].tolist() for term in range(len(self.of_term))}
        try:
            TopologicalSorter(links).prepare()
        except CycleError:
            raise ValueError("the broader terms form a cycle") from None


@dataclass(frozen=True, eq=False)
class Definitions(Part):
    """The sentence that defines each term, or ""."""

    NAME = "definitions"
    ABSENT = _TOO_OLD.format("definitions")

    sentences: Annotated[list[str], Axes("terms")]
    sources: Annotated[list[str], Axes("terms")]


@dataclass(frozen=True, eq=False)
class Groups(Part):
    """Related categories have a group's name in common. One that stands alone has ""."""

    NAME = "groups"
    ABSENT = _TOO_OLD.format("groups")

    names: Annotated[list[str], Axes("categories")]
