"""What a user can say about how files are to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sortal.files import PathLike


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
    speakers: str | Sequence[str] | None = None  # of a transcript, by code or role
    layout: Layout | str | None = None
    object_column: str | None = None
    predicate_column: str | None = None
    count_column: str | None = None
    head_column: str | None = None
    relation_column: str | None = None
    tail_column: str | None = None
    type_column: str | None = None  # empty for none, even if one is evident
    skip: Sequence[PathLike] = ()  # files that are not to be read from a folder

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> "ReadOptions":
        """From those of a public function's arguments that say how to read."""
        given: dict[str, Any] = {name: arguments.get(name) for name in vars(DEFAULT_OPTIONS)}
        return cls(**{name: value for name, value in given.items() if value is not None})


DEFAULT_OPTIONS = ReadOptions()
