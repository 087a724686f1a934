"""From counts to what people read: ranked words for each feature type and for each term."""

import numpy as np
from scipy.sparse import coo_array, csc_array, csr_array

from sortal.evidence.arrays import Floats, Ints, Ragged, best_in_groups, rows_matrix
from sortal.evidence.linear import grouping
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.vocabulary import keep_used
from sortal.model.categories import FeatureTypes
from sortal.model.descriptions import Features

_WORDS_A_TYPE, _FEATURES_A_TERM = 30, 20


def bags_of_words(stimuli: Stimuli, weights: Floats | None = None) -> csr_array:
    """Stimuli by words, perhaps with a weight for each use. A repeated word has several cells."""
    return rows_matrix(stimuli.contexts, len(stimuli.words), weights)


def presence(stimuli: Stimuli) -> csc_array:
    """Stimuli by words, as 0 or 1."""
    return bags_of_words(stimuli).tocsc().sign()


def word_counts(
    stimuli: Stimuli, groups: Ints, n_groups: int, weights: Floats | None = None
) -> csr_array:
    """Groups by words, given a group for each stimulus."""
    counts = grouping(groups, n_groups) @ bags_of_words(stimuli, weights)
    return counts.tocsc().tocsr()  # which sorts the rows in linear time


def marking_words(counts: csr_array, most: int) -> tuple[Ragged, Floats, Floats]:
    """Each row's words that best mark it, with their scores and counts.

    The score is p log(p / corpus p)^1.5, smoothed.
    Half a use is taken from each count, so that a word seen once or twice marks little.
    """
    cells = counts.tocoo()
    rates = (cells.data - 0.5) / counts.sum(axis=1)[cells.row]
    scores = rates * np.log1p(rates / (counts.sum(axis=0) / max(counts.sum(), 1))[cells.col]) ** 1.5
    best = best_in_groups(cells.row, scores, most)
    lengths = np.bincount(cells.row[best], minlength=counts.shape[0])
    return (
        Ragged.of_lengths(lengths, cells.col[best]),
        scores[best].clip(min=1e-9),
        cells.data[best],
    )


def summarise_types(stimuli: Stimuli, categories: Ints, types: Ints) -> FeatureTypes:
    """The feature types of one BCF state, not yet labelled."""
    n_types = int(types.max()) + 1
    top, scores, _ = marking_words(word_counts(stimuli, types, n_types), _WORDS_A_TYPE)
    by_term = np.zeros((len(stimuli.terms), n_types), np.float32)
    np.add.at(by_term, (stimuli.term_of_stimulus, types), 1)
    by_category = np.zeros((categories.max() + 1, n_types), np.float32)
    np.add.at(by_category, categories, by_term)
    words, word_ids = keep_used(stimuli.words, top.values)
    return FeatureTypes(
        labels=[""] * n_types,
        shares=by_term.sum(axis=0) / len(stimuli),
        words=words,
        top_words=Ragged(top.offsets, word_ids),
        word_weights=scores / np.bincount(top.row_of_value(), scores)[top.row_of_value()],
        associations=shares_of_rows(by_category),
        term_associations=shares_of_rows(by_term),
    )


def shares_of_rows(counts: Floats) -> Floats:
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-12)


def summarise_features(stimuli: Stimuli, types: Ints | None) -> Features:
    """Each term's own words, each under the feature type in which the term most uses it."""
    own = word_counts(stimuli, stimuli.term_of_stimulus, len(stimuli.terms))
    top, _, counts = marking_words(own, _FEATURES_A_TERM)
    feature_types = np.full(len(top.values), -1, np.int32)
    if types is not None:
        feature_of_use = features_used(stimuli, top)
        used = feature_of_use >= 0
        cells = (feature_of_use[used], types[stimuli.contexts.row_of_value()[used]])
        votes = (
            coo_array((np.ones(used.sum()), cells), (len(top.values), types.max() + 1))
            .tocsr()
            .tocoo()
        )
        feature_types = votes.col[best_in_groups(votes.row, votes.data, 1)]
    words, word_ids = keep_used(stimuli.words, top.values)
    return Features(words, Ragged(top.offsets, word_ids), counts.astype(np.int32), feature_types)


def features_used(stimuli: Stimuli, features: Ragged) -> Ints:
    """For each context word, its position among the features if it is one of its term's, or -1."""
    cells = (np.arange(1, len(features.values) + 1), features.values.copy(), features.offsets)
    table = csr_array(cells, (len(stimuli.terms), len(stimuli.words)))
    table.sort_indices()
    terms = stimuli.term_of_stimulus[stimuli.contexts.row_of_value()]
    return np.asarray(table[terms, stimuli.contexts.values]).ravel() - 1
