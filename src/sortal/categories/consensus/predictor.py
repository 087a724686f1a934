"""The default method's predictor: each term's own words, and those of the terms most like it."""

import math
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from sortal.categories.prediction import calibrated, distinct_words, probabilities_of, text_scores
from sortal.categories.summaries import shares_of_rows, word_counts
from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.evidence.linear import nearest
from sortal.evidence.stimuli import Stimuli
from sortal.model.predictors import GuessCalibration, NeighbourPredictor, WordTable

_NEIGHBOURS, _NEIGHBOUR_TEMPERATURE, _HALF_RELIABLE_WORDS = 30, 0.15, 500
_MOST_PREDICTOR_CELLS = 4_000_000
_HELD_OUT, _MOST_TESTS, _MOST_TEST_CELLS = 0.2, 1500, 2_000_000


def neighbour_predictor(
    stimuli: Stimuli, distances: Floats, places: Floats, vectors: Floats
) -> NeighbourPredictor:
    """From whole sentences. A word counts for more near the mention, and in a short sentence.

    `prediction.word_scores` has the equation.
    The stimuli whose `places` are lowest are first held out, to calibrate the probabilities.
    """
    contexts, terms = stimuli.contexts, stimuli.term_of_stimulus
    nearness = (distances + 2) ** -0.7
    nearness *= np.repeat((contexts.lengths.astype(np.float32) + 3) ** -0.45, contexts.lengths)
    nearness /= nearness.mean()
    is_held_out, n_terms = places < _HELD_OUT, len(stimuli.terms)
    both = word_counts(stimuli, terms + n_terms * is_held_out, 2 * n_terms, nearness)
    nearby = nearest(vectors, min(_NEIGHBOURS, n_terms // 8 + 1))
    trial = _of_counts(stimuli.words, both[:n_terms], *nearby)
    held_out = np.flatnonzero(is_held_out)
    texts = contexts.take(held_out)
    texts = texts.where((trial.word_totals > 0)[texts.values])
    tests = np.flatnonzero(texts.lengths)
    tests = tests[:: len(tests) // min(_MOST_TESTS, _MOST_TEST_CELLS // n_terms + 1) + 1]
    predictor = _of_counts(stimuli.words, both[:n_terms] + both[n_terms:], *nearby)
    if not len(tests):
        return predictor
    calibration = _calibration(trial, distinct_words(texts.take(tests)), terms[held_out[tests]])
    return replace(predictor, calibration=calibration)


def _of_counts(
    words: list[str], counts: csr_array, neighbours: Ints, cosines: Floats
) -> NeighbourPredictor:
    term_totals, word_totals = counts.sum(axis=1), counts.sum(axis=0)
    by_word = _strongest_cells(counts).T.tocsr()
    reliability = term_totals / (term_totals + _HALF_RELIABLE_WORDS)
    weights = np.exp(cosines / _NEIGHBOUR_TEMPERATURE) * reliability[neighbours]
    term_ids = by_word.indices.astype(np.min_scalar_type(len(neighbours)))
    return NeighbourPredictor(
        words,
        WordTable(Ragged(by_word.indptr, term_ids), by_word.data.astype(np.float16)),
        word_totals,
        term_totals,
        neighbours,
        shares_of_rows(weights).astype(np.float32),
    )


def _calibration(predictor: NeighbourPredictor, texts: Ragged, terms: Ints) -> GuessCalibration:
    """That by which the first guess's probability best tells whether it is right.

    Where there are few texts, a weak prior holds it near the scores as they are.
    """
    scores = text_scores(predictor, texts).astype(np.float32)
    is_right = scores.argmax(axis=1) == terms

    def calibration_at(point: Floats) -> GuessCalibration:
        return GuessCalibration(math.exp(point[0]), float(point[1]), math.exp(point[2] - 2))

    def loss(point: Floats) -> float:
        odds = calibrated(scores, texts.lengths, calibration_at(point))
        first = probabilities_of(odds).max(axis=1)
        return float(point @ point - np.log(np.where(is_right, first, 1 - first) + 1e-3).sum())

    best = minimize(loss, np.zeros(3), bounds=[(-5, 5)] * 3, tol=1e-4, options={"eps": 3e-3})
    return calibration_at(best.x)


def _strongest_cells(counts: csr_array) -> csr_array:
    """Past a size, the cells that add least to a score go, so that a guess stays quick."""
    counts = counts.copy()
    counts.data = counts.data.clip(max=np.finfo(np.float16).max)
    if counts.nnz > _MOST_PREDICTOR_CELLS:
        strength = counts.data / np.sqrt(counts.sum(axis=0))[counts.indices]
        counts.data[strength < np.quantile(strength, 1 - _MOST_PREDICTOR_CELLS / counts.nnz)] = 0
        counts.eliminate_zeros()
    return counts
