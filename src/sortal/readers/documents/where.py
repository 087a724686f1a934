"""`--where`: picking documents by their fields. A condition is parsed, and never run as code."""

import math
import operator
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sortal.errors import InputError
from sortal.readers.cleaning import normalise
from sortal.readers.documents.document import Document
from sortal.readers.tables.columns import header_key, no_such

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONDITION = re.compile(
    r"""(?P<field>[^<>=!~]++) (?P<sign><=|>=|!=|==|=|<|>|~) \s*+
        (?: "(?P<double>[^"]*)" | '(?P<single>[^']*)' | (?P<bare>[^<>=~"'\s][^<>=~]*?) )
        (?: \s*\Z | \s+(?i:and)\s+(?=[^<>=!~]+[<>=!~]) )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Condition:
    field: str
    sign: str
    values: tuple[str, ...]  # any one will do

    def holds_of(self, actual: Any) -> bool:
        """A field that is a list meets the condition if any item does."""
        items = actual if isinstance(actual, list) else [actual]
        texts = [_folded("" if item is None else str(item)) for item in items]
        found = any(self._compares(text, value) for text in texts for value in self.values)
        return found != (self.sign == "!=")

    def _compares(self, text: str, value: str) -> bool:
        if self.sign == "~":
            return value in text
        compare = _ORDERINGS.get(self.sign, operator.eq)
        if (wanted := _number(value)) is not None:
            if re.match(r"\d{4}-\d\d-\d\d", text):  # a date, beside a year
                text = text[:4]
            return (number := _number(text)) is not None and compare(number, wanted)
        return compare(text, value) and bool(text or not value)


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
    any_picked = False
    for document in documents:
        fields = {"title": document.title, "source": document.source}
        fields.update(_flattened(document.fields))
        by_key = {header_key(name): value for name, value in fields.items()}
        if all(
            key in by_key and condition.holds_of(by_key[key])
            for key, condition in zip(keys, conditions, strict=True)
        ):
            any_picked = True
            yield document
        elif not any_picked:
            names.update((header_key(name), name) for name in fields)
    if names and not any_picked:
        for key, condition in zip(keys, conditions, strict=True):
            if key not in names:
                raise no_such("field", condition.field, "--where: the corpus", list(names.values()))
        raise InputError("No document meets the --where conditions.")


def _flattened(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _folded(text: str) -> str:
    return normalise(text).strip().casefold()


def _number(text: str) -> float | None:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
