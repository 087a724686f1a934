"""XLSX, XLS and ODS."""

from collections.abc import Sequence

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from sortal import limits
from sortal.readers.sources import Source, UnreadableError, refusing
from sortal.readers.tables.columns import Column, find_header, header_key, no_such
from sortal.readers.tables.extents import check_extents
from sortal.readers.tables.grid import HEAD_ROWS, Grid, cell_text, frame_of, tidy


def workbook_grid(source: Source, columns: Sequence[Column]) -> Grid:
    """The sheet that the user named, or the one that has the most of the wanted columns."""
    with refusing(source, "it is damaged, locked with a password, or not a workbook"):
        content = source.whole_zip(limits.TABLE_BYTES)
        check_extents(content, source.name)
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
