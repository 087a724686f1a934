"""How well each term fits a bag of words. Every term has the same prior."""

import numpy as np

from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.model.predictors import (
    AssociationPredictor,
    GuessCalibration,
    MixturePredictor,
    NeighbourPredictor,
    Predictor,
    WordTable,
)

_MOST_PSEUDO_WORDS = 20_000
_BACKGROUND_POWER = 0.7
_NEIGHBOUR_WEIGHT = 0.4
_NEIGHBOUR_SHARE = 0.3
_TRUSTED_WORDS = 300
_CELLS_IN_CACHE = 2**16


def text_scores(predictor: Predictor, texts: Ragged) -> Floats:
    """Texts by terms, on a log scale. A text is a row of positions in the predictor's words."""
    if isinstance(predictor, MixturePredictor):
        return _mixture_scores(predictor, texts)
    words = np.unique(texts.values)
    return scores_given_words(predictor, texts, words, word_scores(predictor, words))


def scores_given_words(predictor: Predictor, texts: Ragged, words: Ints, alone: Floats) -> Floats:
    """The same, where `alone` has the `word_scores` of some sorted words that include theirs."""
    if isinstance(predictor, MixturePredictor):
        return _mixture_scores(predictor, texts)
    texts = distinct_words(texts)
    scores = _sums(alone, Ragged(texts.offsets, np.searchsorted(words, texts.values)))
    if isinstance(predictor, NeighbourPredictor) and predictor.calibration:
        return calibrated(scores, texts.lengths, predictor.calibration)
    return scores


def calibrated(scores: Floats, lengths: Ints, by: GuessCalibration) -> Floats:
    """Words are not independent, and some are about another thing, so sums overstate the odds."""
    behind = scores.max(axis=1, keepdims=True) - scores
    behind *= (by.sharpness / np.maximum(lengths, 1)[:, None] ** by.damping).astype(behind.dtype)
    return -np.log1p(by.tail * behind) / by.tail


def probabilities_of(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def distinct_words(texts: Ragged) -> Ragged:
    cells = np.sort(texts.row_of_value().astype(np.int64) << 32 | texts.values)
    cells = cells[np.diff(cells, prepend=-1) > 0]
    return Ragged.of_lengths(np.bincount(cells >> 32, minlength=len(texts)), cells.astype(np.int32))


def word_scores(predictor: Predictor, words: Ints) -> Floats:
    """Words by terms: the score of each word as a text of its own."""
    match predictor:
        case NeighbourPredictor():
            return _neighbour_scores(predictor, words)
        case AssociationPredictor():  # equation 6
            return _rows(predictor.associations, words, predictor.n_terms)
        case MixturePredictor():
            return _mixture_scores(predictor, Ragged(np.arange(len(words) + 1), words))


def _mixture_scores(predictor: MixturePredictor, texts: Ragged) -> Floats:
    """Equations 4 and 5: the sum over components of weight × Π P(word | component)."""
    logs = _sums(predictor.word_log_probabilities, texts)
    top = logs.max(axis=1, keepdims=True)
    return top + np.log(np.maximum(np.exp(logs - top) @ predictor.term_weights.T, 1e-300))


def _neighbour_scores(predictor: NeighbourPredictor, words: Ints) -> Floats:
    """With n the counts, q a flattened corpus frequency and r the neighbours' rate, a word scores

    log[(n_wc / q_w + μ) / (n_c + μ)] + b t_c log(1 - s + s r_wc / q_w), where t_c grows with n_c.
    """
    totals = np.maximum(predictor.term_totals, 1)[:, None]
    pseudo_words = min(_MOST_PSEUDO_WORDS, totals.sum() / 10)
    flattened = np.maximum(predictor.word_totals, 1e-3) ** _BACKGROUND_POWER
    background = flattened[words] / flattened.sum()
    trust = _NEIGHBOUR_WEIGHT * totals / (totals + _TRUSTED_WORDS)
    neighbours = predictor.neighbours.T.astype(np.intp, order="C")
    weights = np.ascontiguousarray(predictor.neighbour_weights.T)[..., None]
    scores = np.empty((len(words), len(totals)), np.result_type(background, totals, np.float32))
    step = max(_CELLS_IN_CACHE // len(totals), 32)
    for some in (slice(start, start + step) for start in range(0, len(words), step)):
        lifts = _rows(predictor.counts, words[some], len(totals)).T / background[some]
        own = np.log((lifts + pseudo_words) / (totals + pseudo_words))
        rates, nearby = np.ascontiguousarray(lifts / totals), np.zeros(lifts.shape, np.float32)
        for neighbour, weight in zip(neighbours, weights, strict=True):
            nearby += weight * rates.take(neighbour, axis=0)
        scores[some] = (own + trust * np.log1p(_NEIGHBOUR_SHARE * (nearby - 1))).T
    return scores


def _rows(table: WordTable, words: Ints, n_terms: int) -> Floats:
    cells = table.terms_of_word.take(words)
    rows = np.zeros((len(words), n_terms), np.float32)
    rows[cells.row_of_value(), cells.values] = table.values[table.terms_of_word.positions(words)]
    return rows


def _sums(rows: Floats, texts: Ragged) -> Floats:
    """For each text, the sum of its words' rows."""
    sums = np.zeros((len(texts), rows.shape[1]))
    for text, total in enumerate(sums):
        rows[texts[text]].sum(axis=0, dtype=float, out=total)
    return sums
