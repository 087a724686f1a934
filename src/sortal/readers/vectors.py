"""`--vectors`: a table of term and numbers."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.readers.options import ReadOptions
from sortal.readers.tables.columns import TERM
from sortal.readers.tables.numerals import NUMBER
from sortal.readers.tables.places import place
from sortal.readers.tables.table import TableSource, numbers, opened_grid, require_filled, select


def read_vectors(source: TableSource, options: ReadOptions) -> pd.DataFrame:
    """The column `term` and then the numbers, indexed by line. A row with no number is left out.

    The terms are in the column of that name, or else in the first.
    """
    options = replace(options, term_column=None, sheet=None)  # those are the term list's
    with opened_grid(source, [TERM], options) as whole:
        grid, rows = whole.body()
    if len(grid.header) < 2:
        raise InputError(
            f"{grid.name}, line {grid.header_line or 1}: vectors are a term and then numbers, "
            "parted by tabs or commas."
        )
    named = grid.find(TERM)
    if named is None and grid.header[0] and all(map(NUMBER.fullmatch, grid.header[1:])):
        rows = grid.with_header_as_data(rows)
    # Before the terms, a column with no heading is the row numbers that pandas and R write.
    first = 1 if named and not grid.header[0] else 0
    others = [position for position in range(first, len(grid.header)) if position != (named or 0)]
    columns = {f"value in column {position + 1}": position for position in others}
    table = select(grid, rows, {"term": named or 0} | columns, [])
    require_filled(table, "term")
    is_blank = table[list(columns)].to_numpy() == ""
    if (is_ragged := is_blank.any(axis=1) & ~is_blank.all(axis=1)).any():
        raise InputError(
            f"{place(table, is_ragged)}: this row has {(~is_blank[is_ragged][0]).sum():,} of the "
            f"table's {len(columns):,} numbers. Fill in the rest, or leave out the term."
        )
    table = table[~is_blank.all(axis=1)]
    if (is_again := table["term"].duplicated().to_numpy()).any():
        term = table["term"][is_again].iloc[0]
        raise InputError(f"{place(table, is_again)}: '{term}' already has a row.")
    if table.empty:
        raise InputError(f"{grid.name} has no numbers.")
    vectors = pd.DataFrame(np.column_stack([numbers(table, name) for name in columns]), table.index)
    vectors.insert(0, "term", table["term"])
    vectors.attrs = table.attrs
    return vectors
