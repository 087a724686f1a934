"""Text is tagged once, into shards on disk. Every later pass reads those.

The main process holds a few paths and numbers for each shard, and nothing for each sentence.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from uuid import uuid4

import numpy as np

from sortal.evidence.arrays import Bools, Hashes, Ints
from sortal.progress import step
from sortal.text.taggers.tagged import Tagged
from sortal.workers import Stored, run_and_merge, run_each, store

Result = TypeVar("Result")

SHARD_CHARACTERS = 3_500_000


class Selection(NamedTuple):
    """For each sentence of a shard: its hash, whether it counts, and its time."""

    hashes: Hashes
    keep: Bools
    times: Ints  # where it stands in the order that was asked for; 0 if none was


@dataclass(frozen=True, eq=False)
class Shard:
    """A file of `size` tagged sentences, of which `count` are selected."""

    tagged: Stored[Tagged]
    selection: Stored[Selection]
    size: int
    count: int
    less: Stored[Selection] | None = None  # what `load` leaves out, though `count` has it

    @classmethod
    def of(cls, tagged: Stored[Tagged], selection: Selection) -> "Shard":
        stored = store(tagged.path.with_name(f"{uuid4().hex}.selection"), selection)
        return cls(tagged, stored, len(selection.keep), int(selection.keep.sum()))

    def load(self, rows: Ints | None = None) -> Tagged:
        """The sentences that count, or some sorted rows of those."""
        tagged, (hashes, keep, _) = self.tagged.load(), self.selection.load()
        tagged = replace(tagged, sentences=replace(tagged.sentences, hashes=hashes))
        keep = keep & ~self.less.load().keep if self.less else keep
        rows = np.flatnonzero(keep) if rows is None else np.flatnonzero(keep)[rows]
        return tagged if len(rows) == self.size else tagged.take(rows)

    def hashes_and_times(self) -> tuple[Hashes, Ints]:
        """Of the sentences that count."""
        hashes, keep, times = self.selection.load()
        return hashes[keep], times[keep]

    def without(self, dropped: Bools) -> "Shard":
        """Drop some of the sentences that `load` gives."""
        hashes, keep, times = self.selection.load()
        keep[np.flatnonzero(keep)[dropped]] = False
        return Shard.of(self.tagged, Selection(hashes, keep, times))


@dataclass(frozen=True, eq=False)
class Spool:
    folder: Path
    shards: list[Shard]
    documents: int
    words: int
    duplicates: int  # sentences that were dropped because they had been seen
    # Every sentence at a place that had not been read, hashed with that place
    occurrences: list[Shard]
    keeps_duplicates: bool = False

    @property
    def n_sentences(self) -> int:
        return sum(shard.count for shard in self.shards)

    def hashes(self) -> Hashes:
        """Of the sentences that count, sorted."""
        hashes, start = np.empty(self.n_sentences, np.uint64), 0
        for shard in self.shards:
            hashes[start : start + shard.count] = shard.hashes_and_times()[0]
            start += shard.count
        hashes.sort()
        return hashes

    def places(self) -> Hashes:
        """The hashes of the occurrences, sorted."""
        return replace(self, shards=self.occurrences).hashes()

    def left_out(self) -> "Spool":
        """The occurrences that do not count: duplicates, and whatever was dropped since."""
        kept = {shard.tagged: shard.selection for shard in self.shards}
        rest = [replace(shard, less=kept.get(shard.tagged)) for shard in self.occurrences]
        return replace(self, shards=rest)

    def between(self, after: int, until: int) -> "Spool":
        """The sentences that count and whose times are in a range."""
        shards = []
        for shard in self.shards:
            times = shard.hashes_and_times()[1]
            if not (outside := (times <= after) | (times > until)).all():
                shards.append(shard.without(outside))
        return replace(self, shards=shards, occurrences=[])

    def map(
        self, executor: Executor | None, doing: str, function: Callable[..., Result], *given: Any
    ) -> Iterator[Result]:
        """One pass: `function(shard, *given)` for each shard."""
        with step(doing, len(self.shards)) as advance:
            for result in run_each(executor, *self._tasks(executor, function, given)):
                advance(1)
                yield result

    def merged(
        self,
        executor: Executor | None,
        doing: str,
        merge: Callable[[list[Result]], Result],
        function: Callable[..., Result],
        *given: Any,
    ) -> Result:
        """The same pass, with the results merged by the workers, as `run_and_merge` says."""
        function, tasks = self._tasks(executor, function, given)
        with step(doing, len(tasks)) as advance:
            return run_and_merge(executor, function, tasks, merge, self.folder, advance)

    def _tasks(
        self, executor: Executor | None, function: Callable[..., Result], given: tuple[Any, ...]
    ) -> tuple[Callable[..., Result], list[tuple[Any, ...]]]:
        """What all the tasks are given is stored once, and not sent with each."""
        if executor is None:
            return function, [(shard, *given) for shard in self.shards]
        stored = store(self.folder / uuid4().hex, given)
        return _with_given, [(function, shard, stored) for shard in self.shards]


def _with_given(
    function: Callable[..., Result], shard: Shard, given: Stored[tuple[Any, ...]]
) -> Result:
    return function(shard, *given.load())
