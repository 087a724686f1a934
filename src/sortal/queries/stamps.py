"""The column that lets an exported table tell, wherever it goes, which cells were edited since.

A stamp has a letter and a short hash for each cell. A capital letter marks an earlier correction.
"""

import re
from base64 import urlsafe_b64encode
from collections import Counter
from contextlib import suppress

import pandas as pd
from xxhash import xxh64_digest

from sortal.model.parts import Parts
from sortal.model.pins import Pins
from sortal.readers.cleaning import normalise

# Exported tables outlive releases, so a column keeps its letter.
EDITABLE = {
    "term": "t",
    "variants": "v",
    "category": "c",
    "label": "l",
    "broader": "b",
    "definition": "d",
    "source": "s",
    "pinned": "p",
    "sense": "x",
}
LEARNT = {
    "example": "e",
    "group": "g",
    "note": "n",
    "confidence": "o",
    "broader_confidence": "r",
    "typicality": "y",
    "mentions": "m",
    "frequency": "f",
    "second_choice": "h",
    "typicality_without_frequency": "w",
}
_LETTERS = EDITABLE | LEARNT
_COLUMNS = {letter: column for column, letter in _LETTERS.items()}
_NUMBERS = frozenset(_COLUMNS[letter] for letter in "corymfhw")
_STAMP = re.compile(r"([tT][\w-]{8}(?:[a-zA-Z][\w-]{4})*)\.\d+", re.ASCII)
_CELL = re.compile(r"([a-zA-Z])((?<=^.).{8}|.{4})")


def hash_of(column: str, cell: object) -> str:
    """The same however a spreadsheet saves the cell. A term's is long enough to find it by."""
    text = " ".join(normalise(str(cell)).split())
    if column in _NUMBERS:
        with suppress(ValueError):
            text = f"{float(text.replace(',', '.')):.4f}"
    return urlsafe_b64encode(xxh64_digest(text.encode()))[: 8 if column == "term" else 4].decode()


def stamped(table: pd.DataFrame, model: Parts) -> pd.DataFrame:
    """A table of terms with its `stamp`. That ends in a count of the edits made to the term."""
    pins, terms = Pins.of(model), table["term"]
    corrected = {
        "variants": terms.isin(pins.respelt),
        "category": terms.isin(pins.category_of),
        "label": table["category"].isin(pins.labels) | terms.isin(pins.excluded),
        "broader": terms.isin(pins.broader),
        "definition": terms.isin(pins.definitions),
        "source": terms.isin(pins.sources),
    }
    cells = []
    for column, letter in _LETTERS.items():
        if column in table:
            codes, distinct = table[column].factorize()
            hashes = [hash_of(column, cell) for cell in [*distinct.tolist(), ""]]
            marks = corrected[column].tolist() if column in corrected else [False] * len(table)
            rows = zip(codes.tolist(), marks, strict=True)
            cells.append([(letter.upper() if mark else letter) + hashes[n] for n, mark in rows])
    edits = Counter(key.partition("\t")[0] for key in pins.rows)
    cells.append([f".{edits[term]}" for term in terms.tolist()])
    return table.assign(stamp=list(map("".join, zip(*cells, strict=True))))


def read_stamp(stamp: str) -> tuple[dict[str, str], set[str]] | None:
    """Each exported column's hash, and the columns that held a correction. None if damaged."""
    if not (whole := _STAMP.fullmatch(stamp)):
        return None
    cells = [cell for cell in _CELL.findall(whole[1]) if cell[0].lower() in _COLUMNS]
    hashes = {_COLUMNS[letter.lower()]: digest for letter, digest in cells}
    return hashes, {_COLUMNS[letter.lower()] for letter, _ in cells if letter.isupper()}
