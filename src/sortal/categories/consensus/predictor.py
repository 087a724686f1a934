"""The default method's predictor: each term's own words, and those of the terms most like it."""

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.summaries import shares_of_rows, word_counts
from sortal.evidence.arrays import Floats, Ragged
from sortal.evidence.linear import nearest
from sortal.evidence.stimuli import Stimuli
from sortal.model.predictors import NeighbourPredictor, WordTable

_NEIGHBOURS, _NEIGHBOUR_TEMPERATURE, _HALF_RELIABLE_WORDS = 30, 0.15, 500
_MOST_PREDICTOR_CELLS = 4_000_000


def neighbour_predictor(stimuli: Stimuli, distances: Floats, vectors: Floats) -> NeighbourPredictor:
    """From whole sentences. A word counts for more near the mention, and in a short sentence."""
    lengths = np.repeat(stimuli.contexts.lengths.astype(np.float32), stimuli.contexts.lengths)
    nearness = (distances + 2) ** -0.7 * (lengths + 3) ** -0.45
    counts = word_counts(
        stimuli, stimuli.term_of_stimulus, len(stimuli.terms), nearness / nearness.mean()
    )
    term_totals, word_totals = counts.sum(axis=1), counts.sum(axis=0)
    by_word = _strongest_cells(counts).T.tocsr()
    neighbours, cosines = nearest(vectors, min(_NEIGHBOURS, len(vectors) // 8 + 1))
    reliability = term_totals / (term_totals + _HALF_RELIABLE_WORDS)
    weights = np.exp(cosines / _NEIGHBOUR_TEMPERATURE) * reliability[neighbours]
    term_ids = by_word.indices.astype(np.min_scalar_type(len(vectors)))
    return NeighbourPredictor(
        stimuli.words,
        WordTable(Ragged(by_word.indptr, term_ids), by_word.data.astype(np.float16)),
        word_totals,
        term_totals,
        neighbours,
        shares_of_rows(weights).astype(np.float32),
    )


def _strongest_cells(counts: csr_array) -> csr_array:
    """Past a size, the cells that add least to a score go, so that a guess stays quick."""
    counts = counts.copy()
    counts.data = counts.data.clip(max=np.finfo(np.float16).max)
    if counts.nnz > _MOST_PREDICTOR_CELLS:
        strength = counts.data / np.sqrt(counts.sum(axis=0))[counts.indices]
        counts.data[strength < np.quantile(strength, 1 - _MOST_PREDICTOR_CELLS / counts.nnz)] = 0
        counts.eliminate_zeros()
    return counts
