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
from sortal.evidence.arrays import Bools, Hashes, Ints, offsets_of
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag
from sortal.evidence.vocabulary import encode
from sortal.files import naming
from sortal.progress import step
from sortal.readers.documents.document import Document
from sortal.settings import TextSettings
from sortal.text.languages import check_language
from sortal.text.stop import without_stopped
from sortal.text.taggers.choice import tagger_named
from sortal.text.taggers.parsed import tag_parsed
from sortal.text.taggers.tagged import Tagged, Tagger
from sortal.workers import run_each

Result = TypeVar("Result")

SHARD_CHARACTERS = 3_500_000
_COMMONEST_WORDS = 300


@dataclass(frozen=True, eq=False)
class Shard:
    """A file of tagged sentences, their hashes, and which of them count."""

    path: Path
    hashes: Hashes
    keep: Bools

    def load(self) -> Tagged:
        """The sentences that count."""
        tagged: Tagged = pickle.loads(self.path.read_bytes())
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

    @property
    def hashes(self) -> Hashes:
        """Of the sentences that count, sorted."""
        kept = [shard.hashes[shard.keep] for shard in self.shards]
        return np.sort(np.concatenate([np.empty(0, np.uint64), *kept]))

    def map(
        self, executor: Executor | None, doing: str, function: Callable[..., Result], *given: Any
    ) -> Iterator[Result]:
        """One pass: `function(shard, *given)` for each shard."""
        with step(doing, len(self.shards)) as advance:
            for result in run_each(executor, function, ((shard, *given) for shard in self.shards)):
                advance(1)
                yield result


class _Written(NamedTuple):
    path: Path
    hashes: Hashes
    document_of: Ints
    sources: list[str]
    words: int
    common_words: Counter[str]


def fill_spool(
    documents: Iterable[Document],
    folder: Path,
    settings: TextSettings,
    executor: Executor | None,
    seen: Hashes | None = None,
) -> Spool:
    """Tag the documents. A sentence counts once, and not at all if its hash is among `seen`."""
    tagger = tagger_named(settings.tagger, settings.language)
    parsed = partial(tag_parsed, language=settings.language)
    tasks = (
        (
            batch,
            parsed if batch[0].parsed is not None else tagger,
            settings,
            folder / f"{number}.shard",
        )
        for number, batch in enumerate(_batches(documents))
    )
    written, common_words = [], Counter[str]()
    with step("Reading and tagging") as advance:
        for shard in run_each(executor, _write_shard, tasks):
            common_words += shard.common_words
            written.append(shard._replace(common_words=Counter()))
            advance(1)
    check_language(common_words, settings.language)
    keeps = _first_uses(written, seen) if written else []
    return Spool(
        [
            Shard(s.path, s.hashes, keep)
            for s, keep in zip(written, keeps, strict=True)
            if keep.any()
        ],
        documents=len({source for shard in written for source in shard.sources}),
        words=sum(shard.words for shard in written),
        duplicates=sum(int((~keep).sum()) for keep in keeps),
    )


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    for _, alike in groupby(documents, key=lambda document: document.parsed is None):
        batch, size = [], 0
        for document in alike:
            batch.append(
                Document(document.text, document.source, document.title, {}, document.parsed)
            )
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
    with naming(path):
        path.write_bytes(pickle.dumps(tagged, pickle.HIGHEST_PROTOCOL))
    sentences = tagged.sentences
    uses = np.bincount(sentences.tokens.values, minlength=len(sentences.words.tags))
    uses[np.isin(sentences.words.tags, (Tag.END, Tag.PUNCTUATION))] = 0
    common = Counter() if documents[0].parsed is not None else _commonest_words(sentences, uses)
    return _Written(
        path, sentences.hashes, sentences.document_of, sentences.sources, int(uses.sum()), common
    )


def _commonest_words(sentences: Sentences, uses: Ints) -> Counter[str]:
    common = Counter[str]()
    for word in np.argsort(-uses)[:_COMMONEST_WORDS]:
        if (form := sentences.words.spellings[sentences.words.forms[word]]).isalpha():
            common[form.lower()] += int(uses[word])
    return common


def _first_uses(written: Sequence[_Written], seen: Hashes | None) -> list[Bools]:
    """For each shard, which sentences count: of equal ones, that whose source sorts first."""
    hashes = np.concatenate([shard.hashes for shard in written])
    sources = [_padded(source) for shard in written for source in shard.sources]
    first_documents = offsets_of(np.array([len(shard.sources) for shard in written]))
    documents = [s.document_of + first for s, first in zip(written, first_documents, strict=False)]
    order = np.lexsort((encode(sources)[1][np.concatenate(documents)], hashes))
    keep = np.zeros(len(hashes), bool)
    keep[order[np.unique(hashes[order], return_index=True)[1]]] = True
    if seen is not None:
        keep &= ~np.isin(hashes, seen)
    return np.split(keep, np.cumsum([len(shard.hashes) for shard in written])[:-1])


def _padded(source: str) -> str:
    """So that line 9 sorts before line 10."""
    name = source.rstrip("0123456789")
    return name + source[len(name) :].zfill(12)
