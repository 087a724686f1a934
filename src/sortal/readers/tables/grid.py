"""A table of any format as rows of text cells, before its columns have a meaning."""

import datetime
import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.readers.cleaning import encodable
from sortal.readers.options import ReadOptions
from sortal.readers.tables.columns import Column, no_such
from sortal.readers.tables.escaping import unescape
from sortal.readers.tables.numerals import NUMBER
from sortal.wording import listed

HEAD_ROWS = 40  # how far down a header is looked for
_ERROR_CELL = re.compile(r"#(N/A|NV|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|WERT|BEZUG)!|NAME\?)")
_EXACT_BELOW = 1e15  # a spreadsheet keeps 15 digits

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Grid:
    """`parts` are the rows below the header, indexed by line, and can be read once.

    The header may prove to be a first row of data. A data frame's lines are its rows, from 1.
    """

    name: str
    header: list[str]
    header_line: int
    parts: Iterable[pd.DataFrame]
    options: ReadOptions
    separator: str = ""
    files: tuple[str, ...] = ()  # if it was joined from several

    def find(self, column: Column) -> int | None:
        found = column.matches(self.header, self.options)
        if len(found) > 1:
            rivals = " and ".join(f"{p + 1} ('{self.header[p]}')" for p in found)
            raise InputError(
                f"In {self.name}, columns {rivals} cannot be told apart. "
                + column.advice(self.options)
            )
        if not found and (chosen := column.chosen(self.options)):
            raise no_such("column", chosen, self.name, self.header)
        return found[0] if found else None

    def missing(self, column: Column, *others: Column) -> InputError:
        advice = column.advice(self.options)
        if others:
            advice += f" It also needs {listed([repr(other.name) for other in others], 'and')}."
        return no_such("column", column.name, self.name, self.header, advice)

    def tidy_parts(self) -> Iterator[pd.DataFrame]:
        """The parts with their cells trimmed, and without empty rows or repeats of the header.

        A spreadsheet's error, such as #N/A, is a blank.
        """
        for part in self.parts:
            cells = [tidy(part[label].tolist(), bool(self.separator)) for label in part]
            self._blank_errors(cells, part.index)
            is_empty, is_header = np.ones((2, len(part)), bool)
            for column, heading in zip(cells, self.header, strict=True):
                is_empty[is_empty] = column[is_empty] == ""
                is_header[is_header] = column[is_header] == heading
            kept = ~(is_empty | (is_header & (len(cells) > 1) & (self.header_line > 0)))
            yield frame_of([column[kept] for column in cells], part.index[kept])

    def _blank_errors(self, cells: list[np.ndarray], lines: pd.Index) -> None:
        errors = [
            (row, position)
            for position, column in enumerate(cells)
            if _ERROR_CELL.search("".join(column.tolist()))
            for row, cell in enumerate(column)
            if _ERROR_CELL.fullmatch(cell)
        ]
        if errors:
            row, position = min(errors)
            log.warning(
                f"{self.name}, line {lines[row]}: '{self.header[position]}' has the error "
                f"{cells[position][row]}. Error cells ({len(errors):,}) are taken as blank."
            )
        for row, position in errors:
            cells[position][row] = ""

    def body(self) -> tuple["Grid", pd.DataFrame]:
        """All rows below the header, without totals, or columns that have no heading or cell."""
        parts = list(self.tidy_parts())
        rows = pd.concat(parts) if parts else frame_of([[] for _ in self.header], [])
        if len(rows) > 1 and _is_footer(rows.iloc[-1].tolist()):
            log.info(f"{self.name}, line {rows.index[-1]}: left out, as it is not a row of data.")
            rows = rows.iloc[:-1]
        used = [p for p, heading in enumerate(self.header) if heading or any(rows[p])]
        grid = replace(self, header=[self.header[position] for position in used])
        return grid, rows[used].set_axis(range(len(used)), axis="columns")

    def with_header_as_data(self, rows: pd.DataFrame) -> pd.DataFrame:
        if not self.header_line:
            return rows
        return pd.concat([frame_of([[cell] for cell in self.header], [self.header_line]), rows])


def _is_footer(cells: list[str]) -> bool:
    """A spreadsheet's totals, or the code fence that was copied along with a table."""
    label, *others = [cell for cell in cells if cell]
    is_total = label.rstrip(":") in ("Total", "Totals", "TOTAL", "Grand Total")
    return all(map(NUMBER.fullmatch, others)) if is_total and others else label == "```"


def frame_of(columns: Iterable[Any], lines: Any) -> pd.DataFrame:
    return pd.DataFrame(dict(enumerate(columns)), pd.Index(lines, np.int64), dtype=object)


def tidy(cells: list[str], is_escaped: bool = False) -> np.ndarray:
    """Trim cells and compose their accents. One look at them all tells what is needed."""
    cells = list(map(str.strip, cells))
    joined = "\n".join(["", *cells])
    if is_escaped and "\n'" in joined:
        cells = [unescape(cell) if cell[:1] == "'" else cell for cell in cells]
    if not joined.isascii() and _composed(joined) != joined:
        cells = list(map(_composed, cells))
    return np.array(cells, object)


def _composed(text: str) -> str:
    visible = encodable(text).replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ")
    return unicodedata.normalize("NFC", visible)


def cell_text(value: Any) -> str:
    """A typed value as a spreadsheet shows it. A list's items are parted by "|"."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple | set | np.ndarray):
        return "|".join(map(cell_text, value))
    if pd.isna(value):
        return ""
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value)) if abs(float(value)) < _EXACT_BELOW else f"{value:.15e}"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def text_cells(column: pd.Series) -> Any:
    if pd.api.types.infer_dtype(column) == "string":
        return column.to_numpy(object, na_value="")
    if column.dtype == object:
        return list(map(cell_text, column))
    codes, distinct = pd.factorize(column)
    return np.array([*map(cell_text, distinct), ""], object)[codes]


def with_index_as_column(frame: pd.DataFrame) -> pd.DataFrame:
    """An index of names is data. One that only numbers the rows is not."""
    if frame.index.name is None and pd.api.types.is_integer_dtype(frame.index):
        return frame
    name = frame.index.name
    is_copy = name in frame.columns and np.array_equal(frame[name], frame.index)
    return frame.reset_index(drop=is_copy, allow_duplicates=True)


def grid_of_frame(
    frame: pd.DataFrame, options: ReadOptions, name: str = "the data frame", lines: Any = None
) -> Grid:
    frame = with_index_as_column(frame)
    lines = np.arange(1, len(frame) + 1) if lines is None else lines
    cells = frame_of([text_cells(column) for _, column in frame.items()], lines)
    return Grid(name, tidy(list(map(str, frame.columns))).tolist(), 0, [cells], options)
