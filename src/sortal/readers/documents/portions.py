"""A corpus in portions that workers read for themselves.

Small files are read whole, several to a task. A large file is unpacked and cut by one worker, in
one pass, while the others parse and clean the portions as they appear.
"""

import io
import logging
import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import islice
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from sortal import limits
from sortal.readers.documents.corpus import CorpusFile, documents_in, read_file
from sortal.readers.documents.document import Document, Skipped
from sortal.readers.documents.plain import pieces, plain_documents
from sortal.readers.documents.records import grid_documents, read_json_documents, text_grid
from sortal.readers.formats import Format
from sortal.readers.options import ReadOptions
from sortal.readers.shared_files import NeedsOneReaderError, SharedFile
from sortal.readers.sources import Source, UnreadableError, source_of
from sortal.readers.tables.columns import TEXT
from sortal.workers import streamed, worker_count

_USUAL_COMPRESSION = 4
_OBJECT_ON_A_LINE = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{[ \t]*"[^\r]*(?:\r\n|\r?\Z)').match


class Portion(NamedTuple):
    """Text that has not been parsed yet, and about how many characters it has."""

    size: int
    read: Callable[[], Iterable["Item"]]


class Logged(NamedTuple):
    """What a reader logged in a worker, for the main process to say."""

    level: int
    message: str


Item: TypeAlias = Document | Skipped | Logged | Portion
Some = TypeVar("Some", bound=Item)


def portions_of(
    files: list[CorpusFile], options: ReadOptions, size: int, executor: Executor, folder: Path
) -> Iterator[Item]:
    """In the corpus's order. A portion may raise `NeedsOneReaderError` when it is read."""
    shared = [(file, None if file.is_broken else SharedFile.at(file.path)) for file in files]
    cuttings = (
        streamed(executor, partial(_cut, file, seen, options, size, os.getpid()), folder)
        for file, seen in shared
        if seen and _unpacked_size(seen) > size
    )
    started = deque(islice(cuttings, worker_count(executor)))
    for file, seen in shared:
        if seen is None:
            yield from read_file(file, options, documents_in)
        elif _unpacked_size(seen) <= size:
            yield Portion(_unpacked_size(seen), partial(_read, file, seen, options, documents_in))
        else:
            yield from (Portion(size, batch.load) for batch in started.popleft())
            started.extend(islice(cuttings, 1))


def batches(items: Iterable[Some], size: int) -> Iterator[list[Some]]:
    """Runs of items that have about `size` characters."""
    batch, length = [], 0
    for item in items:
        batch.append(item)
        length += item.size if isinstance(item, Document | Portion) else 0
        if length >= size:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def read_portions(items: Iterable[Item], main_process: int) -> Iterator[Item]:
    """The items, with each portion replaced by what it holds."""

    def unpacked(items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            yield from unpacked(item.read()) if isinstance(item, Portion) else [item]

    return _with_log(unpacked(items), main_process)


def _with_log(items: Iterable[Item], main_process: int) -> Iterator[Item]:
    if os.getpid() == main_process:
        yield from items
        return
    logger, log = logging.getLogger("sortal.readers"), BufferingHandler(2**31)
    logger.setLevel(logging.INFO)
    logger.addHandler(log)
    try:
        yield from items
    finally:
        logger.removeHandler(log)
    yield from (Logged(record.levelno, record.getMessage()) for record in log.buffer)


def _unpacked_size(file: SharedFile) -> int:
    is_packed = file.path.suffix.lower() in (".gz", ".bz2", ".xz")
    return file.size * (_USUAL_COMPRESSION if is_packed else 1)


def _read(
    file: CorpusFile,
    shared: SharedFile,
    options: ReadOptions,
    reader: Callable[[Source], Iterator[Item]],
) -> Iterator[Item]:
    for item in read_file(file._replace(path=shared.checked()), options, reader):
        if isinstance(item, Document) and item.is_speech:
            raise NeedsOneReaderError(file.name)  # speakers are chosen over all the transcripts
        yield item


def _cut(
    file: CorpusFile, shared: SharedFile, options: ReadOptions, size: int, main_process: int
) -> Iterator[list[Item]]:
    items = _read(file, shared, options, partial(_portions_in, shared, size))
    return batches(_with_log(items, main_process), size)


def _portions_in(file: SharedFile, size: int, source: Source) -> Iterator[Item]:
    if source.format is Format.JSON and _OBJECT_ON_A_LINE(source.head):
        return _json_portions(file, size, source)
    if source.format in (Format.DELIMITED, Format.PARQUET):
        return _table_portions(size, source)
    if source.format is Format.TEXT:
        cleaned = partial(plain_documents, source.name, source.stem, source.options.language)
        return (Portion(len(s), partial(cleaned, [s])) for s in pieces(source.text_blocks()))
    return documents_in(source)


def _json_portions(file: SharedFile, size: int, source: Source) -> Iterator[Portion]:
    """Ranges of the file or, if it is compressed, blocks of its bytes."""
    is_packed = file.read(0, len(source.head)) != source.head
    parse = partial(_json_documents, source.name, source.head, source.options)
    start, line, longest = 0, 1, limits.DOCUMENT_BYTES.most + 1
    while block := source.stream.read(size):
        rest_of_line = source.stream.readline(longest)
        limits.DOCUMENT_BYTES.check(len(rest_of_line), f"A line of {source.name}")
        block += rest_of_line
        if not start:  # a file of other records is skipped whole
            next(parse(line, block), None)
        stop = start + len(block)
        content = partial(bytes, block) if is_packed else partial(file.read, start, stop)
        yield Portion(len(block), partial(_json_portion, partial(parse, line), content))
        start, line = stop, line + block.count(b"\n")
        if b"\r" in block:
            line += block.count(b"\r") - block.count(b"\r\n")


def _json_documents(
    name: str, head: bytes, options: ReadOptions, line: int, block: bytes
) -> Iterator[Document]:
    source = source_of(io.BytesIO(block), name, options)
    return read_json_documents(replace(source, head=head, first_line=line))


def _json_portion(
    parse: Callable[[bytes], Iterator[Document]], content: Callable[[], bytes]
) -> Iterator[Document]:
    try:
        yield from parse(content())
    except UnreadableError as error:  # the portions after this one should not have been read
        raise NeedsOneReaderError from error


def _table_portions(size: int, source: Source) -> Iterator[Portion]:
    """Only a parser can tell which newline ends a row, so the rows are parsed and not cleaned."""
    grid, prefix = text_grid(source), f"{source.name}:"
    list(grid_documents(replace(grid, parts=[]), prefix))  # which refuses a table with no text
    (column,) = TEXT.matches(grid.header, grid.options)
    for part in grid.parts:
        ends = part.iloc[:, column].map(len).cumsum()
        for _, rows in part.groupby((ends // size).to_numpy()):
            yield Portion(size, partial(grid_documents, replace(grid, parts=[rows]), prefix))
