"""The parts of a model that was learnt from text: terms, categories and feature types."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Bools, Floats, Ints, Ragged
from sortal.model.parts import Part

LOW_CONFIDENCE = 0.35
FEWEST_MENTIONS = 5  # a term with fewer has too little evidence to stand for a category
NO_CATEGORIES = (
    "This model has no categories. Learn them from text with `sortal learn`, "
    "without `--only predicability`."
)


@dataclass(frozen=True, eq=False)
class Terms(Part):
    """The terms that were placed, sorted, and those that the text never mentions."""

    NAME = "terms"
    ABSENT = NO_CATEGORIES

    names: Annotated[list[str], Axes("terms")]
    variants: Annotated[list[tuple[str, ...]], Axes("terms")]
    mentions: Annotated[Ints, Axes("terms")]
    unmentioned: list[str]
    # The mentions with those in duplicates and templates. Models of format 1 did not count them.
    frequency: Annotated[Ints | None, Axes("terms")] = None

    def shared_sizes(self) -> dict[str, int]:
        return {"terms": len(self.names)}


@dataclass(frozen=True)
class Replication:
    """How far two halves of the text agree on which terms are alike, as a correlation."""

    agreement: float
    by_chance: float  # the most that it reaches when the terms of one half are swapped at random

    @property
    def beats_chance(self) -> bool:
        return self.agreement > self.by_chance


@dataclass(frozen=True, eq=False)
class Categories(Part):
    """Arrays hold a category's position. Users see its id, which outlives an update."""

    NAME = "categories"
    ABSENT = NO_CATEGORIES

    method: str
    ids: Annotated[Ints, Axes("categories")]
    labels: Annotated[list[str], Axes("categories")]
    category_of: Annotated[Ints, Axes("terms", into="categories")]
    second_choice: Annotated[Ints, Axes("terms", into="categories", or_none=True)]
    typicality: Annotated[Floats, Axes("terms")]
    confidence: Annotated[Floats, Axes("terms")]
    vectors: Annotated[Floats, Axes("terms", "dimensions")]  # of length 1
    # Models of format 1 lack these, and their confidence is a score rather than a probability.
    typicality_without_frequency: Annotated[Floats | None, Axes("terms")] = None
    is_heap: Annotated[Bools | None, Axes("categories")] = None  # of terms with little evidence
    replication: Replication | None = None

    def __len__(self) -> int:
        return len(self.ids)

    def shared_sizes(self) -> dict[str, int]:
        return {"categories": len(self)}

    @cached_property
    def members(self) -> Ragged:
        """Each category's terms, the most typical first."""
        order = np.lexsort((-self.typicality, self.category_of))
        return Ragged.of_lengths(np.bincount(self.category_of, minlength=len(self)), order)

    @property
    def heaps(self) -> Bools:
        return np.zeros(len(self), bool) if self.is_heap is None else self.is_heap

    @property
    def low_confidence(self) -> Bools:
        return self.confidence < LOW_CONFIDENCE


@dataclass(frozen=True, eq=False)
class FeatureTypes(Part):
    """A feature type's id is its position."""

    NAME = "feature_types"
    ABSENT = (
        "This model has no feature types. The methods consensus, bcf and strudel of "
        "`sortal learn` give them; BayesCat describes a category by one list of words."
    )

    labels: Annotated[list[str], Axes("feature_types")]
    shares: Annotated[Floats, Axes("feature_types")]  # of all stimuli
    words: Annotated[list[str], Axes("words")]
    top_words: Annotated[Ragged, Axes("feature_types", "ranked", into="words")]
    word_weights: Annotated[Floats, Axes("ranked")]  # how well each marks its type; they sum to 1
    associations: Annotated[Floats, Axes("categories", "feature_types")]  # P(type | category)
    term_associations: Annotated[Floats, Axes("terms", "feature_types")]  # P(type | term)

    def __len__(self) -> int:
        return len(self.labels)

    def shared_sizes(self) -> dict[str, int]:
        return {"feature_types": len(self)}

    def words_of(self, feature_type: int, most: int) -> list[str]:
        return [self.words[word] for word in self.top_words[feature_type][:most]]

    def telling(self, associations: Floats, most: int) -> Ints:
        """The types that most set a category or term apart, given its row of associations."""
        lift = (associations + 1e-9) / (self.shares + 1e-9)
        marks = associations * np.log1p(lift)
        order = np.argsort(-marks, kind="stable")[:most]
        return order[marks[order] > 0.08 * marks.max(initial=0)]


@dataclass(frozen=True, eq=False)
class Traces(Part):
    """The log joint of each chain, after each of the given sweeps."""

    NAME = "traces"
    ABSENT = "This model has no traces. Every method but strudel gives them."

    sweeps: Annotated[Ints, Axes("records")]
    log_joint: Annotated[Floats, Axes("chains", "records")]
