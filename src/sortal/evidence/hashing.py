"""Hashes that are the same in every process and on every machine."""

from collections.abc import Iterable
from functools import reduce

import numpy as np
from xxhash import xxh3_64_intdigest

from sortal.evidence.arrays import Bools, Hashes, Ints


def hash_names(names: Iterable[str]) -> Hashes:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, names)), np.uint64)


def combine(first: Hashes, second: Hashes | Ints | int) -> Hashes:
    """A hash of two values in order: SplitMix64's finaliser on a weighted sum."""
    mixed = first * np.uint64(0x9E3779B97F4A7C15) + np.asarray(second).astype(np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    return mixed ^ (mixed >> np.uint64(31))


def hash_rows(columns: Iterable[Ints]) -> Hashes:
    first, *rest = columns
    return reduce(combine, rest, first.astype(np.uint64))


def among(hashes: Hashes, known: Hashes) -> Bools:
    """`np.isin`, where the known hashes are sorted."""
    if not len(known):
        return np.zeros(hashes.shape, bool)
    return known.take(np.searchsorted(known, hashes), mode="clip") == hashes


def first_equal(hashes: Hashes) -> Ints:
    """For each hash, where the first that equals it stands. It takes no sort, and no pandas."""
    rows = np.arange(len(hashes), dtype=np.int32)
    first, keys = rows.copy(), hashes
    while len(rows):  # each slot goes to its first claimant, and the losers try another table
        size = 2 ** max(len(rows).bit_length() - 1, 1)
        slots, table = (keys & np.uint64(size - 1)).view(np.int64), np.empty(size, np.int32)
        table[slots[::-1]] = rows[::-1]
        first[rows] = holders = table.take(slots)
        has_lost = hashes.take(holders) != hashes.take(rows)
        rows, keys = rows[has_lost], combine(keys[has_lost], 1)
    return first


def first_occurrences(hashes: Hashes) -> Ints:
    """Where each distinct hash first stands, in order."""
    import pandas as pd

    return np.flatnonzero(~pd.Index(hashes).duplicated())
