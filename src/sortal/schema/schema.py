"""A model's schema. It is worked out from the stored graph, so an update renews it."""

from dataclasses import replace
from functools import cache, cached_property
from typing import TypeVar

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from sortal.evidence.arrays import Bools, Floats, Ints, indicator
from sortal.evidence.observations import INVERSE
from sortal.evidence.vocabulary import positions_in
from sortal.model.graph_types import GraphTypes
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.model.triples import Triples
from sortal.predicability.blocks import likeliest_clusters
from sortal.schema.kinds import FEWEST_MEMBERS, Kinds, covering_kinds, narrowness
from sortal.schema.literals import Values
from sortal.schema.strength import RARE, Strength, is_rare
from sortal.schema.value_rules import Statements, TailKinds, ValueRule

Rule = TypeVar("Rule", bound=ValueRule)

_LEAST_AT_HOME = 0.05  # of a predicate's users


class Schema:
    """Relations are numbered as the model's predicates, and entities as its objects.

    Which relations a kind has follows from the pair counts, which every model holds. All else
    needs the triples.
    """

    # Classes and relations of these vocabularies describe an ontology, and not its entities.
    RESERVED = (
        "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
        "http://www.w3.org/2000/01/rdf-schema#",
        "http://www.w3.org/2002/07/owl#",
    )

    def __init__(self, part: Predicability, graph: GraphTypes, triples: Triples) -> None:
        counts = part.counts
        self.graph, self.entities, self.predicates = graph, counts.objects, counts.predicates
        relations = positions_in(counts.predicates, triples.relations)[triples.relation_of_row]
        self.triples = replace(triples, relations=counts.predicates, relation_of_row=relations)
        self.is_inverse = np.array([name.endswith(INVERSE) for name in counts.predicates])
        shape = len(counts.objects), len(counts.predicates)
        self.value_counts = value_counts(triples.head_of_row, relations, shape)
        self.has = (counts.matrix() + self.value_counts).sign().astype(np.float32)
        self.types = indicator(graph.typed_objects, graph.their_types, (shape[0], len(graph.types)))
        self.is_described = (self.has @ ~self.is_inverse > 0) | (np.diff(self.types.indptr) > 0)
        self.homes = cache(self._find_homes)
        self._part = part
        self._rules: dict[type, ValueRule] = {}

    @classmethod
    def of(cls, model: Parts) -> "Schema":
        return cls(model.part(Predicability), GraphTypes.of_model(model), Triples.of_model(model))

    @cached_property
    def kinds(self) -> Kinds:
        def clusters_of(entities: Ints) -> Ints:
            return likeliest_clusters(self._part.blocks, self._part.counts.seen.take(entities))

        return Kinds.of(self.graph.types, self.types, self.has, self.is_inverse, clusters_of)

    # A slot is a kind with a predicate that some member has.

    @cached_property
    def slot_kinds(self) -> Ints:
        return self.kinds.users.tocoo().row

    @property
    def slot_relations(self) -> Ints:
        return self.kinds.users.indices

    @cached_property
    def slot_users(self) -> Ints:
        return self.kinds.users.data.astype(int)

    def slots_of(self, kinds: Ints, relations: Ints) -> Ints:
        """Each pair's slot, or -1."""
        return self._slot_index.get_indexer(kinds.astype(np.int64) << 32 | relations)

    def usual_slots(self, kind: int, rare: bool = False) -> Ints:
        """Those of a kind's own relations, the commonest first. The `rare` may be slips."""
        slots = np.arange(*self.kinds.users.indptr[kind : kind + 2])
        # In a small kind, even one member is a share to be reckoned with.
        is_common = FEWEST_MEMBERS * self.slot_users[slots] > self.kinds.sizes[kind]
        is_common |= ~self.is_foreign(self.slot_kinds[slots], self.slot_relations[slots])
        slots = slots[~self.is_inverse[self.slot_relations[slots]] & (is_common | rare)]
        return slots[np.argsort(-self.slot_users[slots], kind="stable")]

    def expanded(self, members: csr_array, entities: Ints, relations: Ints) -> tuple[Ints, Ints]:
        """For each slot that some pairs of entity and relation fill: the pair, and the slot."""
        pairs, kinds = members[entities].nonzero()
        slots = self.slots_of(kinds, relations[pairs]).astype(np.int32)
        return pairs[slots >= 0], slots[slots >= 0]

    @cached_property
    def _slot_index(self) -> pd.Index:
        return pd.Index(self.slot_kinds.astype(np.int64) << 32 | self.slot_relations)

    # Rules about values.

    @cached_property
    def statements(self) -> Statements:
        triples, members = self.triples, self.kinds.members
        rows, slots = self.expanded(members, triples.head_of_row, triples.relation_of_row)
        return Statements(
            Values.of(triples, self.entities, self.is_described),
            members[:, :-1],
            self.is_described,
            np.bincount(triples.tail_of_row + 1, minlength=len(self.entities) + 1)[1:],
            rows,
            slots,
            np.ones(len(rows), bool),
        )

    def rule(self, sort: type[Rule]) -> Rule:
        if not isinstance(rule := self._rules.get(sort), sort):
            rule = self._rules[sort] = sort(self.statements, len(self.slot_users))
        return rule

    # Rules about what an entity has.

    @cached_property
    def required(self) -> Strength:
        """For each slot: every member has the relation."""
        return self.required_given(self.has)

    def required_given(self, has: csr_array) -> Strength:
        members = self.kinds.sizes[self.slot_kinds]
        users = cells_of(self.kinds.members.T @ has, self.slot_kinds, self.slot_relations).astype(
            int
        )
        # Only what most members have could be required, so the rest must not sway the prior.
        could_be = ~self.is_inverse[self.slot_relations] & (2 * users > members)
        could_be &= self.slot_kinds != self.kinds.anything
        return Strength(members * could_be, (members - users) * could_be)

    @cached_property
    def most(self) -> tuple[Ints, Strength]:
        """For each slot, the median number of values, and the rule that no member has more.

        Above 1, there is a rule only if none has fewer, as with the two countries of a border.
        """
        cells = self.value_counts.tocoo()
        pairs, slots = self.expanded(self.kinds.members, cells.row, cells.col)
        numbers, size = cells.data[pairs].astype(int), len(self.slot_users)
        support = np.bincount(slots, minlength=size)
        ordered = np.append(np.sort(slots.astype(np.int64) << 32 | numbers) & 0xFFFFFFFF, 0)
        medians = ordered[np.cumsum(support) - (support + 1) // 2]
        above = np.bincount(slots[numbers > medians[slots]], minlength=size)
        is_exact = np.bincount(slots[numbers < medians[slots]], minlength=size) <= RARE * support
        return medians, Strength(support * is_exact, above * is_exact, tolerated=0)

    def least(self, slot: int) -> int:
        most, limited = self.most
        return int(self.required.holds(slot) and (most[slot] if limited.holds(slot) else 1))

    def _find_homes(self, predicate: int) -> Ints:
        """The kinds that have most of a predicate's users, the commonest first."""
        users, kinds = self._has_by_predicate[[predicate]].indices, self.statements.kinds
        groups = np.zeros(len(users), int)
        counts = covering_kinds(groups, kinds[users], 1, self._narrowness).toarray()[0]
        order = np.argsort(-counts, kind="stable")
        return order[counts[order] > _LEAST_AT_HOME * len(users)]

    @cached_property
    def _has_by_predicate(self) -> csr_array:
        return self.has.T.tocsr()

    @cached_property
    def _narrowness(self) -> Floats:
        return narrowness(self.statements.kinds)

    def is_foreign(self, kinds: Ints, relations: Ints) -> Bools:
        """Whether next to no member of each kind has the relation, and it is not the kind's own."""
        users, all_users = (
            np.append(self.slot_users, 0)[self.slots_of(each, relations)]
            for each in (kinds, np.full(len(kinds), self.kinds.anything))
        )
        return is_rare(users, self.kinds.sizes[kinds]) & (2 * (users - 1) < all_users)

    @cached_property
    def closed(self) -> Strength:
        """For each class: its members have no foreign relation."""
        kinds, is_class = self.kinds, np.arange(len(self.kinds.sizes)) < len(self.graph.types)
        is_foreign = self.is_foreign(self.slot_kinds, self.slot_relations)
        slots = np.flatnonzero(is_foreign & ~self.is_inverse[self.slot_relations])
        foreign = indicator(
            self.slot_relations[slots], self.slot_kinds[slots], kinds.users.shape[::-1]
        )
        exceptions = (self.has @ foreign).multiply(kinds.members).sign().sum(axis=0).astype(int)
        return Strength(kinds.sizes * is_class, exceptions * is_class, TailKinds.TOLERATED)

    # Rules about classes.

    @cached_property
    def class_sizes(self) -> Ints:
        return np.bincount(self.types.indices, minlength=self.types.shape[1])

    @cached_property
    def together(self) -> csr_array:
        """Classes by classes: the entities that have both."""
        return (self.types.T @ self.types).tocsr()

    def clashes(self, types: csr_array, is_learnt: Bools) -> tuple[Ints, Ints, Ints]:
        """Each entity with two classes that nothing else joins, and those two in both orders."""
        several = np.flatnonzero(np.diff(types.indptr) > 1)
        places, first = types[several].nonzero()
        pairs, second = types[several[places]].nonzero()
        entities, first = several[places[pairs]], first[pairs]
        if not len(entities):
            return entities, first, second
        own = is_learnt[entities]
        smaller = np.minimum(self.class_sizes[first], self.class_sizes[second]) - own
        is_odd = (smaller > 0) & (self.together[first, second] - own <= RARE * smaller)
        return entities[is_odd], first[is_odd], second[is_odd]

    @cached_property
    def exclusive(self) -> Strength:
        """For each class: its members have no class that clashes with it."""
        entities, classes, _ = self.clashes(self.types, np.ones(len(self.entities), bool))
        exceptions = indicator(entities, classes, self.types.shape).sum(axis=0)
        return Strength(self.class_sizes, exceptions.astype(int))

    def companions(self, kind: int) -> Ints:
        """The other classes that a class's members have, the commonest first."""
        row = self.together[[kind]]
        smaller = np.minimum(self.class_sizes[row.indices], self.class_sizes[kind])
        kept = np.flatnonzero((row.indices != kind) & (row.data > RARE * smaller))
        return row.indices[kept[np.lexsort((row.indices[kept], -row.data[kept]))]]

    @cached_property
    def implied(self) -> dict[tuple[int, int], tuple[Strength, int]]:
        """For a class and a larger one: the rule, if it holds, that all its members have that."""
        pairs = self.together.tocoo()
        sizes = self.class_sizes[pairs.row]
        could_be = (self.class_sizes[pairs.col] > sizes) & (2 * pairs.data > sizes)
        strength = Strength(sizes[could_be], (sizes - pairs.data)[could_be].astype(int))
        found = zip(pairs.row[could_be].tolist(), pairs.col[could_be].tolist(), strict=True)
        return {pair: (strength, rule) for rule, pair in enumerate(found) if strength.holds(rule)}

    @cached_property
    def typed(self) -> Strength:
        """One rule: whatever is described has a class. It is for a graph that states its own."""
        described = self.is_described.sum() * bool(self.graph.type_relations)
        untyped = max(described - np.count_nonzero(np.diff(self.types.indptr)), 0)
        return Strength(np.array([described]), np.array([untyped]))


def cells_of(matrix: csr_array, rows: Ints, columns: Ints) -> np.ndarray:
    """The values in some cells. Column -1 holds 0."""
    values = np.zeros(len(rows), matrix.dtype)
    if (known := columns >= 0).any():
        values[known] = matrix[rows[known], columns[known]]
    return values


def value_counts(heads: Ints, relations: Ints, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(heads), np.float32), (heads, relations)), shape)
