"""`--by`: putting documents in the order of a field that holds numbers or dates."""

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Ints
from sortal.readers.documents.dates import Order, readings, start_of
from sortal.readers.documents.document import Document
from sortal.readers.documents.where import ISO_ADVICE, fields_of, number_in
from sortal.readers.tables.columns import header_key, no_such
from sortal.wording import counted, some_of

logger = logging.getLogger(__name__)

_MISSING = ("", "na", "n/a", "nan", "none")


class Times(NamedTuple):
    """The field's distinct values in order, and each document's place among them."""

    values: list[float] | list[str]
    of_document: Ints


class Ordering:
    """Notes each document's field as it streams past. The last may tell how to read the first."""

    def __init__(self, field: str) -> None:
        self.field = field
        self._texts: list[str] = []
        self._source_of: dict[str, str] = {}  # each value's first document

    def noted(self, documents: Iterable[Document]) -> Iterator[Document]:
        """The documents that have the field."""
        key, names, lacking = header_key(self.field), dict[str, str](), dict[str, None]()
        for document in documents:
            fields = {header_key(name): (name, own) for name, own in fields_of(document).items()}
            text = str(fields.get(key, ("", ""))[1]).strip()
            if text.casefold() in _MISSING:
                names |= {known: name for known, (name, _) in fields.items()}
                lacking[document.source] = None
                continue
            if number_in(text) is None and not readings(text):
                raise self._fault(document.source, text, "is neither a number nor a date.")
            self._source_of.setdefault(text, document.source)
            self._texts.append(text)
            yield document
        if lacking and not self._texts:
            if key in names:
                raise InputError(f"--by: the {self.field} of every document is blank.")
            raise no_such("field", self.field, "--by: the corpus", list(names.values()))
        if lacking:
            some = f"{counted(len(lacking), 'document')} with no {self.field}"
            logger.warning("Left out %s: %s.", some, some_of(list(lacking)))

    def times(self) -> Times:
        """Once the documents have all been read."""
        numbers = [number_in(text) for text in self._source_of]
        keys = np.array(self._dates() if None in numbers else numbers)
        values, ranks = np.unique(keys, return_inverse=True)
        rank_of = dict(zip(self._source_of, ranks.tolist(), strict=True))
        if None not in numbers and all(value.is_integer() for value in values):
            values = values.astype(np.int64)
        return Times(values.tolist(), np.array([rank_of[text] for text in self._texts], np.int32))

    def _dates(self) -> list[str]:
        """In ISO form, which sorts. All put the day first, or all the month."""
        orders = list(Order)
        for text, source in self._source_of.items():
            if not (orders := [order for order in orders if order in readings(text)]):
                raise self._fault(source, text, f"is not a date like the others. {ISO_ADVICE}")
        for text, source in self._source_of.items():
            if len({readings(text)[order] for order in orders}) > 1:
                raise self._fault(source, text, f"may have its day or month first. {ISO_ADVICE}")
        dates = [readings(text)[orders[0]] for text in self._source_of]
        form = "{:04}-{:02}-{:02}" + " {:02}:{:02}:{:02}" * (max(map(len, dates)) > 3)
        return [form.format(*start_of(date, 6)) for date in dates]

    def _fault(self, source: str, text: str, problem: str) -> InputError:
        return InputError(f"--by: in {source}, the {self.field} '{text[:40]}' {problem}")
