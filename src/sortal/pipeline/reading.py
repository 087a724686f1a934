"""From a corpus to a spool of tagged sentences, which lasts as long as a `with` block."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sortal.errors import InputError
from sortal.evidence.arrays import Hashes
from sortal.model.corpus import Reading
from sortal.readers.documents.corpus import documents_of, read_documents
from sortal.readers.documents.document import Skipped
from sortal.readers.options import ReadOptions
from sortal.settings import LearnSettings
from sortal.text.spool import Spool, fill_spool
from sortal.wording import some_of

logger = logging.getLogger(__name__)


@contextmanager
def spooled(
    corpus: Any,
    texts: Iterable[str] | None,
    options: ReadOptions,
    settings: LearnSettings,
    executor: Executor | None,
    seen: Hashes | None = None,
) -> Iterator[tuple[Spool, Reading]]:
    if (corpus is None) == (texts is None):
        raise InputError("Give either a corpus (paths or a data frame) or texts=[...].")
    skipped: list[Skipped] = []
    documents = (
        read_documents(corpus, options, skipped) if texts is None else documents_of(texts, options)
    )
    with TemporaryDirectory(prefix="sortal-", ignore_cleanup_errors=True) as folder:
        spool = fill_spool(documents, Path(folder), settings.text, executor, seen)
        passed_over = [(source, reason) for source, reason in sorted(skipped)]
        if passed_over:
            named = some_of([f"{source} ({reason})" for source, reason in passed_over])
            logger.warning("Files skipped: %d. %s", len(passed_over), named)
        if not spool.words:
            raise InputError("The corpus is empty: it has no text that Sortal can read.")
        sentences = sum(int(shard.keep.sum()) for shard in spool.shards)
        yield (
            spool,
            Reading(
                settings, spool.documents, sentences, spool.words, spool.duplicates, passed_over
            ),
        )
