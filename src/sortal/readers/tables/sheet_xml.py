"""What Calamine does not tell of a workbook, found by a quick scan of its XML."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree import ElementTree

from sortal import limits

Cell = tuple[int, int]  # row and column, from 0

_BLOCK_BYTES = 2**20
_LONGEST_CELL = 2**16
_XLSX_CELL = rb'<(?:\w+:)?c (?=(?:[^<>]*? )??r="([A-Z]{1,3})(\d{1,10})")([^<>]*+)(?<!/)>'
_XLSX_FILLED = re.compile(rb'<(?:\w+:)?c (?:[^<>]*? )??r="([A-Z]{1,3})(\d{1,10})"[^<>]*+(?<!/)>')
_XLSX_FORMULA = re.compile(
    _XLSX_CELL + rb"\s*<(?:\w+:)?f\b[^<>]*>(?:[^<>]*</[\w:]+>)?\s*(?:<(?:\w+:)?v\b[^<>]*>([^<>]*))?"
)
_XLSX_WHOLE_NUMBER = re.compile(_XLSX_CELL + rb"\s*<(?:\w+:)?v>(\d+)<")
_XLSX_STYLE = re.compile(rb'\bs="(\d+)"')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?(table|table-row|table-cell)((?: [^<>]*+)?)/?>")
_ODS_NUMBERS = re.compile(rb'(repeated|rows-spanned|columns-spanned)="(\d{1,10})"')
_ODS_PADDED = re.compile(rb"<text:p>(0\d+)</text:p>")


@dataclass
class SheetScan:
    height: int = 0
    width: int = 0
    uncalculated: Cell | None = None  # the first formula that has no saved value
    ids: dict[Cell, str] = field(default_factory=dict)  # with leading zeros, or many digits
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)  # only for ODS


def scan_sheets(content: io.BytesIO, name: str) -> list[SheetScan]:
    """A scan for each sheet of an XLSX or ODS file, in order. Other formats have none.

    Calamine makes room for every blank before a stray cell, and aborts the process if there is
    none, so that is refused here. The size that a sheet declares counts formatted cells too.
    """
    scans: list[SheetScan] = []
    if zipfile.is_zipfile(content):
        with zipfile.ZipFile(content) as archive:
            if "content.xml" in archive.namelist():
                scans = _ods_scans(_blocks(archive.open("content.xml"), b"table-cell>"))
            elif "xl/workbook.xml" in archive.namelist():
                scans = list(_xlsx_scans(archive))
    content.seek(0)
    for scan in scans:
        where = f"{name}, with a cell in row {scan.height:,} and one in column {scan.width:,},"
        limits.SHEET_CELLS.check(scan.height * scan.width, where)
    return scans


def _xlsx_scans(archive: zipfile.ZipFile) -> Iterator[SheetScan]:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    # A program that writes formulas saves 0 for each, and asks the spreadsheet to calculate them.
    is_stale = any(tag.get("fullCalcOnLoad") in ("1", "true") for tag in book.findall("{*}calcPr"))
    digits = _padded_styles(archive)
    for sheet in book.findall("{*}sheets/{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        member = "xl/" + targets.get(link, "").removeprefix("/").removeprefix("xl/")
        blocks = _blocks(archive.open(member), b"c>") if member in archive.namelist() else []
        yield _xlsx_scan(blocks, digits, is_stale)


def _padded_styles(archive: zipfile.ZipFile) -> dict[int, int]:
    """The styles with a number format such as 00000, and how many digits each shows."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = styles.findall("{*}numFmts/{*}numFmt")
    code_of = {tag.get("numFmtId"): tag.get("formatCode", "") for tag in formats}
    codes = [code_of.get(tag.get("numFmtId"), "") for tag in styles.findall("{*}cellXfs/{*}xf")]
    return {style: len(code) for style, code in enumerate(codes) if re.fullmatch("00+", code)}


def _xlsx_scan(blocks: Iterable[bytes], digits: dict[int, int], is_stale: bool) -> SheetScan:
    scan, first_formula = SheetScan(), None
    for block in blocks:
        if cells := _XLSX_FILLED.findall(block):
            columns, rows = map(set, zip(*cells, strict=True))
            scan.height = max(scan.height, *map(int, rows))
            scan.width = max(scan.width, *map(_column_number, columns))
        formulas = _XLSX_FORMULA.findall(block) if re.search(rb"[<:]f\b", block) else []
        for column, row, attributes, value in formulas:
            first_formula = first_formula or _cell(column, row)
            is_stale &= value == b"0"
            if not value and b't="str"' not in attributes:  # a formula may give empty text
                scan.uncalculated = scan.uncalculated or _cell(column, row)
        if digits or re.search(rb"v>\d{16}", block):
            for column, row, attributes, value in _XLSX_WHOLE_NUMBER.findall(block):
                style = _XLSX_STYLE.search(attributes)
                text = value.decode().zfill(digits.get(int(style[1]), 0) if style else 0)
                # A spreadsheet rounds a long number to 15 digits, and a program to a float.
                is_exact = value[15:].strip(b"0") and (
                    int(value) < 2**53 or float(value) != int(value)
                )
                is_id = len(text) > len(value) or is_exact
                if is_id and not re.search(rb'\bt="[^n]', attributes):
                    scan.ids[_cell(column, row)] = text
    if is_stale:
        scan.uncalculated = first_formula
    return scan


def _cell(column: bytes, row: bytes) -> Cell:
    return int(row) - 1, _column_number(column) - 1


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _ods_scans(blocks: Iterable[bytes]) -> list[SheetScan]:
    scans: list[SheetScan] = []
    top = left = bottom = right = 0
    for block in blocks:
        for found in _ODS_TAG.finditer(block):
            tag, attributes = found.groups()
            sizes = {key: int(number) for key, number in _ODS_NUMBERS.findall(attributes)}
            if tag == b"table":
                scans.append(SheetScan())
                bottom = 0
            elif tag == b"table-row":
                top, bottom, right = bottom, bottom + sizes.get(b"repeated", 1), 0
            else:
                scan, left, right = scans[-1], right, right + sizes.get(b"repeated", 1)
                if b"value-type" not in attributes:
                    if b"formula=" in attributes and not block.startswith(b"<text:", found.end()):
                        scan.uncalculated = scan.uncalculated or (top, left)
                    continue
                scan.height, scan.width = bottom, max(scan.width, right)
                down, across = (sizes.get(key + b"-spanned", 1) for key in (b"rows", b"columns"))
                if down * across > 1:
                    scan.merged.append(((top, left), (top + down - 1, left + across - 1)))
                if padded := _ODS_PADDED.match(block, found.end()):
                    scan.ids[top, left] = padded[1].decode()
    return scans


def _blocks(member: IO[bytes], cell_end: bytes) -> Iterator[bytes]:
    """XML in blocks that end between cells."""
    with member:
        while block := member.read(_BLOCK_BYTES):
            rest = bytearray()
            while not rest.endswith(cell_end) and len(rest) < _LONGEST_CELL:
                rest += member.read(1) or cell_end
            yield block + rest
