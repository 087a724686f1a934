"""What is known of each audited object, from the model and from the audited rows together."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from sortal.audit.batch import Batch, rows_of
from sortal.audit.usage import Usage
from sortal.evidence.arrays import (
    Bools,
    Floats,
    Ints,
    Ragged,
    best_in_groups,
    cell_positions,
    indicator,
)
from sortal.evidence.hashing import first_occurrences, hash_rows
from sortal.schema.kinds import FEWEST_MEMBERS


@dataclass(frozen=True, eq=False)
class EntityFeatures:
    """Each audited object's features: its predicates and then, if it has any, one of its types."""

    usage: Usage
    in_model: Ints  # each object's position in the model, or -1
    features: Ragged
    # One entry a cell of `features`:
    counted: Bools  # whether the model's tallies include it
    speaks: Bools  # whether it is evidence about its object's other cells
    repeats: Floats  # how many distinct learnt rows say so, or 1
    # Heads and tails by rows: the cell, or -1 if there is no such end or its predicate is unknown.
    cell_of_end: Ints

    @classmethod
    def of(cls, usage: Usage, batch: Batch) -> "EntityFeatures":
        """Rows that were not learnt never vouch for each other, but they do place a new object."""
        rows, ids = batch.rows, batch.entity_ids
        in_model = np.where(ids < len(usage.part.counts.objects), ids, -1)
        ends = _ends(usage, batch)
        learnt = rows_of(usage.features, in_model)
        types = _one_type(usage, batch.stated_types[ids])
        repeats = _repeats(usage, batch, ends, in_model) + types
        repeats.sort_indices()
        features = Ragged(repeats.indptr.astype(np.int64), repeats.indices)
        counted = (repeats.sign() + learnt.multiply(repeats).sign()).sorted_indices().data > 1
        is_new = np.repeat(np.diff(learnt.indptr) == 0, features.lengths)
        speaks = counted | is_new | (features.values >= usage.first_type)
        cell_of_end = np.full((2, len(rows)), -1, np.int32)
        for cells, (things, predicates) in zip(cell_of_end, ends, strict=True):
            known = predicates >= 0
            if known.any():
                cells[known] = cell_positions(features, things[known], predicates[known])
        return cls(usage, in_model, features, counted, speaks, repeats.data, cell_of_end)

    @classmethod
    def of_model(cls, usage: Usage) -> "EntityFeatures":
        """The model's own objects, with no rows."""
        learnt = usage.features
        repeats = usage.part.counts.matrix()
        repeats.resize(learnt.shape)
        repeats = repeats.maximum(repeats.sign()) + _one_type(usage, learnt[:, usage.first_type :])
        features = Ragged(repeats.indptr.astype(np.int64), repeats.indices)
        counted = np.ones(repeats.nnz, bool)
        objects, no_ends = np.arange(len(features)), np.zeros((2, 0), int)
        return cls(usage, objects, features, counted, counted, repeats.data, no_ends)

    def objects_of(self, cells: Ints) -> Ints:
        return np.searchsorted(self.features.offsets, cells, side="right") - 1


def _ends(usage: Usage, batch: Batch) -> list[tuple[Ints, Ints]]:
    """The object and predicate of each row's head, then of its tail. A count of 0 says nothing."""
    rows, forward = batch.rows, batch.vocabulary.relations.known
    backward = batch.inverse_of[forward]
    said = rows.count_of_row > 0
    of_heads = np.where(said, forward[rows.relation_of_row], -1)
    of_tails = np.where(said & (rows.tail_of_row >= 0), backward[rows.relation_of_row], -1)
    return [(rows.head_of_row, of_heads), (rows.tail_of_row, of_tails)]


def _repeats(
    usage: Usage, batch: Batch, ends: list[tuple[Ints, Ints]], in_model: Ints
) -> csr_array:
    """The model's counts, and 1 for a cell that it lacks. One row's own count stands as it is."""
    rows = batch.rows
    learnt = rows_of(usage.part.counts.matrix().astype(np.float32), in_model)
    learnt.resize(len(rows.objects), len(usage.names))

    def summed(chosen: Bools) -> csr_array:
        total = csr_array(learnt.shape, dtype=np.float32)
        for things, predicates in ends:
            kept = chosen & (predicates >= 0)
            counts = rows.count_of_row[kept].astype(np.float32)
            total += csr_array((counts, (things[kept], predicates[kept])), learnt.shape)
        return total

    # A triple said again, or a further value of one attribute, is no further evidence.
    is_copy = rows.is_triple
    keys = hash_rows([rows.head_of_row, rows.relation_of_row, rows.tail_of_row])
    is_copy[first_occurrences(keys)] = False
    repeats = (learnt - summed(is_copy)).maximum(summed(rows.count_of_row > 1))
    return repeats.maximum((learnt + summed(~is_copy)).sign())


def _one_type(usage: Usage, types: csr_array) -> csr_array:
    """Objects by features: each one's narrowest type that has members enough, or its commonest."""
    objects, features = types.nonzero()
    features = features + usage.first_type
    usable = (usage.users[features] > 1) & (usage.witness_of[features] >= 0)
    objects, features = objects[usable], features[usable]
    members = usage.users[features]
    best = best_in_groups(objects, np.where(members >= FEWEST_MEMBERS, 1, -1) / members, 1)
    return indicator(objects[best], features[best], (types.shape[0], len(usage.names)))
