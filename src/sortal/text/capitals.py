"""Text in capitals or in Title Case, where a capital marks no name."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from sortal.evidence.arrays import Bools, Ints
from sortal.languages import language_named
from sortal.text.languages import dictionary_lemma

_FEWEST_WORDS = 3  # a shorter run of capitals is more likely a name or an abbreviation


class Case(IntEnum):
    """How a word is written."""

    NONE = 0  # a number, a sign, or a script without capitals
    LOWER = 1
    CAPITAL = 2  # Pod
    UPPER = 3  # DNA, mRNA, C


def case_of(word: str) -> Case:
    if word.islower():
        return Case.LOWER
    if word == word.lower():
        return Case.NONE
    return Case.CAPITAL if word.istitle() and not word.isupper() else Case.UPPER


def in_usual_case(forms: list[str], form_of: Ints, language: str) -> tuple[list[str], Ints]:
    """The tokens of a run of sentences, as they would be written in ordinary prose."""
    cases = np.fromiter(map(case_of, forms), np.uint8, len(forms))[form_of]
    function_words = language_named(language).function_words
    is_function = np.fromiter((form.lower() in function_words for form in forms), bool, len(forms))
    is_end, is_stop = (form_of == _position(forms, form) for form in ("", "."))
    recased = np.concatenate(
        [
            _in_capitals(cases, is_function[form_of], is_end),
            _in_title_case(cases, is_function[form_of], is_end, is_stop),
        ]
    )
    used, positions = np.unique(form_of[recased], return_inverse=True)
    usual_of = form_of.copy()
    usual_of[recased] = len(forms) + positions
    return forms + [usual_spelling(forms[form], language) for form in used.tolist()], usual_of


@lru_cache(2**16)
def usual_spelling(form: str, language: str) -> str:
    """OWLS is owls and PARIS is Paris. A word that the dictionary lacks stays as it is."""
    known = language_named(language)
    word = known.lower(form)
    lemma = dictionary_lemma(word, language) or dictionary_lemma(word.rpartition("-")[2], language)
    if word in known.function_words or "'" in word or (lemma and lemma.islower()):
        return word
    return form[0] + word[1:] if lemma and not lemma.isupper() else form


def _in_capitals(cases: Ints, is_function: Bools, is_end: Bools) -> Ints:
    """The words of a sentence that has only capitals, or of a run of them with a function word."""
    breaks = np.append(-1, np.flatnonzero(is_end | (cases == Case.LOWER) | (cases == Case.CAPITAL)))
    words = np.flatnonzero(cases == Case.UPPER)
    runs = np.searchsorted(breaks, words) - 1
    is_sentence = is_end[breaks[runs]] & is_end[breaks[runs + 1]]
    is_phrase = np.bincount(runs, is_function[words])[runs] > 0
    return words[is_sentence | is_phrase & (np.bincount(runs)[runs] >= _FEWEST_WORDS)]


def _in_title_case(cases: Ints, is_function: Bools, is_end: Bools, is_stop: Bools) -> Ints:
    """The capitalised words of a sentence with none in lower case, but a heading's "of the"."""
    ends = np.flatnonzero(is_end)
    starts = np.append(0, ends + 1)[:-1]

    def count(tokens: Bools) -> Ints:
        return np.add.reduceat(tokens, starts, dtype=np.int32)

    is_lower, is_capital = cases == Case.LOWER, cases == Case.CAPITAL
    n_lower = count(is_lower)
    is_title = (n_lower == 0) | ~is_stop[ends - 1] & (n_lower == count(is_lower & is_function))
    is_title &= (count(is_capital) > n_lower) & (count(cases != Case.NONE) >= _FEWEST_WORDS)
    return np.flatnonzero(np.repeat(is_title, ends - starts + 1) & is_capital)


def _position(forms: list[str], form: str) -> int:
    return forms.index(form) if form in forms else -1
