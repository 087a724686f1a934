"""Stop lists: a word, a phrase or a pattern on each line."""

import os
import re
from collections.abc import Iterable

from sortal.errors import InputError
from sortal.files import PathLike
from sortal.readers.cleaning import normalise
from sortal.readers.options import ReadOptions
from sortal.readers.sources import read_lines

_BARE_EXPRESSION = re.compile(r"^\^|\\|\[.+\]|\w\|\w").search


def read_stop_list(
    source: PathLike | Iterable[str] | None, options: ReadOptions
) -> tuple[str, ...]:
    """The distinct lines, sorted, without comments."""
    name = "the stop list"
    if isinstance(source, str | os.PathLike):
        name, source = str(source), read_lines(source, options)
    entries = set()
    for number, line in enumerate(source or (), 1):
        entry = " ".join(normalise(str(line)).split())
        if entry and not entry.startswith("# "):
            _check(entry, f"{name}, line {number}")
            entries.add(entry)
    return tuple(sorted(entries))


def expression_in(entry: str) -> str | None:
    """The regular expression of an entry such as /x+/."""
    return entry[1:-1] if len(entry) > 2 and entry[0] == entry[-1] == "/" else None


def _check(entry: str, place: str) -> None:
    if expression := expression_in(entry):
        try:
            re.compile(expression)
        except re.error as error:
            raise InputError(f"{place}: {entry} is no regular expression: {error}.") from None
    elif _BARE_EXPRESSION(entry):
        raise InputError(f"{place}: put a regular expression between slashes, as /{entry}/.")
