"""The views, weighed and pooled into one vector for each term.

The likeness of all terms to all others is only ever multiplied by vectors, so it is not stored.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csc_array, csr_array

from sortal.categories.consensus.views import View, Views
from sortal.categories.spectra import gram_times, leading_eigenpairs, random_axes
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.linear import grouping, unit_rows
from sortal.model.categories import FEWEST_MENTIONS

_HALF_RELIABLE = 20  # mentions, at which a term has half a say in the categories
_DIMENSIONS, _EIGENVALUE_POWER = 64, 0.7
_LANCZOS_STEPS = 7
_PROBES = 80  # random directions, along which the size of a likeness is measured
_BENEFIT_OF_DOUBT = 0.05  # a correlation
_SECOND_OPINION = 1.5  # how much more given vectors count than text, whose views err together


def reliability_of(mentions: Ints) -> Floats:
    return (mentions / (mentions + _HALF_RELIABLE)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Likeness:
    """How alike two different terms are in one view, less what all terms have in common."""

    rows: csc_array | Floats
    reliability: Floats
    common: Floats  # each row's length along the mean row
    own: Floats  # each term's likeness to itself, which is left out
    weight: float = 1

    @classmethod
    def of(cls, view: View, probes: Floats) -> "Likeness":
        """Its weight makes the standard deviation 1."""
        rows = view.rows if isinstance(view.rows, np.ndarray) else view.rows.tocsc()
        reliability = reliability_of(view.mentions)
        mean = rows.T @ reliability
        common = rows @ mean / max(float(np.linalg.norm(mean)), 1e-9)
        likeness = cls(rows, reliability, common, (rows**2).sum(axis=1) - common**2)
        return likeness.scaled(1 / (float(likeness.times(probes).std()) + 1e-3))

    def scaled(self, by: float) -> "Likeness":
        return replace(self, weight=by * self.weight)

    def times(self, columns: Floats) -> Floats:
        product = gram_times(self.rows, columns) - self.own[:, None] * columns
        return self.weight * (product - np.outer(self.common, self.common @ columns))

    def probed(self, probes: Floats, among: Bools | bool = True) -> Floats:
        """Its product with the probes, when each pair of terms is weighed by its evidence.

        Two such products have about the inner product of the whole tables, up to one factor.
        """
        root = np.sqrt(self.reliability * among)[:, None]
        return root * self.times(root * probes)


@dataclass(frozen=True, eq=False)
class Pool:
    """The weighed views of some text, and any that are given."""

    views: dict[str, Likeness]
    mentions: Ints  # with as many more as the given vectors are worth
    heads: Ints

    @classmethod
    def of_rows(cls, rows: csr_array, mentions: Ints) -> "Pool":
        likeness = Likeness.of(View(rows, mentions), random_axes(len(mentions), _PROBES))
        return cls({"rows": likeness}, mentions, np.arange(len(mentions)))

    @property
    def reliability(self) -> Floats:
        return reliability_of(self.mentions) + np.float32(1e-3)

    def vectors(self) -> Floats:
        """The leading eigenvectors of the centred likeness, as rows of length 1.

        Terms shape the axes in proportion to their reliability.
        """
        size, reliability = len(self.mentions), self.reliability
        share, root = reliability / reliability.sum(), np.sqrt(reliability)[:, None]

        def centred_likeness_times(columns: Floats) -> Floats:
            columns = root * columns
            columns -= share[:, None] * columns.sum(axis=0)
            product = np.sum([view.times(columns) for view in self.views.values()], axis=0)
            return root * (product - share @ product)

        rank = min(_DIMENSIONS, size // 3 + 1)
        values, axes = leading_eigenpairs(centred_likeness_times, size, rank, _LANCZOS_STEPS)
        if not values.any():  # nothing tells one term from another
            return np.ones((size, 1), np.float32)
        return self._leaning_on_heads(unit_rows(axes * values.clip(min=1e-9) ** _EIGENVALUE_POWER))

    def _leaning_on_heads(self, vectors: Floats) -> Floats:
        """The terms that share a term's head count for as much as a few mentions of its own."""
        weights, same_head = self.reliability[:, None], grouping(self.heads)
        others = (same_head @ (weights * vectors))[self.heads] - weights * vectors
        others /= np.maximum((same_head @ weights)[self.heads] - weights, 1)
        mentions = self.mentions.astype(np.float32)[:, None] + 1e-3
        return unit_rows(mentions * vectors + FEWEST_MENTIONS * others)


def pools_of(views: Views) -> list[Pool]:
    """The pools of the whole text and of each half, all under the same weights.

    A view's weight is its correlation with what endless text would give, which is the root of the
    correlation between its halves.
    """
    texts, probes = (views.whole, *views.halves), random_axes(len(views.terms), _PROBES)
    pooled: list[dict[str, Likeness]] = [{}, {}, {}]
    for name in views.whole.by_name:
        found = [Likeness.of(text.by_name[name], probes) for text in texts]
        weight = _correlation(found[1].probed(probes), found[2].probed(probes)) ** 0.5 + 1e-3
        for pool, likeness in zip(pooled, found, strict=True):
            pool[name] = likeness.scaled(weight)
    of_text, known = [list(pool.values()) for pool in pooled], np.zeros(len(views.terms), np.int64)
    for name, vectors in views.given.items():
        mentions = np.where(vectors.any(axis=1), _HALF_RELIABLE, 0)
        view = View(unit_rows(vectors).astype(np.float32), mentions)
        likeness, validity = _weighed_by_text(view, probes, *of_text)
        known += np.rint(validity * mentions).astype(np.int64)
        for pool in pooled:
            pool[name] = likeness
    return [
        Pool(pool, text.mentions + known, views.heads)
        for pool, text in zip(pooled, texts, strict=True)
    ]


def _weighed_by_text(
    view: View, probes: Floats, whole: list[Likeness], *halves: list[Likeness]
) -> tuple[Likeness, float]:
    """A view with no halves, weighed against the pooled text; and its correlation with the truth.

    That is its correlation with the text over the text's own, on the terms that it covers. Where
    the text says too little to judge it, it is trusted.
    """

    def pooled(views: list[Likeness], among: Bools | bool = True) -> Floats:
        return np.sum([own.probed(probes, among) for own in views], axis=0)

    likeness, agreement = Likeness.of(view, probes), _correlation(*map(pooled, halves))
    text, given = pooled(whole, view.mentions > 0), likeness.probed(probes)
    of_text = (2 * agreement / (1 + agreement)) ** 0.5 + _BENEFIT_OF_DOUBT  # Spearman and Brown
    validity = min(1, (_correlation(given, text) + _BENEFIT_OF_DOUBT) / of_text)
    lengths = [float(np.linalg.norm(table)) + 1e-6 for table in (text, given)]
    return likeness.scaled(_SECOND_OPINION * validity / of_text * lengths[0] / lengths[1]), validity


def _correlation(first: Floats, second: Floats) -> float:
    """From 0 to 1. Both are centred already."""
    lengths = float(np.linalg.norm(first) * np.linalg.norm(second))
    return float(np.clip(np.vdot(first, second) / max(lengths, 1e-12), 0, 1))
