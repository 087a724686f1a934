"""Columns of names and numbers from one file, as `Observations`."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Ints
from sortal.evidence.observations import Observations
from sortal.readers.tables.places import LINES_A_FILE, place

_IRI = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*://|urn:)[^\s<>\"{}|\\^`]+")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?[eE]\+(?:1[1-9]|[2-9]\d)")
_NONE = np.zeros(0, np.int32)


def observations_of(
    file: str, objects: list[str], relations: list[str], **given: Any
) -> Observations:
    """Fill in the fields that are not given: no tails, values or types, and counts of 1."""
    size, typings = (len(given.get(field, _NONE)) for field in ("head_of_row", "typed_objects"))
    defaults: dict[str, Any] = {
        **dict.fromkeys(["head_of_row", "relation_of_row", "line_of_row"], _NONE),
        **dict.fromkeys(["typed_objects", "their_types"], _NONE),
        **dict.fromkeys(["tail_of_row", "value_of_row", "datatype_of_row"], _each(-1, size)),
        **dict.fromkeys(["file_of_typing", "line_of_typing"], _each(0, typings)),
        **{names: [] for names in ("types", "values", "datatypes", "type_relations")},
        "count_of_row": np.ones(size),
        "file_of_row": _each(0, size),
        "relation_is_iri": _are_iris(relations),
        "type_is_iri": _are_iris(given.get("types", [])),
        "prefixes": {},
    }
    return Observations(objects=objects, relations=relations, files=[file], **defaults | given)


def table_observations(
    table: pd.DataFrame,
    objects: list[str],
    relations: list[str],
    cells: np.ndarray | None = None,
    **given: Any,
) -> Observations:
    """As `observations_of`, with a row for each row of the table, and `cells` as their values."""
    files, lines = (part.astype(np.int32) for part in divmod(table.index.to_numpy(), LINES_A_FILE))
    if cells is not None:
        positions, values = pd.factorize(pd.Series(cells, dtype=object).mask(cells == ""))
        given |= {"values": values.tolist(), "value_of_row": positions.astype(np.int32)}
    name = table.attrs["source"]
    rows = observations_of(name, objects, relations, file_of_row=files, line_of_row=lines, **given)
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


def _each(value: int, size: int) -> Ints:
    return np.broadcast_to(np.int32(value), size)


def _are_iris(names: list[str]) -> Bools:
    return np.fromiter(map(bool, map(_IRI.fullmatch, names)), bool, len(names))
