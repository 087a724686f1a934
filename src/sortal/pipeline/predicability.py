"""What a text's term vectors, taxonomy and encoder add to its pairs."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from sortal.evidence.arrays import Floats
from sortal.evidence.linear import centred
from sortal.evidence.pairs import PairCounts
from sortal.evidence.vocabulary import positions_in
from sortal.model.broader import BroaderTerms
from sortal.model.categories import Categories, Terms
from sortal.model.parts import Part, Parts
from sortal.model.predicability import Predicability
from sortal.predicability.borrowing import borrowed_predicates, nearest_lenders
from sortal.text.encoder import encode_words


def predicate_meanings(counts: PairCounts, encoder: str | None) -> Floats | None:
    """The encoder's vector for the word in each predicate, as `eat` is in `obj:eat`."""
    words = [name.partition(":")[2] for name in counts.predicates]
    return encode_words(encoder, words) if encoder else None


def with_loans(part: Predicability, learnt: Iterable[Part], encoder: str | None) -> Predicability:
    """A noun's kin are its nearest terms, its broader terms, and the encoder's nearest nouns."""
    model, matrix, nouns = Parts(learnt, {}), part.counts.matrix(), part.counts.objects
    links = []
    if encoder:
        vectors = centred(encode_words(encoder, nouns))
        links.append(np.stack(nearest_lenders(matrix, np.arange(len(nouns)), vectors)))
    if model.has(Categories):
        places = positions_in(nouns, model.part(Terms).names)
        vectors = model.part(Categories).vectors[places >= 0].astype(np.float32)
        links.append(np.stack(nearest_lenders(matrix, places[places >= 0], vectors)))
    if model.has(BroaderTerms):
        broader = model.part(BroaderTerms).of_term
        stated = places[np.stack([broader.row_of_value(), broader.values])]
        links.append(np.tile(stated[:, stated.min(axis=0) >= 0], 2))  # one is worth two neighbours
    return replace(part, borrowed=borrowed_predicates(matrix, *np.hstack(links))) if links else part
