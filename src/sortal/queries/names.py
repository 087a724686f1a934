"""The one way to find a name: from what a user typed to a term, an object or a predicate."""

import difflib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints, Ragged, sums_by
from sortal.evidence.pairs import PairCounts
from sortal.evidence.term import Term
from sortal.evidence.vocabulary import positions_in
from sortal.languages import language_named
from sortal.model.categories import Terms
from sortal.model.corpus import Reading, WordForms
from sortal.model.parts import Parts
from sortal.model.pins import Pins
from sortal.readers.cleaning import normalise

RELATIONS = ("amod:", "obj:", "nsubj:")

_PREFIX = re.compile("|".join([*RELATIONS, r"https?://.*[/#]"]))
_LINE_PREFIX = re.compile(f"\n(?:{_PREFIX.pattern})")

Stems = Callable[[str], list[str]]


class Inflections(NamedTuple):
    """What an inflected name may stand for, the likeliest first.

    A noun only has number, or else "mother" would find "moth".
    """

    of_nouns: Stems
    of_words: Stems

    @classmethod
    def in_language(cls, code: str) -> "Inflections":
        language = language_named(code)
        return cls(language.singulars, language.stems)

    @classmethod
    def in_model(cls, model: Parts) -> "Inflections":
        """The corpus's own lemmas come before the language's rules."""
        by_rule = cls.in_language(model.part(Reading).settings.text.language)

        def lemmas(name: str) -> str:
            return " ".join(map(model.part(WordForms).lemma_of, name.split()))

        return cls(
            lambda name: [lemmas(name), *by_rule.of_nouns(name.lower())],
            lambda name: [lemmas(name), *by_rule.of_words(name.lower())],
        )

    @classmethod
    def in_pairs(cls, counts: PairCounts, model: Parts | None = None) -> "Inflections":
        """Only words are inflected: in a graph, `spouses` is not another way to write `spouse`."""
        if model is not None and model.has(WordForms):
            return cls.in_model(model)
        are_words = any(name.startswith(RELATIONS) for name in counts.predicates)
        return cls.in_language("en" if are_words else "")


class Names:
    """Sorted names. `stems` gives the words that an inflected one may stand for, likeliest first.

    A name is found as it is spelt or, failing that, in another letter case, without its relation
    (`blue` for `amod:blue`), as the last part of its IRI, or inflected. Where several spellings
    name one thing, `owners` says which, and its numbers are given in place of positions.
    """

    def __init__(
        self, names: Sequence[str], totals: Floats, stems: Stems | None, owners: Ints | None = None
    ) -> None:
        self._names, self._totals, self._stems = names, totals, stems
        self._owners = np.arange(len(names)) if owners is None else owners

    def readings(self, asked: str) -> list[int]:
        """What one name may mean: a word in each of its relations, the most frequent first."""
        if (position := position_in_sorted(self._names, asked)) >= 0:
            return [int(self._owners[position])]
        relation, word = _split(" ".join(normalise(asked).split()))
        if not relation and "://" in asked:  # a whole IRI means that one and no other
            return []
        found: dict[str, int] = {}
        for form in [word, *(self._stems(word) if self._stems else [])]:
            for own_relation, position in self._spelt(form).items():
                if relation in ("", own_relation):
                    found.setdefault(own_relation, position)
            if form == word and found and not word.endswith(("ed", "ing")):
                break  # only a participle is both itself and a verb: "number" is not "numb"
        order = sorted(found.values(), key=lambda position: -self._totals[position])
        return [int(self._owners[position]) for position in order]

    def positions(self, asked: Sequence[str]) -> Ints:
        """Each distinct name's most frequent reading, or -1."""
        positions = np.append(self._owners, -1)[positions_in(self._names, asked)]
        for missing in np.flatnonzero(positions < 0).tolist():
            positions[missing] = next(iter(self.readings(asked[missing])), -1)
        return positions

    def all_readings(self, asked: Sequence[str]) -> Ragged:
        """The `readings` of each distinct name."""
        exact = np.append(self._owners, -1)[positions_in(self._names, asked)].tolist()
        found = zip(asked, exact, strict=True)
        return Ragged.of_rows([[own] if own >= 0 else self.readings(name) for name, own in found])

    def nearest(self, asked: str, most: int = 3) -> list[str]:
        """The known names that a misspelt one is closest to."""
        keys = difflib.get_close_matches(_key(_split(asked)[1]), set(self._index[0]), most, 0.7)
        return [self._names[position] for key in keys for position in self._with_key(key)][:most]

    def lacking(self, role: str, asked: str) -> str:
        """Say that a name is unknown, and what may have been meant."""
        nearest = self.nearest(asked)
        hint = f" The nearest: {', '.join(nearest)}." if nearest else ""
        return f"The model has no {role} '{asked}'.{hint}"

    def _spelt(self, word: str) -> dict[str, int]:
        """The name with this word in each relation, unless letter case leaves that in doubt."""
        candidates: dict[str, dict[int, str]] = {}
        for position in self._with_key(_key(word)):
            relation, own = _split(self._names[position])
            candidates.setdefault(relation, {})[position] = own
        found = {}
        for relation, words in candidates.items():
            chosen = [position for position, own in words.items() if own == word] or list(words)
            if len(set(self._owners[chosen])) == 1:
                found[relation] = chosen[0]
        return found

    def _with_key(self, key: str) -> list[int]:
        keys, order = self._index
        return order[bisect_left(keys, key) : bisect_right(keys, key)]

    @cached_property
    def _index(self) -> tuple[list[str], list[int]]:
        """The names' sorted keys, and their positions. As one text they are made far sooner."""
        text = "\n".join(["", *(" ".join(name.split()) for name in self._names)])
        keys = _key(_LINE_PREFIX.sub("\n", text)).split("\n")[1:]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        return [keys[position] for position in order], order


def position_in_sorted(names: Sequence[str], name: str) -> int:
    """Or -1. For a few names this is far quicker than making an index."""
    position = bisect_left(names, name)
    return position if position < len(names) and names[position] == name else -1


def pair_names(counts: PairCounts, inflections: Inflections) -> tuple[Names, Names]:
    """The objects and the predicates."""
    totals = sums_by(counts.seen.values, counts.counts, len(counts.predicates))
    return (
        Names(counts.objects, np.zeros(len(counts.objects)), inflections.of_nouns),
        Names(counts.predicates, totals, inflections.of_words),
    )


class TermNames(Names):
    """Terms by their own spellings and their variants."""

    def __init__(self, terms: Sequence[Term], inflections: Inflections) -> None:
        self.terms = terms
        owners = {variant: place for place, term in enumerate(terms) for variant in term.variants}
        owners |= {term.name: place for place, term in enumerate(terms)}
        names = sorted(owners)
        places = np.array([owners[name] for name in names], int)
        super().__init__(names, np.zeros(len(names)), inflections.of_nouns, places)

    @classmethod
    def of(cls, model: Parts) -> "TermNames":
        """First the placed terms, in the model's order, then the unmentioned and the excluded."""
        terms = model.part(Terms)
        unplaced = map(Term, [*terms.unmentioned, *Pins.of(model).excluded])
        return cls(
            [*map(Term, terms.names, terms.variants), *unplaced], Inflections.in_model(model)
        )

    def spelling(self, asked: str) -> str | None:
        """The term's own."""
        return next((self.terms[place].name for place in self.readings(asked)), None)


def term_positions(model: Parts, asked: Iterable[str]) -> Ints:
    """Each name's position among the model's placed terms, or -1."""
    names, asked = model.part(Terms).names, list(asked)
    positions = positions_in(names, asked)
    if (positions < 0).any():
        positions = TermNames.of(model).positions(asked)
    return np.where(positions < len(names), positions, -1)


def placed_terms(model: Parts, asked: Iterable[str]) -> Ints:
    """The same, where a name that is not a placed term is an error that says why."""
    asked = list(asked)
    positions = term_positions(model, asked)
    if (positions >= 0).all():
        return positions
    names, name = TermNames.of(model), asked[np.argmax(positions < 0)]
    if (term := names.spelling(name)) is None:
        raise InputError(names.lacking("term", name))
    raise InputError(
        f"The corpus has no mention of '{term}', so the model says nothing of it."
        if term in model.part(Terms).unmentioned
        else f"A pin excludes '{term}'. To undo that, put no in its pinned cell."
    )


def _split(name: str) -> tuple[str, str]:
    """A name's relation, if it has one, and its word."""
    prefix = match.group() if (match := _PREFIX.match(name)) else ""
    return prefix if prefix in RELATIONS else "", name[len(prefix) :]


def _key(word: str) -> str:
    return normalise(word).casefold().replace("_", " ")
