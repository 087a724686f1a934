"""The parts by which each term is scored for a bag of words."""

from dataclasses import dataclass
from typing import Annotated

from sortal.evidence.arrays import Axes, Floats, Ints, Ragged
from sortal.model.categories import NO_CATEGORIES
from sortal.model.parts import Part


@dataclass(frozen=True, eq=False)
class WordTable:
    """A sparse table of words by terms."""

    terms_of_word: Annotated[Ragged, Axes("words", "cells", into="terms")]
    values: Annotated[Floats, Axes("cells")]


@dataclass(frozen=True)
class GuessCalibration:
    """In a text of n words, a term that scores d less than the best has odds against it of

    (1 + tail × sharpness × d / n^damping)^(1 / tail).
    """

    sharpness: float
    damping: float
    tail: float


@dataclass(frozen=True, eq=False)
class NeighbourPredictor(Part):
    """The default: a term's own word counts, and the terms that are most like it."""

    NAME = "neighbour_predictor"
    ABSENT = NO_CATEGORIES

    words: Annotated[list[str], Axes("words")]
    counts: WordTable
    word_totals: Annotated[Floats, Axes("words")]
    term_totals: Annotated[Floats, Axes("terms")]
    neighbours: Annotated[Ints, Axes("terms", "neighbours", into="terms")]
    neighbour_weights: Annotated[Floats, Axes("terms", "neighbours")]
    calibration: GuessCalibration | None = None


@dataclass(frozen=True, eq=False)
class AssociationPredictor(Part):
    """For the paper's equation 6: each term's association with each word."""

    NAME = "association_predictor"
    ABSENT = NO_CATEGORIES

    words: Annotated[list[str], Axes("words")]
    associations: WordTable
    n_terms: int

    def check(self) -> None:
        if not self.associations.terms_of_word.values.max(initial=0) < self.n_terms <= 2**24:
            raise ValueError("the associations do not fit the terms")


@dataclass(frozen=True, eq=False)
class MixturePredictor(Part):
    """For the paper's equations 4 and 5. A component is a feature type or a category."""

    NAME = "mixture_predictor"
    ABSENT = NO_CATEGORIES

    words: Annotated[list[str], Axes("words")]
    term_weights: Annotated[Floats, Axes("terms", "components")]
    word_log_probabilities: Annotated[Floats, Axes("words", "components")]


Predictor = NeighbourPredictor | AssociationPredictor | MixturePredictor
