"""Filling the spool: each task reads its portion of the corpus, tags it and writes shards."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from uuid import uuid4

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.progress import step
from sortal.readers.documents.corpus import CorpusFile
from sortal.readers.documents.document import Document, Skipped
from sortal.readers.documents.portions import Item, Logged, batches, portions_of, read_portions
from sortal.readers.options import ReadOptions
from sortal.settings import TextSettings
from sortal.text import spool
from sortal.text.contexts import with_surroundings
from sortal.text.duplicates import NewShard
from sortal.text.languages import check_language
from sortal.text.stop import without_stopped
from sortal.text.taggers.choice import tagger_named
from sortal.text.taggers.parsed import tag_parsed
from sortal.workers import begun, run_each

logger = logging.getLogger(__name__)

_COMMONEST_WORDS = 300


@dataclass
class TaggedText:
    """The shards of some text, and what was noted on the way."""

    shards: list[NewShard] = field(default_factory=list)
    words: int = 0
    common_words: Counter[str] = field(default_factory=Counter)
    has_speech: bool = False
    skipped: list[Skipped] = field(default_factory=list)
    logged: list[Logged] = field(default_factory=list)

    def add(self, more: "TaggedText") -> None:
        self.shards += more.shards
        self.words += more.words
        self.common_words.update(more.common_words)
        self.has_speech |= more.has_speech
        self.skipped += more.skipped
        self.logged += more.logged


def tag_files(
    files: list[CorpusFile],
    options: ReadOptions,
    folder: Path,
    settings: TextSettings,
    executor: Executor,
) -> TaggedText:
    """The workers read the files themselves, or else this raises `NeedsOneReaderError`."""
    portions = portions_of(files, options, spool.SHARD_CHARACTERS, executor, folder)
    return tag_corpus(portions, folder, settings, executor)


def tag_corpus(
    items: Iterable[Item], folder: Path, settings: TextSettings, executor: Executor | None
) -> TaggedText:
    tagger_named(settings.tagger, settings.language)  # so that a wrong name is refused at once
    given = settings, folder, spool.SHARD_CHARACTERS, os.getpid()
    bare = (replace(item, fields={}) if isinstance(item, Document) else item for item in items)
    tasks = ((batch, *given) for batch in batches(bare, spool.SHARD_CHARACTERS))
    whole = TaggedText()
    with step("Reading and tagging") as advance:
        for part in run_each(executor, _tag_batch, tasks):
            whole.add(part)
            advance(1)
    for level, message in whole.logged:
        logger.log(level, message)
    # Where the text was tagged, the dictionary is loaded already.
    tagged_by = executor if len(whole.shards) > 1 else None
    begun(tagged_by, check_language, whole.common_words, settings.language)()
    return whole


def _tag_batch(
    batch: list[Item], settings: TextSettings, folder: Path, size: int, main_process: int
) -> TaggedText:
    text = TaggedText()

    def documents() -> Iterator[Document]:
        for item in read_portions(batch, main_process):
            if isinstance(item, Document):
                yield item
            elif isinstance(item, Skipped):
                text.skipped.append(item)
            elif isinstance(item, Logged):
                text.logged.append(item)

    for _, alike in groupby(documents(), key=lambda document: document.parsed is None):
        for some in batches(alike, 2 * size):  # a portion's size is only an estimate
            text.add(_tag_shard(some, settings, folder / f"{uuid4().hex}.shard"))
    return text


def _tag_shard(documents: Sequence[Document], settings: TextSettings, path: Path) -> TaggedText:
    language, is_parsed = settings.language, documents[0].parsed is not None
    tagger = tagger_named(settings.tagger, language)
    tagged = tag_parsed(documents, language) if is_parsed else tagger(documents)
    tagged = without_stopped(tagged, settings.stop, language)
    sentences = with_surroundings(tagged.sentences, language)
    uses = np.bincount(sentences.tokens.values, minlength=len(sentences.words.tags))
    uses[is_one_of(sentences.words.tags, Tag.END, Tag.PUNCTUATION)] = 0
    return TaggedText(
        [NewShard.written(replace(tagged, sentences=sentences), path)],
        int(uses.sum()),
        Counter() if is_parsed else _commonest_words(sentences, uses),
        any(document.is_speech for document in documents),
    )


def _commonest_words(sentences: Sentences, uses: Ints) -> Counter[str]:
    common = Counter[str]()
    for word in np.argsort(-uses)[:_COMMONEST_WORDS]:
        if (form := sentences.words.spellings[sentences.words.forms[word]]).isalpha():
            common[form.lower()] += int(uses[word])
    return common
