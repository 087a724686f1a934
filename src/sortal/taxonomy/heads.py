"""The shorter terms inside a term that say what it is: an apple tree is a tree."""

import re
from collections.abc import Iterator

import numpy as np

from sortal.evidence.sentences import Words
from sortal.evidence.tags import Tag
from sortal.languages import language_named
from sortal.languages.english import ENGLISH
from sortal.languages.frequencies import general_frequency

_NUMBERED = "|".join(sorted(ENGLISH.numbered_nouns))
_NUMBERING = re.compile(rf"(?: (?:{_NUMBERED}))? (?:\d{{1,2}}[A-Za-z]?|[IVX]+[ABC]?|[A-Z])$")
_SHORTEST_PART = 4  # letters
_A_WORD = 1e-6  # a string that is more common than this in general text is a word


def head_terms(terms: list[str], words: Words, language: str) -> dict[int, int]:
    """For each term that has other terms as its heads, the longest of them.

    A head and a term may differ in letter case, unless they are acronyms, and in number.
    """
    singulars = _singulars({word for name in terms for word in name.lower().split()}, words)

    def folded(name: str) -> str:
        first, space, last = name.lower().rpartition(" ")
        return name if name.isupper() else first + space + singulars.get(last, last)

    named = {folded(name): term for term, name in enumerate(terms)}
    named |= {name: term for term, name in enumerate(terms) if name in named}  # glove, not gloves
    found = {}
    for term, name in enumerate(terms):
        heads = (named.get(folded(head), term) for head in heads_of(name, language))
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


def _singulars(forms: set[str], words: Words) -> dict[str, str]:
    """The lemmas that the text's nouns of these forms were given."""
    rows = np.isin(words.forms, words.positions_of(list(forms))) & (words.tags == Tag.NOUN)
    pairs = zip(words.forms[rows].tolist(), words.lemmas[rows].tolist(), strict=True)
    return {words.spellings[form]: words.spellings[lemma].lower() for form, lemma in pairs}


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
