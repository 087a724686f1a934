"""Writing a table as TSV, CSV, JSON, Parquet or XLSX."""

import codecs
import io
import os
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from sortal.errors import InputError, import_extra
from sortal.files import PathLike, replacing
from sortal.outputs.cells import are_plain, delimited_cells, delimited_line

_ROWS_AT_ONCE = 200_000
_WIDEST = 60  # characters of a sheet's column; longer text wraps
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 2**20, 2**14, 2**15 - 1  # Excel's own limits


def write_table(
    frame: pd.DataFrame, destination: PathLike | BinaryIO, format: str | None = None
) -> None:
    """Write to a path, whose extension gives the format, or to a stream, as TSV by default."""
    if isinstance(destination, str | os.PathLike):
        write = _WRITERS[table_format(destination, format)]
        with replacing(destination) as stream:
            write(frame, stream)
    else:
        _WRITERS[table_format("", format)](frame, destination)


def table_format(path: PathLike, format: str | None = None) -> str:
    """The format that will be written. Call it early to refuse an unknown one before any work."""
    chosen = (format or Path(path).suffix[1:] or "tsv").lower()
    chosen = "tsv" if chosen in ("txt", "tab") else chosen
    if chosen not in _WRITERS:
        raise InputError(
            f"Cannot write a table as '{chosen}'. End the file's name in, or give as --format, "
            f"one of: {', '.join(_WRITERS)}."
        )
    return chosen


def _in_parts(frame: pd.DataFrame) -> Iterator[list[pd.Series]]:
    for start in range(0, len(frame), _ROWS_AT_ONCE):
        yield [column for _, column in frame.iloc[start : start + _ROWS_AT_ONCE].items()]


def _values(column: pd.Series | pd.Index) -> list[Any]:
    """Python's own values, with None for a missing one."""
    if column.dtype == np.float32:  # or 0.1 would be written as 0.10000000149011612
        column = pd.Series(column.to_numpy().astype(str).astype(np.float64))
    return column.to_numpy(object, na_value=None).tolist()


def _write_delimited(separator: str, frame: pd.DataFrame, stream: BinaryIO) -> None:
    def cells(column: pd.Series) -> list[str]:
        with suppress(TypeError):  # not all are text
            has_few_repeats = column.head(1000).nunique() > 500
            if has_few_repeats and are_plain(separator, written := column.tolist()):
                return written
        codes, distinct = pd.factorize(column)
        values = _values(distinct.astype(column.dtype))
        is_number = pd.api.types.is_numeric_dtype(column)
        texts = map(str, values) if is_number else delimited_cells(separator, values)
        return np.array([*texts, ""], object)[codes].tolist()

    # Without the mark Excel garbles accents. A pipe leads to a program, which may not expect it.
    if separator == "," and stream.seekable() and not _is_ascii(frame):
        stream.write(codecs.BOM_UTF8)
    stream.write(delimited_line(separator, frame.columns))
    for columns in _in_parts(frame):
        rows = map(separator.join, zip(*map(cells, columns), strict=True))
        stream.write(("\n".join(rows) + "\n").encode())


def _is_ascii(frame: pd.DataFrame) -> bool:
    texts = (column for _, column in frame.items() if not pd.api.types.is_numeric_dtype(column))
    return all("".join(map(str, cells.unique())).isascii() for cells in [frame.columns, *texts])


def _write_json(frame: pd.DataFrame, stream: BinaryIO) -> None:
    import msgspec

    encoder = msgspec.json.Encoder(enc_hook=lambda scalar: scalar.item())
    names = [str(name) for name in frame.columns]
    stream.write(b"[")
    for part, columns in enumerate(_in_parts(frame)):
        rows = zip(*map(_values, columns), strict=True)
        lines = encoder.encode_lines(dict(zip(names, row, strict=True)) for row in rows)
        stream.write((b",\n" if part else b"\n") + lines[:-1].replace(b"\n", b",\n"))
    stream.write(b"\n]\n")


def _write_parquet(frame: pd.DataFrame, stream: BinaryIO) -> None:
    import_extra("pyarrow", "parquet")
    stream.write(frame.to_parquet(index=False))


def _write_xlsx(frame: pd.DataFrame, stream: BinaryIO) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if len(frame) >= _SHEET_ROWS or frame.shape[1] > _SHEET_COLUMNS:
        raise InputError(
            f"A table of {len(frame):,} rows and {frame.shape[1]:,} columns does not fit in an "
            "XLSX sheet. Write it as TSV, CSV or Parquet."
        )
    columns = [_values(column) for _, column in frame.items()]
    if any(isinstance(v, str) and len(v) > _CELL_CHARACTERS for cells in columns for v in cells):
        raise InputError("A cell is too long for XLSX. Write the table as TSV, CSV or Parquet.")
    content = io.BytesIO()
    with tempfile.TemporaryDirectory(prefix="sortal-") as folder:
        options = {"constant_memory": True, "tmpdir": folder, "nan_inf_to_errors": True}
        book = Workbook(content, options)
        sheet = book.add_worksheet()
        sheet.add_write_handler(str, _write_text_cell)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(frame), max(len(columns) - 1, 0))
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        on_one_line = book.add_format({"valign": "top"})
        for position, (name, cells) in enumerate(zip(frame.columns, columns, strict=True)):
            width = _width_for(str(name), cells)
            sheet.set_column(
                position, position, width, wrapped if width == _WIDEST else on_one_line
            )
        sheet.write_row(0, 0, list(map(str, frame.columns)), book.add_format({"bold": True}))
        for number, row in enumerate(zip(*columns, strict=True), 1):
            sheet.write_row(number, 0, row)
        try:
            book.close()
        except FileCreateError as error:
            traceback.clear_frames(error.args[0].__traceback__)  # closes its half-written archive
            raise error.args[0] from None
    stream.write(content.getvalue())


def _width_for(name: str, cells: list[Any]) -> int:
    """Room for most cells, and for the header with its filter button."""
    lengths = [len(str(cell)) for cell in cells[:: len(cells) // 1000 + 1] if cell] or [0]
    return min(max(int(np.percentile(lengths, 95)) + 2, len(name) + 4), _WIDEST)


def _write_text_cell(sheet: Any, row: int, column: int, text: str, style: Any = None) -> int:
    """Never a formula, a link or, as XlsxWriter takes `<r>...</r>` to be, ready-made markup."""
    if text.startswith("<r>") and text.endswith("</r>"):
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    return sheet.write_string(row, column, text, style) if text else 0


_WRITERS: dict[str, Callable[[pd.DataFrame, BinaryIO], None]] = {
    "tsv": partial(_write_delimited, "\t"),
    "csv": partial(_write_delimited, ","),
    "json": _write_json,
    "parquet": _write_parquet,
    "xlsx": _write_xlsx,
}
