"""A table of head, relation and tail, whole or in portions."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from sortal.evidence.observations import Observations
from sortal.readers.options import Layout
from sortal.readers.shared_files import NeedsOneReaderError
from sortal.readers.sources import Source
from sortal.readers.tables.cells import says_no
from sortal.readers.tables.grid import Grid
from sortal.readers.tables.joining import joined
from sortal.readers.tables.layouts import (
    ALL_COLUMNS,
    SAMPLED_ROWS,
    layout_of,
    named_positions,
)
from sortal.readers.tables.places import LINES_A_FILE
from sortal.readers.tables.rows import numbered, require_unrounded, table_observations
from sortal.readers.tables.table import grid_of, require_filled, select, starts_with_data

_COLUMNS = ("head", "relation", "tail")


def triples_of(table: pd.DataFrame) -> Observations:
    """Each row with the count 1."""
    require_filled(table, *_COLUMNS)
    require_unrounded(table, "head")
    objects, ids = numbered(np.concatenate([table["head"], table["tail"]]))
    heads, tails = np.split(ids, 2)
    relations, links = numbered(table["relation"])
    return table_observations(
        table, objects, relations, head_of_row=heads, relation_of_row=links, tail_of_row=tails
    )


def with_denials(rows: Observations) -> Observations:
    """A triple that ends in a plain no gets the count 0."""
    is_denied = says_no(rows.relation_of_row, rows.tail_of_row, rows.objects)
    return replace(rows, count_of_row=rows.count_of_row * ~is_denied)


class PlainTriples(NamedTuple):
    """A CSV or TSV file of three columns, any of whose lines can be read below its first."""

    first_row: list[str]
    has_header: bool
    separator: str
    positions: dict[str, int]

    @classmethod
    def of_samples(cls, samples: list[Source]) -> list["PlainTriples"]:
        """From the starts of files, if those show that the files are one such table."""
        if not all(sample.format.table_reader.startswith("delimited") for sample in samples):
            raise NeedsOneReaderError
        grids = [grid_of(sample, ALL_COLUMNS) for sample in samples]
        if any((grid.header_line, len(grid.header)) != (1, len(_COLUMNS)) for grid in grids):
            raise NeedsOneReaderError
        (whole, rows), *others = joined([(grid, _rows(grid)) for grid in grids])
        if others or layout_of(whole, rows) is not Layout.TRIPLES:
            raise NeedsOneReaderError
        positions = named_positions(whole, Layout.TRIPLES)
        if not positions and len(rows) >= SAMPLED_ROWS and starts_with_data(whole, rows):
            positions = {name: position for position, name in enumerate(_COLUMNS)}
            rows = whole.with_header_as_data(rows)
        if tuple(positions) != _COLUMNS:
            raise NeedsOneReaderError
        return [
            cls(grid.header, number * LINES_A_FILE + 1 not in rows.index, grid.separator, positions)
            for number, grid in enumerate(grids)
        ]

    def read(self, source: Source, name: str, is_first: bool) -> Observations:
        """A later portion comes below a copy of the file's first line, which is not counted."""
        grid = replace(grid_of(source, ALL_COLUMNS), name=name)
        if (grid.header, grid.header_line) != (self.first_row, 1):
            raise NeedsOneReaderError
        rows = _rows(grid)
        if not is_first:
            rows = rows.set_axis(rows.index - 1)
        elif not self.has_header:
            rows = grid.with_header_as_data(rows)
        table = select(grid, rows, self.positions, [])
        require_unrounded(table, "tail")  # of which one reader only warns
        return triples_of(table)


def _rows(grid: Grid) -> pd.DataFrame:
    return pd.concat(grid.tidy_parts())
