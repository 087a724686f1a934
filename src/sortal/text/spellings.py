"""The ways in which a term may be written, letter case aside."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from sortal.languages import language_named
from sortal.text.taggers.english_lexicon import noun_singular
from sortal.text.tokens import split_words

_JOINER = re.compile(r"(?<=\w)[-_](?=\w)")
_SYMBOL = re.compile(r"[-_./&+#]")
_MOST_CUTS = 2


class Spelling(NamedTuple):
    words: tuple[str, ...]  # in lower case
    number: int  # 0 as it was typed, 1 inflected, -1 the singular of a typed plural


def spellings_of(name: str, language: str) -> Iterator[Spelling]:
    """The name's own words first, then in the other number, and cut or joined in other ways."""
    known = language_named(language)
    *first, last = [known.lower(word) for word in split_words(name, language)] or [""]
    if not last:
        return
    numbers = {last: 0}
    if language == "en" and (one := noun_singular(last)) != last:
        numbers[one] = -1
    elif not (name.isupper() and last in known.function_words):  # "uses" is no plural of US
        numbers = dict.fromkeys(known.noun_forms(last), 1) | numbers
    for ending, number in sorted(numbers.items(), key=lambda item: abs(item[1])):
        words = (*first, ending)
        cuts = _recut(words, " " in name) if known.spaces_words else _segmented("".join(words))
        yield from (Spelling(cut, number) for cut in dict.fromkeys([words, *cuts]) if cut)


def _recut(words: tuple[str, ...], has_spaces: bool) -> Iterator[tuple[str, ...]]:
    """A space, a hyphen and an underscore are alike, and a parser may cut a word at any symbol."""
    text = " ".join(words)
    if text.isalpha():
        yield (f"{text}." if len(text) == 1 else text,)  # spaCy leaves the stop on "in C."
        return
    bare = _JOINER.sub(" ", text).split()
    yield from map(tuple, (bare, _SYMBOL.sub(r" \g<0> ", text).split()))
    yield tuple(text.replace(" .", ".").split())
    yield from ((joiner.join(bare),) for joiner in "-_")
    if not has_spaces or "." in words:  # tcp/ip as TCP/IP, and E. coli as E.coli
        yield ("".join(words),)


def _segmented(name: str) -> Iterator[tuple[str, ...]]:
    """Where words are not spaced, each segmenter cuts a compound in its own way."""
    for count in range(_MOST_CUTS + 1):
        for cuts in combinations(range(1, len(name)), count):
            yield tuple(name[start:stop] for start, stop in pairwise((0, *cuts, len(name))))
