"""What a model has seen, as features of its objects: the predicates, and after them the types."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from sortal.audit.lifts import SLIP, LiftPrior
from sortal.evidence.arrays import Floats, Ints, indicator
from sortal.model.graph_types import GraphTypes
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.predicability.blocks import BlockRun

_MOST_COMPANY_CELLS = 2**22
_ODD_LIFT = 0.1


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
class Knowledge:
    part: Predicability
    graph: GraphTypes

    @classmethod
    def of(cls, model: Parts) -> "Knowledge":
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
        """The features whose company is counted: all, or the commonest if there are very many."""
        most = max(_MOST_COMPANY_CELLS // len(self.users), 32)
        return np.sort(np.argsort(-self.users, kind="stable")[:most])

    @cached_property
    def witness_of(self) -> Ints:
        """Each feature's position among the witnesses, or -1."""
        positions = np.full(len(self.users), -1)
        positions[self.witnesses] = np.arange(len(self.witnesses))
        return positions

    @cached_property
    def company(self) -> Tally:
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
        """For each predicate, how many times more of its rows keep odd company than slips explain.

        It is 1 for most, and high for one like seeAlso, which may go with anything.
        """
        observed = self.company.observed[: self.first_type]
        oddness = 1 / (1 + self.company.lifts[1, : self.first_type] / _ODD_LIFT)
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
