"""From a corpus to a spool of tagged sentences, and from that to evidence about terms."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.arrays import Hashes
from sortal.evidence.sentences import Sentences
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.inputs import CorpusInput
from sortal.model.corpus import Reading
from sortal.readers.documents.corpus import documents_of, files_in, read_documents
from sortal.readers.documents.document import Skipped
from sortal.readers.documents.ordering import Ordering
from sortal.readers.options import ReadOptions
from sortal.readers.shared_files import NeedsOneReaderError
from sortal.settings import LearnSettings, TextSettings
from sortal.text.duplicates import Seen, without_duplicates
from sortal.text.gather import gather_evidence
from sortal.text.matching import PassedOver, fitted_matcher
from sortal.text.spool import Spool
from sortal.text.tagging import TaggedText, tag_corpus, tag_files
from sortal.wording import some_of

logger = logging.getLogger(__name__)

_MANY_USES, _MANY_FOR_EACH_KEPT = 5, 0.5
_NAMED_FOR_A_REASON = 3


def read_options(given: ReadOptions, settings: LearnSettings, *lists: object) -> ReadOptions:
    """A term list that lies in the corpus's folder is not part of the corpus."""
    files = [Path(source) for source in lists if isinstance(source, str | os.PathLike)]
    return replace(given, language=settings.text.language, skip=(*given.skip, *files))


@contextmanager
def spooled(
    corpus: CorpusInput | None,
    texts: Iterable[str] | None,
    options: ReadOptions,
    settings: LearnSettings,
    executor: Executor | None,
    seen: Hashes | None = None,
    seen_places: Hashes | None = None,
    ordering: Ordering | None = None,
) -> Iterator[tuple[Spool, Reading]]:
    if (corpus is None) == (texts is None):
        raise InputError("Give either a corpus (paths or a data frame) or texts=[...].")
    _refuse_text_as_path(corpus)
    with TemporaryDirectory(prefix="sortal-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        tagged = _tagged(corpus, texts, options, settings.text, executor, folder, ordering)
        passed_over = [(source, reason) for source, reason in sorted(tagged.skipped)]
        if passed_over:
            logger.warning("Files skipped: %d. %s", len(passed_over), _by_reason(passed_over))
        if not tagged.words:
            raise InputError("The corpus is empty: it has no text that Sortal can read.")
        keeps_duplicates = settings.text.keep_duplicates or tagged.has_speech
        times = ordering.times().of_document if ordering else None
        spool = without_duplicates(
            tagged.shards,
            tagged.words,
            folder,
            executor,
            keeps_duplicates,
            Seen(seen, seen_places),
            times,
        )
        text = replace(settings.text, keep_duplicates=keeps_duplicates)
        counts = spool.documents, spool.n_sentences, spool.words, spool.duplicates
        yield spool, Reading(replace(settings, text=text), *counts, passed_over)


def _by_reason(skipped: list[tuple[str, str]]) -> str:
    """A site's thousand pictures must not hide its one scanned PDF."""
    sources = defaultdict(list)
    for source, reason in skipped:
        sources[reason].append(source)
    entries = []
    for reason, names in sorted(sources.items(), key=lambda item: len(item[1])):
        if len(names) > _NAMED_FOR_A_REASON:
            names = [f"{names[0]} and {len(names) - 1:,} like it"]
        entries += [f"{name} ({reason})" for name in names]
    return some_of(entries)


def _tagged(
    corpus: CorpusInput | None,
    texts: Iterable[str] | None,
    options: ReadOptions,
    settings: TextSettings,
    executor: Executor | None,
    folder: Path,
    ordering: Ordering | None,
) -> TaggedText:
    """The workers read the files if they can. Choosing and ordering documents takes one reader."""
    if corpus is not None and not hasattr(corpus, "columns"):
        corpus = [corpus] if isinstance(corpus, str | os.PathLike) else list(corpus)
        if executor and not (options.where or options.speakers or ordering):
            with suppress(NeedsOneReaderError):
                return tag_files(files_in(corpus, options), options, folder, settings, executor)
    skipped: list[Skipped] = []
    documents = (
        read_documents(corpus, options, skipped)
        if corpus is not None
        else documents_of(() if texts is None else texts, options)
    )
    documents = ordering.noted(documents) if ordering else documents
    return replace(tag_corpus(documents, folder, settings, executor), skipped=skipped)


def _refuse_text_as_path(corpus: CorpusInput | None) -> None:
    first = next(iter(corpus), None) if isinstance(corpus, list | tuple | pd.Series) else corpus
    if isinstance(first, str) and " " in first and not os.path.exists(first):  # noqa: PTH110
        raise InputError(
            f"There is no file or folder '{shorten(first, 60)}'. "
            "If that is the text itself, pass it as texts=[...]."
        )


def evidence_in(
    spool: Spool,
    terms: Sequence[Term],
    read: Reading,
    executor: Executor | None,
    earlier: Sequence[Sentences] = (),
) -> TextEvidence:
    """What the spool says of the terms. Sentences read earlier help to decide their letter case."""
    settings = read.settings
    matcher, passed = fitted_matcher(spool, terms, settings.text.language, executor, earlier)
    if not read.discovered:
        _report_passed_over(terms, passed)
    return gather_evidence(spool, terms, settings.text, settings.seed, executor, matcher)


def _report_passed_over(terms: Sequence[Term], passed: PassedOver) -> None:
    for counts, reason in (
        (passed.in_other_case, "their letter case marks a name or another word"),
        (passed.as_no_noun, "they are not nouns there"),
    ):
        is_many = counts >= np.maximum(_MANY_USES, _MANY_FOR_EACH_KEPT * passed.kept)
        named = [
            f"{terms[term].name} ({counts[term]:,} of {sum(row[term] for row in passed):,})"
            for term in np.argsort(-counts, kind="stable")
            if is_many[term]
        ]
        if named:
            logger.warning("Uses passed over because %s: %s.", reason, some_of(named))
