"""Rows of pairs and triples, each still tied to its place in the user's files."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from itertools import compress

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.hashing import first_occurrences, hash_rows
from sortal.evidence.pairs import PairCounts
from sortal.evidence.vocabulary import encode, keep_used, unite

INVERSE = "^-1"


@dataclass(frozen=True, eq=False)
class Observations:
    """A row for each pair, triple, or filled cell of a wide sheet.

    Row i says `relations[relation_of_row[i]]` of `objects[head_of_row[i]]`. A triple ends in an
    entity (`tail_of_row`) or a literal (`value_of_row`), a cell has a value, and a pair has
    neither. What a row lacks is -1. The lists of names are sorted, and hold every name that was
    read, even one with no row.
    """

    objects: list[str]
    relations: list[str]
    types: list[str]
    files: list[str]
    values: list[str]  # literals, with any language tag as in Wien@de, and the cells of sheets
    datatypes: list[str]
    # One entry a row:
    head_of_row: Ints
    relation_of_row: Ints
    tail_of_row: Ints
    value_of_row: Ints
    datatype_of_row: Ints
    count_of_row: Floats
    file_of_row: Ints
    line_of_row: Ints
    # One entry for each statement that an object has a type. In a separate table its line is 0.
    typed_objects: Ints
    their_types: Ints
    file_of_typing: Ints
    line_of_typing: Ints
    # One entry a name:
    relation_is_iri: Bools
    type_is_iri: Bools
    type_relations: list[str]  # those whose rows were taken as types
    prefixes: dict[str, str]  # from a namespace to what the file writes for it

    def __len__(self) -> int:
        return len(self.head_of_row)

    @property
    def is_triple(self) -> Bools:
        """A sheet's cell counts as one. A pair does not."""
        return (self.tail_of_row >= 0) | (self.value_of_row >= 0)

    def tail_texts(self, rows: Ints) -> np.ndarray:
        """Each row's entity, literal or cell, as the user wrote it. A pair has none."""
        tails, values = self.tail_of_row[rows], self.value_of_row[rows]
        texts = np.array([*self.objects, *self.values, ""], object)
        return texts[np.where(values >= 0, values + len(self.objects), tails)]

    def pair_counts(self) -> PairCounts:
        """A relation is one predicate for its head, and `relation^-1` for its tail."""
        linked = self.tail_of_row >= 0
        inverted, inverses = keep_used(self.relations, self.relation_of_row[linked])
        return PairCounts.from_rows(
            self.objects,
            self.relations + [name + INVERSE for name in inverted],
            np.concatenate([self.head_of_row, self.tail_of_row[linked]]),
            np.concatenate([self.relation_of_row, inverses + len(self.relations)]),
            np.concatenate([self.count_of_row, self.count_of_row[linked]]),
        )

    def take(self, rows: Ints | Bools) -> "Observations":
        """Some of the rows, with all the names and types."""
        names = [field.name for field in fields(self) if field.name.endswith("_of_row")]
        return replace(self, **{name: getattr(self, name)[rows] for name in names})

    def without_repeats(self) -> "Observations":
        ends = self.tail_of_row, self.value_of_row, self.datatype_of_row
        keys = hash_rows([self.head_of_row, self.relation_of_row, *ends])
        return self.take(first_occurrences(keys))

    def typed_by(self, relations: Collection[str]) -> "Observations":
        """The rows of these relations become statements of type."""
        gives_types = np.array([name in relations for name in self.relations], bool)
        if not gives_types.any():
            return self
        is_typing = gives_types[self.relation_of_row]
        typings = self.take(is_typing & self.is_triple & (self.count_of_row > 0))
        rest = self.take(~is_typing)
        types, their_types = encode(typings.tail_texts(np.arange(len(typings))).tolist())
        types, (earlier, added) = unite([self.types, types])
        type_is_iri = np.array(["://" in name for name in types], bool)
        type_is_iri[earlier[self.type_is_iri]] = True
        are_linked = self.relation_is_iri[typings.relation_of_row] & (typings.tail_of_row >= 0)
        type_is_iri[added[their_types[are_linked]]] = True
        typed = np.concatenate([self.typed_objects, typings.head_of_row])
        # A class stays an object only if something else is said of it.
        is_object = np.ones(len(self.objects) + 1, bool)
        is_object[typings.tail_of_row] = False
        is_object[np.concatenate([rest.head_of_row, rest.tail_of_row, typed])] = True
        object_ids = np.append(np.cumsum(is_object[:-1], dtype=np.int32) - 1, np.int32(-1))
        relation_ids = np.cumsum(~gives_types, dtype=np.int32) - 1
        return replace(
            rest,
            objects=list(compress(self.objects, is_object)),
            relations=list(compress(self.relations, ~gives_types)),
            types=types,
            head_of_row=object_ids[rest.head_of_row],
            relation_of_row=relation_ids[rest.relation_of_row],
            tail_of_row=object_ids[rest.tail_of_row],
            typed_objects=object_ids[typed],
            their_types=np.concatenate([earlier[self.their_types], added[their_types]]),
            file_of_typing=np.concatenate([self.file_of_typing, typings.file_of_row]),
            line_of_typing=np.concatenate([self.line_of_typing, typings.line_of_row]),
            relation_is_iri=self.relation_is_iri[~gives_types],
            type_is_iri=type_is_iri,
            type_relations=sorted({*self.type_relations, *compress(self.relations, gives_types)}),
        )

    @classmethod
    def merge(cls, parts: Sequence["Observations"]) -> "Observations":
        """The parts' rows in turn. A part's names may be unsorted, and may repeat."""
        merged: dict = {}
        for names, positions in _POSITIONS_IN.items():
            merged[names], ids = unite([getattr(part, names) for part in parts])
            for field in positions:
                merged[field] = renumbered([getattr(part, field) for part in parts], ids)
            if flag := _IRI_FLAGS.get(names):
                merged[flag] = np.zeros(len(merged[names]), bool)
                for part, new in zip(parts, ids, strict=True):
                    merged[flag][new[getattr(part, flag)]] = True
        for field in ("count_of_row", "line_of_row", "line_of_typing"):
            merged[field] = np.concatenate([getattr(part, field) for part in parts])
        return cls(
            **merged,
            type_relations=sorted({name for part in parts for name in part.type_relations}),
            prefixes=dict(sorted(item for part in parts for item in part.prefixes.items())),
        )


_POSITIONS_IN = {
    "objects": ("head_of_row", "tail_of_row", "typed_objects"),
    "relations": ("relation_of_row",),
    "types": ("their_types",),
    "files": ("file_of_row", "file_of_typing"),
    "values": ("value_of_row",),
    "datatypes": ("datatype_of_row",),
}
_IRI_FLAGS = {"relations": "relation_is_iri", "types": "type_is_iri"}


def renumbered(parts: Sequence[Ints], ids: Sequence[Ints]) -> Ints:
    """Each part's positions under its new numbers, joined. A -1 stays as it is."""
    pairs = zip(parts, ids, strict=True)
    return np.concatenate([np.append(new, np.int32(-1))[old] for old, new in pairs])
