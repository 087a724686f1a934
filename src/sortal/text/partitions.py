"""Bringing equal hashes together, wherever they were found, without the main process."""

from dataclasses import dataclass
from itertools import pairwise
from math import isqrt
from pathlib import Path
from typing import TypeVar
from uuid import uuid4

import numpy as np

from sortal.evidence.arrays import Hashes, Ints, offsets_of
from sortal.workers import Stored, store

Item = TypeVar("Item")
Columns = list[np.ndarray]


def in_groups(shards: list[Item]) -> list[list[Item]]:
    """About the square root of their number, so that an exchange has a few files for each shard."""
    count = min(len(shards), 2 * isqrt(len(shards)))
    cuts = np.linspace(0, len(shards), count + 1).astype(int).tolist()
    return [shards[start:stop] for start, stop in pairwise(cuts)]


@dataclass(frozen=True)
class Exchange:
    """Files by which `size` senders hand rows to as many partitions, which may reply.

    A row goes by the highest bits of its hash, so the partitions are in order of hash.
    """

    stem: Path
    size: int

    @classmethod
    def within(cls, folder: Path, size: int) -> "Exchange":
        return cls(folder / uuid4().hex, size)

    def send(self, sender: int, hashes: Hashes, *columns: np.ndarray) -> None:
        high_bits = hashes >> np.uint64(32)
        partitions = ((high_bits * np.uint64(self.size)) >> np.uint64(32)).astype(np.uint16)
        order = np.argsort(partitions, kind="stable")
        ends = offsets_of(np.bincount(partitions, minlength=self.size))
        for partition, rows in enumerate(np.split(order, ends[1:-1])):
            pieces = [column[rows] for column in (hashes, *columns)]
            store(self._file("rows", sender, partition), [rows.astype(np.int32), *pieces])

    def received(self, partition: int) -> Columns:
        """The columns of a partition's rows, in the order in which they were sent."""
        return _joined(self._pieces(partition))[1:]

    def reply(self, partition: int, *answers: np.ndarray) -> None:
        """Answer each row that was received."""
        positions: list[Ints] = [pieces[0] for pieces in self._pieces(partition)]
        ends = offsets_of(np.array([len(rows) for rows in positions]))
        for sender, rows in enumerate(positions):
            own = [answer[ends[sender] : ends[sender + 1]] for answer in answers]
            store(self._file("reply", sender, partition), [rows, *own])

    def replies(self, sender: int) -> Columns:
        """The answers to a sender's rows, in their order."""
        files = (self._file("reply", sender, partition) for partition in range(self.size))
        rows, *answers = _joined([Stored[Columns](file).load() for file in files])
        order = np.empty_like(rows)
        order[rows] = np.arange(len(rows))
        return [answer[order] for answer in answers]

    def _pieces(self, partition: int) -> list[Columns]:
        files = (self._file("rows", sender, partition) for sender in range(self.size))
        return [Stored[Columns](file).load() for file in files]

    def _file(self, kind: str, sender: int, partition: int) -> Path:
        return self.stem.with_suffix(f".{kind}-{sender}-{partition}")


def _joined(pieces: list[Columns]) -> Columns:
    return [np.concatenate(column) for column in zip(*pieces, strict=True)]
