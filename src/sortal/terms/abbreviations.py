"""Abbreviations that the text defines: "magnetic resonance imaging (MRI)", or the reverse."""

import re
from collections import Counter

import numpy as np

from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of

_SHORT_FORM = re.compile(r"(?=(?:.*[A-Z]){2})[A-Za-z][A-Za-z\d-]{1,8}").fullmatch
_ROMAN_NUMBER = re.compile(r"[IVX]+").fullmatch
_SPARE_WORDS = 2  # that add no letter to the abbreviation, such as "of" and "and"
_NEVER_FIRST = (Tag.DETERMINER, Tag.PREPOSITION, Tag.CONJUNCTION, Tag.PRONOUN, Tag.OTHER)
_NEVER_INSIDE = (Tag.END, Tag.PUNCTUATION, Tag.AUXILIARY)


def is_abbreviation(word: str) -> bool:
    """Whether a word is short, and mostly in capitals."""
    return bool(_SHORT_FORM(word)) and 2 * sum(map(str.islower, word)) < len(word)


def definitions_in(sentences: Sentences) -> Counter[tuple[str, str]]:
    """How often each short form is defined by each long form."""
    short = sentences.spellings_where(
        lambda word: not word.islower() and is_abbreviation(word) and not _ROMAN_NUMBER(word)
    )[sentences.forms]
    opens, closes = sentences.has_lemma({"("}), sentences.has_lemma({")"})
    breaks = np.flatnonzero(is_one_of(sentences.tags, *_NEVER_INSIDE))
    breaks = np.concatenate([[-1], breaks])
    bracketed = np.flatnonzero(short & np.roll(opens, 1) & np.roll(closes, -1))
    explained = np.flatnonzero(short & np.roll(opens, -1))
    closings = breaks[np.searchsorted(breaks, explained + 2)]
    shorts = np.concatenate([bracketed, explained[closes[closings]]])
    stops = np.concatenate([bracketed - 1, closings[closes[closings]]])
    earliest = breaks[np.searchsorted(breaks, stops) - 1] + 1
    found = Counter[tuple[str, str]]()
    for token, first, stop in zip(shorts.tolist(), earliest.tolist(), stops.tolist(), strict=True):
        abbreviation = sentences.words.spellings[sentences.forms[token]]
        if long := _long_form(sentences, abbreviation, first, stop):
            found[abbreviation, long] += 1
    return found


def _long_form(sentences: Sentences, short: str, first: int, stop: int) -> str | None:
    """Of the runs before `stop` that hold the letters in order, that whose initials hold most."""
    letters = re.sub(r"\W|s$", "", short).lower()
    best, most = None, 0
    for start in range(stop - 1, max(first, stop - len(letters) - _SPARE_WORDS) - 1, -1):
        word = sentences.words.spellings[sentences.forms[start]]
        if word[0].lower() != letters[0] or sentences.tags[start] in _NEVER_FIRST:
            continue
        long = sentences.text(start, stop).lstrip()
        initials = "".join(re.findall(r"(?<![\w'])\w", long.lower()))
        held = (Counter(initials) & Counter(letters)).total()
        if (
            held > most
            and len(long) > len(short) + 2
            and short not in long
            and _in_order(letters, long.lower())
        ):
            best, most = long, held
    return best


def _in_order(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
