"""The cells of TSV and CSV, quoted where they must be and never read as formulas."""

import re
from collections.abc import Iterable
from itertools import compress, count

from sortal.readers.tables.escaping import LOOKS_LIKE_FORMULA, escape

# In TSV a quote inside a cell needs no quoting, and `cut` and `awk` are better off without.
_NEEDS_QUOTES = {"\t": re.compile(r'\A"|[\t\r\n]'), ",": re.compile(r'[",\r\n]')}
_HAS_FORMULA = re.compile("\n" + LOOKS_LIKE_FORMULA.pattern).search


def delimited_line(separator: str, values: Iterable[object]) -> bytes:
    return (separator.join(_cell(separator, value) for value in values) + "\n").encode()


def delimited_cells(separator: str, values: list[object]) -> list[str]:
    """Few cells need any care, so all are first searched together."""
    texts = list(map(str, values))
    joined = "".join(texts)
    if any(mark in joined for mark in ('"', "\r", "\n", separator)):
        return [_cell(separator, value) for value in values]
    for place in compress(count(), map(LOOKS_LIKE_FORMULA.match, texts)):
        texts[place] = _cell(separator, values[place])
    return texts


def are_plain(separator: str, texts: list[str]) -> bool:
    """Whether every one can be written as it is."""
    joined = "\n".join(["", *texts])
    has_marks = joined.count("\n") > len(texts) or any(m in joined for m in ('"', "\r", separator))
    return not has_marks and not _HAS_FORMULA(joined)


def _cell(separator: str, value: object) -> str:
    if not isinstance(value, str):
        return str(value)
    text = escape(value)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES[separator].search(text) else text
