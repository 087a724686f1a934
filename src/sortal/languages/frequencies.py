"""How common a word is in a language at large."""

from collections.abc import Mapping
from functools import cache

RARE = 2e-8  # the frequency of a word that the lists lack


def general_frequency(word: str, language: str) -> float:
    """A word's share of the language's general text. That of X-Y is its rarer half's."""
    known = _frequencies(language)
    if "-" not in word:
        return known.get(word.casefold(), RARE)
    return min(known.get(part, RARE) for part in word.casefold().split("-"))


@cache
def _frequencies(language: str) -> Mapping[str, float]:
    import wordfreq

    if language not in wordfreq.available_languages():
        return {}
    frequencies: Mapping[str, float] = wordfreq.get_frequency_dict(language)
    return frequencies
