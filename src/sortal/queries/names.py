"""From what a user typed to the names of objects and predicates that a model has."""

import difflib
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.vocabulary import positions_in
from sortal.languages.english import ENGLISH

RELATIONS = ("amod:", "obj:", "nsubj:")

_PREFIX = re.compile("|".join([*RELATIONS, r"https?://.*[/#]"]))
_LINE_PREFIX = re.compile(f"\n(?:{_PREFIX.pattern})")

Stems = Callable[[str], list[str]]
english_stems = ENGLISH.stems


class Names:
    """Sorted names. `stems` gives the words that an inflected one may stand for, likeliest first.

    A name is found as it is spelt or, failing that, in another letter case, without its relation
    (`blue` for `amod:blue`), as the last part of its IRI, or inflected.
    """

    def __init__(self, names: Sequence[str], totals: Floats, stems: Stems | None) -> None:
        self._names, self._totals, self._stems = names, totals, stems

    def readings(self, asked: str) -> list[int]:
        """What one name may mean: a word in each of its relations, the most frequent first."""
        position = bisect_left(self._names, asked)
        if position < len(self._names) and self._names[position] == asked:
            return [position]
        relation, word = _split(unicodedata.normalize("NFC", asked.strip()))
        if not relation and "://" in asked:  # a whole IRI means that one and no other
            return []
        found: dict[str, int] = {}
        for form in [word, *(self._stems(word) if self._stems else [])]:
            for own_relation, position in self._spelt(form).items():
                if relation in ("", own_relation):
                    found.setdefault(own_relation, position)
            if form == word and found and not word.endswith(("ed", "ing")):
                break  # only a participle is both itself and a verb: "number" is not "numb"
        return sorted(found.values(), key=lambda position: -self._totals[position])

    def positions(self, asked: Sequence[str]) -> Ints:
        """Each distinct name's most frequent reading, or -1."""
        positions = positions_in(self._names, asked)
        for missing in np.flatnonzero(positions < 0).tolist():
            positions[missing] = next(iter(self.readings(asked[missing])), -1)
        return positions

    def nearest(self, asked: str, most: int = 3) -> list[str]:
        """The known names that a misspelt one is closest to."""
        keys = difflib.get_close_matches(_key(_split(asked)[1]), set(self._index[0]), most, 0.7)
        return [self._names[position] for key in keys for position in self._with_key(key)][:most]

    def _spelt(self, word: str) -> dict[str, int]:
        """The name with this word in each relation, unless letter case leaves that in doubt."""
        candidates: dict[str, dict[int, str]] = {}
        for position in self._with_key(_key(word)):
            relation, own = _split(self._names[position])
            candidates.setdefault(relation, {})[position] = own
        found = {}
        for relation, words in candidates.items():
            chosen = [position for position, own in words.items() if own == word] or list(words)
            if len(chosen) == 1:
                found[relation] = chosen[0]
        return found

    def _with_key(self, key: str) -> list[int]:
        keys, order = self._index
        return order[bisect_left(keys, key) : bisect_right(keys, key)]

    @cached_property
    def _index(self) -> tuple[list[str], list[int]]:
        """The names' sorted keys, and their positions. As one text they are made far sooner."""
        text = "\n".join(["", *(name.replace("\n", " ") for name in self._names)])
        keys = _key(_LINE_PREFIX.sub("\n", text)).split("\n")[1:]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        return [keys[position] for position in order], order


def _split(name: str) -> tuple[str, str]:
    """A name's relation, if it has one, and its word."""
    prefix = match.group() if (match := _PREFIX.match(name)) else ""
    return prefix if prefix in RELATIONS else "", name[len(prefix) :]


def _key(word: str) -> str:
    return word.casefold().replace("_", " ")
