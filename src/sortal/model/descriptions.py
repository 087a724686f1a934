"""The parts that show the evidence behind a term: its own features, and real sentences."""

from dataclasses import dataclass
from typing import Annotated

from sortal.evidence.arrays import Axes, Ints, Ragged
from sortal.model.categories import NO_CATEGORIES
from sortal.model.parts import Part


@dataclass(frozen=True, eq=False)
class Features(Part):
    """The words that mark each term, best first."""

    NAME = "features"
    ABSENT = NO_CATEGORIES

    words: Annotated[list[str], Axes("words")]
    of_term: Annotated[Ragged, Axes("terms", "features", into="words")]
    counts: Annotated[Ints, Axes("features")]
    feature_types: Annotated[Ints, Axes("features", into="feature_types", or_none=True)]
    connectors: Annotated[list[str] | None, Axes("features")] = None


@dataclass(frozen=True, eq=False)
class Examples(Part):
    """A few sentences for each term, best first, cut at the mention."""

    NAME = "examples"
    ABSENT = NO_CATEGORIES

    of_term: Annotated[Ragged, Axes("terms", into="examples")]
    before: Annotated[list[str], Axes("examples")]
    mention: Annotated[list[str], Axes("examples")]
    after: Annotated[list[str], Axes("examples")]
    sources: Annotated[list[str], Axes("examples")]
    feature_types: Annotated[Ints, Axes("examples", into="feature_types", or_none=True)]
