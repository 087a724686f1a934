"""Columns of names and numbers from one file, as `Observations`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Ragged
from sortal.evidence.observations import Observations
from sortal.readers.tables.places import LINES_A_FILE, place

_IRI = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*://|urn:)[^\s<>\"{}|\\^`]+")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+(?:1[1-9]|[2-9]\d)")
_NONE = np.zeros(0, np.int32)


def observations_of(
    file: str, objects: list[str], relations: list[str], types: list[str], **given: Any
) -> Observations:
    """Fill in the fields that are not given: no tails, values or types, and counts of 1."""
    size = len(given.get("head_of_row", _NONE))
    defaults: dict[str, Callable[[], Any]] = {
        "head_of_row": lambda: _NONE,
        "relation_of_row": lambda: _NONE,
        "tail_of_row": lambda: np.full(size, -1, np.int32),
        "count_of_row": lambda: np.ones(size),
        "file_of_row": lambda: np.zeros(size, np.int32),
        "line_of_row": lambda: _NONE,
        "values": lambda: Ragged(np.zeros(size + 1, np.int64), np.zeros(0, np.uint8)),
        "typed_objects": lambda: _NONE,
        "their_types": lambda: _NONE,
        "object_is_iri": lambda: _are_iris(objects),
        "relation_is_iri": lambda: _are_iris(relations),
        "type_is_iri": lambda: _are_iris(types),
    }
    missing = {field: make() for field, make in defaults.items() if field not in given}
    return Observations(objects, relations, types, [file], **given, **missing)


def table_observations(
    table: pd.DataFrame, objects: list[str], relations: list[str], types: list[str], **given: Any
) -> Observations:
    """As `observations_of`, with a row for each row of the table, which gives files and lines."""
    files, lines = (part.astype(np.int32) for part in divmod(table.index.to_numpy(), LINES_A_FILE))
    name = table.attrs["source"]
    rows = observations_of(
        name, objects, relations, types, file_of_row=files, line_of_row=lines, **given
    )
    return replace(rows, files=list(table.attrs["files"] or [name]))


def require_unrounded(table: pd.DataFrame, name: str) -> None:
    """Refuse ids that were rounded as long numbers, since several may have become one."""
    cells = table[name].tolist()
    if "+" in "".join(cells) and (cell := next(filter(_ROUNDED.fullmatch, cells), None)):
        raise InputError(
            f"{place(table, table[name].to_numpy() == cell)}: the {name} {cell} is a long number "
            "that may have lost digits. Store the column as text, and enter its ids again."
        )


def numbered(cells: Any) -> tuple[list[str], np.ndarray]:
    """The distinct names, and each cell's position among them. `<http://x>` is `http://x`."""
    positions, distinct = pd.factorize(np.asarray(cells, object))
    names = [
        name[1:-1] if name[:1] + name[-1:] == "<>" and _IRI.fullmatch(name[1:-1]) else name
        for name in distinct.tolist()
    ]
    return names, positions.astype(np.int32)


def packed(texts: Sequence[str]) -> Ragged:
    encoded = list(map(str.encode, texts))
    lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
    return Ragged.of_lengths(lengths, np.frombuffer(b"".join(encoded), np.uint8))


def _are_iris(names: list[str]) -> Bools:
    return np.fromiter(map(bool, map(_IRI.fullmatch, names)), bool, len(names))
