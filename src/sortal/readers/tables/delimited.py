"""CSV and TSV. The separator and the header row are those that yield the wanted columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

import numpy as np
import pandas as pd

from sortal import limits
from sortal.errors import InputError
from sortal.readers.sources import Source, UnreadableError
from sortal.readers.tables.columns import TEXT, Column, find_header
from sortal.readers.tables.grid import HEAD_ROWS, Grid, tidy

_SEPARATORS = "\t;,"  # in order of preference: a comma is the likeliest to be part of a cell
_BLOCK_LENGTH = 2**23
_SPARE_COLUMNS = 2  # for separators that trail a row
_EXCELS_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
# A TSV cell that starts with a quote: what is inside, the closing quote, and what follows it.
_QUOTED_CELL = re.compile(r'"(?<![^\t\n]")((?:[^"]++|"")*+)("?)([^\t\n]*)')


def delimited_grid(source: Source, columns: Sequence[Column], is_list: bool = False) -> Grid:
    """With `is_list`, lines are split at a comma or semicolon only below a known header."""
    blocks = source.line_blocks(_BLOCK_LENGTH)
    text = next(blocks, "")
    separators = _SEPARATORS
    if hint := _EXCELS_HINT.match(text):
        separators, text = hint[1], "\n" + text[hint.end() :]
    if not text.strip():
        raise UnreadableError(source.name, "it is empty")

    def merit(separator: str) -> tuple[int, bool, float]:
        rows, _ = _first_rows(text, separator)
        named, header_row = find_header(rows, columns, source.options)
        if named:
            return named, len(rows[header_row]) > 1, 0
        return 0, False, 0 if is_list else _evenness(rows)

    separator = max(separators, key=merit)
    rows, ends = _first_rows(text, separator)
    named, header_row = find_header(rows, columns, source.options)
    if not named and (is_list or not _evenness(rows)):
        header_row = next((number for number, row in enumerate(rows) if any(row)), 0)
    header_line = ends[header_row - 1] + 1 if header_row else 1
    from_header = text.split("\n", header_line - 1)[-1]
    parser = _Parser(source.name, separator, len(rows[header_row]), header_line, TEXT in columns)
    parts = parser.parts(chain([from_header], blocks))
    first = next(parts)
    header = tidy(first.iloc[0].tolist(), is_escaped=True).tolist()
    body = chain([first.iloc[1:]], parts)
    return Grid(source.name, header, header_line, body, source.options, separator)


def _first_rows(text: str, separator: str) -> tuple[list[list[str]], list[int]]:
    """Enough rows to find the header by, and the line on which each ends."""
    start = text[: csv.field_size_limit()]
    header_end = text.find("\n", len(start) - 1) if start.count("\n") < HEAD_ROWS else 0
    start = text[: max(len(start), header_end)]
    reader = csv.reader(io.StringIO(start), delimiter=separator, skipinitialspace=True)
    rows, ends = [], []
    try:
        for row in islice(reader, HEAD_ROWS):
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error:  # a cell too long to be a heading
        pass
    return rows or [[""]], ends


def _evenness(rows: list[list[str]]) -> float:
    """The share of rows that are split into the usual number of cells, if most rows are split."""
    widths = [len(row) for row in rows if row]
    split = Counter(width for width in widths if width > 1)
    return max(split.values()) / len(widths) if 3 * split.total() >= 2 * len(widths) > 0 else 0


class _Parser:
    """Parses block after block, and keeps count of the lines."""

    def __init__(self, name: str, separator: str, width: int, line: int, has_prose: bool) -> None:
        self.name, self.separator, self.width, self.line = name, separator, max(width, 1), line
        self.has_prose = has_prose
        self.is_quoted = separator != "\t"

    def parts(self, blocks: Iterable[str]) -> Iterator[pd.DataFrame]:
        text = ""
        for block, following in pairwise(chain(blocks, [""])):
            text += block
            limits.DOCUMENT_BYTES.check(len(text), f"A quoted cell of {self.name}")
            if following and self.is_quoted and len(text) > len(block) and '"' not in block:
                continue  # still inside the quotes
            if not self.is_quoted and '"' in text:
                quoted = _QUOTED_CELL.findall(text)
                if following and quoted and not quoted[-1][1] and text == block:
                    continue  # the quote may close in the next block
                self.is_quoted = _has_excels_quoting(text, quoted)
            try:
                cells = self._parsed(text)
            except pd.errors.ParserError as error:
                if following and "EOF inside string" in str(error):
                    continue
                raise self._explained(error) from error
            yield self._numbered(cells, text)
            text = ""

    def _parsed(self, text: str) -> pd.DataFrame:
        made_up_header = self.separator * (self.width + _SPARE_COLUMNS - 1) + "\n"
        return pd.read_csv(
            io.BytesIO((made_up_header + text).encode()),
            sep=self.separator,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=self.separator != "\t",
            quoting=csv.QUOTE_MINIMAL if self.is_quoted else csv.QUOTE_NONE,
        ).iloc[1:]

    def _numbered(self, cells: pd.DataFrame, text: str) -> pd.DataFrame:
        heights, line_count = np.ones(len(cells), np.int64), text.count("\n")
        if line_count != len(cells):
            heights += sum(cells[label].str.count("\n").to_numpy(np.int64) for label in cells)
            self._refuse_stray_quotes(text, heights)
        cells.index = self.line + np.cumsum(heights) - heights
        self.line += line_count
        for label in cells.columns[self.width :]:
            if "".join(cells[label].tolist()).strip():
                raise self._too_wide(cells.index[cells[label].str.strip() != ""][0])
        return cells.iloc[:, : self.width]

    def _refuse_stray_quotes(self, text: str, heights: np.ndarray) -> None:
        """A row of several lines must be quoted properly, and must not be several whole rows."""
        mark = re.escape(self.separator)
        cell = rf'(?> *"(?:[^"]++|"")*+" *(?={mark}|\Z)|[^{mark}\n]*)'
        well_quoted = re.compile(f"{cell}(?:{mark}{cell})*")
        # Doubled quotes show that a program wrote the file, and closed what it opened.
        lines, is_by_hand = text.split("\n"), '""' not in text
        stops, is_tall = np.cumsum(heights), heights > 1
        for start, stop in zip((stops - heights)[is_tall], stops[is_tall], strict=True):
            row = lines[start:stop]
            is_swallowing = is_by_hand and self._are_whole_rows(row)
            if is_swallowing or not well_quoted.fullmatch("\n".join(row)):
                raise InputError(
                    f"{self.name}, line {self.line + start}: a quote is opened, and runs on over "
                    f"the rows up to line {self.line + stop - 1}. To keep a quote as part of a "
                    'cell, double it and put the cell in quotes: """12 inch".'
                )

    def _are_whole_rows(self, lines: list[str]) -> bool:
        if self.has_prose:  # it has commas of its own, but puts a space after them
            if len(lines) < 3 or self.width == 1:
                return False
            lines = [f"{line} ".replace(self.separator + " ", "") for line in lines]
        return all(line.count(self.separator) == self.width - 1 for line in lines if line.strip())

    def _explained(self, error: Exception) -> InputError:
        if found := re.search(r"fields in line (\d+)", str(error)):
            return self._too_wide(self.line + int(found[1]) - 2)
        if found := re.search(r"starting at row (\d+)", str(error)):
            line = self.line + int(found[1]) - 1
            return InputError(f"{self.name}, line {line}: a quote is opened and never closed.")
        return InputError(f"{self.name} is not a well-formed table: {error}")

    def _too_wide(self, line: int) -> InputError:
        return InputError(
            f"{self.name}, line {line}: there are more cells than the {self.width} of the first "
            f"row. Put quotes around a cell that holds a {self.separator!r}."
        )


def _has_excels_quoting(text: str, cells: list[tuple[str, str, str]]) -> bool:
    """Whether a TSV's quotes wrap cells, or are part of names such as `"Weird Al" Yankovic`."""
    if not cells or any(not closing or after.strip() for _, closing, after in cells):
        return False
    inside = "".join(cell[0] for cell in cells)
    if "\n" in inside and "\t" in inside and '"' not in inside:
        # These are two stray quotes, if each line is a whole row.
        return len({line.count("\t") for line in text.split("\n") if line}) > 1
    return text.startswith('"') or any(mark in inside for mark in '"\t\n,;')
