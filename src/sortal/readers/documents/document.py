"""What a reader of text yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class ParsedToken(NamedTuple):
    form: str
    lemma: str
    upos: str
    head: int  # from 1; 0 for the root, or where there is no parse
    relation: str
    space_after: bool
    features: str = "_"  # as in Number=Plur|Polarity=Neg

    @staticmethod
    def text_of(sentence: "tuple[ParsedToken, ...]") -> str:
        return "".join(token.form + " " * token.space_after for token in sentence).rstrip()


@dataclass(frozen=True)
class Document:
    """Clean text, in which no sentence crosses a newline.

    `source` says where it came from, with no absolute path, and the parts of a long document
    share it. `parsed` holds the sentences of input that brings its own tags, one a line of `text`.
    """

    text: str
    source: str
    title: str = ""
    fields: Mapping[str, Any] = field(default_factory=dict)
    parsed: tuple[tuple[ParsedToken, ...], ...] | None = None
    is_speech: bool = False  # from a transcript, in which what is said twice counts twice

    @property
    def size(self) -> int:
        """In characters, roughly."""
        return len(self.text) or 20 * sum(map(len, self.parsed or ()))


class Skipped(NamedTuple):
    """A file in a folder that was not read."""

    source: str
    reason: str
