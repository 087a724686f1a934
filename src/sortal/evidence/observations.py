"""Rows of pairs and triples, each still tied to its place in the user's files."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints, Ragged, offsets_of
from sortal.evidence.pairs import PairCounts
from sortal.evidence.vocabulary import keep_used, unite

INVERSE = "^-1"


@dataclass(frozen=True, eq=False)
class Observations:
    """A row for each pair, triple, or filled cell of a wide sheet.

    Row i says `relations[relation_of_row[i]]` of `objects[head_of_row[i]]`. A triple that ends
    in an entity has that in `tail_of_row`; every other row has -1 there. `objects`, `relations`
    and `types` are sorted, and hold every name that was read, even one with no row.
    """

    objects: list[str]
    relations: list[str]
    types: list[str]
    files: list[str]
    # One entry a row:
    head_of_row: Ints
    relation_of_row: Ints
    tail_of_row: Ints
    count_of_row: Floats
    file_of_row: Ints
    line_of_row: Ints
    values: Ragged  # the UTF-8 bytes of a literal or of a wide sheet's cell
    # One entry for each statement that an object has a type:
    typed_objects: Ints
    their_types: Ints
    # One entry a name:
    object_is_iri: Bools
    relation_is_iri: Bools
    type_is_iri: Bools

    def __len__(self) -> int:
        return len(self.head_of_row)

    def tail_text(self, row: int) -> str:
        """The row's entity, literal or cell, as the user wrote it. A pair has none."""
        tail = self.tail_of_row[row]
        return self.objects[tail] if tail >= 0 else self.values[row].tobytes().decode()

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

    @classmethod
    def merge(cls, parts: Sequence["Observations"]) -> "Observations":
        """The parts' rows in turn. A part's names may be unsorted, and may repeat."""
        objects, object_ids = unite([part.objects for part in parts])
        relations, relation_ids = unite([part.relations for part in parts])
        types, type_ids = unite([part.types for part in parts])
        files, file_ids = unite([part.files for part in parts])

        def joined(field: str) -> np.ndarray:
            return np.concatenate([getattr(part, field) for part in parts])

        def renumbered(field: str, ids: list[Ints]) -> Ints:
            none = np.int32(-1)  # as the last entry, it takes -1 to -1
            pairs = zip(parts, ids, strict=True)
            return np.concatenate([np.append(new, none)[getattr(p, field)] for p, new in pairs])

        def flagged(field: str, ids: list[Ints], size: int) -> Bools:
            flags = np.zeros(size, bool)
            flags[np.concatenate(ids)[joined(field)]] = True
            return flags

        return cls(
            objects,
            relations,
            types,
            files,
            renumbered("head_of_row", object_ids),
            renumbered("relation_of_row", relation_ids),
            renumbered("tail_of_row", object_ids),
            joined("count_of_row"),
            renumbered("file_of_row", file_ids),
            joined("line_of_row"),
            Ragged(
                offsets_of(np.concatenate([part.values.lengths for part in parts])),
                np.concatenate([part.values.values for part in parts]),
            ),
            renumbered("typed_objects", object_ids),
            renumbered("their_types", type_ids),
            flagged("object_is_iri", object_ids, len(objects)),
            flagged("relation_is_iri", relation_ids, len(relations)),
            flagged("type_is_iri", type_ids, len(types)),
        )
