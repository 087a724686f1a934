"""What a cell says of its attribute: seen, seen so many times, not so, or nothing."""

import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.readers.tables.numerals import NUMBER


class _Says(IntEnum):
    NOTHING = auto()
    YES = auto()
    TICK = auto()
    CROSS = auto()  # a yes, unless ticks stand beside it
    NO = auto()
    NO_OR_CODE = auto()  # N is also north, F female and NO Norway
    ZERO = auto()
    ONE = auto()
    COUNT = auto()
    AMOUNT = auto()
    OTHER = auto()


# The foreign words are those that spreadsheets and forms write in their user's language.
_WORDS = {
    _Says.NOTHING: "na n/a n.a <na> nan null \\n ? - -- – — . unknown",
    _Says.YES: "yes y true t present + ja j wahr oui vrai sí si sì sim verdadero verdadeiro vero "
    "waar sant tak prawda kyllä tosi evet да истина 是 はい",
    _Says.TICK: "✓ ✔ ✅ ☑ ○",
    _Says.CROSS: "x ×",
    _Says.NO: "no false none absent nein falsch non faux não falso nee onwaar nej nei falskt nie "
    "fałsz ei epätosi hayır нет ложь 否 いいえ ✗ ✘ ❌ ☐",
    _Says.NO_OR_CODE: "n f -1",
}
_SAYS = {word: says for says, words in _WORDS.items() for word in words.split()}
_SAYS |= {"": _Says.NOTHING, "not applicable": _Says.NOTHING}
_ANSWERS = [says for says in _Says if _Says.YES <= says <= _Says.ONE]
_WHOLE = [_Says.ZERO, _Says.ONE, _Says.COUNT]
_NUMBERS = [*_WHOLE, _Says.AMOUNT]
_WHOLE_NUMBER = re.compile(r"(0|[1-9]\d{0,14}|[1-9]\d{0,2}(?:[, '’]\d{3}){1,4})(?:[.,]00?)?")
_AFTER_A_WORD = re.compile(r"(?<=[^\W\d])(?:[.!*]| \(.*\))$|\ufe0f")  # or an emoji's selector
_EXPONENT = re.compile(r"\d(\.\d+)?[eE][-+]\d+")
_POINT_FOR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_FEWEST_CODES = 20
_LEAST_WHOLE = 0.8  # of a matrix's cells, for it to hold counts


class Sightings(NamedTuple):
    """One entry a cell. A `no` is filled, and has the count 0."""

    is_filled: Bools
    counts: Floats
    meaning: str  # for the user


def sightings(attribute_of_cell: Ints, cells: np.ndarray) -> Sightings:
    """Each cell is read beside the other values of its attribute. Blanks have no say in that."""
    text_of_cell, texts = pd.factorize(cells)
    size = max(len(texts), 1)
    value_of_cell, values = pd.factorize(attribute_of_cell.astype(np.int64) * size + text_of_cell)
    attribute, text = np.divmod(values, size)
    says = np.array(list(map(_says, texts)), np.int8)[text]
    uses = np.bincount(value_of_cell)
    is_short = np.array([len(cell) <= 3 and cell.isalpha() for cell in texts], bool)[text]
    codes, distinct = (np.bincount(attribute, counted)[attribute] for counted in (is_short, None))
    # Among many codes, such as the symbols of elements, a lone Na or No is one more.
    says[is_short & (uses == 1) & (codes >= np.maximum(_FEWEST_CODES, 0.9 * distinct))] = (
        _Says.OTHER
    )
    is_filled = says != _Says.NOTHING

    def share(kinds: list[_Says]) -> Floats:
        """For each value, the share of its attribute's distinct values that are of these kinds."""
        filled = np.maximum(np.bincount(attribute, is_filled), 1)
        return (np.bincount(attribute, np.isin(says, kinds)) / filled)[attribute]

    is_answered = share(_ANSWERS) > 0.5
    has_yes = share([_Says.YES]) > 0
    is_numeric = is_filled & (share(_NUMBERS) > 0)
    # A matrix may have a column of remarks or classes. Its zeros tell it from a list of measures.
    words, numbers = (len(set(attribute[of])) for of in (is_filled & ~is_numeric, is_numeric))
    is_matrix = not words or (numbers >= 3 * words and _Says.ZERO in says)
    is_no = (
        (says == _Says.NO)
        | ((says == _Says.NO_OR_CODE) & is_answered)
        | ((says == _Says.CROSS) & (share([_Says.TICK]) > 0))
        | ((says == _Says.ZERO) & (is_answered | has_yes | (share(_WHOLE) == 1) | is_matrix))
    )
    counts = (is_filled & ~is_no).astype(float)
    is_whole = np.isin(says, _WHOLE)
    amounts = texts[text[says == _Says.AMOUNT]]
    if is_matrix and _Says.COUNT in says and len(amounts):
        _refuse_points_for_thousands(amounts)
    is_mostly_whole = uses[is_whole].sum() > _LEAST_WHOLE * uses[is_numeric].sum()
    if is_matrix and is_mostly_whole and _Says.COUNT in says:
        counts[is_whole] = [_whole_number(cell) for cell in texts[text[is_whole]]]
        odd = texts[text[is_numeric & ~is_whole & ~is_no]][:5]
        meaning = "Its numbers are counts" + _listed(", but each of these counts as 1:", odd) + "."
    else:
        meaning = (
            "A filled cell is one sighting" + _listed(", except for", texts[text[is_no]]) + "."
        )
    if blanks := _listed(" Taken as blank:", texts[text[~is_filled]]):
        meaning += blanks + "."
    return Sightings(is_filled[value_of_cell], counts[value_of_cell], meaning)


def are_answers(cells: Iterable[str]) -> bool:
    """Whether the cells are a column of yes and no, with or without blanks."""
    found = set()
    for says in map(_says, cells):
        if says not in _ANSWERS and says is not _Says.NOTHING:
            return False
        found.add(says)
    return bool(found - {_Says.NOTHING})


def says_no(relation_of_row: Ints, tail_of_row: Ints, names: list[str]) -> Bools:
    """The triples that end in `no` or `false`, among relations with no other tails but yes."""
    says = np.array([_SAYS.get(name.lower(), 0) if name[1:2].isalpha() else 0 for name in names])
    is_no, is_yes = (says == _Says.NO)[tail_of_row], (says == _Says.YES)[tail_of_row]
    return is_no & (np.bincount(relation_of_row, ~(is_no | is_yes)) == 0)[relation_of_row]


def is_gap(cell: str) -> bool:
    """Whether the cell is blank, or might be a no."""
    return _says(cell) in (_Says.NOTHING, _Says.NO, _Says.NO_OR_CODE, _Says.ZERO)


def _refuse_points_for_thousands(amounts: np.ndarray) -> None:
    if all(map(_POINT_FOR_THOUSANDS.fullmatch, amounts)):
        raise InputError(
            f"In a matrix of counts, '{amounts[0]}' could be thousands or a decimal. Write no "
            "thousands separator."
        )


def _says(cell: str) -> _Says:
    if cell == "NO":
        return _Says.NO_OR_CODE
    if says := _SAYS.get(_AFTER_A_WORD.sub("", cell.lower())):
        return says
    if (number := _whole_number(cell)) is not None:
        return {0: _Says.ZERO, 1: _Says.ONE}.get(number, _Says.COUNT)
    if not cell[0].isdecimal() or not NUMBER.fullmatch(cell):
        return _Says.OTHER
    return _Says.AMOUNT if cell.strip("0.,") else _Says.ZERO


def _whole_number(cell: str) -> int | None:
    if _EXPONENT.fullmatch(cell):
        cell = str(float(cell))
    found = _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", cell))
    return int(re.sub(r"\D", "", found[1])) if found else None


def _listed(lead: str, cells: np.ndarray) -> str:
    shown = ", ".join(f"'{cell}'" for cell in sorted(set(cells) - {""}))
    return shown and f"{lead} {shown}"
