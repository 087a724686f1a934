"""A wide sheet: a row for each thing, a column for each attribute, and blanks where it has none."""

import logging
from typing import Any

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.observations import Observations
from sortal.readers.tables.cells import are_answers, sightings
from sortal.readers.tables.columns import OBJECT, Column
from sortal.readers.tables.grid import Grid
from sortal.readers.tables.rows import (
    numbered,
    observations_of,
    require_unrounded,
    table_observations,
)
from sortal.readers.tables.table import name_unused, require_filled, select

_THING = Column("object", (*OBJECT.aliases, "name", "item", "concept"))

log = logging.getLogger(__name__)


def read_wide(grid: Grid, rows: pd.DataFrame) -> Observations:
    """A row for each filled cell, with its value. A `no` has the count 0."""
    key = _key_column(grid, rows)
    things = select(grid, rows, {"object": key}, [_THING])
    require_filled(things, "object")
    require_unrounded(things, "object")
    if are_answers(rows[key]) and not rows[key].is_unique:
        raise InputError(
            f"In {grid.name}, '{grid.header[key]}' holds yes and no, not the names of things. "
            "Give their column with --object-column."
        )
    is_numbered = all(map(str.isdecimal, rows[0])) and rows[0].is_unique
    attributes = [
        p for p in rows if p > key or (p < key and grid.header[p] and (p or not is_numbered))
    ]
    for position in attributes:
        if not grid.header[position]:
            raise InputError(f"{grid.name}: column {position + 1} has values, but no heading.")
    cells = rows[attributes].to_numpy()
    row, column = np.nonzero(cells != "")
    is_filled, counts, meaning = sightings(column, cells[row, column])
    row, column = row[is_filled], column[is_filled]
    names = f"'{grid.header[key]}'" if grid.header[key] else f"column {key + 1}"
    log.info(f"Read {grid.name} as a wide sheet of the things in {names}. {meaning}")
    name_unused(grid, [key, *attributes])
    objects, object_of_row = numbered(things["object"])
    relations, relation_of_column = numbered([grid.header[p] for p in attributes])
    return table_observations(
        things.iloc[row],
        objects,
        relations,
        cells[row, column],
        head_of_row=object_of_row[row],
        relation_of_row=relation_of_column[column],
        count_of_row=counts[is_filled],
    )


def read_matrix(matrix: Any, objects: Any = None, predicates: Any = None) -> Observations:
    """Counts of objects by predicates, sparse or dense. Without names, they are numbered from 0."""
    from scipy.sparse import coo_array

    if np.ndim(matrix) != 2 or matrix.dtype.kind not in "biuf":
        raise InputError("A count matrix holds numbers, in two dimensions: objects by predicates.")
    cells = coo_array(matrix, dtype=np.float64)
    object_names, predicate_names = (
        list(map(str, range(size) if names is None else names))
        for names, size in zip((objects, predicates), cells.shape, strict=True)
    )
    if (len(object_names), len(predicate_names)) != cells.shape:
        raise InputError(
            f"The matrix is {cells.shape[0]} by {cells.shape[1]}, but there are names for "
            f"{len(object_names)} objects and {len(predicate_names)} predicates."
        )
    for bad in np.flatnonzero(~np.isfinite(cells.data) | (cells.data < 0))[:1]:
        raise InputError(
            f"The matrix has the count {cells.data[bad]} in row {cells.row[bad]}, column "
            f"{cells.col[bad]}. A count is a number of 0 or more."
        )
    return observations_of(
        "the matrix",
        object_names,
        predicate_names,
        head_of_row=cells.row,
        relation_of_row=cells.col,
        count_of_row=cells.data,
        line_of_row=cells.row + 1,
    )


def _key_column(grid: Grid, rows: pd.DataFrame) -> int:
    """The first column names the things, unless it does not hold names and another does."""
    if _THING.chosen(grid.options):
        return grid.find(_THING) or 0
    if all(map(str.isdecimal, rows[0])) or not all(rows[0]) or are_answers(rows[0]):
        named = _THING.matches(grid.header, grid.options) if grid.header[0] else [1]
        if named and all(rows[named[0]]) and rows[named[0]].is_unique:
            return named[0]
    return 0
