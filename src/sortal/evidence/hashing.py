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


def first_occurrences(hashes: Hashes) -> Ints:
    """Where each distinct hash first stands, in order."""
    import pandas as pd

    return np.flatnonzero(~pd.Index(hashes).duplicated())
