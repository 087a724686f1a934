"""Abbreviations that the text defines: "liquid crystal display (LCD)", or the reverse."""

import re
from collections.abc import Iterator

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.terms.candidates import LONGEST, Candidates
from sortal.terms.lexicon import is_abbreviation

_ROMAN_NUMBER = re.compile(r"[IVX]+").fullmatch


def definitions_in(candidates: Candidates) -> Ints:
    """A row for each definition: the candidates that are its short form and its long form."""
    lexicon, sentences = candidates.lexicon, candidates.lexicon.sentences
    is_short = lexicon.spelt(lambda text: is_abbreviation(text) and not _ROMAN_NUMBER(text))
    opens, closes = sentences.has_lemma({"("}), sentences.has_lemma({")"})
    bracketed = np.flatnonzero(is_short & np.roll(opens, 1) & np.roll(closes, -1))
    explained = np.flatnonzero(is_short & np.roll(opens, -1))
    last = len(closes) - 1

    def places() -> Iterator[tuple[Ints, Ints, Ints]]:
        for length in range(LONGEST, 0, -1):
            yield bracketed, (bracketed - 1 - length).clip(min=0), bracketed - 1
            fills = explained[closes[(explained + 2 + length).clip(max=last)]]
            yield fills, fills + 2, fills + 2 + length

    found: dict[int, tuple[int, int]] = {}
    for tokens, starts, stops in places():
        shorts, longs = candidates.at(tokens, tokens + 1), candidates.at(starts, stops)
        rows = np.stack([tokens, starts, stops, shorts, longs], axis=1)
        for token, start, stop, short, long in rows[(shorts >= 0) & (longs >= 0)].tolist():
            written = lexicon.words[lexicon.word_of[token]]
            letters = re.sub(r"\W|s$", "", written).lower()
            words = [lexicon.words[word].lower() for word in lexicon.word_of[start:stop]]
            is_longer = len("".join(words)) > 2 * len(written) + 1 and letters not in words
            if is_longer and _spells(letters, words, lexicon.is_content[start:stop].tolist()):
                found.setdefault(token, (short, long))
    return np.array(list(found.values()), np.int64).reshape(-1, 2)


def _spells(letters: str, words: list[str], needed: list[bool]) -> bool:
    """Whether the letters come in order from the words, and each needed word gives its first."""
    if not words:
        return not letters
    if not needed[0] and _spells(letters, words[1:], needed[1:]):
        return True
    if letters[:1] != words[0][0]:
        return False
    rest = iter(words[0])
    for taken, letter in enumerate(letters, 1):
        if letter not in rest:
            break
        if _spells(letters[taken:], words[1:], needed[1:]):
            return True
    return False
