"""The parts that score each term for a bag of words. Every term has the same prior."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Floats, Ints, Ragged
from sortal.model.categories import NO_CATEGORIES
from sortal.model.parts import Part

_MOST_PSEUDO_WORDS = 20_000
_BACKGROUND_POWER = 0.7
_NEIGHBOUR_WEIGHT = 0.4
_NEIGHBOUR_SHARE = 0.3
_TRUSTED_WORDS = 300


@dataclass(frozen=True, eq=False)
class WordTable:
    """A sparse table of words by terms."""

    terms_of_word: Annotated[Ragged, Axes("words", "cells", into="terms")]
    values: Annotated[Floats, Axes("cells")]

    def rows(self, words: Ints, n_terms: int) -> Floats:
        cells = self.terms_of_word.take(words)
        rows = np.zeros((len(words), n_terms), np.float32)
        rows[cells.row_of_value(), cells.values] = self.values[self.terms_of_word.positions(words)]
        return rows


class AdditivePredictor(Part):
    """A text's score is the sum of its distinct words' scores."""

    ABSENT = NO_CATEGORIES

    def word_scores(self, words: Ints) -> Floats:
        raise NotImplementedError

    def scores(self, texts: Ragged) -> Floats:
        """Texts by terms, on a log scale. No text may be empty."""
        words, positions = np.unique(texts.values, return_inverse=True)
        uses = np.zeros((len(texts), len(words)), np.float32)
        uses[texts.row_of_value(), positions] = 1
        return uses @ self.word_scores(words)


@dataclass(frozen=True, eq=False)
class NeighbourPredictor(AdditivePredictor):
    """The default: a term's own word counts, and those of the terms that are most like it.

    With n the counts, q a flattened corpus frequency and r the neighbours' rate, a word scores
    log[(n_wc / q_w + μ) / (n_c + μ)] + b t_c log(1 - s + s r_wc / q_w), where t_c grows with n_c.
    """

    NAME = "neighbour_predictor"

    words: Annotated[list[str], Axes("words")]
    counts: WordTable
    word_totals: Annotated[Floats, Axes("words")]
    term_totals: Annotated[Floats, Axes("terms")]
    neighbours: Annotated[Ints, Axes("terms", "neighbours", into="terms")]
    neighbour_weights: Annotated[Floats, Axes("terms", "neighbours")]

    @cached_property
    def _background(self) -> Floats:
        flattened = np.maximum(self.word_totals, 1e-3) ** _BACKGROUND_POWER
        return flattened / flattened.sum()

    def word_scores(self, words: Ints) -> Floats:
        totals = np.maximum(self.term_totals, 1)[:, None]
        pseudo_words = min(_MOST_PSEUDO_WORDS, totals.sum() / 10)
        lifts = self.counts.rows(words, len(totals)).T / self._background[words]
        own = np.log((lifts + pseudo_words) / (totals + pseudo_words))
        rates, nearby = np.ascontiguousarray(lifts / totals), np.zeros(lifts.shape, np.float32)
        for neighbour, weight in zip(self.neighbours.T, self.neighbour_weights.T, strict=True):
            nearby += weight[:, None] * rates[neighbour]
        trust = _NEIGHBOUR_WEIGHT * totals / (totals + _TRUSTED_WORDS)
        return (own + trust * np.log1p(_NEIGHBOUR_SHARE * (nearby - 1))).T


@dataclass(frozen=True, eq=False)
class AssociationPredictor(AdditivePredictor):
    """The paper's equation 6: the sum of a term's associations with the words."""

    NAME = "association_predictor"

    words: Annotated[list[str], Axes("words")]
    associations: WordTable
    n_terms: int

    def word_scores(self, words: Ints) -> Floats:
        return self.associations.rows(words, self.n_terms)

    def check(self) -> None:
        if not self.associations.terms_of_word.values.max(initial=0) < self.n_terms <= 2**24:
            raise ValueError("the associations do not fit the terms")


@dataclass(frozen=True, eq=False)
class MixturePredictor(Part):
    """The paper's equations 4 and 5: the sum over components of weight × Π P(word | component)."""

    NAME = "mixture_predictor"
    ABSENT = NO_CATEGORIES

    words: Annotated[list[str], Axes("words")]
    term_weights: Annotated[Floats, Axes("terms", "components")]
    word_log_probabilities: Annotated[Floats, Axes("words", "components")]

    def scores(self, texts: Ragged) -> Floats:
        """Texts by terms, on a log scale. No text may be empty."""
        logs = np.add.reduceat(
            self.word_log_probabilities[texts.values], texts.offsets[:-1], dtype=np.float64
        )
        top = logs.max(axis=1, keepdims=True)
        return top + np.log(np.maximum(np.exp(logs - top) @ self.term_weights.T, 1e-300))

    def word_scores(self, words: Ints) -> Floats:
        return self.scores(Ragged(np.arange(len(words) + 1), words))


Predictor = NeighbourPredictor | AssociationPredictor | MixturePredictor
