"""The Strudel-style baseline, as `sortal learn` runs it."""

from concurrent.futures import Executor

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.strudel import Strudel
from sortal.categories.summaries import shares_of_rows
from sortal.errors import InputError
from sortal.evidence.arrays import Ragged, best_in_groups
from sortal.evidence.vocabulary import keep_used
from sortal.model.categories import FeatureTypes
from sortal.model.descriptions import Features
from sortal.model.predictors import AssociationPredictor, WordTable
from sortal.pipeline.inputs import properties_of
from sortal.pipeline.outcome import Material, Outcome
from sortal.pipeline.papers import ensemble_of, papers_categories
from sortal.text.properties import Properties

_FEATURES_A_TERM = 20


def learn_strudel(material: Material, executor: Executor | None) -> Outcome:
    settings, properties = material.settings, properties_of(material)
    if not properties.words:
        raise InputError(
            "No pattern links a term to a noun, verb or adjective, so the Strudel-style method "
            "has nothing to learn from. It needs whole sentences."
        )
    strudel = Strudel(papers_categories(material), random_state=settings.seed)
    if settings.categories.feature_types:
        strudel.set_params(n_feature_types=settings.categories.feature_types)
    counts = properties.connector_counts()
    strudel.fit(counts)
    return Outcome(
        strudel.labels_,
        ensemble_of(material, counts.matrix(), strudel.labels_),
        _features(strudel, properties),
        _predictor(strudel),
        _feature_types(strudel),
    )


def _features(strudel: Strudel, properties: Properties) -> Features:
    """Each term's strongest properties, under its own category's feature types."""
    cells, types = strudel.associations_.tocoo(), strudel.feature_types_
    best = best_in_groups(cells.row, cells.data, _FEATURES_A_TERM)
    terms, words = cells.row[best], cells.col[best]
    type_ids = types.row_of_value()
    type_of_word = csr_array(
        (type_ids + 1, (strudel.category_of_type_[type_ids], types.values)),
        (strudel.labels_.max() + 1, len(strudel.words_)),
    )
    names, word_ids = keep_used(strudel.words_, words)
    uses, connectors = properties.described(terms, words)
    return Features(
        names,
        Ragged.of_lengths(np.bincount(terms, minlength=len(strudel.labels_)), word_ids),
        uses,
        np.asarray(type_of_word[strudel.labels_[terms], words]).ravel() - 1,
        connectors,
    )


def _predictor(strudel: Strudel) -> AssociationPredictor:
    by_word = strudel.associations_.T.tocsr()
    table = WordTable(Ragged(by_word.indptr, by_word.indices), by_word.data.astype(np.float32))
    return AssociationPredictor(strudel.words_, table, len(strudel.labels_))


def _feature_types(strudel: Strudel) -> FeatureTypes:
    """A type belongs to one category. Its weight is its words' strength for that one's terms."""
    types, strengths, labels = strudel.feature_types_, strudel.strengths_, strudel.labels_
    type_ids, owners = types.row_of_value(), strudel.category_of_type_
    members = csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))))
    weights = np.asarray((members @ strengths)[owners[type_ids], types.values]).ravel()
    totals = np.bincount(type_ids, weights)
    by_category = np.zeros((members.shape[0], len(types)), np.float32)
    by_category[owners, np.arange(len(types))] = totals
    words_of_type = csr_array(
        (np.ones(len(type_ids)), (types.values, type_ids)), (strengths.shape[1], len(types))
    )
    words, word_ids = keep_used(strudel.words_, types.values)
    return FeatureTypes(
        labels=[""] * len(types),
        shares=totals / totals.sum(),
        words=words,
        top_words=Ragged(types.offsets, word_ids),
        word_weights=weights / totals[type_ids],
        associations=shares_of_rows(by_category),
        term_associations=shares_of_rows((strengths @ words_of_type).toarray().astype(np.float32)),
    )
