"""Text in capitals or in Title Case, where a capital marks no name."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from sortal.evidence.arrays import Bools, Ints
from sortal.languages import language_named
from sortal.text.languages import dictionary_lemma
from sortal.text.tokens import END_FORM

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
    is_capitalised = word[1:].islower() or (word.istitle() and not word.isupper())
    return Case.CAPITAL if is_capitalised else Case.UPPER


def cases_of(words: list[str]) -> Ints:
    cases = np.full(len(words), Case.LOWER, np.uint8)
    others = np.flatnonzero(~np.fromiter(map(str.islower, words), bool))
    cases[others] = list(map(_case_number, map(words.__getitem__, others.tolist())))
    return cases


@lru_cache(2**16)
def _case_number(word: str) -> int:
    return case_of(word).value


def in_usual_case(forms: list[str], form_of: Ints, language: str) -> tuple[list[str], Ints]:
    """The tokens of a run of sentences, as they would be written in ordinary prose."""
    cases, function_words = cases_of(forms)[form_of], language_named(language).function_words
    is_function = np.fromiter(map(function_words.__contains__, map(str.lower, forms)), bool)[
        form_of
    ]
    ends = np.flatnonzero(form_of == _position(forms, END_FORM))
    has_stop = form_of[ends - 1] == _position(forms, ".")
    starts = np.append(0, ends + 1)[:-1]

    def count(tokens: Bools) -> Ints:
        return np.add.reduceat(tokens, starts, dtype=np.int32)

    def tokens_of(sentences: Bools) -> Bools:
        return np.repeat(sentences, ends - starts + 1)

    is_lower, is_capital, is_upper = (cases == case for case in list(Case)[1:])
    n_lower, n_capital = count(is_lower), count(is_capital)
    # A heading, which has no full stop, may keep its "of the" in lower case.
    is_title = (n_lower == 0) | ~has_stop & (n_lower == count(is_lower & is_function))
    is_title &= (n_capital > n_lower) & (count(cases != Case.NONE) >= _FEWEST_WORDS)
    recased = is_capital & tokens_of(is_title) | is_upper & tokens_of(n_lower + n_capital == 0)
    recased[_shouted_phrases(is_upper, is_function)] = True
    used, positions = np.unique(form_of[recased], return_inverse=True)
    usual_of = form_of.copy()
    usual_of[recased] = len(forms) + positions
    return forms + [usual_spelling(forms[form], language) for form in used.tolist()], usual_of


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


def _shouted_phrases(is_upper: Bools, is_function: Bools) -> Ints:
    """The words of each long run of capitals that holds a function word: DO NOT TOUCH."""
    words = np.flatnonzero(is_upper)
    runs = np.cumsum(np.diff(words, prepend=-2) > 1)
    is_phrase = (np.bincount(runs) >= _FEWEST_WORDS) & (np.bincount(runs, is_function[words]) > 0)
    return words[is_phrase[runs]]


def _position(forms: list[str], form: str) -> int:
    return forms.index(form) if form in forms else -1
