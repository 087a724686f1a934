"""Guessing the term from its context: the BCF paper's second experiment."""

from typing import NamedTuple

import numpy as np

from sortal.categories.prediction import text_scores
from sortal.evidence.arrays import Floats, Ragged
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.vocabulary import positions_in
from sortal.model.predictors import Predictor

_BATCH = 250  # contexts; a predictor's memory grows with their words times the terms


class PredictionScores(NamedTuple):
    precision_at_1: float
    precision_at_10: float
    precision_at_20: float
    mean_rank: float


def prediction_scores(ranks: Floats) -> PredictionScores:
    means = np.column_stack([ranks <= 1, ranks <= 10, ranks <= 20, ranks]).mean(axis=0)
    return PredictionScores(*means.tolist())


def ranks_of(predictor: Predictor, stimuli: Stimuli) -> Floats:
    """The rank of each stimulus's own term, from 1. The stimuli have the predictor's terms.

    Tied terms get their mean rank, so a context with no known word gets the middle one.
    """
    contexts = known_contexts(predictor, stimuli)
    ranks = np.full(len(stimuli), (len(stimuli.terms) + 1) / 2)
    known = np.flatnonzero(contexts.lengths)
    for first in range(0, len(known), _BATCH):
        rows = known[first : first + _BATCH]
        scores = text_scores(predictor, contexts.take(rows))
        own = scores[np.arange(len(rows)), stimuli.term_of_stimulus[rows], None]
        ranks[rows] = (scores > own).sum(axis=1) + ((scores == own).sum(axis=1) + 1) / 2
    return ranks


def known_contexts(predictor: Predictor, stimuli: Stimuli) -> Ragged:
    """The contexts as positions among the predictor's words, less the words that it lacks."""
    words = positions_in(predictor.words, stimuli.words)[stimuli.contexts.values]
    return Ragged(stimuli.contexts.offsets, words).where(words >= 0)
