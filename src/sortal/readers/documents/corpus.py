"""A corpus of files, folders, standard input or a data frame, as a stream of documents."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from sortal.errors import InputError
from sortal.files import PathLike, file_and_sheet
from sortal.readers.documents.document import Document, Skipped
from sortal.readers.documents.plain import clean_pieces
from sortal.readers.documents.records import grid_documents
from sortal.readers.documents.speakers import spoken_by
from sortal.readers.documents.where import parse_conditions, picked
from sortal.readers.formats import Format, format_of
from sortal.readers.options import DEFAULT_OPTIONS, ReadOptions
from sortal.readers.sources import Source, UnreadableError, existing, opened, printable

if TYPE_CHECKING:
    import pandas as pd

# How the tables that Sortal writes begin. Redirected to a .txt file, one would pass for prose.
_OWN_TABLE = re.compile(
    rb"(term\t(category|variants|broader)|feature_type\trank|category\tfeature_type|node\tparent"
    rb"|object\t(cluster|predicate)|file\tline|measure\tvalue|line\trank)\b"
)

Item = TypeVar("Item")


class CorpusFile(NamedTuple):
    path: PathLike
    name: str
    is_found: bool  # in a folder, and not named by the user

    @property
    def is_broken(self) -> bool:
        return self.is_found and not Path(self.path).is_file()


def read_documents(
    corpus: "PathLike | Iterable[PathLike] | pd.DataFrame",
    options: ReadOptions = DEFAULT_OPTIONS,
    skipped: list[Skipped] | None = None,
) -> Iterator[Document]:
    """Check the paths and the conditions now, and read as the result is consumed.

    A file in a folder that cannot be read is added to `skipped`. One that was named is an error.
    """
    conditions = parse_conditions(options.where)
    if hasattr(corpus, "columns"):
        from sortal.readers.tables.grid import grid_of_frame

        documents = grid_documents(grid_of_frame(corpus, options), "row ")
    else:
        documents = _read_files(files_in(corpus, options), options, skipped)
    return spoken_by(picked(documents, conditions) if conditions else documents, options.speakers)


def documents_of(
    texts: Iterable[Any], options: ReadOptions = DEFAULT_OPTIONS
) -> Iterator[Document]:
    """Documents from strings. A missing value, as in a data frame's column, is passed over."""
    for number, content in enumerate([texts] if isinstance(texts, str) else texts, 1):
        if isinstance(content, str):
            for text in clean_pieces([content], options.language):
                yield Document(text, f"text {number}")
        elif str(content) not in ("None", "nan", "<NA>"):
            raise InputError(f"Text {number} is a {type(content).__name__}, not a string.")


def beside(corpus: Any, options: ReadOptions) -> ReadOptions:
    """The options for a term list. `sheet` is the corpus's if that has a workbook, else its own."""
    if options.sheet is None:
        return options
    given = corpus if isinstance(corpus, list | tuple) else [corpus]
    paths = [Path(path) for path in given if isinstance(path, str | os.PathLike)]
    ignored = {os.path.realpath(path) for path in options.skip if path}
    found = [file for path in paths if path.is_dir() for file in _visible_files(path, ignored)]
    has_workbook = any(format_of(path.name) is Format.WORKBOOK for path in paths + found)
    return replace(options, sheet=None) if has_workbook else options


def files_in(corpus: PathLike | Iterable[PathLike], options: ReadOptions) -> list[CorpusFile]:
    files = []
    for given in existing([corpus] if isinstance(corpus, str | os.PathLike) else corpus):
        if os.fspath(given) != "-" and Path(given).is_dir():
            ignored = {os.path.realpath(path) for path in options.skip if path}
            for path in _visible_files(Path(given), ignored):
                files.append(CorpusFile(path, printable(path.relative_to(given).as_posix()), True))
        else:
            name = printable(Path(file_and_sheet(given)[0]).name)
            files.append(CorpusFile(given, name, False))
    return files


def read_file(
    file: CorpusFile, options: ReadOptions, reader: Callable[[Source], Iterator[Item]]
) -> Iterator[Item | Skipped]:
    """What a reader makes of a file. One in a folder that cannot be read is skipped."""
    try:
        if file.is_broken:
            raise UnreadableError(file.name, "it is a broken link, a closed folder or a device")
        with opened(file.path, options, file.name) as source:
            yield from _read_found(source, reader) if file.is_found else reader(source)
    except UnreadableError as error:
        if not file.is_found:
            raise
        yield Skipped(file.name, error.reason)


def _read_files(
    files: list[CorpusFile], options: ReadOptions, skipped: list[Skipped] | None
) -> Iterator[Document]:
    for file in files:
        for item in read_file(file, options, documents_in):
            if isinstance(item, Document):
                yield item
            elif skipped is not None:
                skipped.append(item)


def _read_found(source: Source, reader: Callable[[Source], Iterator[Item]]) -> Iterator[Item]:
    if source.format is Format.UNKNOWN:
        raise UnreadableError(source.name, f"it is {source.format.description}")
    if _OWN_TABLE.match(source.head) and not source.options.text_column:
        raise UnreadableError(source.name, "it is one of Sortal's own tables")
    items = reader(source)
    if (first := next(items, None)) is None:
        raise UnreadableError(source.name, "it has no text")
    yield first
    yield from items


def _visible_files(folder: Path, seen: set[str]) -> Iterator[Path]:
    """Everything below a folder in order of name, and only once however links lead to it."""
    seen.add(os.path.realpath(folder))
    for path in sorted(folder.iterdir()):
        real = os.path.realpath(path)
        if path.name.startswith((".", "~$", "__MACOSX")) or real in seen:
            continue
        seen.add(real)
        if path.is_dir() and os.access(path, os.R_OK | os.X_OK):
            yield from _visible_files(path, seen)
        else:
            yield path


def documents_in(source: Source) -> Iterator[Document]:
    format = source.format
    if format is Format.TEXT and source.options.text_column and source.name == "standard input":
        format = Format.DELIMITED
    if not format.document_reader:
        raise UnreadableError(source.name, f"it is {format.description}")
    return resolve_name(f"{__package__}.{format.document_reader}")(source)
