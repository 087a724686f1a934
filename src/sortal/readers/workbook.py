"""XLSX, XLS and ODS."""

import io
import re
import zipfile
from collections.abc import Sequence
from typing import IO

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sortal import limits
from sortal.readers.columns import Column, find_header, header_key, no_such
from sortal.readers.grid import HEAD_ROWS, Grid, cell_text, frame_of, tidy
from sortal.readers.sources import Source, UnreadableError, refusing

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c (?:[^<>]*? )??r="([A-Z]{1,3})(\d{1,10})"[^<>]*+(?<!/)>')
_BLOCK_BYTES = 2**20


def workbook_grid(source: Source, columns: Sequence[Column]) -> Grid:
    """The sheet that the user named, or the one that has the most of the wanted columns."""
    with refusing(source, "it is damaged, locked with a password, or not a workbook"):
        content = source.whole_zip(limits.TABLE_BYTES)
        _check_extents(content, source.name)
        book = CalamineWorkbook.from_filelike(content)
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in _candidates(book, source)
        }
    headers = {
        name: find_header(
            [list(map(cell_text, row)) for row in rows[:HEAD_ROWS]], columns, source.options
        )
        for name, rows in sheets.items()
        if any(map(any, rows))
    }
    if not headers:
        raise UnreadableError(source.name, "it is empty")
    most = max(named for named, _ in headers.values())
    best = [name for name, (named, _) in headers.items() if named == most]
    if len(best) > 1:
        listed = ", ".join(f"'{name}'" for name in best)
        advice = "Choose one with --sheet, or save it as a file of its own"
        raise UnreadableError(source.name, f"it has the sheets {listed}. {advice}")
    rows, (_, header_row) = sheets[best[0]], headers[best[0]]
    header = tidy(list(map(cell_text, rows[header_row]))).tolist()
    lines = [n + 1 for n in range(header_row + 1, len(rows)) if rows[n].count("") < len(header)]
    body = [rows[line - 1] for line in lines]
    cells = [[cell_text(row[position]) for row in body] for position in range(len(header))]
    return Grid(source.name, header, header_row + 1, [frame_of(cells, lines)], source.options)


def _check_extents(content: io.BytesIO, name: str) -> None:
    """Calamine makes room for every blank before a stray cell, and aborts if there is none."""
    if zipfile.is_zipfile(content):
        with zipfile.ZipFile(content) as archive:
            for member in filter(re.compile(r"xl/worksheets/[^/]+\.xml").match, archive.namelist()):
                with archive.open(member) as sheet:
                    column, row = _far_corner(sheet)
                width = sum((ord(mark) - ord("@")) * 26**n for n, mark in enumerate(column[::-1]))
                where = f"{name}, where a sheet reaches to column {column} and row {row:,},"
                limits.SHEET_CELLS.check(width * row, where)
    content.seek(0)


def _far_corner(sheet: IO[bytes]) -> tuple[str, int]:
    """The last filled column and row. The size that a sheet declares counts formatting too."""
    columns, last_row = {b"A"}, 1
    while block := sheet.read(_BLOCK_BYTES):
        while not block.endswith(b">") and len(block) < _BLOCK_BYTES + 200:
            block += sheet.read(1) or b">"
        if cells := _FILLED_CELL.findall(block):
            letters, rows = zip(*cells, strict=True)
            columns.update(letters)
            last_row = max(last_row, *map(int, set(rows)))
    return max(columns, key=lambda letters: (len(letters), letters)).decode(), last_row


def _candidates(book: CalamineWorkbook, source: Source) -> list[str]:
    if source.options.sheet is None:
        return [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    by_number = {str(number): name for number, name in enumerate(book.sheet_names, 1)}
    known = by_number | {header_key(name): name for name in book.sheet_names}
    chosen = str(source.options.sheet)
    if header_key(chosen) not in known:
        raise no_such("sheet", chosen, source.name, book.sheet_names)
    return [known[header_key(chosen)]]
