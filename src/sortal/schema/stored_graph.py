"""What a model keeps of a graph beside its pair counts. The schema follows from this alone."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest

from sortal.evidence.arrays import Ints
from sortal.evidence.hashing import first_occurrences, hash_rows
from sortal.evidence.observations import Observations, renumbered
from sortal.evidence.vocabulary import factorize
from sortal.model.graph_types import GraphTypes
from sortal.model.parts import Parts
from sortal.model.triples import GraphLabels, Triples
from sortal.wording import local_name

LONGEST_VALUE = 120  # the rest of a longer one is kept as a hash
_LABEL_RELATIONS = (  # the last has the last word
    "rdfs:label",
    "http://www.w3.org/2000/01/rdf-schema#label",
    "skos:prefLabel",
    "http://www.w3.org/2004/02/skos/core#prefLabel",
)
_NAMING = ("name", "title")  # these label a blank node, which has no readable name of its own


class StoredGraph(NamedTuple):
    types: GraphTypes
    triples: Triples
    labels: GraphLabels

    @classmethod
    def of_model(cls, model: Parts) -> "StoredGraph":
        return cls(GraphTypes.of_model(model), Triples.of_model(model), GraphLabels.of_model(model))

    @classmethod
    def of(cls, rows: Observations) -> "StoredGraph":
        """Its objects are numbered as in `rows`, and so as in `rows.pair_counts()`."""
        own = np.arange(len(rows.objects), dtype=np.int32)
        return cls(GraphTypes.none(), Triples.none(), GraphLabels({}, {})).extended(
            own[:0], rows, own
        )

    def extended(self, old_ids: Ints, rows: Observations, new_ids: Ints) -> "StoredGraph":
        """With more rows. The ids take this graph's objects, and the rows', to their new places."""
        old = replace(
            self.triples,
            head_of_row=renumbered([self.triples.head_of_row], [old_ids]),
            tail_of_row=renumbered([self.triples.tail_of_row], [old_ids]),
        )
        # A triple with the count 0 is denied, whereas a cell that says no is still filled.
        is_kept = (rows.value_of_row >= 0) | (rows.is_triple & (rows.count_of_row > 0))
        new = in_terms_of(old, rows.take(is_kept), new_ids)
        columns = [np.concatenate(pair) for pair in zip(old.columns, new.columns, strict=True)]
        distinct = first_occurrences(hash_rows(columns))
        return StoredGraph(
            GraphTypes.merge([self.types, GraphTypes.of(rows)], [old_ids, new_ids]),
            Triples(new.relations, new.values, new.datatypes, *(ids[distinct] for ids in columns)),
            self.labels | labels_in(rows),
        )


def in_terms_of(known: Triples, rows: Observations, entity_ids: Ints) -> Triples:
    """Every row, numbered as `known` is. Names that are new come after its own."""
    relations, relation_ids = continued(known.relations, rows.relations)
    values, value_ids = continued(known.values, [*map(_abridged, rows.values)])
    datatypes, datatype_ids = continued(known.datatypes, rows.datatypes)
    return Triples(
        relations,
        values,
        datatypes,
        entity_ids[rows.head_of_row],
        relation_ids[rows.relation_of_row],
        renumbered([rows.tail_of_row], [entity_ids]),
        renumbered([rows.value_of_row], [value_ids]),
        renumbered([rows.datatype_of_row], [datatype_ids]),
    )


def labels_in(rows: Observations) -> GraphLabels:
    """Of several labels, one in English or with no language is preferred."""
    ranked = []
    naming = [name for name in rows.relations if local_name(name) in _NAMING]
    blank = bisect_left(rows.objects, "_:"), bisect_left(rows.objects, "_;")
    for rank, relation in enumerate([*naming, *_LABEL_RELATIONS]):
        if relation not in rows.relations:
            continue
        own = np.flatnonzero(rows.relation_of_row == rows.relations.index(relation))
        if relation in naming:
            own = own[(blank[0] <= rows.head_of_row[own]) & (rows.head_of_row[own] < blank[1])]
        is_tagged = np.array([name.endswith("#langString") for name in [*rows.datatypes, ""]])
        tagged = is_tagged[rows.datatype_of_row[own]]
        for head, text, has_tag in zip(
            rows.head_of_row[own], rows.tail_texts(own), tagged, strict=True
        ):
            label, _, language = text.rpartition("@") if has_tag else (text, "", "en")
            ranked.append((language.split("-")[0] == "en", rank, label, rows.objects[head]))
    return GraphLabels({name: label for *_, label, name in sorted(ranked) if label}, rows.prefixes)


def continued(known: list[str], names: Sequence[str]) -> tuple[list[str], Ints]:
    if names == known:
        return known, np.arange(len(known), dtype=np.int32)
    joined, positions = factorize([*known, *names])
    return joined, positions[len(known) :]


def _abridged(value: str) -> str:
    if len(value) <= LONGEST_VALUE:
        return value
    return f"{value[:LONGEST_VALUE]}…{xxh3_64_hexdigest(value.encode())}"
