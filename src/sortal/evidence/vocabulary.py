"""Names as positions in a sorted list, so that no result depends on the order of the input."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, count, repeat
from typing import TypeVar

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.hashing import first_equal, hash_names

Item = TypeVar("Item", bound=Hashable)


def factorize(items: Iterable[Item]) -> tuple[list[Item], Ints]:
    """The distinct items in order of appearance, and each item's position among them."""
    index: defaultdict[Item, int] = defaultdict(count().__next__)
    positions = np.fromiter(map(index.__getitem__, items), np.int32)
    return list(index), positions


def distinct_names(names: list[str]) -> tuple[list[str], Ints]:
    """`factorize` by hashes, which is sooner than a dictionary where many names are distinct."""
    firsts, positions = renumber(first_equal(hash_names(names)), len(names))
    return list(map(names.__getitem__, firsts.tolist())), positions


def positions_in(vocabulary: Sequence[str], names: Iterable[str]) -> Ints:
    """Each name's position in the vocabulary, or -1."""
    index = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
    return np.fromiter(map(index.get, names, repeat(-1)), np.int32)


def encode(names: Sequence[str]) -> tuple[list[str], Ints]:
    """The sorted distinct names, and each name's position among them."""
    vocabulary, (positions,) = unite([names])
    return vocabulary, positions


def unite(name_lists: Sequence[Sequence[str]]) -> tuple[list[str], list[Ints]]:
    """The sorted distinct names of several lists, and each list as positions among them."""
    distinct, positions = distinct_names(list(chain.from_iterable(name_lists)))
    # NumPy orders them by their first eight bytes, which leaves little for Python's sort to do.
    beginnings = np.array(list(map(str.encode, distinct)), "S8").view(">u8")
    order = sorted(np.argsort(beginnings).tolist(), key=distinct.__getitem__)
    rank = np.empty(len(order), np.int32)
    rank[order] = np.arange(len(order))
    ends = np.cumsum([len(name_list) for name_list in name_lists])
    return [distinct[position] for position in order], np.split(rank[positions], ends[:-1])


def keep_used(vocabulary: Sequence[str], positions: Ints) -> tuple[list[str], Ints]:
    """Drop the names that no position points to, and renumber the positions."""
    used, renumbered = renumber(positions, len(vocabulary))
    return [vocabulary[position] for position in used.tolist()], renumbered


def renumber(positions: Ints, size: int) -> tuple[Ints, Ints]:
    """`np.unique(positions, return_inverse=True)` for positions below `size`, with no sort."""
    used = np.zeros(size, bool)
    used[positions] = True
    return np.flatnonzero(used), (np.cumsum(used, dtype=np.int32) - 1).take(positions)
