"""The shorter terms inside a term that say what it is: breast cancer is a cancer."""

import re
from collections.abc import Iterator

from sortal.terms.wording import NUMBERED_NOUNS, general_frequency, joiners
from sortal.text.taggers.english_lexicon import noun_singular

_HEAD_FIRST = frozenset({"ca", "es", "fr", "gl", "it", "pt", "ro"})
_COMPOUNDING = frozenset({"da", "de", "lb", "nb", "nl", "nn", "sv"})
_NUMBERING = re.compile(
    rf"(?: (?:{'|'.join(sorted(NUMBERED_NOUNS))}))? (?:\d{{1,2}}[A-Za-z]?|[IVX]+[ABC]?|[A-Z])$"
)
_SHORTEST_PART = 4  # letters
_A_WORD = 1e-6  # a string that is more common than this in general text is a word


def heads_of(name: str, language: str) -> Iterator[str]:
    """Longest first. A name's last word is no head: New Mexico is no Mexico."""
    bare = _NUMBERING.sub("", name)
    for joiner in (*joiners(language), "with") if language == "en" else ():
        bare = bare.partition(f" {joiner} ")[0]
    if bare != name:
        yield bare
    words = bare.split()
    if language in _HEAD_FIRST:
        yield from (
            " ".join(words[:stop]) for stop in range(len(words) - 1, 0, -1) if name.islower()
        )
    elif language in _COMPOUNDING and len(words) == 1:
        yield from _compound_heads(bare, language)
    elif words[-1][0].islower() or words[0].islower() or language in _COMPOUNDING:
        yield from (" ".join(words[start:]) for start in range(1, len(words)))


def folded(name: str, language: str) -> str:
    """What a head and the term that it names have in common."""
    if name.isupper():
        return name
    first, space, last = name.lower().rpartition(" ")
    return first + space + (noun_singular(last) if language == "en" else last)


def _compound_heads(word: str, language: str) -> Iterator[str]:
    """Apfelbaum ends in Baum, and what comes before is a word too."""
    for cut in range(_SHORTEST_PART - 1, len(word) - _SHORTEST_PART + 1):
        first, head = word[:cut].rstrip("-"), word[cut:]
        stems = (first, first.removesuffix("s"), first.removesuffix("n"), first + "e")
        if all(
            general_frequency(part, language) > _A_WORD
            for part in (head, max(stems, key=lambda stem: general_frequency(stem, language)))
        ):
            yield head.capitalize() if word[0].isupper() else head
