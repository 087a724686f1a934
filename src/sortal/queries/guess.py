"""Which term is being described?"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, compress, count
from typing import TYPE_CHECKING, NamedTuple, get_args

import numpy as np

from sortal.categories.prediction import probabilities_of, scores_given_words, word_scores
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints, Ragged
from sortal.languages import language_named
from sortal.model.categories import Terms
from sortal.model.corpus import Reading, WordForms
from sortal.model.parts import Parts
from sortal.model.predictors import NeighbourPredictor, Predictor
from sortal.readers.cleaning import normalise

if TYPE_CHECKING:
    import pandas as pd

_WORD = re.compile(r"[\w\u0900-\u0963\u0966-\u0dff]+(?:-\w+)*")
_DECIDING_WORDS = 4
# Texts are scored a batch at a time, so that memory does not grow with their number.
_WORD_CELLS, _TEXT_CELLS = 16_000_000, 200_000


class Guess(NamedTuple):
    line: int
    rank: int
    term: str
    probability: float
    words: str  # those that most favour this term over the others


class _Text(NamedTuple):
    line: int
    bag: list[int]


class Guesser:
    def __init__(self, model: Parts) -> None:
        kind = next((kind for kind in get_args(Predictor) if model.has(kind)), NeighbourPredictor)
        self.predictor: Predictor = model.part(kind)
        self.terms = model.part(Terms).names
        self._forms = model.part(WordForms)
        self._stems = language_named(model.part(Reading).settings.text.language).stems
        self._position_of: dict[str, int] = {}  # of the forms that were met, or -1

    def bags(self, texts: Iterable[str]) -> list[list[int]]:
        """The known words of each text, as positions in the predictor's words."""
        rows, position_of = [_WORD.findall(normalise(text)) for text in texts], self._position_of
        new = {form for row in rows for form in row if form not in position_of}
        lemmas = {form: self._forms.lemma_of(form) for form in new}
        # The corpus may have had swim and not swims.
        tried = {lemma: [lemma, *self._stems(lemma)] for lemma in set(lemmas.values()) if lemma}
        wanted, words = set(chain.from_iterable(tried.values())), self.predictor.words
        places = compress(count(), map(wanted.__contains__, words)) if wanted else ()
        found = {words[place]: place for place in places}
        for form, lemma in lemmas.items():
            position_of[form] = next((found[w] for w in tried.get(lemma, ()) if w in found), -1)
        return [[word for word in map(position_of.__getitem__, row) if word >= 0] for row in rows]

    def one(self, text: str, top: int) -> list[Guess]:
        if guesses := self.many([text], top):
            return guesses
        raise InputError("No known word is in that text, so nothing is ranked.")

    def many(self, texts: Iterable[str], top: int) -> list[Guess]:
        """The best guesses for each text that has a known word. Lines count from 1."""
        if top < 1:
            raise InputError(f"top must be at least 1, not {top}.")
        guesses: list[Guess] = []
        step = _TEXT_CELLS // len(self.terms) + 1
        for batch, words in self._batches(texts):
            alone = word_scores(self.predictor, words)
            for start in range(0, len(batch), step):
                guesses += self._guesses(batch[start : start + step], words, alone, top)
        return guesses

    def _batches(self, texts: Iterable[str]) -> Iterator[tuple[list[_Text], Ints]]:
        """Texts with their sorted distinct words, each of which is scored once for the batch."""
        batch, words = [], set()
        for line, bag in enumerate(self.bags(texts), 1):
            if bag:
                batch.append(_Text(line, bag))
                words.update(bag)
            if len(words) * len(self.terms) >= _WORD_CELLS:
                yield batch, np.array(sorted(words))
                batch, words = [], set()
        if batch:
            yield batch, np.array(sorted(words))

    def _guesses(self, texts: list[_Text], words: Ints, alone: Floats, top: int) -> Iterator[Guess]:
        bags = Ragged.of_rows([text.bag for text in texts])
        scores = scores_given_words(self.predictor, bags, words, alone)
        best = _best(scores, top)
        probabilities = np.take_along_axis(probabilities_of(scores), best, axis=1).tolist()
        for (line, bag), terms, chances in zip(texts, best, probabilities, strict=True):
            own = sorted(set(bag))
            support = alone[words.searchsorted(own)]
            support = (support[:, terms] - support.mean(axis=1, keepdims=True)).T
            reasons = _deciding([self.predictor.words[word] for word in own], support)
            for rank, (term, chance) in enumerate(zip(terms.tolist(), chances, strict=True)):
                yield Guess(line, rank + 1, self.terms[term], float(f"{chance:.6g}"), reasons[rank])


def guess_table(guesses: list[Guess]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(guesses, columns=list(Guess._fields))


def _deciding(words: list[str], support: Floats) -> list[str]:
    """For each row of terms by words, the few words that speak most for the term."""
    order = np.argsort(-support, axis=1, kind="stable")[:, :_DECIDING_WORDS]
    chosen, helping = np.array(words, object)[order].tolist(), (support > 0).sum(axis=1).tolist()
    return [", ".join(some[:most]) for some, most in zip(chosen, helping, strict=True)]


def _best(scores: Floats, top: int) -> Ints:
    top = min(top, scores.shape[1])
    chosen = np.sort(np.argpartition(-scores, top - 1, axis=1)[:, :top], axis=1)
    order = np.argsort(-np.take_along_axis(scores, chosen, axis=1), axis=1, kind="stable")
    return np.take_along_axis(chosen, order, axis=1)
