"""The shorter terms inside a term that say what it is: an apple tree is a tree."""

import re
from collections.abc import Iterator

from sortal.languages import language_named
from sortal.languages.english import ENGLISH
from sortal.languages.frequencies import general_frequency
from sortal.text.taggers.english_lexicon import noun_singular

_NUMBERED = "|".join(sorted(ENGLISH.numbered_nouns))
_NUMBERING = re.compile(rf"(?: (?:{_NUMBERED}))? (?:\d{{1,2}}[A-Za-z]?|[IVX]+[ABC]?|[A-Z])$")
_SHORTEST_PART = 4  # letters
_A_WORD = 1e-6  # a string that is more common than this in general text is a word


def head_terms(terms: list[str], language: str) -> dict[int, int]:
    """For each term that has other terms as its heads, the longest of them."""
    named = {_folded(name, language): term for term, name in enumerate(terms)}
    found = {}
    for term, name in enumerate(terms):
        heads = (named.get(_folded(head, language), term) for head in heads_of(name, language))
        if (head := next((head for head in heads if head != term), None)) is not None:
            found[term] = head
    return found


def heads_of(name: str, language: str) -> Iterator[str]:
    """Longest first. A name's last word is no head: New Mexico is no Mexico."""
    known, bare = language_named(language), _NUMBERING.sub("", name)
    for joiner in (*known.joiners, "with") if language == "en" else ():
        bare = bare.partition(f" {joiner} ")[0]
    if bare != name:
        yield bare
    words = bare.split()
    is_name = not (words[0][0].islower() or words[-1][0].islower() or known.capitalises_nouns)
    if is_name and len(words) > 1:
        return
    if known.head_first:
        yield from (" ".join(words[:stop]) for stop in range(len(words) - 1, 0, -1))
    elif known.compounds and len(words) == 1:
        yield from _compound_heads(bare, language)
    else:
        yield from (" ".join(words[start:]) for start in range(1, len(words)))


def _folded(name: str, language: str) -> str:
    """What a head and the term that it names have in common."""
    if name.isupper():
        return name
    first, space, last = name.lower().rpartition(" ")
    return first + space + (noun_singular(last) if language == "en" else last)


def _compound_heads(word: str, language: str) -> Iterator[str]:
    """Apfelbaum ends in Baum, and what comes before is a word too."""
    for cut in range(_SHORTEST_PART - 1, len(word) - _SHORTEST_PART + 1):
        first, head = word[:cut].rstrip("-"), word[cut:]
        stems = (first, first.removesuffix("s"), first.removesuffix("n"), first + "e", first + "n")
        if all(
            general_frequency(part, language) > _A_WORD
            for part in (head, max(stems, key=lambda stem: general_frequency(stem, language)))
        ):
            yield head.capitalize() if word[0].isupper() else head
