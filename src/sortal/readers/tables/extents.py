"""How far a workbook's sheets reach, found before they are read.

Calamine makes room for every blank before a stray cell, and aborts the process if there is none.
The size that a sheet declares is no guide, since it counts cells that are only formatted.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO

from sortal import limits

_BLOCK_BYTES = 2**20
_LONGEST_TAG = 1000
_XLSX_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_XLSX_FILLED = re.compile(rb'<(?:\w+:)?c (?:[^<>]*? )??r="([A-Z]{1,3})(\d{1,10})"[^<>]*+(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(?:covered-)?(table|table-row|table-cell)((?: [^<>]*+)?)/?>")
_ODS_REPEATS = re.compile(rb'-repeated="(\d{1,10})"')


def check_extents(content: io.BytesIO, name: str) -> None:
    if zipfile.is_zipfile(content):
        with zipfile.ZipFile(content) as archive:
            for rows, columns in _extents(archive):
                where = f"{name}, with a cell in row {rows:,} and one in column {columns:,},"
                limits.SHEET_CELLS.check(rows * columns, where)
    content.seek(0)


def _extents(archive: zipfile.ZipFile) -> Iterator[tuple[int, int]]:
    for member in archive.namelist():
        if member == "content.xml":
            yield from _ods_extents(_whole_tags(archive.open(member)))
        elif _XLSX_SHEET.fullmatch(member):
            yield _xlsx_extent(_whole_tags(archive.open(member)))


def _xlsx_extent(blocks: Iterable[bytes]) -> tuple[int, int]:
    height = width = 0
    for cells in filter(None, map(_XLSX_FILLED.findall, blocks)):
        columns, rows = map(set, zip(*cells, strict=True))
        height, width = max(height, *map(int, rows)), max(width, *map(_column_number, columns))
    return height, width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _ods_extents(blocks: Iterable[bytes]) -> Iterator[tuple[int, int]]:
    row = column = height = width = 0
    for block in blocks:
        for tag, attributes in _ODS_TAG.findall(block):
            repeats = int(found[1]) if (found := _ODS_REPEATS.search(attributes)) else 1
            if tag == b"table":
                yield height, width
                row = height = width = 0
            elif tag == b"table-row":
                row, column = row + repeats, 0
            else:
                column += repeats
                if b"value-type" in attributes:
                    height, width = row, max(width, column)
    yield height, width


def _whole_tags(member: IO[bytes]) -> Iterator[bytes]:
    """XML in blocks that end between tags."""
    with member:
        while block := member.read(_BLOCK_BYTES):
            rest = b""
            while not rest.endswith(b">") and len(rest) < _LONGEST_TAG:
                rest += member.read(1) or b">"
            yield block + rest
