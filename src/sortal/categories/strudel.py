"""A baseline in the style of Strudel (Baroni, Murphy, Barbu and Poesio 2010)."""

import warnings
from collections.abc import Sequence
from concurrent.futures import Executor
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy
from sklearn.base import BaseEstimator
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from sklearn.utils.validation import check_is_fitted

from sortal.categories.alignment import largest_first, positions_of
from sortal.categories.checks import check_settings, encode_contexts
from sortal.categories.consensus.membership import membership_by_counts
from sortal.categories.fit import EarlierFit, Fit, PinnedIds, lasting_ids, papers_categories
from sortal.categories.prediction import text_scores
from sortal.categories.summaries import shares_of_rows
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints, Ragged, best_in_groups
from sortal.evidence.counts import count_matrix
from sortal.evidence.pairs import PairCounts
from sortal.evidence.vocabulary import keep_used
from sortal.model.categories import FeatureTypes
from sortal.model.descriptions import Features
from sortal.model.predictors import AssociationPredictor, WordTable
from sortal.settings import LearnSettings

if TYPE_CHECKING:
    from sortal.text.properties import Properties
    from sortal.text.term_evidence import TermEvidence

_FEATURES_A_TERM = 20
_FEWEST_WORDS_A_TYPE = 8  # on average, so that most types can be shown as five words


class Strudel(BaseEstimator):
    """A term is associated with the properties that many distinct connectors link it to.

    `fit` takes the number of distinct connectors of each term and property, as `PairCounts` or a
    matrix; `connector_counts_of(model)` gives them.

    It sets `associations_` (log-likelihood ratios, terms by properties), `labels_` (each term's
    category), `feature_types_` (each type's properties, best first),
    `category_of_type_`, and `n_significant_`: how many properties of each category reach `cutoff`
    for at least half of its terms. Where those are too few to fill `n_feature_types` types, the
    category's next best properties join them.
    """

    associations_: csr_array
    labels_: Ints
    words_: list[str]

    def __init__(
        self,
        n_categories: int = 40,
        *,
        n_feature_types: int = 5,
        cutoff: float = 19.51,
        random_state: int | None = None,
    ) -> None:
        self.n_categories = n_categories
        self.n_feature_types = n_feature_types
        self.cutoff = cutoff
        self.random_state = random_state

    def fit(self, counts: Any, y: None = None) -> Self:
        matrix = count_matrix(counts)
        check_settings(self, matrix.shape[0], "n_categories", "n_feature_types")
        if not isinstance(self.cutoff, Real) or not self.cutoff >= 0:
            raise InputError(f"cutoff must be a number from 0 up, not {self.cutoff!r}.")
        if isinstance(counts, PairCounts):
            self.terms_, self.words_ = counts.objects, counts.predicates
        self.associations_ = log_likelihood_ratios(matrix)
        if not self.associations_.nnz:
            raise InputError("No term has a property that sets it apart from the other terms.")
        seed = int(np.random.SeedSequence(self.random_state).generate_state(1)[0])
        strengths = self.strengths_
        self.labels_ = _clusters(strengths, self.n_categories, seed)
        self._fit_feature_types(strengths, seed)
        return self

    @property
    def strengths_(self) -> csr_array:
        """What is clustered: log(1 + association), or a term's few largest would decide all."""
        return self.associations_.log1p()

    def fit_predict(self, counts: Any, y: None = None) -> Ints:
        """Fit, and return each term's category."""
        return self.fit(counts).labels_

    def scores(self, contexts: Ragged | Sequence[Sequence[str]]) -> Floats:
        """Eq. 6, contexts by terms: the sum of a term's associations with the distinct words."""
        check_is_fitted(self)
        predictor = self.predictor_
        return text_scores(predictor, encode_contexts(contexts, predictor.words))

    @property
    def predictor_(self) -> AssociationPredictor:
        """The associations, as a model stores them."""
        by_word = self.associations_.T.tocsr()
        table = WordTable(Ragged(by_word.indptr, by_word.indices), by_word.data.astype(np.float32))
        return AssociationPredictor(getattr(self, "words_", []), table, len(self.labels_))

    def _fit_feature_types(self, strengths: csr_array, seed: int) -> None:
        """Section 4.3 of the BCF paper: k-means on each category's properties."""
        by_property, types, owners, n_significant = strengths.T.tocsr(), [], [], []
        for category in range(self.labels_.max() + 1):
            members = np.flatnonzero(self.labels_ == category)
            shared = 2 * (self.associations_[members] >= self.cutoff).sum(axis=0) >= len(members)
            totals = strengths[members].sum(axis=0)
            wanted = max(shared.sum(), _FEWEST_WORDS_A_TYPE * self.n_feature_types)
            chosen = np.lexsort((-totals, ~shared))[: min(wanted, np.count_nonzero(totals))]
            n_significant.append(shared.sum())
            if len(chosen):
                groups = _clusters(by_property[chosen], self.n_feature_types, seed)
                types += [chosen[groups == group] for group in range(groups.max() + 1)]
                owners += [category] * (groups.max() + 1)
        self.feature_types_ = Ragged.of_rows(types)
        self.category_of_type_, self.n_significant_ = np.array(owners), np.array(n_significant)


def log_likelihood_ratios(counts: csr_array) -> csr_array:
    """Dunning's G² of each cell's two-by-two table, for the cells above their expected count."""
    cells = counts.tocoo()
    both, total = cells.data, cells.data.sum()
    row, column = counts.sum(axis=1)[cells.row], counts.sum(axis=0)[cells.col]
    ratios = np.zeros(len(both))
    for observed, expected in (
        (both, row * column),
        (row - both, row * (total - column)),
        (column - both, (total - row) * column),
        (total - row - column + both, (total - row) * (total - column)),
    ):
        ratios += 2 * xlogy(observed, observed * total / np.maximum(expected, 1e-300))
    above = (both * total > row * column) & (ratios > 0)
    return csr_array((ratios[above], (cells.row[above], cells.col[above])), counts.shape)


def _clusters(rows: csr_array, wanted: int, seed: int) -> Ints:
    """K-means by cosine, on as many leading singular vectors as there are clusters.

    On the sparse rows themselves, which are all nearly orthogonal, it stays where it starts.
    """
    wanted = min(wanted, rows.shape[0])
    left, singular_values, _ = randomized_svd(normalize(rows), wanted, random_state=seed)
    with warnings.catch_warnings():  # equal rows can leave fewer clusters than were wanted
        warnings.simplefilter("ignore", ConvergenceWarning)
        means = KMeans(wanted, n_init=10, random_state=seed)
        return largest_first(means.fit_predict(normalize(left * singular_values)))


def learn(
    evidence: "TermEvidence",
    settings: LearnSettings,
    pins: PinnedIds,
    earlier: EarlierFit | None,
    executor: Executor | None,
) -> Fit:
    """An update learns again from all the evidence."""
    wanted, properties = settings.categories, evidence.properties()
    if not properties.words:
        raise InputError(
            "No pattern links a term to a noun, verb or adjective, so the Strudel-style method "
            "has nothing to learn from. It needs whole sentences."
        )
    n_categories = papers_categories(len(evidence.terms), wanted.categories)
    strudel = Strudel(n_categories, random_state=settings.seed)
    if wanted.feature_types:
        strudel.set_params(n_feature_types=wanted.feature_types)
    counts = properties.connector_counts()
    ids = lasting_ids(strudel.fit(counts).labels_, pins, earlier)
    return Fit(
        ids,
        membership_by_counts(counts.matrix(), positions_of(ids), evidence, settings.seed),
        _features(strudel, properties),
        strudel.predictor_,
        _feature_types(strudel, strudel.labels_[np.unique(ids, return_index=True)[1]]),
    )


def _features(strudel: Strudel, properties: "Properties") -> Features:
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


def _feature_types(strudel: Strudel, order_of_categories: Ints) -> FeatureTypes:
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
        associations=shares_of_rows(by_category[order_of_categories]),
        term_associations=shares_of_rows((strengths @ words_of_type).toarray().astype(np.float32)),
    )
