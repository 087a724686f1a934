"""Documents from records: the objects of JSON Lines, or the rows of a table."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from sortal.errors import InputError
from sortal.readers.cleaning import normalise
from sortal.readers.documents.document import Document
from sortal.readers.documents.plain import clean_pieces
from sortal.readers.options import ReadOptions
from sortal.readers.sources import Source, UnreadableError
from sortal.readers.tables.columns import TEXT, Column, no_such
from sortal.readers.tables.json_lines import json_records

if TYPE_CHECKING:
    from sortal.readers.tables.grid import Grid

_TITLE = Column("title", ("headline",))


def read_json_documents(source: Source) -> Iterator[Document]:
    options, has_text = source.options, source.first_line > 1

    @lru_cache(256)
    def keys_among(names: tuple[str, ...]) -> tuple[list[str], list[str]]:
        texts, titles = TEXT.matches(names, options), _TITLE.matches(names, options)
        return [names[p] for p in texts], [names[p] for p in titles]

    for line, record in json_records(source):
        texts, titles = keys_among(tuple(record))
        if len(texts) != 1:
            if not has_text:
                raise _no_text(source.name, "field", list(record), options)
            name = TEXT.chosen(options) or TEXT.name
            raise no_such("field", name, f"{source.name}, line {line}", list(record))
        has_text = True
        text, title = record.pop(texts[0]), record[titles[0]] if titles else None
        if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
            text = "\n\n".join(text)
        if not isinstance(text, str | None):
            raise InputError(f"{source.name}, line {line}: '{texts[0]}' does not hold text.")
        yield from _documents(text or "", f"{source.name}:{line}", title, record, options)


def read_table_documents(source: Source) -> Iterator[Document]:
    yield from grid_documents(text_grid(source), f"{source.name}:")


def text_grid(source: Source) -> "Grid":
    from sortal.readers.tables.table import grid_of

    return grid_of(source, [TEXT, _TITLE])


def grid_documents(grid: "Grid", source_prefix: str) -> Iterator[Document]:
    texts = TEXT.matches(grid.header, grid.options)
    if len(texts) != 1:
        raise _no_text(grid.name, "column", grid.header, grid.options)
    titles = _TITLE.matches(grid.header, grid.options)
    others = [(p, name) for p, name in enumerate(grid.header) if name and p != texts[0]]
    for part in grid.tidy_parts():
        for line, row in zip(part.index, part.to_numpy().tolist(), strict=True):
            title, fields = row[titles[0]] if titles else "", {name: row[p] for p, name in others}
            source = f"{source_prefix}{line}"
            yield from _documents(row[texts[0]], source, title, fields, grid.options)


def _documents(
    content: str, source: str, title: Any, fields: dict[str, Any], options: ReadOptions
) -> Iterator[Document]:
    title = "" if title is None else normalise(str(title)).strip()
    for text in clean_pieces([content], options.language):
        yield Document(text, source, title, fields)


def _no_text(source: str, kind: str, names: list[str], options: ReadOptions) -> UnreadableError:
    error = no_such(kind, TEXT.chosen(options) or TEXT.name, "it", names)
    return UnreadableError(source, f"{error} Name the one with the text by --text-column")
