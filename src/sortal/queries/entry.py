"""All that a model says about one term, for `show`, the report and the exports alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints, Ragged
from sortal.model.broader import BroaderTerms, Definitions, Groups
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.descriptions import Descriptions, Examples, Features
from sortal.model.parts import Parts
from sortal.model.pins import Pins
from sortal.queries.features import Feature, Sense, SenseReader, apart
from sortal.queries.names import placed_terms
from sortal.queries.similarity import neighbours_of, term_vectors

_NEIGHBOURS, _CONTRASTS, _WORDS_A_CONTRAST, _WORDS_A_NOTE = 8, 3, 4, 5


class Link(NamedTuple):
    term: str
    evidence: str
    sentence: str  # of the corpus, or ""
    source: str
    confidence: float | None  # a model of format 1 has none


class FeatureGroup(NamedTuple):
    feature_type: int  # -1 where the method has no feature types
    label: str
    words: list[str]  # with Strudel, phrases: "elephant with trunk"


class Contrast(NamedTuple):
    """The features that a term has and its neighbour lacks, and the reverse."""

    neighbour: str
    own: list[str]
    theirs: list[str]


class Example(NamedTuple):
    before: str
    mention: str
    after: str
    source: str
    feature_type: int


class _Described(NamedTuple):
    neighbours: list[int]
    senses: list[Sense]
    contrasts: list[Contrast]


@dataclass(frozen=True)
class Entry:
    term: str
    variants: tuple[str, ...]
    mentions: int
    category: int  # its id
    label: str
    typicality: float
    confidence: float
    low_confidence: bool
    second_choice: tuple[int, str] | None  # a category's id and label
    group: str  # of its category, or ""
    definition: str  # a sentence of the corpus or the user's own, or ""
    definition_source: str
    is_instance: bool
    broader: list[Link]
    narrower: list[str]  # the most mentioned first
    neighbours: list[str]
    best_features: list[str]
    senses: list[Sense]  # with their features, the main one first; a model of format 1 has none
    features: list[FeatureGroup]  # its context words, by feature type
    contrasts: list[Contrast]
    examples: list[Example]

    @property
    def kind(self) -> str:
        """What it is, by its most probable link, or "" if it has none."""
        relation = "An instance of" if self.is_instance else "A kind of"
        return f"{relation} {self.broader[0].term}" if self.broader else ""

    @property
    def note(self) -> str:
        """Its neighbours and features, with no sentence of the corpus."""
        lists = (("Close to", self.neighbours[:_CONTRASTS]), ("Marked by", self.best_features))
        return " ".join(f"{opening} {', '.join(words)}." for opening, words in lists if words)


class Entries:
    """The entries of a model's terms, in order."""

    def __init__(self, model: Parts) -> None:
        self._terms, self._categories = model.part(Terms), model.part(Categories)
        self._features, self._examples = model.part(Features), model.part(Examples)
        self._links, self._groups = model.part(BroaderTerms), groups_of(model)
        self._definitions = definitions_of(model)
        self._type_labels = model.field(FeatureTypes, "labels") if model.has(FeatureTypes) else []
        self._low_confidence = self._categories.low_confidence
        self._model, kinds = model, self._links.of_term.values
        below = self._links.of_term.row_of_value()
        order = np.lexsort((-self._terms.mentions[below], kinds))
        self._below = Ragged.of_lengths(
            np.bincount(kinds, minlength=len(self._terms.names)), below[order]
        )

    def __iter__(self) -> Iterator[Entry]:
        return self.of(np.arange(len(self._terms.names)))

    def of(self, terms: Ints) -> Iterator[Entry]:
        """Many at once cost much less than one at a time."""
        return map(self._entry, terms.tolist(), self._describe(terms))

    def _entry(self, term: int, described: _Described) -> Entry:
        names, categories = self._terms.names, self._categories
        own, second = categories.category_of[term], categories.second_choice[term]
        neighbours, senses, contrasts = described
        words = [feature.word for feature in senses[0].features] if senses else self._words(term)
        return Entry(
            term=names[term],
            variants=self._terms.variants[term],
            mentions=int(self._terms.mentions[term]),
            category=int(categories.ids[own]),
            label=categories.labels[own],
            typicality=float(categories.typicality[term]),
            confidence=float(categories.confidence[term]),
            low_confidence=bool(self._low_confidence[term]),
            second_choice=None
            if second < 0
            else (int(categories.ids[second]), categories.labels[second]),
            group=self._groups[own],
            definition=self._definitions.sentences[term],
            definition_source=self._definitions.sources[term],
            is_instance=self._links.is_instance is not None and bool(self._links.is_instance[term]),
            broader=self._broader(term),
            narrower=[names[other] for other in self._below[term]],
            neighbours=[names[other] for other in neighbours],
            best_features=words[:_WORDS_A_NOTE],
            senses=senses,
            features=self._feature_groups(term),
            contrasts=contrasts,
            examples=list(map(self._example, self._examples.of_term[term].tolist())),
        )

    def _describe(self, terms: Ints) -> Iterator[_Described]:
        near, _ = neighbours_of(term_vectors(self._model, np.float32), terms, _NEIGHBOURS)
        wanted, senses = np.array(sorted({*terms.tolist(), *near[:, :_CONTRASTS].flat})), {}
        if self._model.has(Descriptions):
            found = SenseReader(self._model).senses(wanted)
            senses = dict(zip(wanted.tolist(), found, strict=True))
        for term, others in zip(terms.tolist(), near.tolist(), strict=True):
            contrasts = (
                _contrast(
                    self._terms.names[other], senses[term][0].features, senses[other][0].features
                )
                for other in others[:_CONTRASTS]
                if senses
            )
            told = [contrast for contrast in contrasts if contrast.own or contrast.theirs]
            yield _Described(others, senses.get(term, []), told)

    def _broader(self, term: int) -> list[Link]:
        links, span = self._links, self._links.of_term.span(term)
        names = [self._terms.names[other] for other in links.of_term[term]]
        known = [None] * len(names) if links.confidence is None else links.confidence[span].tolist()
        texts = (links.evidence[span], links.sentences[span], links.sources[span])
        return list(map(Link, names, *texts, known))

    def _words(self, term: int) -> list[str]:
        return [word for word, _ in self._telling(term)]

    def _telling(self, term: int) -> list[tuple[str, int]]:
        """A term's features and their rows, less the words of its own names."""
        features, names = self._features, (self._terms.names[term], *self._terms.variants[term])
        own = set(" ".join(names).lower().split())
        rows = enumerate(features.of_term[term].tolist(), int(features.of_term.offsets[term]))
        words = ((features.words[word], row) for row, word in rows)
        return [(word, row) for word, row in words if word.lower() not in own]

    def _feature_groups(self, term: int) -> list[FeatureGroup]:
        connectors, name = self._features.connectors, self._terms.names[term]
        grouped: dict[int, list[str]] = {}
        for word, row in self._telling(term):
            phrase = connectors[row].replace("_", name, 1) if connectors else word
            grouped.setdefault(int(self._features.feature_types[row]), []).append(phrase)
        return [
            FeatureGroup(group, self._type_labels[group] if group >= 0 else "", some)
            for group, some in grouped.items()
        ]

    def _example(self, row: int) -> Example:
        examples = self._examples
        texts = (examples.before, examples.mention, examples.after, examples.sources)
        before, mention, after, source = (column[row] for column in texts)
        return Example(before, mention, after, source, int(examples.feature_types[row]))


def _contrast(neighbour: str, own: list[Feature], theirs: list[Feature]) -> Contrast:
    more, less = (
        [feature.word for feature in features[:_WORDS_A_CONTRAST]]
        for features in (apart(own, theirs), apart(theirs, own))
    )
    return Contrast(neighbour, more, less)


def groups_of(model: Parts) -> list[str]:
    """For each category, its group's name or "". A model of format 1 has no groups."""
    return model.part(Groups).names if model.has(Groups) else [""] * len(model.part(Categories))


def definitions_of(model: Parts) -> Definitions:
    """With the sources that a user gave. A model of format 1 defines no term."""
    names = model.part(Terms).names
    if not model.has(Definitions):
        return Definitions([""] * len(names), [""] * len(names))
    defined, given = model.part(Definitions), Pins.of(model).sources
    return Definitions(defined.sentences, list(map(given.get, names, defined.sources)))


def entry_of(model: Parts, name: str) -> Entry:
    return next(Entries(model).of(placed_terms(model, [name])))
