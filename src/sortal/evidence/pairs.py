"""The input of the predicability models."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Floats, Ints, Ragged
from sortal.evidence.vocabulary import encode, unite

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class PairCounts:
    """How often each predicate was said of each object. Names and each row's cells are sorted."""

    objects: Annotated[list[str], Axes("objects")]
    predicates: Annotated[list[str], Axes("predicates")]
    seen: Annotated[Ragged, Axes("objects", "cells", into="predicates")]
    counts: Annotated[Floats, Axes("cells")]

    @classmethod
    def from_rows(
        cls,
        objects: Sequence[str],
        predicates: Sequence[str],
        object_ids: Ints,
        predicate_ids: Ints,
        counts: Floats | Ints,
    ) -> "PairCounts":
        """Sum rows that point into two lists of names. A count of 0 keeps its names."""
        object_names, object_positions = encode(objects)
        predicate_names, predicate_positions = encode(predicates)
        cells = (object_positions[object_ids], predicate_positions[predicate_ids])
        return cls._summed(object_names, predicate_names, cells, counts)

    @classmethod
    def _summed(
        cls, objects: list[str], predicates: list[str], cells: tuple[Ints, Ints], counts: np.ndarray
    ) -> "PairCounts":
        from scipy.sparse import coo_array

        shape = (len(objects), len(predicates))
        matrix = coo_array((np.asarray(counts, np.float64), cells), shape).tocsr()
        matrix.eliminate_zeros()
        seen = Ragged(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32))
        return cls(objects, predicates, seen, matrix.data)

    @classmethod
    def merge(cls, tables: Sequence["PairCounts"]) -> "PairCounts":
        objects, object_ids = unite([table.objects for table in tables])
        predicates, predicate_ids = unite([table.predicates for table in tables])
        rows = [
            ids[table.seen.row_of_value()] for table, ids in zip(tables, object_ids, strict=True)
        ]
        columns = [ids[table.seen.values] for table, ids in zip(tables, predicate_ids, strict=True)]
        counts = np.concatenate([table.counts for table in tables])
        cells = np.concatenate(rows), np.concatenate(columns)
        return cls._summed(objects, predicates, cells, counts)

    def matrix(self) -> "csr_array":
        """The counts, objects by predicates."""
        from scipy.sparse import csr_array

        cells = (self.counts, self.seen.values, self.seen.offsets)
        return csr_array(cells, (len(self.objects), len(self.predicates)))
