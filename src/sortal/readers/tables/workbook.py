"""XLSX, XLS and ODS."""

import logging
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sortal import limits
from sortal.errors import InputError
from sortal.readers.sources import Source, UnreadableError, refusing
from sortal.readers.tables.columns import OBJECT, Column, find_header, header_key, no_such
from sortal.readers.tables.grid import HEAD_ROWS, Grid, cell_text, frame_of, tidy
from sortal.readers.tables.sheet_xml import Cell, SheetScan, scan_sheets

log = logging.getLogger(__name__)


def workbook_grid(source: Source, columns: Sequence[Column]) -> Grid:
    """The sheet that the user named, or the one that has the most of the wanted columns."""
    with refusing(source, "it is damaged, locked with a password, or not a workbook"):
        content = source.whole_zip(limits.TABLE_BYTES)
        in_order = scan_sheets(content, source.name)
        book = CalamineWorkbook.from_filelike(content)
        scans = dict(zip(book.sheet_names, in_order, strict=False))
        sheets = {name: _sheet(book, name) for name in _candidates(book, source)}
        name, header_row = _chosen_sheet(sheets, columns, source)
        scan, cells = scans.get(name, SheetScan()), _cells(sheets[name])
        merged = scan.merged
        with suppress(MergedCellsNotSupported):
            merged = sheets[name].merged_cell_ranges
    if scan.uncalculated:
        row, column = scan.uncalculated
        raise InputError(
            f"{source.name}, line {row + 1}, column {column + 1}: the formulas have no saved "
            "values. Open the file in a spreadsheet, let it calculate, and save it again."
        )
    for cell, text in scan.ids.items():
        cells[cell] = text
    header_row = _fill_merged(cells, merged, header_row, source.name)
    body = header_row + 1 + np.flatnonzero((cells[header_row + 1 :] != "").any(axis=1))
    header, rows = tidy(cells[header_row].tolist()).tolist(), frame_of(cells[body].T, body + 1)
    return Grid(source.name, header, header_row + 1, [rows], source.options)


def _sheet(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # ODS
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _chosen_sheet(
    sheets: dict[str, CalamineSheet], columns: Sequence[Column], source: Source
) -> tuple[str, int]:
    """Its name, and the row of its header."""
    headers = {
        name: find_header(_cells(sheet, HEAD_ROWS).tolist(), columns, source.options)
        for name, sheet in sheets.items()
        if sheet.start
    }
    if not headers:
        raise UnreadableError(source.name, "it is empty")
    # Observations need two columns, so a sheet of notes in one is no rival.
    merits = {
        name: (named, OBJECT in columns and sheets[name].width > 1)
        for name, (named, _) in headers.items()
    }
    best = [name for name, merit in merits.items() if merit == max(merits.values())]
    if len(best) > 1:
        listed = ", ".join(f"'{name}'" for name in best)
        advice = f"Choose one by adding it to the file's name: '{source.name}#{best[0]}'"
        raise UnreadableError(source.name, f"it has the sheets {listed}. {advice}")
    if len(headers) > 1:
        log.info(f"Read the sheet '{best[0]}' of {source.name}.")
    return best[0], headers[best[0]][1]


def _cells(sheet: CalamineSheet, most_rows: int | None = None) -> np.ndarray:
    rows: list = sheet.to_python(skip_empty_area=False, nrows=most_rows, preserve_errors=True)
    cells = np.empty((len(rows), len(rows[0]) if rows else 0), object)
    for number, row in enumerate(rows):
        cells[number] = [c.value if isinstance(c, CellError) else cell_text(c) for c in row]
    return cells


def _fill_merged(
    cells: np.ndarray, merged: list[tuple[Cell, Cell]], header_row: int, name: str
) -> int:
    """Give each merged cell's text to its whole range, and return the header's last row."""
    used = np.flatnonzero((cells[header_row:] != "").any(axis=0))
    last_heading = header_row
    for (top, left), (bottom, right) in sorted(merged):
        if top >= len(cells) or left >= cells.shape[1] or not cells[top, left]:
            continue
        text, span = cells[top, left], slice(left, right + 1)
        if top <= last_heading:
            below = cells[bottom + 1 : bottom + 2, span].ravel()
            cells[top : bottom + 1, left] = text
            if top == last_heading and len(below) > 1 and all(below):
                # It groups other headings, unless the row below has a name of its own.
                if len(set(cells[[top, bottom + 1], used[0]]) - {""}) < 2 or left == used[0]:
                    last_heading = bottom + 1
                else:
                    cells[top, span] = text
        elif len(used) > 1 and left <= used[0] and right >= used[-1]:
            log.info(f"{name}, line {top + 1}: left out, as it is a caption across the table.")
            cells[top, left] = ""
        else:
            cells[top : bottom + 1, span] = text
    for above in cells[header_row:last_heading][::-1]:
        cells[last_heading] = np.where(cells[last_heading] == "", above, cells[last_heading])
    return last_heading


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
