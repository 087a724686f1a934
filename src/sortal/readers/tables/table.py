"""The one reader of tables: any format in, named columns of text out."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pkgutil import resolve_name
from typing import TypeAlias

import pandas as pd

from sortal.errors import InputError
from sortal.files import PathLike
from sortal.readers.options import DEFAULT_OPTIONS, ReadOptions
from sortal.readers.sources import Source, UnreadableError, opened
from sortal.readers.tables.columns import Column
from sortal.readers.tables.grid import Grid, grid_of_frame
from sortal.readers.tables.numerals import NUMBER, numbers
from sortal.readers.tables.parquet import parquet_folder_grid
from sortal.readers.tables.places import place

__all__ = ["Column", "TableSource", "numbers", "read_table", "require_filled"]

TableSource: TypeAlias = PathLike | pd.DataFrame

log = logging.getLogger(__name__)


def read_table(
    source: TableSource,
    required: Sequence[Column],
    optional: Sequence[Column] = (),
    options: ReadOptions = DEFAULT_OPTIONS,
) -> pd.DataFrame:
    """The wanted columns under their own names, as trimmed text, indexed by line.

    A blank cell is "", and an optional column that the table lacks is left out. The table's name,
    for messages, is `attrs["source"]`. A table with no header is read in the order of the columns
    given, if its first row is plainly data.
    """
    columns = [*required, *optional]
    with opened_grid(source, columns, options) as whole:
        grid, rows = whole.body()
    positions = find_columns(grid, columns)
    fits = len(required) <= len(grid.header) <= len(columns)
    if not positions and fits and starts_with_data(grid, rows):
        positions = {column.name: p for p, column in enumerate(columns[: len(grid.header)])}
        rows = grid.with_header_as_data(rows)
    table = select(grid, rows, positions, required)
    name_unused(grid, positions.values())
    return table


def require_filled(table: pd.DataFrame, *names: str) -> None:
    """Refuse a blank cell in these columns of what `read_table` gave."""
    for name in names:
        if (blank := table[name].to_numpy() == "").any():
            raise InputError(f"{place(table, blank)}: the {name} is blank.")


@contextmanager
def opened_grid(
    source: TableSource, columns: Sequence[Column], options: ReadOptions
) -> Iterator[Grid]:
    if isinstance(source, pd.DataFrame):
        yield grid_of_frame(source, options)
    elif os.path.isdir(source):  # noqa: PTH112 (never raises)
        yield parquet_folder_grid(source, options)
    else:
        with opened(source, options) as file:
            yield grid_of(file, columns)


def grid_of(source: Source, columns: Sequence[Column]) -> Grid:
    if not source.format.table_reader:
        raise UnreadableError(
            source.name, "a table is needed (CSV, TSV, XLSX, ODS, Parquet or JSON)"
        )
    return resolve_name(f"{__package__}.{source.format.table_reader}")(source, columns)


def find_columns(grid: Grid, columns: Sequence[Column]) -> dict[str, int]:
    """The position of each column that is there. An alias never takes another column's place."""
    positions: dict[str, int] = {}
    for column in sorted(columns, key=lambda column: not column.chosen(grid.options)):
        rivals = [other for other in columns if other is not column]
        names = {other.chosen(grid.options) or other.name for other in rivals}
        aliases = tuple(alias for alias in column.aliases if alias not in names)
        position = grid.find(replace(column, aliases=aliases))
        if position is not None and position not in positions.values():
            positions[column.name] = position
    return {column.name: positions[column.name] for column in columns if column.name in positions}


def starts_with_data(grid: Grid, rows: pd.DataFrame) -> bool:
    """Whether there is no header: a heading is not a number, and does not recur in its column."""
    return any(
        NUMBER.fullmatch(cell) or (cell and (rows[position].to_numpy() == cell).any())
        for position, cell in enumerate(grid.header)
    )


def name_unused(grid: Grid, used: Iterable[int]) -> None:
    unused = sorted(set(range(len(grid.header))) - set(used))
    if names := [f"'{grid.header[p]}'" if grid.header[p] else f"column {p + 1}" for p in unused]:
        log.info(f"Not used in {grid.name}: {', '.join(names)}.")


def select(
    grid: Grid, rows: pd.DataFrame, positions: dict[str, int], required: Sequence[Column]
) -> pd.DataFrame:
    if missing := [column for column in required if column.name not in positions]:
        raise grid.missing(*missing)
    if rows.empty:
        raise InputError(f"{grid.name} has no rows below its header.")
    table = rows[list(positions.values())].set_axis(list(positions), axis="columns")
    table.attrs = {"source": grid.name, "files": grid.files, "separator": grid.separator}
    return table.rename_axis("line")
