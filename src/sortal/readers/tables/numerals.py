"""Numbers as people write them, with a decimal point or a decimal comma."""

import math
import re

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.arrays import Floats
from sortal.readers.tables.places import place

_GROUPING = " '’\u202f\u2009"


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands}{_GROUPING}]\d{{3}})+|\d+)"
    return re.compile(rf"[-+−]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


_WITH_POINT, _WITH_COMMA = _number(".", ","), _number(",", ".")
NUMBER = re.compile(f"{_WITH_POINT.pattern}|{_WITH_COMMA.pattern}")
_READINGS = {
    mark: (form, str.maketrans({mark: ".", "−": "-"} | dict.fromkeys(thousands + _GROUPING)))
    for mark, thousands, form in [(".", ",", _WITH_POINT), (",", ".", _WITH_COMMA)]
}


def number_in(text: str, decimal_mark: str) -> float:
    """NaN, if with this mark the text is no finite number."""
    form, plain = _READINGS[decimal_mark]
    number = float(text.translate(plain)) if form.fullmatch(text) else math.nan
    return number if math.isfinite(number) else math.nan


def numbers(
    table: pd.DataFrame, name: str, blank: float | None = None, *, are_counts: bool = False
) -> Floats:
    """A column of what `read_table` gave, as numbers. A blank cell needs a value for `blank`.

    The column as a whole tells whether "1,234" has a decimal comma. If it cannot, that is an error,
    except among counts.
    """
    codes, distinct = pd.factorize(table[name].to_numpy())
    texts = distinct.tolist()

    def refusal(text: str, problem: str) -> InputError:
        what = f"the {name} '{text[:40]}' {problem}" if text else f"the {name} is blank"
        return InputError(f"{place(table, codes == texts.index(text))}: {what}.")

    filled = [text for text in texts if text or blank is None]
    not_point = next((text for text in filled if not _WITH_POINT.fullmatch(text)), None)
    not_comma = next((text for text in filled if not _WITH_COMMA.fullmatch(text)), None)
    if not_point is not None and not_comma is not None:
        if (bad := next((text for text in filled if not NUMBER.fullmatch(text)), None)) is not None:
            raise refusal(bad, "is not a number")
        raise refusal(not_point, f"has a decimal comma, but '{not_comma}' has a decimal point")
    if not_point is None and not_comma is None:
        if table.attrs.get("separator") == ";":  # as spreadsheets with decimal commas save
            marks = "[,.]"
        elif are_counts and any(map(str.isdecimal, filled)):
            marks = "[.]"
        else:
            marks = ","
        if doubtful := next((text for text in filled if re.search(marks, text)), None):
            raise refusal(doubtful, "could be thousands or a decimal. Write no thousands separator")
    plain = _READINGS["." if not_point is None else ","][1]
    values = np.array([float(text.translate(plain)) if text else blank for text in texts], float)
    if np.isinf(values).any():
        raise refusal(texts[np.argmax(np.isinf(values))], "is too large")
    return values[codes]
