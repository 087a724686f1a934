"""Sums by hashed key, for counting more things than would fit in memory as strings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from sortal.evidence.arrays import Hashes, Ints


@dataclass(frozen=True, eq=False)
class Tally:
    """Sorted distinct keys, each with its count."""

    keys: Hashes
    counts: Ints

    @classmethod
    def of(cls, keys: Hashes) -> "Tally":
        return cls(*np.unique(keys, return_counts=True))

    @classmethod
    def merge(cls, parts: Iterable["Tally"]) -> "Tally":
        """The sum of a stream of tallies. Those that wait are never much larger than the sum."""
        held = [cls.of(np.empty(0, np.uint64))]
        for part in parts:
            held.append(part)
            if sum(len(waiting.keys) for waiting in held[1:]) > len(held[0].keys):
                held = [cls._sum(held)]
        return cls._sum(held)

    @classmethod
    def _sum(cls, parts: Sequence["Tally"]) -> "Tally":
        keys = np.concatenate([part.keys for part in parts])
        order = np.argsort(keys, kind="stable")  # which merges sorted runs in linear time
        keys, counts = keys[order], np.concatenate([part.counts for part in parts])[order]
        firsts = np.flatnonzero(np.diff(keys, prepend=~keys[:1]))
        return cls(keys[firsts], np.add.reduceat(counts, firsts))

    def at_least(self, floor: int) -> "Tally":
        keep = self.counts >= floor
        return Tally(self.keys[keep], self.counts[keep])

    def counts_of(self, keys: Hashes) -> Ints:
        """The count of each key, or 0."""
        if not len(self.keys):
            return np.zeros(keys.shape, np.int64)
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.counts[places], 0)
