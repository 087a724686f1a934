"""Labels: the noun that the text calls a group's members by, and its best-known members."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.languages import language_named
from sortal.model.categories import Categories, FeatureTypes
from sortal.taxonomy.heads import heads_of
from sortal.taxonomy.statements import Statements

_MEMBERS_NAMED = 3
_WORDS_VOTING = 8
_FITS = 0.25  # the share of the votes that a noun needs to be in a label
_LARGE_GROUP = 40  # above this, a smaller share is as sure a sign
_SUFFICES = 0.6  # and to be the whole label
_HEAD_WEIGHT, _UNCLEAR_WEIGHT = 2, 0.4  # in plain statements


class _Naming(NamedTuple):
    noun: str  # or ""
    support: float
    members: list[str]  # best known first


class Labeller:
    def __init__(self, stated: Statements, terms: list[str], language: str) -> None:
        self._terms, self._is_term = terms, frozenset(terms).__contains__
        self._kinds, self._plain_kinds = stated.kinds(), stated.plain().kinds()
        known = language_named(language)
        self._language, self._generic = language, known.generic_nouns | known.kind_nouns

    def categories(self, categories: Categories, mentions: Ints) -> list[str]:
        """All different. Frequent, central members count most: the most typical are obscure."""
        weights = (categories.typicality + 0.05) * np.log1p(mentions)
        groups = [
            {self._terms[term]: float(weights[term]) for term in categories.members[row]}
            for row in range(len(categories))
        ]
        namings = self._name(groups)
        nouns = Counter(naming.noun for naming in namings)
        return _all_different(
            [
                naming.noun if naming.support >= _SUFFICES and nouns[naming.noun] == 1 else ""
                for naming in namings
            ],
            namings,
        )

    def feature_types(self, types: FeatureTypes) -> list[str]:
        """All different. Words are of many classes, so a noun never stands alone."""
        groups = [
            {word: 1 / (rank + 4) for rank, word in enumerate(types.words_of(row, _WORDS_VOTING))}
            for row in range(len(types))
        ]
        namings = [
            naming if naming.support >= 2 * _FITS else naming._replace(noun="")
            for naming in self._name(groups)
        ]
        return _all_different([""] * len(namings), namings)

    def _name(self, groups: Sequence[dict[str, float]]) -> list[_Naming]:
        tallies = [self._tally(group) for group in groups]
        spread = Counter[str]()
        for tally in tallies:
            spread.update(tally)
        namings = []
        for group, tally in zip(groups, tallies, strict=True):
            needed = _FITS * min(1, _LARGE_GROUP / max(len(group), 1)) ** 0.5
            fitting = sorted(noun for noun, share in tally.items() if share >= needed)
            # A noun that fits many groups says less than one that fits this group alone.
            noun = max(fitting, key=lambda noun: tally[noun] / spread[noun] ** 0.3, default="")
            others = self._best_known(group, noun, tally)
            namings.append(_Naming(noun, tally.get(noun, 0), others))
        return namings

    def _best_known(self, group: dict[str, float], noun: str, tally: dict[str, float]) -> list[str]:
        """Those that the noun fits come earlier, and its rivals as a label come later."""

        def fame(member: str) -> float:
            fits = not noun or noun in self._votes(member)
            is_rival = bool(noun) and tally.get(member, 0) > _FITS / 2
            return group[member] / (2 - fits) / (1 + is_rival)

        return sorted(group.keys() - {noun}, key=lambda member: (-fame(member), member))

    def _tally(self, group: dict[str, float]) -> dict[str, float]:
        """Each noun's share of the members. A member of which nothing is said counts for less."""
        shares: defaultdict[str, float] = defaultdict(float)
        voters, total = Counter[str](), 0.0
        for member, weight in group.items():
            votes = self._votes(member)
            total += weight if votes else weight / 2
            for noun, strength in votes.items():
                shares[noun] += weight * strength
            voters.update(votes.keys())
        return {noun: share / total for noun, share in shares.items() if voters[noun] > 1}

    def _votes(self, name: str) -> dict[str, float]:
        """The nouns that a member is called by, with 1 for its likeliest."""
        weights: defaultdict[str, float] = defaultdict(float)
        weights.update(dict.fromkeys(self._heads(name), _HEAD_WEIGHT))
        for kind, uses in self._kinds.get(name, {}).items():
            plain = self._plain_kinds.get(name, {}).get(kind, 0)
            for noun in (kind, *self._heads(kind)):
                weights[noun] += plain + _UNCLEAR_WEIGHT * (uses - plain)
        kept = {noun: w for noun, w in weights.items() if noun.lower() not in self._generic}
        most = max([1, *kept.values()])
        return {noun: (weight / most) ** 0.5 for noun, weight in kept.items()}

    def _heads(self, name: str) -> Iterator[str]:
        """The end of a single word counts only if it is a term: a Flugzeug is hardly Zeug."""
        heads = heads_of(name, self._language)
        return heads if " " in name else filter(self._is_term, heads)


def _all_different(labels: list[str], namings: list[_Naming]) -> list[str]:
    """Fill in the empty labels, naming more members where that is needed to tell two apart."""
    taken = set(labels) | {""}
    for row, naming in enumerate(namings):
        if not labels[row]:
            labels[row] = next(label for label in _wordings(naming, row) if label not in taken)
            taken.add(labels[row])
    return labels


def _wordings(naming: _Naming, row: int) -> Iterator[str]:
    def naming_first(members: int) -> str:
        return ": ".join(filter(None, (naming.noun, ", ".join(naming.members[:members]))))

    yield from map(naming_first, range(_MEMBERS_NAMED, 2 * _MEMBERS_NAMED))
    yield from (f"{naming_first(_MEMBERS_NAMED)} ({number})".lstrip() for number in count(row))
