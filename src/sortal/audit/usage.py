"""Who uses each predicate in a model, and from those counts, its lift in a group of things.

A group uses a predicate O times, where chance predicts E. Either the predicate applies to the
group, and O is Poisson with mean E x lift, the lift being gamma distributed about the predicate's
typical lift; or it does not, and O counts slips.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack
from scipy.special import expit, gammaln

from sortal.evidence.arrays import Floats, Ints, indicator
from sortal.model.graph_types import GraphTypes
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.predicability.blocks import BlockRun
from sortal.schema.strength import SLIP

_SMOOTHING = 0.2
_SHAPES = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
_MOST_FITTED = 20_000
_MOST_COOCCURRENCE_CELLS = 2**22
_ODD_LIFT = 0.1


def plain_lifts(observed: Floats, expected: Floats) -> Floats:
    return (observed + _SMOOTHING) / (expected + _SMOOTHING)


def log_support(observed: Floats, expected: Floats) -> Floats:
    """What having a feature adds to a group's log odds. It may be a slip, so it cannot veto."""
    return np.log(plain_lifts(observed, expected) + SLIP, dtype=np.float32)


class LiftPrior(NamedTuple):
    """`typical` is a column: each feature's lift where it applies. A high `shape` is a tidy graph,
    where a predicate is used at much the same rate wherever it applies."""

    typical: Floats
    shape: float

    @classmethod
    def fit(cls, observed: Floats, expected: Floats) -> "LiftPrior":
        """From tables of features by groups. The shape is the likeliest of a few."""
        lifts = np.maximum(observed - 1, 0) / np.maximum(expected, 1e-9)
        uses = observed.sum(axis=1, keepdims=True)
        typical = np.maximum((observed * lifts).sum(axis=1, keepdims=True) / (uses + 1), 1.1)
        rows, groups = np.nonzero(expected >= 1)
        step = len(rows) // _MOST_FITTED + 1
        rows, groups = rows[::step], groups[::step]
        counts = observed[rows, groups], expected[rows, groups]
        fits = [
            np.logaddexp(*cls(typical[rows, 0], shape)._log_joints(*counts)).sum()
            for shape in _SHAPES
        ]
        return cls(typical, _SHAPES[np.argmax(fits)])

    def applies(self, observed: Floats, expected: Floats) -> Floats:
        """The probability that the feature applies to the group."""
        return expit(np.subtract(*self._log_joints(observed, expected)))

    def lifts(self, observed: Floats, expected: Floats) -> Floats:
        """The expected lift of the uses that are not slips."""
        where_it_applies = (observed + self.shape) / (expected + self.shape / self.typical)
        lifts = self.applies(observed, expected) * where_it_applies
        return np.maximum(lifts, 1e-12, dtype=np.float32)

    def _log_joints(self, observed: Floats, expected: Floats) -> tuple[Floats, Floats]:
        """Lifts average 1, so a feature applies to a share of 1 / typical of all things."""
        expected, share = np.maximum(expected, 1e-9), 1 / self.typical
        applying = _log_negative_binomial(observed, expected * self.typical, self.shape)
        slipping = _log_negative_binomial(observed, expected * SLIP, 1.0)
        return np.log(share) + applying, np.log1p(-share) + slipping


def _log_negative_binomial(counts: Floats, means: Floats, shape: float) -> Floats:
    ways = gammaln(counts + shape) - gammaln(counts + 1) - gammaln(shape)
    return ways - shape * np.log1p(means / shape) - counts * np.log1p(shape / means)


@dataclass(frozen=True, eq=False)
class Tally:
    """How many of each group have each feature, features by groups, and how many chance gives."""

    observed: Floats
    expected: Floats

    @cached_property
    def prior(self) -> LiftPrior:
        return LiftPrior.fit(self.observed, self.expected)

    @cached_property
    def others(self) -> Floats:
        """The counts as they are, and with one member left out: 2 by features by groups."""
        return np.stack([self.observed, np.maximum(self.observed - 1, 0)])

    @cached_property
    def lifts(self) -> Floats:
        """The lift for each of `others`."""
        return self.prior.lifts(self.others, self.expected)


@dataclass(frozen=True, eq=False)
class Usage:
    """An object's features are its predicates and, after them, its types."""

    part: Predicability
    graph: GraphTypes

    @classmethod
    def of(cls, model: Parts) -> "Usage":
        return cls(model.part(Predicability), GraphTypes.of_model(model))

    @property
    def first_type(self) -> int:
        return len(self.part.counts.predicates)

    @cached_property
    def names(self) -> list[str]:
        return self.part.counts.predicates + self.graph.types

    @cached_property
    def features(self) -> csr_array:
        """Objects by features, 1 where seen. An object with types alone shows nothing of them."""
        seen, graph = self.part.counts.seen, self.graph
        ones = np.ones(len(seen.values), np.float32)
        predicates = csr_array((ones, seen.values, seen.offsets), (len(seen), self.first_type))
        types = indicator(graph.typed_objects, graph.their_types, (len(seen), len(graph.types)))
        types.data *= np.repeat(seen.lengths > 0, np.diff(types.indptr))
        types.eliminate_zeros()
        return hstack([predicates, types], format="csr")

    @cached_property
    def users(self) -> Ints:
        """How many objects have each feature."""
        return np.bincount(self.features.indices, minlength=len(self.names))

    @cached_property
    def witnesses(self) -> Ints:
        """The features whose co-occurrences are counted: all, or of very many the commonest."""
        most = max(_MOST_COOCCURRENCE_CELLS // len(self.users), 32)
        return np.sort(np.argsort(-self.users, kind="stable")[:most])

    @cached_property
    def witness_of(self) -> Ints:
        """Each feature's position among the witnesses, or -1."""
        positions = np.full(len(self.users), -1)
        positions[self.witnesses] = np.arange(len(self.witnesses))
        return positions

    @cached_property
    def cooccurrence(self) -> Tally:
        """Features by witnesses: the objects that have both."""
        features, witnesses = self.features, self.witnesses
        observed = (features.T @ features[:, witnesses]).toarray()
        companions = features.T @ (np.diff(features.indptr) - 1.0)
        expected = np.outer(companions, companions[witnesses]) / max(companions.sum(), 1)
        # An object's types are not chance companions: its predicates spread over the types by the
        # share of all predicates that each type's members have.
        is_type = witnesses >= self.first_type
        uses = observed[: self.first_type, is_type].sum(axis=0)
        expected[:, is_type] = np.outer(self.users, uses / len(self.part.counts.counts))
        itself = witnesses, np.arange(len(witnesses))
        observed[itself] = expected[itself] = 0
        return Tally(observed, expected.astype(np.float32))

    @cached_property
    def rows_a_user(self) -> Floats:
        """For each predicate, its mean count among the objects that have it."""
        users = np.maximum(self.users[: self.first_type], 1)
        return np.maximum(self.part.predicate_totals / users, 1)

    @cached_property
    def looseness(self) -> Floats:
        """For each predicate, how many times more of its rows are out of place than slips explain.

        It is 1 for most, and high for one like seeAlso, which may go with anything.
        """
        observed = self.cooccurrence.observed[: self.first_type]
        oddness = 1 / (1 + self.cooccurrence.lifts[1, : self.first_type] / _ODD_LIFT)
        odd_share = (observed * oddness).sum(axis=1) / (observed.sum(axis=1) + 1)
        odd_share -= 1 / np.maximum(self.users[: self.first_type], 1)  # one odd user shows nothing
        return np.maximum(odd_share / self.rows_a_user / (2 * SLIP), 1)

    def kinds(self, run: BlockRun) -> Tally:
        """Features by the object clusters of one run of the flat model."""
        placed = np.flatnonzero(run.object_clusters >= 0)
        shape = len(run.object_clusters), len(run.block_counts)
        members = indicator(placed, run.object_clusters[placed], shape)
        observed = (self.features.T @ members).toarray()
        return Tally(observed, np.outer(self.users, shares(observed)).astype(np.float32))


def shares(observed: Floats) -> Floats:
    """Each group's share of all features, and never quite nothing."""
    totals = observed.sum(axis=0, dtype=float) + 1e-3
    return totals / totals.sum()
