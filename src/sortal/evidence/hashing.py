"""Hashes that are the same in every process and on every machine."""

from collections.abc import Iterable
from functools import reduce

import numpy as np
from xxhash import xxh3_64_intdigest

from sortal.evidence.arrays import Bools, Hashes, Ints

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio, which spreads any low bits


def hash_names(names: Iterable[str]) -> Hashes:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, names)), np.uint64)


def combine(first: Hashes, second: Hashes | Ints | int) -> Hashes:
    """A hash of two values in order: SplitMix64's finaliser on a weighted sum."""
    mixed = first * _GOLDEN + np.asarray(second).astype(np.uint64, copy=False)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def hash_rows(columns: Iterable[Ints]) -> Hashes:
    first, *rest = columns
    return reduce(combine, rest, first.astype(np.uint64))


def among(hashes: Hashes, known: Hashes) -> Bools:
    """`np.isin`, where the known hashes are sorted."""
    if not len(known):
        return np.zeros(hashes.shape, bool)
    return known.take(np.searchsorted(known, hashes), mode="clip") == hashes


def first_equal(keys: Hashes) -> Ints:
    """For each key, where the first that equals it stands. It takes no sort, and no pandas."""
    first = _first_in_slot(keys * _GOLDEN)
    rows, attempt = np.flatnonzero(keys.take(first) != keys), 0
    while len(rows):  # those that share a slot with another key try another table
        own, attempt = keys.take(rows), attempt + 1
        holders = _first_in_slot(combine(own, attempt))
        first[rows] = rows.take(holders)
        rows = rows[own.take(holders) != own]
    return first


def _first_in_slot(hashes: Hashes) -> Ints:
    """For each hash, the first with the same highest bits."""
    bits = max(len(hashes).bit_length() - 2, 1)
    slots, table = (hashes >> np.uint64(64 - bits)).view(np.int64), np.empty(2**bits, np.int32)
    table[slots[::-1]] = np.arange(len(hashes) - 1, -1, -1, dtype=np.int32)
    return table.take(slots)


def first_occurrences(hashes: Hashes) -> Ints:
    """Where each distinct hash first stands, in order."""
    import pandas as pd

    return np.flatnonzero(~pd.Index(hashes).duplicated())
