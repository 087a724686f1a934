"""The views, weighed and pooled into one vector for each term.

The likeness of all terms to all others is only ever multiplied by vectors, so it is not stored.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, eigsh

from sortal.categories.consensus.views import View, Views
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import indicator, unit_rows
from sortal.model.categories import FEWEST_MENTIONS

_HALF_RELIABLE = 20  # mentions, at which a term has half a say in the categories
_HALF_TRUSTED = 2  # mentions, at which what they say is shrunk by half
_DIMENSIONS, _EIGENVALUE_POWER = 50, 0.8
_SAMPLED_TERMS = 500
_DENSE_TERMS = 200  # up to this many terms, all eigenvectors are found at once
_BENEFIT_OF_DOUBT = 0.05  # a correlation
_SECOND_OPINION = 1.5  # how much more given vectors count than text, whose views err together


def reliability_of(mentions: Ints) -> Floats:
    return (mentions / (mentions + _HALF_RELIABLE)).astype(np.float32)


def trust_in(mentions: Ints) -> Floats:
    return (mentions / (mentions + _HALF_TRUSTED)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Likeness:
    """How alike two different terms are in one view, less what all terms have in common."""

    rows: csr_array | Floats
    common: Floats  # each row's length along the mean row
    own: Floats  # each term's likeness to itself, which is left out
    trust: Floats
    sampled: Floats  # among the sampled terms, each pair weighed by its evidence
    weight: float

    @classmethod
    def of(cls, view: View, sample: Ints) -> "Likeness":
        """Its weight makes the standard deviation 1."""
        rows, reliability = view.rows, reliability_of(view.mentions)
        mean = rows.T @ reliability
        common = rows @ mean / max(float(np.linalg.norm(mean)), 1e-9)
        products = rows[sample] @ rows[sample].T
        sampled = products if isinstance(products, np.ndarray) else products.toarray()
        sampled -= np.outer(common[sample], common[sample])
        np.fill_diagonal(sampled, 0)
        weight, root = 1 / (float(sampled.std()) + 1e-3), np.sqrt(reliability[sample])
        trust = np.sqrt(trust_in(view.mentions))
        own = (rows * rows).sum(axis=1) - common**2
        return cls(rows, common, own, trust, weight * np.outer(root, root) * sampled, weight)

    def scaled(self, by: float) -> "Likeness":
        return replace(self, sampled=by * self.sampled, weight=by * self.weight)

    def times(self, columns: Floats) -> Floats:
        columns = self.trust[:, None] * columns
        product = self.rows @ (self.rows.T @ columns) - self.own[:, None] * columns
        product -= np.outer(self.common, self.common @ columns)
        return self.weight * self.trust[:, None] * product


@dataclass(frozen=True, eq=False)
class Pool:
    """The weighed views of some text, and any that are given."""

    views: dict[str, Likeness]
    mentions: Ints  # with as many more as the given vectors are worth
    heads: Ints

    @classmethod
    def of_rows(cls, rows: csr_array, mentions: Ints) -> "Pool":
        likeness = Likeness.of(View(rows, mentions), _sampled_terms(mentions))
        return cls({"rows": likeness}, mentions, np.arange(len(mentions)))

    @property
    def reliability(self) -> Floats:
        return reliability_of(self.mentions) + np.float32(1e-3)

    def times(self, columns: Floats) -> Floats:
        columns = columns.astype(np.float32)
        return np.sum([view.times(columns) for view in self.views.values()], axis=0)

    def vectors(self) -> Floats:
        """The leading eigenvectors of the centred likeness, as rows of length 1.

        Terms shape the axes in proportion to their reliability.
        """
        size, reliability = len(self.mentions), self.reliability
        share, root = reliability / reliability.sum(), np.sqrt(reliability)[:, None]

        def centred_likeness_times(columns: Floats) -> Floats:
            columns = root * columns.reshape(size, -1)
            product = self.times(columns - share[:, None] * columns.sum(axis=0))
            return root * (product - share @ product)

        rank, start = max(1, min(_DIMENSIONS, size // 3 + 1)), np.cos(np.arange(size))
        if not centred_likeness_times(start).any():  # nothing tells one term from another
            return np.ones((size, 1), np.float32)
        if size <= _DENSE_TERMS:
            values, axes = eigh(centred_likeness_times(np.eye(size)))
        else:
            operator = LinearOperator((size, size), centred_likeness_times, dtype=np.float64)
            values, axes = eigsh(operator, rank, which="LA", v0=start, tol=1e-3)
        strengths = values[-rank:].clip(min=1e-9) ** _EIGENVALUE_POWER
        return self._leaning_on_heads(unit_rows(axes[:, -rank:] * strengths).astype(np.float32))

    def _leaning_on_heads(self, vectors: Floats) -> Floats:
        """The terms that share a term's head count for as much as a few mentions of its own."""
        weights, same_head = self.reliability[:, None], indicator(self.heads)
        others = (same_head @ (weights * vectors))[self.heads] - weights * vectors
        others /= np.maximum((same_head @ weights)[self.heads] - weights, 1)
        mentions = self.mentions.astype(np.float32)[:, None] + 1e-3
        return unit_rows(mentions * vectors + FEWEST_MENTIONS * others)


def pools_of(views: Views) -> list[Pool]:
    """The pools of the whole text and of each half, all under the same weights.

    A view's weight is its correlation with what endless text would give, which is the root of the
    correlation between its halves.
    """
    texts, sample = (views.whole, *views.halves), _sampled_terms(views.whole.mentions)
    pooled: list[dict[str, Likeness]] = [{}, {}, {}]
    for name in views.whole.by_name:
        found = [Likeness.of(text.by_name[name], sample) for text in texts]
        weight = _correlation(found[1].sampled, found[2].sampled) ** 0.5 + 1e-3
        for pool, likeness in zip(pooled, found, strict=True):
            pool[name] = likeness.scaled(weight)
    sums = [np.sum([view.sampled for view in pool.values()], axis=0) for pool in pooled]
    known = np.zeros(len(views.terms), np.int64)
    for name, vectors in views.given.items():
        mentions = np.where(vectors.any(axis=1), _HALF_RELIABLE, 0)
        likeness, validity = _weighed_by_text(View(unit_rows(vectors), mentions), sample, *sums)
        known += np.rint(validity * mentions).astype(np.int64)
        for pool in pooled:
            pool[name] = likeness
    return [
        Pool(pool, text.mentions + known, views.heads)
        for pool, text in zip(pooled, texts, strict=True)
    ]


def _weighed_by_text(
    view: View, sample: Ints, whole: Floats, first: Floats, second: Floats
) -> tuple[Likeness, float]:
    """A view with no halves, weighed against the pooled text; and its correlation with the truth.

    That is its correlation with the text over the text's own, on the terms that it covers. Where
    the text says too little to judge it, it is trusted.
    """
    likeness, is_covered = Likeness.of(view, sample), view.mentions[sample] > 0
    pairs = np.ix_(is_covered, is_covered)
    halves = _correlation(first, second)
    of_text = (2 * halves / (1 + halves)) ** 0.5 + _BENEFIT_OF_DOUBT  # Spearman and Brown
    validity = min(
        1, (_correlation(likeness.sampled[pairs], whole[pairs]) + _BENEFIT_OF_DOUBT) / of_text
    )
    lengths = [float(np.linalg.norm(table[pairs])) + 1e-6 for table in (whole, likeness.sampled)]
    return likeness.scaled(_SECOND_OPINION * validity / of_text * lengths[0] / lengths[1]), validity


def _sampled_terms(mentions: Ints) -> Ints:
    """Evenly spaced, and more often those with more evidence."""
    if len(mentions) <= _SAMPLED_TERMS:
        return np.arange(len(mentions))
    running = np.cumsum(reliability_of(mentions), dtype=float)
    return np.unique(np.searchsorted(running, np.linspace(0, running[-1], _SAMPLED_TERMS, False)))


def _correlation(first: Floats, second: Floats) -> float:
    """From 0 to 1. Both are centred already."""
    lengths = float(np.linalg.norm(first) * np.linalg.norm(second))
    return float(np.clip(np.vdot(first, second) / max(lengths, 1e-12), 0, 1))
