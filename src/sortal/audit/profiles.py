"""All that is known of the audited objects, from the model and from the audited rows together."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array

from sortal.audit.knowledge import Knowledge
from sortal.evidence.arrays import (
    Bools,
    Floats,
    Ints,
    Ragged,
    best_in_groups,
    cell_positions,
    indicator,
)
from sortal.evidence.observations import INVERSE, Observations
from sortal.evidence.vocabulary import positions_in
from sortal.model.graph_types import GraphTypes
from sortal.queries.names import Names

FEWEST_OF_A_TYPE = 20  # a rarer type says too little, so a broader one is preferred


@dataclass(frozen=True, eq=False)
class Profiles:
    """Each audited object's features: its predicates and then, if it has any, one of its types."""

    knowledge: Knowledge  # with the types that the audited rows give to the model's objects
    in_model: Ints  # each object's position in the model, or -1
    features: Ragged
    # One entry a cell of `features`:
    counted: Bools  # whether the model's tallies include it
    repeats: Floats  # how many distinct rows say so
    # Heads and tails by rows: the cell, or -1 if there is no such end or its predicate is unknown.
    cell_of_end: Ints

    @classmethod
    def of(cls, knowledge: Knowledge, rows: Observations) -> "Profiles":
        objects = knowledge.part.counts.objects
        own = np.arange(len(objects), dtype=np.int32)
        in_model = own if objects == rows.objects else positions_in(objects, rows.objects)
        graph = GraphTypes.merge([knowledge.graph, GraphTypes.of(rows)], [own, in_model])
        knowledge = Knowledge(knowledge.part, graph)

        ends = _ends(knowledge, rows)
        learnt = _rows_of(knowledge.features, in_model)
        given = positions_in(graph.types, rows.types)[rows.their_types]
        types = _one_type(knowledge, learnt, rows.typed_objects, given)
        repeats = _repeats(knowledge, rows, ends, in_model) + types
        repeats.sort_indices()
        features = Ragged(repeats.indptr.astype(np.int64), repeats.indices)
        counted = (repeats.sign() + learnt.multiply(repeats).sign()).sorted_indices().data > 1
        cell_of_end = np.full((2, len(rows)), -1, np.int32)
        for cells, (things, predicates) in zip(cell_of_end, ends, strict=True):
            known = predicates >= 0
            if known.any():
                cells[known] = cell_positions(features, things[known], predicates[known])
        return cls(knowledge, in_model, features, counted, repeats.data, cell_of_end)

    @classmethod
    def of_model(cls, knowledge: Knowledge) -> "Profiles":
        """The model's own objects, with no rows."""
        learnt = knowledge.features
        repeats = knowledge.part.counts.matrix()
        repeats.resize(learnt.shape)
        none = np.zeros(0, int)
        repeats = repeats.maximum(repeats.sign()) + _one_type(knowledge, learnt, none, none)
        features = Ragged(repeats.indptr.astype(np.int64), repeats.indices)
        counted = np.ones(repeats.nnz, bool)
        objects, no_ends = np.arange(len(features)), np.zeros((2, 0), int)
        return cls(knowledge, objects, features, counted, repeats.data, no_ends)

    def objects_of(self, cells: Ints) -> Ints:
        return np.searchsorted(self.features.offsets, cells, side="right") - 1


def relation_predicates(knowledge: Knowledge, relations: list[str]) -> tuple[Ints, Ints]:
    """The model's predicate for each relation's head, and for its tail, or -1."""
    part = knowledge.part
    names = Names(part.counts.predicates, part.predicate_totals, None)
    return names.positions(relations), names.positions([name + INVERSE for name in relations])


def _ends(knowledge: Knowledge, rows: Observations) -> list[tuple[Ints, Ints]]:
    """The object and predicate of each row's head, then of its tail. A count of 0 says nothing."""
    forward, backward = relation_predicates(knowledge, rows.relations)
    said = rows.count_of_row > 0
    of_heads = np.where(said, forward[rows.relation_of_row], -1)
    of_tails = np.where(said & (rows.tail_of_row >= 0), backward[rows.relation_of_row], -1)
    return [(rows.head_of_row, of_heads), (rows.tail_of_row, of_tails)]


def _repeats(
    knowledge: Knowledge, rows: Observations, ends: list[tuple[Ints, Ints]], in_model: Ints
) -> csr_array:
    """The audited rows may be the model's own, so a cell has the larger of its two counts."""
    shape = len(rows.objects), len(knowledge.names)

    def summed(chosen: Bools) -> csr_array:
        total = csr_array(shape, dtype=np.float32)
        for things, predicates in ends:
            kept = chosen & (predicates >= 0)
            counts = rows.count_of_row[kept].astype(np.float32)
            total += coo_array((counts, (things[kept], predicates[kept])), shape).tocsr()
        return total

    learnt = _rows_of(knowledge.part.counts.matrix().astype(np.float32), in_model)
    learnt.resize(shape)
    counts = summed(np.ones(len(rows), bool)).maximum(learnt)
    return (counts - summed(_are_copies(rows))).maximum(counts.sign())


def _are_copies(rows: Observations) -> Bools:
    """A triple said again, or a further value of one attribute. A pair said again is a count."""
    key = rows.head_of_row.astype(np.int64) * (len(rows.objects) + 1) + rows.tail_of_row + 1
    order = np.lexsort((rows.relation_of_row, key))
    copies = np.zeros(len(rows), bool)
    copies[order[1:]] = (np.diff(key[order]) == 0) & (np.diff(rows.relation_of_row[order]) == 0)
    return copies & rows.is_triple


def _one_type(knowledge: Knowledge, learnt: csr_array, typed: Ints, given: Ints) -> csr_array:
    """Each object's narrowest type that has members enough, or else its commonest.

    Beside the types that were learnt, the objects `typed` have the types `given`.
    """
    known = learnt[:, knowledge.first_type :].tocoo()
    objects = np.concatenate([typed, known.row])
    types = np.concatenate([given, known.col]) + knowledge.first_type
    usable = (knowledge.users[types] > 1) & (knowledge.witness_of[types] >= 0)
    objects, types = objects[usable], types[usable]
    members = knowledge.users[types]
    merit = np.where(members >= FEWEST_OF_A_TYPE, 1 / members, -1 / members)
    best = best_in_groups(objects, merit, 1)
    return indicator(objects[best], types[best], learnt.shape)


def _rows_of(matrix: csr_array, rows: Ints) -> csr_array:
    """Some rows of a matrix, with an empty one for -1."""
    starts = np.append(matrix.indptr, matrix.indptr[-1])
    padded = csr_array((matrix.data, matrix.indices, starts), (len(starts) - 1, matrix.shape[1]))
    return padded[rows]
