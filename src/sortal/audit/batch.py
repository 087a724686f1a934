"""The audited rows in the model's terms: which names it knows, and which rows it has learnt."""

import difflib
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from sortal.evidence.arrays import Bools, Ints, Ragged, indicator
from sortal.evidence.hashing import first_occurrences, hash_rows
from sortal.evidence.observations import INVERSE, Observations
from sortal.evidence.vocabulary import positions_in
from sortal.inputs import ObservationsInput, TableInput
from sortal.model.graph_types import GraphTypes
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.model.triples import GraphLabels, Triples
from sortal.progress import step
from sortal.queries.display import DisplayNames
from sortal.queries.names import Names
from sortal.readers.observations import read_observations
from sortal.readers.options import ReadOptions
from sortal.schema.schema import Schema, cells_of, value_counts
from sortal.schema.stored_graph import continued, in_terms_of, labels_in
from sortal.wording import local_name

_LIKENESS = 0.75  # of a misspelt name to the one that was meant


class Matches(NamedTuple):
    """For each audited name: the model's, or -1; and that or the one it may have been meant for."""

    known: Ints
    meant: Ints

    @classmethod
    def of(cls, names: list[str], own: list[str]) -> "Matches":
        known = Names(own, np.zeros(len(own)), None).positions(names)
        candidates = [name for name in own if not name.endswith(INVERSE)]
        guesses = [
            nearest(name, candidates) for name, at in zip(names, known, strict=True) if at < 0
        ]
        meant = known.copy()
        meant[known < 0] = positions_in(own, guesses)
        return cls(known, meant)


class Vocabulary(NamedTuple):
    relations: Matches
    classes: Matches


def nearest(name: str, candidates: list[str]) -> str:
    """The candidate that a name is a misspelling of, or "". P27 is no misspelling of P20."""

    def key(name: str) -> str:
        return local_name(name).casefold()

    by_key, digits = {key(each): each for each in reversed(candidates)}, re.compile(r"\d+")
    for close in difflib.get_close_matches(key(name), by_key, 1, _LIKENESS):
        if close == key(name) or digits.sub("", close) != digits.sub("", key(name)):
            return by_key[close]
    return ""


@dataclass(frozen=True, eq=False)
class Batch:
    """Entities are numbered as the model's objects, and those that are new come after them."""

    rows: Observations
    schema: Schema
    display: DisplayNames
    entities: list[str]
    entity_ids: Ints  # for each of `rows.objects`

    @classmethod
    def read(
        cls, model: Parts, tables: ObservationsInput, types: TableInput | None, options: ReadOptions
    ) -> "Batch":
        part, graph = model.part(Predicability), GraphTypes.of_model(model)
        with step("Reading"):
            rows = read_observations(tables, options, types).typed_by(graph.type_relations)
        entities, ids = continued(part.counts.objects, rows.objects)
        # Types from --types are trusted, and so are any if the model has none to check them by.
        trusted = (rows.line_of_typing == 0) | (not graph.types)
        if trusted.any():
            own = np.arange(len(part.counts.objects))
            names, their_types = np.unique(rows.their_types[trusted], return_inverse=True)
            more = GraphTypes(
                [rows.types[n] for n in names], rows.typed_objects[trusted], their_types, []
            )
            graph = GraphTypes.merge([graph, more], [own, np.where(ids < len(own), ids, -1)])
        display = DisplayNames(labels_in(rows) | GraphLabels.of_model(model))
        return cls(rows, Schema(part, graph, Triples.of_model(model)), display, entities, ids)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        rows, schema = self.rows, self.schema
        return Vocabulary(
            Matches.of(rows.relations, schema.predicates),
            Matches.of(rows.types, schema.graph.types),
        )

    @cached_property
    def inverse_of(self) -> Ints:
        """Each predicate's inverse, or -1. The last entry takes -1 to -1."""
        predicates = self.schema.predicates
        return np.append(positions_in(predicates, [name + INVERSE for name in predicates]), -1)

    @cached_property
    def triples(self) -> Triples:
        """One for each row. A relation that the model lacks is -1."""
        triples = in_terms_of(self.schema.triples, self.rows, self.entity_ids)
        relations = self.vocabulary.relations.known[self.rows.relation_of_row]
        return replace(triples, relations=self.schema.predicates, relation_of_row=relations)

    @cached_property
    def is_learnt(self) -> Bools:
        return pd.Index(self._keys).isin(hash_rows(self.schema.triples.columns))

    @cached_property
    def _keys(self) -> np.ndarray:
        return hash_rows(self.triples.columns)

    @cached_property
    def typings(self) -> tuple[Ints, Ints]:
        """The entity and class of each statement of type. A misspelt class is read as meant."""
        rows = self.rows
        return self.entity_ids[rows.typed_objects], self.vocabulary.classes.meant[rows.their_types]

    @cached_property
    def typings_of(self) -> Ragged:
        """Each entity's statements of type."""
        entities = self.typings[0]
        sizes = np.bincount(entities, minlength=len(self.entities))
        return Ragged.of_lengths(sizes, np.argsort(entities, kind="stable"))

    @cached_property
    def first_statements(self) -> Ints:
        """Where each entity is first typed or else is first a head, in the audited files; or -1."""
        first = np.full(len(self.entities), -1)
        first[self.triples.head_of_row[::-1]] = np.arange(len(self.rows))[::-1]
        typings = np.flatnonzero(self.rows.line_of_typing > 0)[::-1]
        first[self.typings[0][typings]] = len(self.rows) + typings
        return first

    # An entity's description: the model's rows and the audited ones, or else the latter alone.

    @cached_property
    def is_restated(self) -> Bools:
        """Whether the rows describe an entity anew, as an edited copy of the learnt file does.

        They do if they repeat something of it and give most of its relations. Otherwise they add
        to it. A blank node is whole in its file.
        """
        learnt = self.padded(self.schema.value_counts).sign()
        shared = learnt.multiply(self._audited_counts.sign()).sum(axis=1)
        is_restated = self._repeats_something & (2 * shared > learnt.sum(axis=1))
        is_blank = np.array([name.startswith("_:") for name in self.rows.objects], bool)
        is_restated[self.entity_ids[is_blank]] = True
        return is_restated & (self.first_statements >= 0)

    @cached_property
    def is_subject(self) -> Bools:
        """Whether the rows answer for all that an entity has and lacks."""
        was_described = np.zeros(len(self.entities), bool)
        was_described[: len(self.schema.entities)] = self.schema.is_described
        is_answered = ~was_described | self.is_restated | self._repeats_something
        are_pairs = len(self.rows) > 0 and not self.rows.is_triple.any()
        return is_answered & (self.first_statements >= 0) & (not are_pairs)

    @cached_property
    def is_described(self) -> Bools:
        described = self.first_statements >= 0
        described[self.typings[0]] = True
        described[: len(self.schema.entities)] |= self.schema.is_described
        return described

    @cached_property
    def value_counts(self) -> csr_array:
        """Entities by predicates: the number of values."""
        is_added = ~self.is_learnt | self.is_restated[self.triples.head_of_row]
        return self._kept(self.schema.value_counts, self.is_restated) + self._counts_of(is_added)

    @cached_property
    def has(self) -> csr_array:
        """Entities by predicates, 1 or 0. A misspelt relation is read as meant."""
        triples, learnt = self.triples, self.padded(self.schema.has)
        inward = learnt.multiply(self.schema.is_inverse).tocsr()
        meant = self.vocabulary.relations.meant[self.rows.relation_of_row]
        entities = np.concatenate([triples.head_of_row, triples.tail_of_row])
        predicates = np.concatenate([meant, self.inverse_of[meant]])
        is_said = np.tile(self.rows.is_triple | (self.rows.count_of_row > 0), 2)
        is_said &= (entities >= 0) & (predicates >= 0)
        audited = indicator(entities[is_said], predicates[is_said], learnt.shape)
        return (self._kept(learnt, self.is_restated) + inward + audited).sign()

    @cached_property
    def stated_types(self) -> csr_array:
        """Entities by classes."""
        entities, classes = self.typings
        shape = len(self.entities), len(self.schema.graph.types)
        audited = indicator(entities[classes >= 0], classes[classes >= 0], shape)
        is_retyped = self.is_restated & (np.diff(audited.indptr) > 0)
        return (self._kept(self.schema.types, is_retyped) + audited).sign()

    def padded(self, learnt: csr_array) -> csr_array:
        """With an empty row for each new entity."""
        starts = np.pad(learnt.indptr, (0, len(self.entities) - learnt.shape[0]), "edge")
        return csr_array((learnt.data, learnt.indices, starts), (len(starts) - 1, learnt.shape[1]))

    def _kept(self, learnt: csr_array, is_dropped: Bools) -> csr_array:
        kept = self.padded(learnt).multiply(~is_dropped[:, None]).tocsr()
        kept.eliminate_zeros()
        return kept

    @cached_property
    def _audited_counts(self) -> csr_array:
        return self._counts_of(np.ones(len(self.rows), bool))

    def _counts_of(self, is_chosen: Bools) -> csr_array:
        triples, distinct = self.triples, self._distinct
        rows = distinct[
            (is_chosen & self.rows.is_triple & (triples.relation_of_row >= 0))[distinct]
        ]
        shape = len(self.entities), len(self.schema.predicates)
        return value_counts(triples.head_of_row[rows], triples.relation_of_row[rows], shape)

    @cached_property
    def _distinct(self) -> Ints:
        return first_occurrences(self._keys)

    @cached_property
    def _repeats_something(self) -> Bools:
        repeats = np.zeros(len(self.entities), bool)
        repeats[self.triples.head_of_row[self.is_learnt]] = True
        entities, classes = (ids[self.rows.line_of_typing > 0] for ids in self.typings)
        repeats[entities[cells_of(self.padded(self.schema.types), entities, classes) > 0]] = True
        return repeats


def rows_of(matrix: csr_array, rows: Ints) -> csr_array:
    """Some rows of a matrix, with an empty one for -1."""
    starts = np.append(matrix.indptr, matrix.indptr[-1])
    padded = csr_array((matrix.data, matrix.indices, starts), (len(starts) - 1, matrix.shape[1]))
    return padded[rows]
