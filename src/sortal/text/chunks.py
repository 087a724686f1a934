"""Cutting a long text at its spaces, on its bytes, so that only distinct chunks become strings."""

from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Hashes, Ints, ranges
from sortal.evidence.hashing import combine, first_equal
from sortal.evidence.vocabulary import renumber

_OTHER_SPACES = [space for space in map(chr, range(0x3001)) if space.isspace() and space != " "]
_SPACE, _STOP = b" ."
_FIRST_BYTES = np.array([2 ** (8 * count) - 1 for count in range(9)], np.uint64)


class Chunks(NamedTuple):
    distinct: list[str]
    chunk_of: Ints
    spaced: Bools  # whether white space comes before each


def chunks_of(text: str) -> Chunks:
    """What `text.split()` gives, with the commonest marks at either end as chunks of their own.

    Those marks are tokens wherever they stand, and without them far fewer chunks are distinct.
    """
    for space in _OTHER_SPACES:
        text = text.replace(space, " ")
    content = np.frombuffer(f"   {text}        ".encode(), np.uint8)
    earlier, before, here, after = content[:-3], content[1:-2], content[2:-1], content[3:]
    opens = _is_among(before, b'("') & (earlier == _SPACE)
    is_stop = (here == _STOP) & _is_letter(before) & _is_letter(earlier)  # not that of U.S.
    closes = (_is_among(here, b',;:)"') | is_stop) & (after == _SPACE)
    is_cut, in_chunk = opens | closes, here != _SPACE
    starts = np.flatnonzero(in_chunk & (is_cut | (before == _SPACE))) + 2
    ends = np.flatnonzero((before != _SPACE) & (is_cut | ~in_chunk)) + 2
    first, chunk_of = renumber(first_equal(_keys(content, starts, ends)), len(starts))
    spelt = content[ranges(starts[first], ends[first] + 1)]
    spelt[np.cumsum(ends[first] + 1 - starts[first]) - 1] = _SPACE
    return Chunks(spelt.tobytes().decode().split(), chunk_of, content.take(starts - 1) == _SPACE)


def _is_among(codes: Ints, marks: bytes) -> Bools:
    return reduce(or_, (codes == mark for mark in marks))


def _is_letter(codes: Ints) -> Bools:
    return (codes | 32) - ord("a") < 26  # bytes wrap round


def _keys(content: Ints, starts: Ints, ends: Ints) -> Hashes:
    """A run of up to seven bytes is its own key, with its length. A longer one is hashed."""
    eights = np.ndarray(len(content) - 7, "<u8", content, strides=(1,))
    lengths = ends - starts
    keys = eights[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    rows, done = np.flatnonzero(lengths >= 8), 8
    while len(rows):
        left = lengths.take(rows) - done
        more = eights[starts.take(rows) + done] & _FIRST_BYTES.take(left, mode="clip")
        keys[rows] = combine(combine(keys.take(rows), 0), more)
        rows, done = rows[left > 8], done + 8
    return keys ^ (lengths.view(np.uint64) << np.uint64(56))
