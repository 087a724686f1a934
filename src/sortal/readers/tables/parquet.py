"""Parquet, which needs the `parquet` extra."""

import io
from collections.abc import Iterator
from itertools import chain

import pandas as pd

from sortal import limits
from sortal.errors import import_extra
from sortal.readers.sources import Source, UnreadableError, refusing
from sortal.readers.tables.grid import Grid, grid_of_frame


def parquet_grid(source: Source) -> Grid:
    grids = _batches(source)
    first = next(grids, None)
    if first is None:
        raise UnreadableError(source.name, "it has no rows")
    parts = chain(first.parts, (part for grid in grids for part in grid.parts))
    return Grid(source.name, first.header, 0, parts, source.options)


def _batches(source: Source) -> Iterator[Grid]:
    parquet = import_extra("pyarrow.parquet", "parquet")
    line = 1
    with refusing(source, "it is damaged, or is not Parquet"):
        file = parquet.ParquetFile(io.BytesIO(source.whole(limits.TABLE_BYTES)))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        limits.TABLE_BYTES.check(sum(group.total_byte_size for group in groups), source.name)
        for batch in file.iter_batches(2**14, use_threads=False):
            frame, lines = batch.to_pandas(), pd.RangeIndex(line, line + len(batch))
            yield grid_of_frame(frame, source.options, source.name, lines)
            line += len(batch)
