"""The parts that describe a term: its senses and features, its likeness to others, sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from sortal.evidence.arrays import Axes, Floats, Ints, Ragged
from sortal.model.categories import NO_CATEGORIES
from sortal.model.parts import Part, Parts

# A stored relation is a position here. "" is that of a language whose patterns are not known.
RELATIONS = ("is a", "has", "made of", "looks", "does", "is used for", "is found in", "")
PREDICATE_PREFIXES = {"looks": "amod", "is used for": "obj", "does": "nsubj"}


@dataclass(frozen=True, eq=False)
class Features(Part):
    """The context words that mark each term for the method that learnt it, best first."""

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
    before: Annotated[Sequence[str], Axes("examples")]
    mention: Annotated[Sequence[str], Axes("examples")]
    after: Annotated[Sequence[str], Axes("examples")]
    sources: Annotated[Sequence[str], Axes("examples")]
    feature_types: Annotated[Ints, Axes("examples", into="feature_types", or_none=True)]


@dataclass(frozen=True, eq=False)
class Senses:
    """Every term has one sense or more. The main one comes first, and is in the term's category.

    Mentions are those of the corpus's sample. Users see a term's senses numbered from 1.
    """

    of_term: Annotated[Ragged, Axes("terms", "senses", into="senses")]
    of_mention: Annotated[Ints, Axes("mentions", into="senses")]
    shares: Annotated[Floats, Axes("senses")]  # of the term's mentions
    category_of: Annotated[Ints, Axes("senses", into="categories", or_none=True)]
    words: Annotated[Sequence[list[str]], Axes("senses")]  # those that mark its contexts
    examples: Annotated[Ragged, Axes("senses", into="mentions")]
    # Where a term has several senses, each one's first example, so that `show` needs no corpus.
    quotes: dict[int, tuple[str, str, str, str]] = field(default_factory=dict)

    @property
    def main(self) -> Ints:
        """Each term's main sense."""
        return self.of_term.offsets[:-1]

    @property
    def numbers(self) -> Ints:
        return self.of_term.values - self.main[self.of_term.row_of_value()] + 1


@dataclass(frozen=True, eq=False)
class SenseFeatures:
    """What people might list for each sense, best first."""

    words: Annotated[list[str], Axes("words")]
    of_sense: Annotated[Ragged, Axes("senses", "features", into="words")]
    relations: Annotated[Ints, Axes("features")]
    certainty: Annotated[Floats, Axes("features")]  # of the relation, from 0 to 1
    weights: Annotated[Floats, Axes("features")]  # a sense's sum to 1
    mentions: Annotated[Ints, Axes("features")]  # that say it; 0 for an inherited feature
    feature_types: Annotated[Ints, Axes("features", into="feature_types", or_none=True)]
    # Mentions that say it: the term's own or, for an inherited feature, its neighbours'.
    examples: Annotated[Ragged, Axes("features", into="mentions")]

    def check(self) -> None:
        if not ((self.relations >= 0) & (self.relations < len(RELATIONS))).all():
            raise ValueError("a feature has an unknown relation")


@dataclass(frozen=True, eq=False)
class Descriptions(Part):
    NAME = "descriptions"
    ABSENT = (
        "This model has no senses, and no features with relations. If it has categories, it is "
        "older than these, and `sortal update MODEL` will add them."
    )

    senses: Senses
    features: SenseFeatures


@dataclass(frozen=True, eq=False)
class TermVectors(Part):
    """Two terms are as alike as the cosine of their vectors."""

    NAME = "term_vectors"
    ABSENT = NO_CATEGORIES

    vectors: Annotated[Floats, Axes("terms", "dimensions")]


def lacks_descriptions(model: Parts) -> bool:
    """Whether a model has categories, and is too old to have senses, their features and vectors."""
    return model.has(Examples) and not model.has(Descriptions)
