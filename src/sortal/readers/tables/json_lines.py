"""JSON Lines, or one JSON array, of objects."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from sortal import limits
from sortal.errors import InputError
from sortal.readers.sources import Source, UnreadableError
from sortal.readers.tables.columns import Column

if TYPE_CHECKING:
    from sortal.readers.tables.grid import Grid

_DECODER = json.JSONDecoder(strict=False)  # a raw tab in a text is harmless


def json_grid(source: Source, _: Sequence[Column]) -> "Grid":
    import pandas as pd  # a corpus of JSON is read without it

    from sortal.readers.tables.grid import grid_of_frame

    records = dict(json_records(source))
    if not any(records.values()):
        raise UnreadableError(source.name, "it is empty")
    frame = pd.DataFrame(list(records.values()), dtype=object)
    return grid_of_frame(frame, source.options, source.name, list(records))


def json_records(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line or, in an array, its number."""
    # A code fence may have been copied along with the data.
    numbered = enumerate(source.lines(), source.first_line)
    lines = ((n, line) for n, line in numbered if not line.startswith("```"))
    for number, line in lines:
        start = line.strip()
        if start.startswith("[") or start == "{":  # one value, laid out over the whole file
            whole = _parsed(_joined(line, lines, source), source, number)
            for position, item in enumerate(whole if isinstance(whole, list) else [whole], 1):
                yield position, _record(item, source, position)
        elif start:
            yield number, _record(_parsed(line, source, number), source, number)


def _joined(first: str, rest: Iterator[tuple[int, str]], source: Source) -> str:
    lines, size = [], 0
    for line in chain([first], (line for _, line in rest)):
        lines.append(line)
        size += len(line) + 1
        limits.DOCUMENT_BYTES.check(size, source.name)
    return "\n".join(lines)


def _parsed(text: str, source: Source, line: int) -> Any:
    try:
        return _DECODER.decode(text.removeprefix("\ufeff"))
    except RecursionError:
        limits.JSON_DEPTH.check(limits.JSON_DEPTH.most + 1, f"{source.name}, line {line}")
    except ValueError as error:
        line += getattr(error, "lineno", 1) - 1
        cause = getattr(error, "msg", "a number is too long")
        raise InputError(f"{source.name}, line {line}: not valid JSON ({cause}).") from error


def _record(value: Any, source: Source, line: int) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(
            f'{source.name}, line {line}: expected an object, as in {{"text": "..."}}.'
        )
    level, depth = list(value.values()), 1
    while nested := [item for item in level if isinstance(item, dict | list)]:
        depth += 1
        limits.JSON_DEPTH.check(depth, f"{source.name}, line {line}")
        level = [item for c in nested for item in (c.values() if isinstance(c, dict) else c)]
    return value
