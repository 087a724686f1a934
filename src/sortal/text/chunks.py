"""Cutting a long text at its spaces, on its bytes, so that only distinct chunks become strings."""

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
    is_space = content == _SPACE
    edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
    firsts, lasts = edges[::2], edges[1::2] - 1
    opening = firsts[_is_among(content[firsts], b'("')]
    stops = lasts[content[lasts] == _STOP]
    stops = stops[_is_letter(content[stops - 1]) & _is_letter(content[stops - 2])]  # not U.S.
    is_edge = np.zeros(len(content), bool)
    for places in (edges, opening + 1, lasts[_is_among(content[lasts], b',;:)"')], stops):
        is_edge[places] = True
    edges = np.flatnonzero(is_edge)
    is_chunk = ~is_space[edges[:-1]]
    starts, ends = edges[:-1][is_chunk], edges[1:][is_chunk]
    first, chunk_of = renumber(first_equal(_hashes(content, starts, ends)), len(starts))
    spelt = content[ranges(starts[first], ends[first] + 1)]
    spelt[np.cumsum(ends[first] + 1 - starts[first]) - 1] = _SPACE
    return Chunks(spelt.tobytes().decode().split(), chunk_of, is_space[starts - 1])


def _is_among(codes: Ints, marks: bytes) -> Bools:
    return np.isin(np.arange(256), list(marks)).take(codes)


def _is_letter(codes: Ints) -> Bools:
    return ((codes | 32) >= ord("a")) & ((codes | 32) <= ord("z"))


def _hashes(content: Ints, starts: Ints, ends: Ints) -> Hashes:
    """Of each run of bytes, eight at a time."""
    eights = np.ndarray(len(content) - 7, "<u8", content, strides=(1,))
    lengths = ends - starts
    hashes = combine(eights[starts] & _FIRST_BYTES.take(lengths, mode="clip"), 0)
    rows, done = np.flatnonzero(lengths > 8), 8
    while len(rows):
        more = eights[starts[rows] + done] & _FIRST_BYTES.take(lengths[rows] - done, mode="clip")
        hashes[rows] = combine(hashes[rows], more)
        done += 8
        rows = rows[lengths[rows] > done]
    return hashes + lengths.view(np.uint64)
