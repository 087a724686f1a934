"""Dates as people write them. Whether the day or the month comes first is the column's to say."""

import re
from contextlib import suppress
from datetime import datetime
from enum import Enum
from functools import lru_cache

_NUMERIC = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)(.*)")
_SHORT_YEAR = re.compile(r"(\d\d?[- ][a-z]{3,9}[- ])(\d\d)")  # 21-Jun-15
YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_EARLY, _LATE = datetime(1, 1, 1), datetime(4, 12, 28, 23, 59, 59)


class Order(Enum):
    DAY_FIRST = "day"
    MONTH_FIRST = "month"


Date = tuple[int, ...]  # year, month, day, hour, minute and second, as far as they are given


@lru_cache(2**14)
def readings(text: str) -> dict[Order, Date]:
    """The date in each order that makes it one. `2015-06-21` is the same date in both."""
    if found := _NUMERIC.fullmatch(text):
        first, mark, second, year, time = found.groups()
        written = {Order.DAY_FIRST: (second, first), Order.MONTH_FIRST: (first, second)}
        if mark == "." and int(second) <= 12:  # as all who use points write
            del written[Order.MONTH_FIRST]
        dates = {
            order: _parsed(f"{_in_full(year)}-{month:0>2}-{day:0>2} {time}")
            for order, (month, day) in written.items()
            if int(month) <= 12
        }
        return {order: date for order, date in dates.items() if date}
    if found := _SHORT_YEAR.fullmatch(text):
        text = found[1] + _in_full(found[2])
    date = _parsed(text) if re.search(r"\d{4}", text) else ()
    return dict.fromkeys(Order, date) if date else {}


def start_of(date: Date, length: int) -> Date:
    """The date cut to a length, or the start of its period if it is shorter."""
    return (*date, *_EARLY.timetuple()[len(date) : 6])[:length]


def _in_full(year: str) -> str:
    return year if len(year) == 4 else str(datetime.strptime(year, "%y").year)


def _parsed(text: str) -> Date:
    """What the text leaves out is told by parsing it with two defaults."""
    from dateutil.parser import parse

    text = re.sub("[年月]", "-", text).replace("日", " ").upper()
    with suppress(ValueError, ArithmeticError):
        early, late = (parse(text, default=d, ignoretz=True).timetuple() for d in (_EARLY, _LATE))
        return early[: next((n for n in range(6) if early[n] != late[n]), 6)]
    return ()
