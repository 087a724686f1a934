"""Sums by hashed key, for counting more things than would fit in memory as strings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sortal.evidence.arrays import Bools, Hashes, Ints


@dataclass(frozen=True, eq=False)
class Tally:
    """Sorted distinct keys, each with its count."""

    keys: Hashes
    counts: Ints

    @classmethod
    def of(cls, keys: Hashes) -> "Tally":
        return cls(*np.unique(keys, return_counts=True))

    @classmethod
    def join(cls, parts: Sequence["Tally"]) -> "Tally":
        """Tallies of ranges of keys, in order."""
        keys, counts = zip(*((part.keys, part.counts) for part in parts), strict=True)
        return cls(np.concatenate(keys), np.concatenate(counts))

    def at_least(self, floor: int) -> "Tally":
        keep = self.counts >= floor
        return Tally(self.keys[keep], self.counts[keep])

    def counts_of(self, keys: Hashes) -> Ints:
        """The count of each key, or 0."""
        is_likely = self._may_have[(keys & np.uint64(len(self._may_have) - 1)).view(np.int64)]
        places = np.searchsorted(self.keys, keys[is_likely]).clip(max=len(self.keys) - 1)
        counts = np.zeros(keys.shape, np.int64)
        counts[is_likely] = self.counts[places] * (self.keys[places] == keys[is_likely])
        return counts

    @cached_property
    def _may_have(self) -> Bools:
        """Most keys are absent, which a table of their lowest bits shows sooner than a search."""
        table = np.zeros(2 ** (len(self.keys).bit_length() + 5), bool)
        table[self.keys & np.uint64(len(table) - 1)] = True
        return table
