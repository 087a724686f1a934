"""Text in capitals or in Title Case, where a capital marks no name."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from sortal.evidence.arrays import Bools, Ints, ranges
from sortal.evidence.vocabulary import keep_used
from sortal.languages import language_named
from sortal.text.languages import dictionary_lemma
from sortal.text.tokens import END_FORM

_FEWEST_WORDS = 3  # a shorter run of capitals is more likely a name or an abbreviation


class Case(IntEnum):
    """How a word is written."""

    NONE = 0  # a number, a sign, or a script without capitals
    LOWER = 1
    CAPITAL = 2  # Paris
    UPPER = 3  # DNA, mRNA, C


def case_of(word: str) -> Case:
    if word.islower():
        return Case.LOWER
    if word == word.lower():
        return Case.NONE
    is_capitalised = word[1:].islower() or (word.istitle() and not word.isupper())
    return Case.CAPITAL if is_capitalised else Case.UPPER


def cases_of(words: list[str]) -> Ints:
    """`case_of` for many words, of which it is asked only about the unusual ones."""
    tests = (str.islower, str.istitle, str.isupper)
    is_lower, is_title, is_upper = (np.frombuffer(bytes(map(test, words)), bool) for test in tests)
    cases = np.where(is_lower, Case.LOWER, Case.CAPITAL).astype(np.uint8)
    others = np.flatnonzero(~is_lower & ~is_title | is_upper)
    cases[others] = [case_of(words[other]) for other in others.tolist()]
    return cases


def in_usual_case(forms: list[str], form_of: Ints, language: str) -> tuple[list[str], Ints]:
    """The tokens of a run of sentences, as they would be written in ordinary prose."""
    cases, function_words = cases_of(forms).take(form_of), language_named(language).function_words
    ends = np.flatnonzero(form_of == _position(forms, END_FORM))
    starts = np.append(0, ends + 1)[:-1]
    n_lower, n_capital = (
        np.add.reduceat(cases == case.value, starts, dtype=np.int32)
        for case in (Case.LOWER, Case.CAPITAL)
    )

    def words_of(sentences: Bools, case: Case) -> Ints:
        tokens = ranges(starts[sentences], ends[sentences])
        return tokens[cases[tokens] == case]

    def is_function(tokens: Ints) -> Bools:
        spelt, positions = keep_used(forms, form_of[tokens])
        return np.array([word.lower() in function_words for word in spelt], bool)[positions]

    # A heading, which has no full stop, may keep its "of the" in lower case.
    is_title = (n_lower == 0) | (form_of[ends - 1] != _position(forms, "."))
    is_title &= (n_capital > n_lower) & (n_capital + n_lower >= _FEWEST_WORDS)
    lower = words_of(is_title, Case.LOWER)
    is_title[np.searchsorted(ends, lower[~is_function(lower)])] = False
    upper = np.flatnonzero(cases == Case.UPPER.value)
    recased = np.concatenate(
        [
            words_of(is_title, Case.CAPITAL),
            words_of(n_lower + n_capital == 0, Case.UPPER),
            upper[_in_long_phrase(upper, is_function(upper))],
        ]
    )
    spelt, positions = keep_used(forms, form_of[recased])
    usual_of = form_of.copy()
    usual_of[recased] = len(forms) + positions
    return forms + [usual_spelling(form, language) for form in spelt], usual_of


@lru_cache(2**16)
def usual_spelling(form: str, language: str) -> str:
    """OWLS is owls and PARIS is Paris. A word that the dictionary lacks stays as it is."""
    known = language_named(language)
    word = known.lower(form)
    if len(word) != len(form):  # an İ outside Turkish
        return form
    lemma = dictionary_lemma(word, language) or dictionary_lemma(word.rpartition("-")[2], language)
    if word in known.function_words or "'" in word or (lemma and lemma.islower()):
        return word
    return form[0] + word[1:] if lemma and not lemma.isupper() else form


def _in_long_phrase(words: Ints, is_function: Bools) -> Bools:
    """Which of the words stand in a long run that holds a function word: DO NOT TOUCH."""
    runs = np.cumsum(np.diff(words, prepend=-2) > 1)
    return ((np.bincount(runs) >= _FEWEST_WORDS) & (np.bincount(runs, is_function) > 0))[runs]


def _position(forms: list[str], form: str) -> int:
    return forms.index(form) if form in forms else -1
