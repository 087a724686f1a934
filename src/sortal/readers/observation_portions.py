"""Large graphs, which workers read in portions and merge as a tree.

The rows are exactly those that one reader gives. Where that is in doubt, or something is wrong with
the input, the main process reads it instead, and so words any error.
"""

import io
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from operator import call
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from sortal import limits
from sortal.errors import InputError
from sortal.evidence.observations import Observations
from sortal.files import PathLike
from sortal.readers.formats import Format
from sortal.readers.graphs.rdf import rdf_format_of, read_rdf, read_rdf_lines
from sortal.readers.options import ReadOptions
from sortal.readers.shared_files import NeedsOneReaderError, SharedFile
from sortal.readers.sources import Source, opened, source_of
from sortal.readers.tables.triples import PlainTriples, with_denials
from sortal.workers import run_and_merge, worker_count

SMALLEST_PORTION, LARGEST_PORTION = 2**22, 2**25  # bytes
_SAMPLE_BYTES = 2**22  # of a table, to tell its layout by


class _File(NamedTuple):
    shared: SharedFile
    name: str
    head: bytes
    rdf_format: Format | None
    is_plain: bool  # it is not packed, and each newline byte ends a line
    options: ReadOptions

    @classmethod
    def at(cls, path: PathLike, name: str | None, options: ReadOptions) -> "_File":
        shared = SharedFile.at(path)
        with opened(path, options) as source:
            head, format = source.head, rdf_format_of(source)
        is_plain = shared.read(0, len(head)) == head and b"\0" not in head
        return cls(shared, name or source.name, head, format, is_plain, options)

    def first_lines(self, length: int) -> bytes:
        """Up to the end of the line that holds this byte."""
        with self.shared.checked().open("rb") as file:
            return file.read(length) + file.readline(limits.DOCUMENT_BYTES.most)

    def source(self, content: bytes) -> Source:
        """Some of its lines, decoded as the whole would be."""
        return replace(source_of(io.BytesIO(content), self.name, self.options), head=self.head)


class _Portion(NamedTuple):
    """The rows' lines count from the portion's start in each file, of which it has `lines`."""

    rows: Observations
    lines: Counter[str]


_Reader = Callable[[], _Portion]


def read_by_workers(
    paths: list[PathLike], names: list[str], options: ReadOptions, executor: Executor
) -> tuple[list[Observations], list[Observations]] | None:
    """The merged rows of the RDF files and of the tables, each if there are any; or None."""
    with suppress(NeedsOneReaderError, InputError):
        total = sum(SharedFile.at(path).size for path in paths)
        if total <= SMALLEST_PORTION:
            return None
        size = min(max(total // worker_count(executor) + 1, SMALLEST_PORTION), LARGEST_PORTION)
        files = [_File.at(path, name, options) for path, name in zip_longest(paths, names)]
        of_tables = list(_table_readers([file for file in files if not file.rdf_format], size))
        of_graphs = list(_graph_readers([file for file in files if file.rdf_format], size))
        return _merged(of_graphs, executor), list(map(with_denials, _merged(of_tables, executor)))
    return None


def _graph_readers(files: list[_File], size: int) -> Iterator[_Reader]:
    for file in files:
        if file.rdf_format is Format.NTRIPLES and file.is_plain and file.shared.size > size:
            yield from (partial(_ntriples, file, *span) for span in file.shared.line_ranges(size))
        else:
            yield partial(_whole_graph, file._replace(head=b""))


def _table_readers(files: list[_File], size: int) -> Iterator[_Reader]:
    if not all(file.is_plain for file in files):
        raise NeedsOneReaderError
    if files:
        samples = [file.source(file.first_lines(_SAMPLE_BYTES)) for file in files]
        for file, table in zip(files, PlainTriples.of_samples(samples), strict=True):
            spans = file.shared.line_ranges(size)
            yield from (partial(_delimited, file, table, *span) for span in spans)


def _whole_graph(file: _File) -> _Portion:
    assert file.rdf_format
    with opened(file.shared.checked(), file.options) as source:
        return _Portion(read_rdf(source, file.rdf_format, file.name), Counter())


def _ntriples(file: _File, start: int, stop: int) -> _Portion:
    rows, lines = read_rdf_lines(file.source(file.shared.read(start, stop)), file.name)
    return _Portion(rows, Counter({file.name: lines}))


def _delimited(file: _File, table: PlainTriples, start: int, stop: int) -> _Portion:
    content = file.shared.read(start, stop)
    if table.separator == "\t" and (content[:1] == b'"' or b'\t"' in content or b'\n"' in content):
        raise NeedsOneReaderError  # only the whole file tells whether such a quote wraps its cell
    header = file.first_lines(0) if start else b""
    rows = table.read(file.source(header + content), file.name, is_first=not start)
    return _Portion(rows, Counter({file.name: len(content.splitlines())}))


def _merged(readers: list[_Reader], executor: Executor) -> list[Observations]:
    if not readers:
        return []
    with TemporaryDirectory(prefix="sortal-", ignore_cleanup_errors=True) as folder:
        tasks = [(reader,) for reader in readers]
        return [run_and_merge(executor, call, tasks, _joined, Path(folder)).rows]


def _joined(portions: list[_Portion]) -> _Portion:
    before, parts = Counter[str](), []
    for rows, lines in portions:
        shifts = np.array([before[name] for name in rows.files], np.int32)
        parts.append(replace(rows, line_of_row=rows.line_of_row + shifts[rows.file_of_row]))
        before += lines
    return _Portion(Observations.merge(parts), before)
