"""Array types, and the annotation that says how a stored array must be shaped."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]


class Axes:
    """Names a field's axes: `Annotated[Ints, Axes("terms", into="categories")]`.

    Axes of one name have one length. With `into`, the values are positions along that axis, and
    `or_none` also allows -1. The model file holds what it reads to these.
    """

    def __init__(self, *names: str, into: str | None = None, or_none: bool = False) -> None:
        self.names, self.into, self.or_none = names, into, or_none


@dataclass(frozen=True, eq=False)
class Ragged:
    """Rows of integers, of any lengths: row i is `values[offsets[i]:offsets[i + 1]]`."""

    offsets: Ints
    values: Ints

    @classmethod
    def of_lengths(cls, lengths: Ints, values: Ints) -> "Ragged":
        return cls(offsets_of(lengths), values)

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        lengths = np.array([len(row) for row in rows], np.int64)
        return cls.of_lengths(lengths, np.array([item for row in rows for item in row], np.int32))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Ints:
        return self.values[self.span(row)]

    def span(self, row: int) -> slice:
        """Where a row lies in `values`, and in any array that runs beside them."""
        return slice(self.offsets[row], self.offsets[row + 1])

    @property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    def row_of_value(self) -> Ints:
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def positions(self, rows: Ints) -> Ints:
        """Where the given rows lie in `values`, one after another."""
        return ranges(self.offsets[rows], self.offsets[rows + 1])

    def take(self, rows: Ints) -> "Ragged":
        starts, stops = self.offsets[rows], self.offsets[rows + 1]
        offsets = offsets_of(stops - starts)
        return Ragged(offsets, self.values[_ranges_at(offsets, starts)])

    def where(self, keep: Bools) -> "Ragged":
        """The same rows, with only some of their values."""
        return Ragged(offsets_of(keep)[self.offsets], self.values[keep])


def offsets_of(lengths: Ints | Bools) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(starts: Ints, stops: Ints) -> Ints:
    """`arange(start, stop)` for each pair, joined."""
    return _ranges_at(offsets_of(stops - starts), starts)


def _ranges_at(offsets: Ints, starts: Ints) -> Ints:
    positions = np.repeat(starts - offsets[:-1], np.diff(offsets))
    positions += np.arange(offsets[-1])
    return positions


def rank_in_group(groups: Ints) -> Ints:
    """Each item's place in its run of equal values, from 0. `groups` must be sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)


def best_in_groups(groups: Ints, scores: Floats | Ints, most: int) -> Ints:
    """The positions of each group's highest scores, by group and then best first."""
    order = np.lexsort((-scores, groups))
    return order[rank_in_group(groups[order]) < most]


def indicator(rows: Ints, columns: Ints, shape: tuple[int, int]) -> "csr_array":
    """A matrix with 1 in these cells, however often one is named."""
    from scipy.sparse import coo_array

    matrix = coo_array((np.ones(len(rows), np.float32), (rows, columns)), shape).tocsr()
    matrix.data[:] = 1
    return matrix


def rows_matrix(rows: Ragged, n_columns: int, weights: Floats | None = None) -> "csr_array":
    """A cell for each value, of 1 or its weight. A value that repeats in a row has several."""
    from scipy.sparse import csr_array

    values = np.ones(len(rows.values), np.float32) if weights is None else weights
    cells = values, rows.values.astype(np.int32), rows.offsets.astype(np.int32)
    return csr_array(cells, (len(rows), n_columns))


def sums_by(groups: Ints, weights: np.ndarray, size: int) -> Floats:
    return np.bincount(groups, weights, size).astype(float)


def cell_positions(rows: Ragged, objects: Ints, predicates: Ints) -> Ints:
    """Where each pair lies among the cells, or -1: a binary search in all their rows at once."""
    low, end = rows.offsets[objects].astype(np.int64), rows.offsets[objects + 1]
    high, last = end.astype(np.int64), len(rows.values) - 1
    while (searching := low < high).any():
        middle = (low + high) // 2
        before = searching & (rows.values[np.minimum(middle, last)] < predicates)
        low, high = np.where(before, middle + 1, low), np.where(before, high, middle)
    return np.where((low < end) & (rows.values[np.minimum(low, last)] == predicates), low, -1)
