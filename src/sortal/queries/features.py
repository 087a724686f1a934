"""The features and senses of terms, as records. Inherited nonsense is left out here."""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Ints, Ragged
from sortal.model.categories import Categories, Terms
from sortal.model.corpus import Corpus
from sortal.model.descriptions import (
    PREDICATE_PREFIXES,
    RELATIONS,
    Descriptions,
)
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.predicability.verdicts import NONSENSE, judge

_SURE = 0.5


class Feature(NamedTuple):
    word: str
    relation: str
    certainty: float  # of the relation
    weight: float
    mentions: int  # that say it; 0 if it is inherited
    feature_type: int  # or -1
    examples: list[int]  # for `quoted`

    @property
    def heading(self) -> str:
        """The relation, if the sentences leave little doubt of it."""
        if self.certainty < _SURE:
            return "goes with"
        return self.relation.replace("is used for", "is used for, or undergoes")


class Sense(NamedTuple):
    number: int  # 1 is the main sense
    share: float
    category: tuple[int, str] | None  # its id and label
    words: list[str]
    features: list[Feature]
    examples: list[int]  # for `quoted`


class Quote(NamedTuple):
    before: str
    mention: str
    after: str
    source: str


def quoted(model: Parts, examples: list[int]) -> list[Quote]:
    """The sentences of a feature or a sense. Many at once cost little more than one."""
    if not examples:
        return []
    return list(map(Quote, *model.part(Corpus).evidence.sample.concordance(np.array(examples))))


class SenseReader:
    """Reads the senses and features of a model's terms."""

    def __init__(self, model: Parts) -> None:
        self._names, self._categories = model.part(Terms).names, model.part(Categories)
        self._features, self._senses = (
            model.part(Descriptions).features,
            model.part(Descriptions).senses,
        )
        self._term_of_sense = self._senses.of_term.row_of_value()
        self._judge = model.part(Predicability) if model.has(Predicability) else None
        counts = self._judge.counts if self._judge else None
        self._objects, self._predicates = (
            {name: position for position, name in enumerate(names)}
            for names in ((counts.objects, counts.predicates) if counts else ([], []))
        )

    def senses(self, terms: Ints) -> list[list[Sense]]:
        """For each of some terms, the main sense first."""
        senses = self._senses.of_term.take(terms)
        rows = self.feature_rows(senses.values)
        features = [list(map(self._feature, rows[at].tolist())) for at in range(len(rows))]
        found = list(map(self._sense, senses.values.tolist(), features))
        return [found[senses.span(at)] for at in range(len(senses))]

    def feature_rows(self, senses: Ints) -> Ragged:
        """Where the features of some senses are stored."""
        of_sense = self._features.of_sense
        rows = Ragged.of_lengths(of_sense.lengths[senses], of_sense.positions(senses))
        terms = self._term_of_sense[senses][rows.row_of_value()]
        return rows.where(~self._is_inherited_nonsense(terms, rows.values))

    def _is_inherited_nonsense(self, terms: Ints, rows: Ints) -> Bools:
        features, is_nonsense = self._features, np.zeros(len(rows), bool)
        asked = np.flatnonzero(features.mentions[rows] == 0)
        objects = np.array([self._objects.get(self._names[term], -1) for term in terms[asked]])
        predicates = np.array([self._predicates.get(self._said(row), -1) for row in rows[asked]])
        known = (objects >= 0) & (predicates >= 0)
        if self._judge and known.any():
            verdicts = judge(self._judge, objects[known], predicates[known]).verdicts
            is_nonsense[asked[known]] = verdicts == NONSENSE
        return is_nonsense

    def _said(self, row: int) -> str:
        """A feature's name as a predicate. Only adjectives and verbs have one that is known."""
        features = self._features
        prefix = PREDICATE_PREFIXES.get(RELATIONS[features.relations[row]])
        return f"{prefix}:{features.words[features.of_sense.values[row]]}"

    def _feature(self, row: int) -> Feature:
        features = self._features
        return Feature(
            features.words[features.of_sense.values[row]],
            RELATIONS[features.relations[row]],
            float(features.certainty[row]),
            float(features.weights[row]),
            int(features.mentions[row]),
            int(features.feature_types[row]),
            features.examples[row].tolist(),
        )

    def _sense(self, sense: int, features: list[Feature]) -> Sense:
        senses, categories = self._senses, self._categories
        own = senses.category_of[sense]
        return Sense(
            sense - int(senses.main[self._term_of_sense[sense]]) + 1,
            float(senses.shares[sense]),
            None if own < 0 else (int(categories.ids[own]), categories.labels[own]),
            senses.words[sense],
            features,
            senses.examples[sense].tolist(),
        )


def apart(own: list[Feature], theirs: list[Feature]) -> list[Feature]:
    """The features that the text says of one term, and that the other neither has nor inherits."""
    shared = {feature.word for feature in theirs}
    return [feature for feature in own if feature.mentions and feature.word not in shared]
