"""What a user can say about how files are to be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class Layout(StrEnum):
    PAIRS = "pairs"
    TRIPLES = "triples"
    WIDE = "wide"


@dataclass(frozen=True)
class ReadOptions:
    """Each option is needed only where a file does not speak for itself."""

    encoding: str | None = None
    language: str = "en"  # its dictionary tells a word broken at a line end from a compound
    sheet: str | None = None
    text_column: str | None = None
    term_column: str | None = None
    where: str | Sequence[str] | None = None  # conditions on a document's fields; all must hold
    layout: Layout | str | None = None
    object_column: str | None = None
    predicate_column: str | None = None
    count_column: str | None = None
    head_column: str | None = None
    relation_column: str | None = None
    tail_column: str | None = None
    ignore: tuple[Path, ...] = ()  # files that are not to be read from a folder


DEFAULT_OPTIONS = ReadOptions()
