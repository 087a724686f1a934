"""What every tagger returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from sortal.evidence.arrays import Ints, Ragged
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
        """Some rows, which must be sorted. The table of words stays whole, as that is quicker."""
        whole, links = self.sentences, self.links
        is_taken = np.zeros(len(whole), bool)
        is_taken[rows] = True
        lengths = whole.tokens.lengths
        kept = np.repeat(is_taken, lengths)
        tokens = Ragged.of_lengths(lengths[rows], whole.tokens.values[kept])
        sentences = replace(
            whole,
            tokens=tokens,
            hashes=whole.hashes[rows],
            document_of=whole.document_of[rows],
            surroundings=whole.surrounding_words.take(rows),
        )
        if links is None:
            return Tagged(sentences)
        moved = np.cumsum(kept) - 1
        stays = kept[links.nouns]
        nouns, predicates = moved[links.nouns[stays]], moved[links.predicates[stays]]
        return Tagged(sentences, Links(nouns, predicates, links.relations[stays]))


Tagger = Callable[[Sequence[Document]], Tagged]
