"""The input of the category models."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Ints, Ragged
from sortal.evidence.vocabulary import encode, keep_used


@dataclass(frozen=True, eq=False)
class Stimuli:
    """Mentions of terms, each with its context words. A term may have no stimulus."""

    terms: Annotated[list[str], Axes("terms")]
    words: Annotated[list[str], Axes("words")]
    term_of_stimulus: Annotated[Ints, Axes("stimuli", into="terms")]
    contexts: Annotated[Ragged, Axes("stimuli", into="words")]

    @classmethod
    def from_contexts(cls, observations: Iterable[tuple[str, Sequence[str]]]) -> "Stimuli":
        """Build from pairs such as `("owl", ["hunt", "night"])`."""
        pairs = list(observations)
        terms, term_of_stimulus = encode([term for term, _ in pairs])
        words, word_ids = encode([word for _, context in pairs for word in context])
        lengths = np.array([len(context) for _, context in pairs], np.int64)
        return cls(terms, words, term_of_stimulus, Ragged.of_lengths(lengths, word_ids))

    def __len__(self) -> int:
        return len(self.term_of_stimulus)

    def take(self, rows: Ints) -> "Stimuli":
        """Some of the stimuli, over the same terms and words."""
        return replace(
            self, term_of_stimulus=self.term_of_stimulus[rows], contexts=self.contexts.take(rows)
        )

    def without_rare_words(self, fewest_uses: int) -> "Stimuli":
        uses = np.bincount(self.contexts.values, minlength=len(self.words))
        contexts = self.contexts.where(uses[self.contexts.values] >= fewest_uses)
        words, word_ids = keep_used(self.words, contexts.values)
        return replace(self, words=words, contexts=Ragged(contexts.offsets, word_ids))
