"""What the words around a term's mentions say of it: is it a name, or a role?"""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.languages import language_named
from sortal.text.symbols import Symbols

_HARDLY_EVER = 0.05
_FEW = 3  # mentions, which keep the ratio of a rare term near 1


class TermUsage(NamedTuple):
    is_name: Bools  # Paris names one thing, and so is no kind
    with_of: Floats  # how often "of" follows it, as it does a cause or a sign; 1 is usual
    conjoined: Ints  # two rows, with a column for each "X and Y"


def usage_of(symbols: Symbols, n_terms: int, language: str) -> TermUsage:
    """A name has a capital, no plural and no "a". Where all nouns have capitals, no "the"."""
    at = np.flatnonzero(symbols.terms >= 0)
    terms, sentences = symbols.terms[at], symbols.sentences
    before, letter, after = (symbols.letters[at + step] for step in (-1, 0, 1))

    def one_of(letters: np.ndarray, wanted: str) -> Bools:
        return np.isin(letters, list(wanted.encode()))

    def share(holds: Bools, among: Bools) -> Floats:
        uses = np.bincount(terms, among, n_terms).clip(min=1)
        return np.bincount(terms, holds & among, n_terms) / uses

    is_head = ~one_of(after, "tTnNm")
    is_titled = sentences.spellings_where(lambda word: word[:1].isupper() and not word.isupper())
    has_capital = share(is_titled[sentences.forms[symbols.tokens[at]]], before != ord("\n"))
    if language_named(language).capitalises_nouns:
        is_counted = share(one_of(before, "ad"), is_head)
    else:
        is_counted = share(one_of(before, "a") | one_of(letter, "T"), is_head)
    is_name = (has_capital > 1 - _HARDLY_EVER) & (is_counted < _HARDLY_EVER)
    first = np.flatnonzero((np.diff(at) == 2) & (after[:-1] == ord("c")) & is_head[1:])
    has_of = after == ord("o")
    usual = np.bincount(terms, minlength=n_terms) * has_of.mean()
    with_of = (np.bincount(terms, has_of, n_terms) + _FEW) / (usual + _FEW)
    return TermUsage(is_name, with_of, terms[[first, first + 1],])
