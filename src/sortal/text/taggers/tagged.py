"""What every tagger returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from sortal.evidence.arrays import Ints, ranges
from sortal.evidence.sentences import Sentences
from sortal.readers.documents.document import Document


class Relation(IntEnum):
    """How a predicate is said of a noun. In lower case, the prefix of the predicate's name."""

    AMOD = 0
    OBJ = 1
    NSUBJ = 2


@dataclass(frozen=True, eq=False)
class Links:
    """Pairs of tokens: a noun, and an adjective or verb that is said of it."""

    nouns: Ints
    predicates: Ints
    relations: Ints


@dataclass(frozen=True, eq=False)
class Tagged:
    """Tagged sentences, with their links if they were parsed."""

    sentences: Sentences
    links: Links | None = None

    def take(self, rows: Ints) -> "Tagged":
        if self.links is None:
            return Tagged(self.sentences.take(rows))
        offsets, links = self.sentences.tokens.offsets, self.links
        kept = ranges(offsets[rows], offsets[rows + 1])
        moved = np.full(offsets[-1], -1)
        moved[kept] = np.arange(len(kept))
        stays = moved[links.nouns] >= 0
        nouns, predicates = moved[links.nouns[stays]], moved[links.predicates[stays]]
        return Tagged(self.sentences.take(rows), Links(nouns, predicates, links.relations[stays]))


Tagger = Callable[[Sequence[Document]], Tagged]
