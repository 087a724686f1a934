"""Files that continue one another are one table, so that its columns have one meaning."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from sortal.readers.tables.grid import HEAD_ROWS, Grid
from sortal.readers.tables.layouts import ALL_COLUMNS
from sortal.readers.tables.numerals import NUMBER
from sortal.readers.tables.places import LINES_A_FILE

_Table = tuple[Grid, pd.DataFrame]


def joined(tables: list[_Table]) -> Iterator[_Table]:
    """A file continues an earlier one that has its header or, if it has none, its kind of rows."""
    groups: list[list[_Table]] = []
    for grid, rows in tables:
        for group in groups:
            first, first_rows = group[0]
            if (first.separator, len(first.header)) != (grid.separator, len(grid.header)):
                continue
            if first.header == grid.header:
                group.append((grid, rows))
                break
            if _lacks_header(grid, rows, first_rows):
                group.append((grid, grid.with_header_as_data(rows)))
                break
        else:
            groups.append([(grid, rows)])
    for group in groups:
        first, files = group[0][0], tuple(grid.name for grid, _ in group)
        parts = [rows.set_axis(rows.index + n * LINES_A_FILE) for n, (_, rows) in enumerate(group)]
        name = first.name if len(files) == 1 else f"{first.name} and {len(files) - 1} more"
        yield replace(first, name=name, files=files), pd.concat(parts)


def _lacks_header(grid: Grid, rows: pd.DataFrame, earlier: pd.DataFrame) -> bool:
    """Whether a file begins, from its first line, with rows like the earlier ones."""
    if earlier.empty or not grid.header_line:
        return False
    if any(column.matches(grid.header, grid.options) for column in ALL_COLUMNS):
        return False
    is_number = [bool(NUMBER.fullmatch(cell)) for cell in grid.header]
    if is_number != [bool(NUMBER.fullmatch(cell)) for cell in earlier.iloc[0]]:
        return False
    start = grid.with_header_as_data(rows.head(HEAD_ROWS))
    known = (start[p].isin(earlier[p].head(100_000)) for p, cell in enumerate(grid.header) if cell)
    return any(is_known.iloc[0] and is_known.mean() > 0.5 for is_known in known)
