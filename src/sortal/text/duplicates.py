"""Which sentences count: each once, and none that a model has seen before.

Of equal sentences the earliest counts, and then that whose source sorts first. If duplicates are
kept, a sentence is hashed with its place, so that no two are equal. A place is the sentence, its
source, and how often that source has had it before.
"""

from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import numpy as np

from sortal.evidence.arrays import Bools, Hashes, Ints, offsets_of, rank_in_group
from sortal.evidence.hashing import among, combine, hash_names
from sortal.evidence.vocabulary import factorize, unite
from sortal.files import naming
from sortal.text.partitions import Exchange, in_groups
from sortal.text.spool import Selection, Shard, Spool
from sortal.text.taggers.tagged import Tagged
from sortal.workers import Stored, run_each, store

_DIGITS = 12


class _Origins(NamedTuple):
    """A source is a name and a number, so that line 9 sorts before line 10."""

    hashes: Hashes  # of each sentence
    document_of: Ints
    sources: Hashes  # of each document, as are the rest
    name_of: Ints
    numbers: Ints


class NewShard(NamedTuple):
    """A shard whose sentences have not yet been compared with those of the others."""

    tagged: Stored[Tagged]
    origins: Stored[_Origins]
    source_names: list[str]
    n_documents: int

    @classmethod
    def written(cls, tagged: Tagged, path: Path) -> "NewShard":
        sentences = tagged.sentences
        names, padded, numbers = [], [], []
        for source in sentences.sources:
            name = source.rstrip("0123456789")
            digits = source[len(name) :].zfill(_DIGITS)
            padded.append(name + digits)
            names.append(name + digits[:-_DIGITS] + "0" * _DIGITS)
            numbers.append(int(digits[-_DIGITS:]))
        distinct, name_of = factorize(names)
        origins = _Origins(
            sentences.hashes, sentences.document_of, hash_names(padded), name_of, np.array(numbers)
        )
        stored = store(path, tagged), store(path.with_suffix(".origins"), origins)
        return cls(*stored, distinct, len(names))


class Seen(NamedTuple):
    """The sorted hashes of the sentences, and of the places, that a model has read."""

    sentences: Hashes | None = None
    places: Hashes | None = None


class _Compared(NamedTuple):
    """What every task of the comparison is given."""

    sentences: Exchange
    sources: Exchange
    keeps_duplicates: bool
    seen: Path | None
    seen_places: Path | None


def without_duplicates(
    shards: list[NewShard],
    words: int,
    folder: Path,
    executor: Executor | None,
    keeps_duplicates: bool,
    seen: Seen,
    times: Ints | None = None,
) -> Spool:
    """`times` has an entry for each document."""
    ranks = unite([shard.source_names for shard in shards])[1]
    ends = np.cumsum([shard.n_documents for shard in shards])[:-1]
    own_times = [None] * len(shards) if times is None else np.split(times, ends)
    groups = in_groups(list(zip((s.origins for s in shards), ranks, own_times, strict=True)))
    sentences, sources = (Exchange.within(folder, len(groups)) for _ in range(2))
    saved = _saved(seen.sentences, folder), _saved(seen.places, folder)
    compared = _Compared(sentences, sources, keeps_duplicates, *saved)
    sizes = list(run_each(executor, _send, ((compared, *group) for group in enumerate(groups))))
    documents = sum(run_each(executor, _compare, ((compared, n) for n in range(len(groups)))))
    tagged = in_groups([shard.tagged for shard in shards])
    tasks = ((compared, n, tagged[n], sizes[n]) for n in range(len(groups)))
    selected = [pair for pairs in run_each(executor, _select, tasks) for pair in pairs]
    return Spool(
        folder,
        [kept for kept, _ in selected if kept.count],
        documents,
        words,
        duplicates=sum(kept.size - kept.count for kept, _ in selected),
        occurrences=[new for _, new in selected if new.count],
        keeps_duplicates=keeps_duplicates,
    )


def _send(
    compared: _Compared, sender: int, group: list[tuple[Stored[_Origins], Ints, Ints | None]]
) -> list[int]:
    """It returns the number of sentences in each shard."""
    rows, sources = [], []
    for stored, ranks, times in group:
        own = stored.load()
        when = np.zeros(len(own.sources), np.uint8) if times is None else times
        of_documents = own.sources, ranks[own.name_of], own.numbers, when
        rows.append([own.hashes, *(column[own.document_of] for column in of_documents)])
        sources.append(own.sources)
    compared.sentences.send(sender, *map(np.concatenate, zip(*rows, strict=True)))
    compared.sources.send(sender, np.concatenate(sources))
    return [len(columns[0]) for columns in rows]


def _compare(compared: _Compared, partition: int) -> int:
    """It returns the number of distinct sources in the partition."""
    hashes, sources, ranks, numbers, times = compared.sentences.received(partition)
    places = combine(hashes, sources)
    earlier, is_first = np.zeros(len(hashes), np.int64), np.ones(len(hashes), bool)
    rows = _repeated(hashes)
    order = rows[np.argsort(places[rows], kind="stable")]
    earlier[order] = rank_in_group(places[order])
    places = combine(places, earlier)
    if compared.keeps_duplicates:
        hashes = places
    else:
        order = rows[np.lexsort((numbers[rows], ranks[rows], times[rows], hashes[rows]))]
        is_first[order] = rank_in_group(hashes[order]) == 0
    keep, is_new = is_first & _unseen(hashes, compared.seen), _unseen(places, compared.seen_places)
    compared.sentences.reply(partition, hashes, keep, places, is_new, times)
    return len(np.unique(compared.sources.received(partition)[0]))


def _select(
    compared: _Compared, sender: int, group: list[Stored[Tagged]], sizes: list[int]
) -> list[tuple[Shard, Shard]]:
    """Each shard's sentences that count, and its occurrences that are new."""
    cuts = offsets_of(np.array(sizes))[1:-1]
    columns = (np.split(column, cuts) for column in compared.sentences.replies(sender))
    return [
        (
            Shard.of(tagged, Selection(hashes, keep, times)),
            Shard.of(tagged, Selection(places, is_new, times)),
        )
        for tagged, hashes, keep, places, is_new, times in zip(group, *columns, strict=True)
    ]


def _repeated(hashes: Hashes) -> Ints:
    in_order = np.sort(hashes)
    return np.flatnonzero(among(hashes, in_order[1:][in_order[1:] == in_order[:-1]]))


def _saved(hashes: Hashes | None, folder: Path) -> Path | None:
    if hashes is None:
        return None
    with naming(path := folder / f"{uuid4().hex}.npy"):
        np.save(path, hashes)
    return path


def _unseen(hashes: Hashes, seen: Path | None) -> Bools:
    return ~among(hashes, np.load(seen, "r")) if seen else np.ones(len(hashes), bool)
