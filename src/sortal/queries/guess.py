"""Which term is being described?"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

import numpy as np
import pandas as pd

from sortal.categories.prediction import probabilities_of, text_scores, word_scores
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.languages import language_named
from sortal.model.categories import Terms
from sortal.model.corpus import Reading, WordForms
from sortal.model.parts import Parts
from sortal.model.predictors import NeighbourPredictor, Predictor
from sortal.readers.cleaning import normalise

_WORD = re.compile(r"[\w\u0900-\u0963\u0966-\u0dff]+(?:-\w+)*")
_DECIDING_WORDS = 4
# Texts are scored a batch at a time, so that memory does not grow with their number.
_BATCH_CELLS, _BATCH_WORDS = 8_000_000, 12_000


class Guess(NamedTuple):
    line: int
    rank: int
    term: str
    probability: float
    words: str  # those that most favour this term over the others


class Guesser:
    def __init__(self, model: Parts) -> None:
        kind = next((kind for kind in get_args(Predictor) if model.has(kind)), NeighbourPredictor)
        self.predictor: Predictor = model.part(kind)
        self.terms = model.part(Terms).names
        self._forms = model.part(WordForms)
        self._stems = language_named(model.part(Reading).settings.text.language).stems
        self._positions = {word: place for place, word in enumerate(self.predictor.words)}

    def known_words(self, text: str) -> list[int]:
        forms = _WORD.findall(normalise(text))
        return [position for position in map(self._position_of, forms) if position is not None]

    def _position_of(self, form: str) -> int | None:
        lemma = self._forms.lemma_of(form)
        if lemma in self._positions or not lemma:
            return self._positions.get(lemma)
        # The corpus may have had swim and not swims.
        return next((self._positions[s] for s in self._stems(lemma) if s in self._positions), None)

    def one(self, text: str, top: int) -> pd.DataFrame:
        guesses = self.many([text], top)
        if guesses.empty:
            raise InputError("No known word is in that text, so nothing is ranked.")
        return guesses.drop(columns="line")

    def many(self, texts: Iterable[str], top: int) -> pd.DataFrame:
        """The best guesses for each text that has a known word. Lines count from 1."""
        if top < 1:
            raise InputError(f"top must be at least 1, not {top}.")
        guesses = []
        for lines, bags in self._batches(texts):
            scores = text_scores(self.predictor, bags)
            probabilities = probabilities_of(scores)
            best = _best(scores, top)
            for row, reasons in enumerate(self._deciding_words(bags, best)):
                for rank, (term, words) in enumerate(zip(best[row], reasons, strict=True), 1):
                    probability = float(f"{probabilities[row, term]:.6g}")
                    guesses.append(Guess(lines[row], rank, self.terms[term], probability, words))
        return pd.DataFrame(guesses, columns=list(Guess._fields))

    def _batches(self, texts: Iterable[str]) -> Iterator[tuple[list[int], Ragged]]:
        most = min(_BATCH_WORDS, _BATCH_CELLS // len(self.terms))
        lines, bags, size = [], [], 0
        for line, text in enumerate(texts, 1):
            if bag := self.known_words(text):
                lines.append(line)
                bags.append(bag)
                size += len(bag)
            if size >= most:
                yield lines, Ragged.of_rows(bags)
                lines, bags, size = [], [], 0
        if lines:
            yield lines, Ragged.of_rows(bags)

    def _deciding_words(self, bags: Ragged, best: Ints) -> Iterator[list[str]]:
        words = np.unique(bags.values)
        alone = word_scores(self.predictor, words)
        alone = alone - alone.mean(axis=1, keepdims=True)
        for row, terms in enumerate(best):
            own = np.searchsorted(words, np.unique(bags[row]))
            support = alone[own[:, None], terms].T
            order = np.argsort(-support, axis=1, kind="stable")[:, :_DECIDING_WORDS]
            helps = np.take_along_axis(support, order, axis=1) > 0
            yield [
                ", ".join(self.predictor.words[word] for word in chosen[helping].tolist())
                for chosen, helping in zip(words[own][order], helps, strict=True)
            ]


def _best(scores: Floats, top: int) -> Ints:
    top = min(top, scores.shape[1])
    chosen = np.sort(np.argpartition(-scores, top - 1, axis=1)[:, :top], axis=1)
    order = np.argsort(-np.take_along_axis(scores, chosen, axis=1), axis=1, kind="stable")
    return np.take_along_axis(chosen, order, axis=1)
