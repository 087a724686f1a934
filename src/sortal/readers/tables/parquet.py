"""Parquet, which needs the `parquet` extra."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

import pandas as pd

from sortal import limits
from sortal.errors import InputError, import_extra
from sortal.files import PathLike
from sortal.readers.options import ReadOptions
from sortal.readers.sources import Source, UnreadableError, opened, printable, refusing
from sortal.readers.tables.columns import Column
from sortal.readers.tables.grid import Grid, grid_of_frame

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


def parquet_grid(source: Source, _: Sequence[Column]) -> Grid:
    return _grid(source.name, _batches(source), source.options)


def parquet_folder_grid(path: PathLike, options: ReadOptions) -> Grid:
    """A table in many files, as Spark and Arrow write it. A subfolder `key=value` is a column."""
    folder = Path(path)
    found = (file.relative_to(folder) for file in folder.rglob("*.parquet") if file.is_file())
    files = sorted(file for file in found if not any(part[0] in "._" for part in file.parts))
    if not files:
        raise InputError(f"{path} is a folder, where a file or a folder of Parquet is needed.")

    def batches() -> Iterator[pd.DataFrame]:
        for file in files:
            partitions = [part.split("=", 1) for part in file.parent.parts if "=" in part]
            with opened(folder / file, options) as source:
                for frame in _batches(source):
                    for key, value in partitions:
                        frame[unquote(key)] = "" if value == _NULL_PARTITION else unquote(value)
                    yield frame

    return _grid(printable(folder.resolve().name), batches(), options)


def _grid(name: str, frames: Iterator[pd.DataFrame], options: ReadOptions) -> Grid:
    first = next(frames, None)
    if first is None:
        raise UnreadableError(name, "it has no rows")

    def parts() -> Iterator[pd.DataFrame]:
        line = 1
        for frame in chain([first], frames):
            if set(frame.columns) != set(first.columns):
                raise UnreadableError(name, "its files do not have the same columns")
            lines = pd.RangeIndex(line, line + len(frame))
            yield from grid_of_frame(frame[first.columns], options, name, lines).parts
            line += len(frame)

    return replace(grid_of_frame(first.head(1), options, name), parts=parts())


def _batches(source: Source) -> Iterator[pd.DataFrame]:
    parquet = import_extra("pyarrow.parquet", "parquet")
    with refusing(source, "it is damaged, or is not Parquet"):
        file = parquet.ParquetFile(io.BytesIO(source.whole(limits.TABLE_BYTES)))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        limits.TABLE_BYTES.check(sum(group.total_byte_size for group in groups), source.name)
        for batch in file.iter_batches(2**14, use_threads=False):
            yield batch.to_pandas(integer_object_nulls=True)  # as floats, large ids would round
