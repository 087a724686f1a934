"""What a triple's value is: its datatype, its size if it is a number or a date, and its shape."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.vocabulary import factorize, renumber
from sortal.model.triples import Triples
from sortal.readers.tables.numerals import number_in

XSD = "http://www.w3.org/2001/XMLSchema#"
# Families of datatypes. Each other datatype is a family of its own, and comes after these.
ENTITY, NUMBER, TEXT, DATE = range(4)
_FAMILY_NAMES = ("entity", "number", "text", "date")
LONGEST_CODE = 40
_HUGE = 1e100  # so that sums and powers of numbers cannot overflow

_YEAR, _MONTH, _DAY = r"-?\d{4,}", r"(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_TIME = r"(([01]\d|2[0-3]):[0-5]\d:[0-5]\d|24:00:00)(\.\d+)?"
_ZONE = r"(Z|[+-](0\d|1[0-4]):[0-5]\d)?"
_DECIMAL = r"[+-]?(\d+\.?\d*|\.\d+)"
_DURATION = r"-?P(?=.)(\d+Y)?(\d+M)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?"
_BITS = {"byte": 8, "short": 16, "int": 32, "long": 64}
_WHOLE_BOUNDS = {
    "integer": (-np.inf, np.inf),
    "positiveInteger": (1, np.inf),
    "nonNegativeInteger": (0, np.inf),
    "negativeInteger": (-np.inf, -1),
    "nonPositiveInteger": (-np.inf, 0),
    **{name: (-(2 ** (bits - 1)), 2 ** (bits - 1)) for name, bits in _BITS.items()},
    **{f"unsigned{name.title()}": (0, 2**bits) for name, bits in _BITS.items()},
}
_NUMERIC_FORMS = {
    **dict.fromkeys(_WHOLE_BOUNDS, r"[+-]?\d+"),
    "decimal": _DECIMAL,
    **dict.fromkeys(["float", "double"], rf"{_DECIMAL}([eE][+-]?\d+)?|[+-]?INF|NaN"),
}
_DATED_FORMS = {
    "date": f"{_YEAR}-{_MONTH}-{_DAY}{_ZONE}",
    **dict.fromkeys(["dateTime", "dateTimeStamp"], f"{_YEAR}-{_MONTH}-{_DAY}T{_TIME}{_ZONE}"),
    "gYear": _YEAR + _ZONE,
    "gYearMonth": f"{_YEAR}-{_MONTH}{_ZONE}",
}
_FREE_TEXT = "string normalizedString token language Name NCName NMTOKEN anyURI QName base64Binary"
_FORMS = {
    **_NUMERIC_FORMS,
    **_DATED_FORMS,
    "boolean": "true|false|0|1",
    "time": _TIME + _ZONE,
    "gMonth": f"--{_MONTH}{_ZONE}",
    "gMonthDay": f"--{_MONTH}-{_DAY}{_ZONE}",
    "gDay": f"---{_DAY}{_ZONE}",
    **dict.fromkeys(["duration", "yearMonthDuration", "dayTimeDuration"], _DURATION),
    "hexBinary": "([0-9a-fA-F]{2})*",
}
XSD_DATATYPES = sorted(XSD + name for name in [*_FORMS, *_FREE_TEXT.split(), "ID", "IDREF"])
_FAMILY_OF = {XSD + "string": TEXT, XSD + "date": DATE} | {XSD + n: NUMBER for n in _NUMERIC_FORMS}
_ISO_DATE = re.compile(rf"({_YEAR})-{_MONTH}(?:-{_DAY}|$)", re.ASCII).match
_WORD = re.compile(r"[^\W\d_]+")
_MASK = str.maketrans(digits + ascii_uppercase + ascii_lowercase, "9" * 10 + "A" * 26 + "a" * 26)


def family_of(datatype: str, datatypes: list[str]) -> int:
    return _FAMILY_OF.get(datatype, len(_FAMILY_NAMES) + datatypes.index(datatype))


def has_forms(datatype: str) -> bool:
    return datatype.startswith(XSD) and datatype.removeprefix(XSD) in _FORMS


def is_well_formed(text: str, datatype: str) -> bool:
    """Whether XML Schema allows the text, for a datatype that `has_forms`."""
    name = datatype.removeprefix(XSD)
    if not re.fullmatch(_FORMS[name], text.strip(), re.ASCII):
        return False
    if bounds := _WHOLE_BOUNDS.get(name):
        return bounds[0] <= float(text) <= bounds[1]
    if name in _DATED_FORMS and (found := _ISO_DATE(text.strip())) and found[3]:
        try:  # the calendar repeats after 400 years
            date(2000 + int(found[1][-4:]) % 400, int(found[2]), int(found[3]))
        except ValueError:
            return False
    return True


@dataclass(frozen=True, eq=False)
class Values:
    """For each triple. A cell has no datatype, so it gets the one that it looks like."""

    triples: Triples
    families: Ints
    numbers: Floats  # of a number, or of a date as a year with a fraction; else NaN

    @classmethod
    def of(
        cls, triples: Triples, entities: list[str], is_described: Bools, usual: Ints | None = None
    ) -> "Values":
        """`usual` is the family that was learnt for each triple's relation, or -1."""
        own = [family_of(name, triples.datatypes) for name in triples.datatypes]
        is_plain = triples.datatype_of_row < 0
        families = np.array([*own, TEXT], np.int32)[triples.datatype_of_row]
        families[triples.tail_of_row >= 0] = ENTITY
        is_dated = [name.removeprefix(XSD) in _DATED_FORMS for name in triples.datatypes]
        has_size = np.array([*is_dated, True])[triples.datatype_of_row] | (families == NUMBER)
        texts = np.where(has_size, triples.value_of_row, -1)
        if not triples.datatypes:  # a table of triples cannot tell a literal from an entity
            is_bare = ~np.append(is_described, True)[triples.tail_of_row]
            texts[is_bare] = len(triples.values) + triples.tail_of_row[is_bare]
        read = np.flatnonzero(texts >= 0)
        used, text_of = renumber(texts[read], len(triples.values) + len(entities))
        names = [*triples.values, *entities]
        sizes = np.full((len(triples), 3), np.nan)
        sizes[read] = np.array([_sizes(names[text]) for text in used]).reshape(-1, 3)[text_of]
        with_point, with_comma, years = sizes.T
        deciding = is_plain if usual is None else is_plain & (usual == NUMBER)
        numbers = with_point
        if np.isnan(with_comma[deciding]).sum() < np.isnan(with_point[deciding]).sum():
            numbers = np.where(is_plain, with_comma, with_point)
        if usual is not None:  # plain text may be a name, a tagged string or anything else
            is_open = is_plain & (usual >= 0) & ~np.isin(usual, (NUMBER, DATE))
            is_open &= (families == TEXT) | (not triples.datatypes)
            families[is_open] = usual[is_open]
            is_plain = is_plain & (usual < len(_FAMILY_NAMES))
        families[is_plain & ~np.isnan(years)] = DATE
        families[is_plain & ~np.isnan(numbers)] = NUMBER
        numbers = np.clip(np.fmax(numbers, years), -_HUGE, _HUGE)
        return cls(triples, families, np.where(np.abs(numbers) < 1 / _HUGE, 0.0, numbers))

    @cached_property
    def is_text(self) -> Bools:
        """A literal or a cell that has no size."""
        return (self.triples.value_of_row >= 0) & np.isnan(self.numbers)

    @cached_property
    def shapes(self) -> tuple[list[str], Ints]:
        """The distinct shapes, and each triple's among them. What is no text has "".

        9 stands for a digit, A for a capital, and a for a word that is not all capitals.
        """
        rows = np.flatnonzero(self.is_text)
        used, text_of = renumber(self.triples.value_of_row[rows], len(self.triples.values))
        texts = (self.triples.values[text] for text in used.tolist())
        masks, mask_of = factorize(
            t.translate(_MASK) if len(t) <= LONGEST_CODE else "a" for t in texts
        )
        shapes, shape_of = factorize(["", *(_WORD.sub(_word_shape, mask) for mask in masks)])
        shape_of_row = np.zeros(len(self.triples), np.int32)
        shape_of_row[rows] = shape_of[1:][mask_of][text_of]
        return shapes, shape_of_row

    def family_name(self, family: int) -> str:
        """One of the four plain names, or else a datatype's IRI."""
        return [*_FAMILY_NAMES, *self.triples.datatypes][family]


def _sizes(text: str) -> tuple[float, float, float]:
    """As a number with a decimal point, as one with a decimal comma, and as a date."""
    if text.isascii() and text.isdecimal():
        return (float(text), float(text), np.nan) if len(text) < 300 else (np.nan,) * 3
    if found := _ISO_DATE(text):
        days = (int(found[2]) - 1) * 31 + int(found[3] or 1) - 1
        return np.nan, np.nan, float(found[1][:12]) + days / 372
    return number_in(text, "."), number_in(text, ","), np.nan


def _word_shape(found: re.Match[str]) -> str:
    return "A" * len(word) if (word := found.group()).isupper() and word.isascii() else "a"


def is_code(shape: str) -> bool:
    """It has capitals, digits or an @, and is no phrase and no mere numbered word."""
    return bool(re.search("[9A@]", shape)) and not re.search("a | a|^a9+$", shape)


def loosened(shape: str) -> str:
    """With any number of digits for each 9, and of letters for each a."""
    return re.sub("9+", "9", re.sub("[Aa]+", "a", shape))
