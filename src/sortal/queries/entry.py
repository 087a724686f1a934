"""All that a model says about one term, for `show`, the report and the exports alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints
from sortal.model.broader import BroaderTerms, Definitions, Groups
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.descriptions import Examples, Features
from sortal.model.parts import Parts
from sortal.model.pins import Pins
from sortal.queries.names import TermNames

_NEIGHBOURS, _CONTRASTS, _WORDS_A_CONTRAST, _WORDS_A_NOTE = 8, 3, 4, 5
_BLOCK = 64  # terms whose neighbours are found at once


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
    features: list[FeatureGroup]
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
    """The entry of each term, by its position."""

    def __init__(self, model: Parts) -> None:
        self._terms, self._categories = model.part(Terms), model.part(Categories)
        self._features, self._examples = model.part(Features), model.part(Examples)
        self._links, self._groups = model.part(BroaderTerms), groups_of(model)
        self._definitions = definitions_of(model)
        self._type_labels = model.part(FeatureTypes).labels if model.has(FeatureTypes) else []
        self._low_confidence = self._categories.low_confidence
        self._block: tuple[int, Ints] = (-1, np.empty(0, np.int64))
        self._narrower: dict[int, list[str]] = {}
        narrower, broader = self._links.of_term.row_of_value(), self._links.of_term.values
        order = np.argsort(-self._terms.mentions[narrower], kind="stable")
        for below, above in zip(narrower[order].tolist(), broader[order].tolist(), strict=True):
            self._narrower.setdefault(above, []).append(self._terms.names[below])

    def __len__(self) -> int:
        return len(self._terms.names)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, term: int) -> Entry:
        names, categories = self._terms.names, self._categories
        own, second = categories.category_of[term], categories.second_choice[term]
        neighbours, broader, words = self._neighbours(term), self._broader(term), self._words(term)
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
            broader=broader,
            narrower=self._narrower.get(term, []),
            neighbours=[names[other] for other in neighbours],
            best_features=words[:_WORDS_A_NOTE],
            features=self._feature_groups(term),
            contrasts=list(self._contrasts(words, neighbours[:_CONTRASTS])),
            examples=list(map(self._example, self._examples.of_term[term].tolist())),
        )

    def _neighbours(self, term: int) -> list[int]:
        block, row = divmod(term, _BLOCK)
        if self._block[0] != block:
            terms = np.arange(block * _BLOCK, min((block + 1) * _BLOCK, len(self)))
            self._block = (block, _nearest(self._categories.vectors, terms))
        return list(map(int, self._block[1][row]))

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

    def _contrasts(self, words: list[str], neighbours: list[int]) -> Iterator[Contrast]:
        for other in neighbours:
            name, theirs = self._terms.names[other], self._words(other)
            contrast = Contrast(name, _lacking(words, theirs), _lacking(theirs, words))
            if contrast.own or contrast.theirs:
                yield contrast

    def _example(self, row: int) -> Example:
        examples = self._examples
        texts = (examples.before, examples.mention, examples.after, examples.sources)
        before, mention, after, source = (column[row] for column in texts)
        return Example(before, mention, after, source, int(examples.feature_types[row]))


def _nearest(vectors: Floats, terms: Ints) -> Ints:
    distances = -(vectors[terms] @ vectors.T)
    distances[np.arange(len(terms)), terms] = np.inf
    most = min(_NEIGHBOURS, len(vectors) - 1)
    near = np.sort(np.argpartition(distances, most, axis=1)[:, :most], axis=1)
    order = np.argsort(np.take_along_axis(distances, near, axis=1), axis=1, kind="stable")
    return np.take_along_axis(near, order, axis=1)


def _lacking(words: list[str], others: list[str]) -> list[str]:
    shared = set(others)
    return [word for word in words if word not in shared][:_WORDS_A_CONTRAST]


def groups_of(model: Parts) -> list[str]:
    """For each category, its group's name or "". A model of format 1 has no groups."""
    return model.part(Groups).names if model.has(Groups) else [""] * len(model.part(Categories))


def definitions_of(model: Parts) -> Definitions:
    """A model of format 1 defines no term."""
    nothing = [""] * len(model.part(Terms).names)
    return model.part(Definitions) if model.has(Definitions) else Definitions(nothing, nothing)


def entry_of(model: Parts, name: str) -> Entry:
    names, terms = TermNames.of(model), model.part(Terms)
    term = names.spelling(name)
    if term is None:
        raise InputError(names.lacking("term", name))
    if term in terms.unmentioned:
        raise InputError(f"The corpus has no mention of '{term}', so the model says nothing of it.")
    if term in Pins.of(model).excluded:
        raise InputError(f"A pin excludes '{term}'. To undo that, put no in its pinned cell.")
    return Entries(model)[terms.names.index(term)]
