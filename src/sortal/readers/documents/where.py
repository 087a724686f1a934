"""`--where`: picking documents by their fields. A condition is parsed, and never run as code."""

import logging
import math
import operator
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sortal.errors import InputError
from sortal.readers.cleaning import normalise
from sortal.readers.documents.dates import YEAR, Date, Order, readings, start_of
from sortal.readers.documents.document import Document
from sortal.readers.tables.columns import header_key, no_such

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONDITION = re.compile(
    r"""(?P<field>[^<>=!~]++) (?P<sign><=|>=|!=|==|=|<|>|~) \s*+
        (?: "(?P<double>[^"]*)" | '(?P<single>[^']*)' | (?P<bare>[^<>=~"'\s][^<>=~]*?) )
        (?: \s*\Z | \s+(?i:and)\s+(?=[^<>=!~]+[<>=!~]) )""",
    re.VERBOSE,
)
ISO_ADVICE = "Write the dates with the year first, as in 2024-11-03."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Condition:
    field: str
    sign: str
    values: tuple[str, ...]  # any one will do

    @cached_property
    def is_of_dates(self) -> bool:
        return self.sign != "~" and any(map(_is_date, self.values))

    def holds_of(self, texts: list[str], order: Order) -> bool:
        """A field that is a list meets the condition if any item does."""
        found = any(self._compares(text, value, order) for text in texts for value in self.values)
        return found != (self.sign == "!=")

    def _compares(self, text: str, value: str, order: Order) -> bool:
        if self.sign == "~":
            return value in text
        compare = _ORDERINGS.get(self.sign, operator.eq)
        if (wanted := number_in(value)) is not None:
            number = number_in(text)
            if number is None and YEAR.fullmatch(value):  # a date, beside a year
                number = _year(text, is_loose=self.sign in _ORDERINGS)
            return number is not None and compare(number, wanted)
        if _is_date(value):
            date, bound = (_date(written, order) for written in (text, value))
            return bool(date) and compare(start_of(date, len(bound)), bound)
        return compare(text, value) and bool(text or not value)


class _Column:
    """A condition on one file's field, whose dates all put the day first, or all the month."""

    def __init__(self, condition: Condition) -> None:
        self.condition, self.orders = condition, set(Order)
        self.doubtful = ""  # a date that can be read in two ways

    def verdicts(self, actual: Any, source: str) -> dict[Order, bool]:
        items = actual if isinstance(actual, list) else [actual]
        texts = [_folded("" if item is None else str(item)) for item in items]
        if not self.condition.is_of_dates:
            return dict.fromkeys(Order, self.condition.holds_of(texts, Order.DAY_FIRST))
        for text in texts:
            self._note(text, f"{source}: the {self.condition.field} '{text[:40]}'")
        return {order: self.condition.holds_of(texts, order) for order in Order}

    def _note(self, text: str, what: str) -> None:
        if dates := readings(text):
            self.orders &= dates.keys()
            if not self.orders:
                raise InputError(
                    f"{what} has its day and month in another order than those above. {ISO_ADVICE}"
                )
            if len(set(dates.values())) > 1:
                self.doubtful = self.doubtful or what
        elif self.condition.sign in _ORDERINGS and re.search(r"\d", text):
            raise InputError(f"{what} cannot be read as a date. {ISO_ADVICE}")

    def doubt(self) -> str:
        what = self.doubtful or f"--where: '{self.condition.values[0]}'"
        return f"{what} may have its day or its month first, and no other date tells which."


def parse_conditions(where: str | Sequence[str] | None) -> list[Condition]:
    conditions = []
    for given in [where] if isinstance(where, str) else where or []:
        text, position = " ".join(normalise(given).split()), 0
        while position < len(text) or not position:
            found = _CONDITION.match(text, position)
            if not found or not found["field"].strip():
                raise InputError(
                    f"Cannot understand --where '{given}'. Write a field, one of = != < <= > >= ~, "
                    "and a value, as in 'year>=1945'. Join conditions with 'and', and "
                    "alternative values with '|'."
                )
            bare, quoted = found["bare"], found["double"] or found["single"] or ""
            values = tuple(map(_folded, bare.split("|") if bare else [quoted]))
            conditions.append(Condition(found["field"].strip(), found["sign"], values))
            position = found.end()
    return conditions


def picked(documents: Iterable[Document], conditions: Sequence[Condition]) -> Iterator[Document]:
    """The documents that have every field and meet every condition. None at all is an error."""
    names: dict[str, str] = {}
    keys = [header_key(condition.field) for condition in conditions]
    columns_of: dict[str, list[_Column]] = defaultdict(lambda: list(map(_Column, conditions)))
    # A document waits here, with those after it, until a later date tells how to read its own.
    waiting: deque[tuple[Document, list[tuple[_Column, dict[Order, bool]]]]] = deque()
    any_picked = False
    for document in documents:
        fields = fields_of(document)
        by_key = {header_key(name): value for name, value in fields.items()}
        if not any_picked:
            names.update((header_key(name), name) for name in fields)
        if not all(key in by_key for key in keys):
            continue
        columns = zip(keys, columns_of[document.source.rpartition(":")[0]], strict=True)
        judged = [
            (column, column.verdicts(by_key[key], document.source)) for key, column in columns
        ]
        if all(any(verdicts.values()) for _, verdicts in judged):
            waiting.append((document, judged))
        while waiting and (holds := _settled(waiting[0][1])) is not None:
            first, _ = waiting.popleft()
            if holds:
                any_picked = True
                yield first
    open_columns = [c for group in columns_of.values() for c in group if len(c.orders) > 1]
    if waiting:
        column = next(c for c, verdicts in waiting[0][1] if _settled([(c, verdicts)]) is None)
        raise InputError(f"{column.doubt()} {ISO_ADVICE}")
    if unsure := next((column for column in open_columns if column.doubtful), None):
        log.warning(f"{unsure.doubt()} The same documents are picked either way.")
    if names and not any_picked:
        for key, condition in zip(keys, conditions, strict=True):
            if key not in names:
                raise no_such("field", condition.field, "--where: the corpus", list(names.values()))
        raise InputError("No document meets the --where conditions.")


def fields_of(document: Document) -> dict[str, Any]:
    return {"title": document.title, "source": document.source} | dict(_flattened(document.fields))


def _settled(judged: list[tuple[_Column, dict[Order, bool]]]) -> bool | None:
    """Whether every condition holds, or None if that depends on an order that is not yet known."""
    possible = [{verdicts[order] for order in column.orders} for column, verdicts in judged]
    if {False} in possible:
        return False
    return None if {True, False} in possible else True


def _flattened(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _folded(text: str) -> str:
    return normalise(text).strip().casefold()


def _is_date(value: str) -> bool:
    return number_in(value) is None and bool(YEAR.search(value) and readings(value))


def _date(text: str, order: Order) -> Date:
    dates = readings(text)
    return dates.get(order) or next(iter(dates.values()), ())


def _year(text: str, is_loose: bool) -> int | None:
    """Loosely, any text with a year in it will do, such as a date in another language."""
    if date := _date(text, Order.DAY_FIRST):
        return date[0]
    return int(found[0]) if is_loose and (found := YEAR.search(text)) else None


def number_in(text: str) -> float | None:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
