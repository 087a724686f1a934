"""The features and senses of terms, as records. Inherited nonsense is left out here."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Ints, Ragged
from sortal.model.categories import Categories, Terms
from sortal.model.corpus import Corpus
from sortal.model.descriptions import PREDICATE_PREFIXES, RELATIONS, Descriptions
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.predicability.verdicts import NONSENSE, judge
from sortal.queries.names import position_in_sorted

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


class Quote(NamedTuple):
    before: str
    mention: str
    after: str
    source: str


class Sense(NamedTuple):
    number: int  # 1 is the main sense
    share: float
    category: tuple[int, str] | None  # its id and label
    words: list[str]
    features: list[Feature]
    examples: list[int]  # for `quoted`
    quote: Quote | None  # the first example, if it is at hand without the corpus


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

    def senses(self, terms: Ints) -> list[list[Sense]]:
        """For each of some terms, the main sense first."""
        senses = self._senses.of_term.take(terms)
        rows = self.feature_rows(senses.values)
        flat = self._features_at(rows.values)
        features = [flat[rows.span(at)] for at in range(len(rows))]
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
        prefixes = [PREDICATE_PREFIXES.get(relation) for relation in RELATIONS]
        can_be_asked = np.array(list(map(bool, prefixes)))[features.relations[rows]]
        asked = np.flatnonzero((features.mentions[rows] == 0) & can_be_asked)
        if not self._judge or not len(asked):
            return is_nonsense
        counts, own = self._judge.counts, rows[asked]
        words = zip(features.relations[own], features.of_sense.values[own], strict=True)
        said = [f"{prefixes[relation]}:{features.words[word]}" for relation, word in words]
        predicates = np.array([position_in_sorted(counts.predicates, name) for name in said])
        names = [self._names[term] for term in terms[asked]]
        objects = np.array([position_in_sorted(counts.objects, name) for name in names])
        if (known := (objects >= 0) & (predicates >= 0)).any():
            verdicts = judge(self._judge, objects[known], predicates[known]).verdicts
            is_nonsense[asked[known]] = verdicts == NONSENSE
        return is_nonsense

    def _features_at(self, rows: Ints) -> list[Feature]:
        features, examples = self._features, self._features.examples.take(rows)
        mentions = examples.values.tolist()
        return list(
            map(
                Feature,
                map(features.words.__getitem__, features.of_sense.values[rows].tolist()),
                map(RELATIONS.__getitem__, features.relations[rows].tolist()),
                features.certainty[rows].tolist(),
                features.weights[rows].tolist(),
                features.mentions[rows].tolist(),
                features.feature_types[rows].tolist(),
                (mentions[start:stop] for start, stop in pairwise(examples.offsets.tolist())),
            )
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
            Quote(*senses.quotes[sense]) if sense in senses.quotes else None,
        )


def apart(own: list[Feature], theirs: list[Feature]) -> list[Feature]:
    """The features that the text says of one term, and that the other neither has nor inherits."""
    shared = {feature.word for feature in theirs}
    return [feature for feature in own if feature.mentions and feature.word not in shared]
