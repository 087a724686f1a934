"""Text is tagged once, into shards on disk. Every later pass reads those."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Hashes, Ints, offsets_of, rank_in_group
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag
from sortal.evidence.vocabulary import encode
from sortal.files import naming
from sortal.progress import step
from sortal.readers.documents.document import Document
from sortal.readers.documents.ordering import Ordering
from sortal.settings import TextSettings
from sortal.text.contexts import with_surroundings
from sortal.text.languages import check_language
from sortal.text.stop import without_stopped
from sortal.text.taggers.choice import tagger_named
from sortal.text.taggers.parsed import tag_parsed
from sortal.text.taggers.tagged import Tagged, Tagger
from sortal.workers import run_and_merge, run_each

Result = TypeVar("Result")

SHARD_CHARACTERS = 3_500_000
_COMMONEST_WORDS = 300


@dataclass(frozen=True, eq=False)
class Shard:
    """A file of tagged sentences, their hashes, and which of them count."""

    path: Path
    hashes: Hashes
    keep: Bools
    times: Ints  # where each stands in the order that was asked for; all 0 if none was

    @property
    def size(self) -> int:
        return len(self.keep)

    @property
    def count(self) -> int:
        return int(self.keep.sum())

    def load(self) -> Tagged:
        """The sentences that count."""
        tagged: Tagged = pickle.loads(self.path.read_bytes())
        tagged = replace(tagged, sentences=replace(tagged.sentences, hashes=self.hashes))
        return tagged if self.keep.all() else tagged.take(np.flatnonzero(self.keep))

    def without(self, dropped: Bools) -> "Shard":
        """Drop some of the sentences that `load` gives."""
        keep = self.keep.copy()
        keep[keep] = ~dropped
        return replace(self, keep=keep)


@dataclass(frozen=True, eq=False)
class Spool:
    shards: list[Shard]
    documents: int
    words: int
    duplicates: int  # sentences that were dropped because they had been seen
    # Every sentence at a place that had not been read, hashed with that place
    occurrences: list[Shard]
    keeps_duplicates: bool = False

    @property
    def hashes(self) -> Hashes:
        """Of the sentences that count, sorted."""
        kept = [shard.hashes[shard.keep] for shard in self.shards]
        return np.sort(np.concatenate([np.empty(0, np.uint64), *kept]))

    @property
    def n_sentences(self) -> int:
        return sum(int(shard.keep.sum()) for shard in self.shards)

    def between(self, after: int, until: int) -> "Spool":
        """The sentences that count and whose times are in a range."""
        parts = (
            replace(s, keep=s.keep & (s.times > after) & (s.times <= until)) for s in self.shards
        )
        return replace(self, shards=[shard for shard in parts if shard.keep.any()], occurrences=[])

    def left_out(self) -> "Spool":
        """The occurrences that do not count: duplicates, and whatever was dropped since."""
        kept = {shard.path: shard.keep for shard in self.shards}
        rest = (replace(s, keep=s.keep & ~kept.get(s.path, np.False_)) for s in self.occurrences)
        return replace(self, shards=[shard for shard in rest if shard.keep.any()])

    @property
    def places(self) -> Hashes:
        """Of the occurrences, sorted."""
        return replace(self, shards=self.occurrences).hashes

    def map(
        self, executor: Executor | None, doing: str, function: Callable[..., Result], *given: Any
    ) -> Iterator[Result]:
        """One pass: `function(shard, *given)` for each shard."""
        with step(doing, len(self.shards)) as advance:
            for result in run_each(executor, function, ((shard, *given) for shard in self.shards)):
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
        tasks = [(shard, *given) for shard in self.shards]
        folder = self.shards[0].path.parent if self.shards else None
        with step(doing, len(tasks)) as advance:
            return run_and_merge(executor, function, tasks, merge, folder, advance)


class _Written(NamedTuple):
    path: Path
    hashes: Hashes
    document_of: Ints
    sources: list[str]
    words: int
    common_words: Counter[str]
    has_speech: bool


def fill_spool(
    documents: Iterable[Document],
    folder: Path,
    settings: TextSettings,
    executor: Executor | None,
    seen: Hashes | None = None,
    seen_places: Hashes | None = None,
    ordering: Ordering | None = None,
) -> Spool:
    """Tag the documents. A sentence counts once, and not at all if its hash is among `seen`.

    If duplicates are kept, as they are wherever there is a transcript, a sentence is hashed with
    its place, so that no two are equal.
    """
    tagger = tagger_named(settings.tagger, settings.language)
    parsed = partial(tag_parsed, language=settings.language)
    tasks = (
        (
            batch,
            parsed if batch[0].parsed is not None else tagger,
            settings,
            folder / f"{number}.shard",
        )
        for number, batch in enumerate(
            _batches(ordering.noted(documents) if ordering else documents)
        )
    )
    written, common_words = [], Counter[str]()
    with step("Reading and tagging") as advance:
        for shard in run_each(executor, _write_shard, tasks):
            common_words += shard.common_words
            written.append(shard._replace(common_words=Counter()))
            advance(1)
    check_language(common_words, settings.language)
    if not written:
        return Spool([], documents=0, words=0, duplicates=0, occurrences=[])
    hashes, sources = np.concatenate([shard.hashes for shard in written]), _sources(written)
    order = np.lexsort((sources.ranks, hashes))
    times = (
        ordering.times().of_document[sources.documents]
        if ordering
        else np.zeros(len(hashes), np.uint8)
    )
    places = _places(hashes, sources.hashes, order)
    keeps_duplicates = settings.keep_duplicates or any(shard.has_speech for shard in written)
    if keeps_duplicates:
        hashes, is_first = places, np.ones(len(places), bool)
    else:  # of equal sentences, the earliest, and then that whose source sorts first
        order = np.lexsort((sources.ranks, times, hashes)) if ordering else order
        is_first = np.zeros(len(hashes), bool)
        is_first[order] = rank_in_group(hashes[order]) == 0
    keep = is_first if seen is None else is_first & ~np.isin(hashes, seen)
    is_new = np.ones(len(places), bool) if seen_places is None else ~np.isin(places, seen_places)
    return Spool(
        _shards(written, hashes, keep, times),
        documents=len({source for shard in written for source in shard.sources}),
        words=sum(shard.words for shard in written),
        duplicates=int((~keep).sum()),
        occurrences=_shards(written, places, is_new, times),
        keeps_duplicates=keeps_duplicates,
    )


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    for _, alike in groupby(documents, key=lambda document: document.parsed is None):
        batch, size = [], 0
        for document in alike:
            batch.append(replace(document, fields={}))
            size += len(document.text) or 20 * sum(map(len, document.parsed or ()))
            if size >= SHARD_CHARACTERS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch


def _write_shard(
    documents: Sequence[Document], tagger: Tagger, settings: TextSettings, path: Path
) -> _Written:
    if not path.parent.is_dir():
        raise InputError(
            f"A worker cannot see the folder {path.parent}. Set TMPDIR to storage that all share."
        )
    tagged = without_stopped(tagger(documents), settings.stop, settings.language)
    sentences = with_surroundings(tagged.sentences, settings.language)
    tagged = replace(tagged, sentences=sentences)
    with naming(path):
        path.write_bytes(pickle.dumps(tagged, pickle.HIGHEST_PROTOCOL))
    uses = np.bincount(sentences.tokens.values, minlength=len(sentences.words.tags))
    uses[np.isin(sentences.words.tags, (Tag.END, Tag.PUNCTUATION))] = 0
    common = Counter() if documents[0].parsed is not None else _commonest_words(sentences, uses)
    return _Written(
        path,
        sentences.hashes,
        sentences.document_of,
        sentences.sources,
        int(uses.sum()),
        common,
        any(document.is_speech for document in documents),
    )


def _commonest_words(sentences: Sentences, uses: Ints) -> Counter[str]:
    common = Counter[str]()
    for word in np.argsort(-uses)[:_COMMONEST_WORDS]:
        if (form := sentences.words.spellings[sentences.words.forms[word]]).isalpha():
            common[form.lower()] += int(uses[word])
    return common


class _Sources(NamedTuple):
    """For each sentence: its document, and its source's place in sorted order and hash."""

    documents: Ints
    ranks: Ints
    hashes: Hashes


def _sources(written: Sequence[_Written]) -> _Sources:
    names, ranks = encode([_padded(source) for shard in written for source in shard.sources])
    first_documents = offsets_of(np.array([len(shard.sources) for shard in written]))
    documents = [s.document_of + first for s, first in zip(written, first_documents, strict=False)]
    ranks = ranks[document_of := np.concatenate(documents)]
    return _Sources(document_of, ranks, hash_names(names)[ranks])


def _places(hashes: Hashes, sources: Hashes, order: Ints) -> Hashes:
    """A hash of each sentence, its source, and how often that source has had it before."""
    places = combine(hashes, sources)
    runs = np.cumsum(places[order] != np.roll(places[order], 1))
    places[order] = combine(places[order], rank_in_group(runs))
    return places


def _shards(written: Sequence[_Written], hashes: Hashes, keep: Bools, times: Ints) -> list[Shard]:
    ends = np.cumsum([len(shard.hashes) for shard in written])[:-1]
    parts = zip(written, *(np.split(column, ends) for column in (hashes, keep, times)), strict=True)
    return [Shard(shard.path, own, kept, when) for shard, own, kept, when in parts if kept.any()]


def _padded(source: str) -> str:
    """So that line 9 sorts before line 10."""
    name = source.rstrip("0123456789")
    return name + source[len(name) :].zfill(12)
