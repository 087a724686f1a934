"""A baseline in the style of Strudel (Baroni, Murphy, Barbu and Poesio 2010)."""

import warnings
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy
from sklearn.base import BaseEstimator
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from sklearn.utils.validation import check_is_fitted

from sortal.categories.checks import check_settings, encode_contexts
from sortal.categories.membership import largest_first
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.evidence.counts import count_matrix
from sortal.evidence.pairs import PairCounts

_FEWEST_WORDS_A_TYPE = 8  # on average, so that most types can be shown as five words


class Strudel(BaseEstimator):
    """A term is associated with the properties that many distinct connectors link it to.

    `fit` takes the number of distinct connectors of each term and property, as `PairCounts` or a
    matrix. It sets `associations_` (log-likelihood ratios, terms by properties), `labels_` (each
    term's category), `feature_types_` (each type's properties, best first),
    `category_of_type_`, and `n_significant_`: how many properties of each category reach `cutoff`
    for at least half of its terms. Where those are too few to fill `n_feature_types` types, the
    category's next best properties join them.
    """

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
        check_settings(self, matrix.shape[0], "n_feature_types")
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
        if not isinstance(contexts, Ragged):
            contexts = encode_contexts(contexts, getattr(self, "words_", []))
        cells = (contexts.row_of_value(), contexts.values)
        shape = (len(contexts), self.associations_.shape[1])
        bags = csr_array((np.ones(len(contexts.values)), cells), shape).sign()
        return (bags @ self.associations_.T).toarray()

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
