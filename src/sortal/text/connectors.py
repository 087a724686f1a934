"""Strudel-style patterns: a word near a mention, and the few words that connect the two."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.mentions import Mentions
from sortal.evidence.tags import Tag, is_one_of
from sortal.text.phrases import Phrases

_REACH = 6
_PROPERTIES = (Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.WORD)
_CONNECTING = (Tag.PREPOSITION, Tag.POSSESSIVE, Tag.VERB, Tag.AUXILIARY, Tag.OTHER)
_STOPPING = (Tag.END, Tag.PUNCTUATION, Tag.CONJUNCTION, Tag.PRONOUN)


class Connections(NamedTuple):
    """A row for each property token that a pattern links to a mention."""

    mentions: Ints
    properties: Ints
    sides: Ints  # -1 where the property comes before the mention, else 1
    near: Ints  # the lemma of the connecting word nearest the mention, or -1
    far: Ints  # that of a second connecting word, or -1


def connections(phrases: Phrases, mentions: Mentions) -> Connections:
    """Walk out from each mention, over determiners and modifiers, to the next noun phrase."""
    found = [row for side in (-1, 1) for row in _walk(phrases, mentions, side)]
    return Connections(*map(np.concatenate, zip(*found, strict=True)))


def _walk(phrases: Phrases, mentions: Mentions, side: int) -> Iterator[Connections]:
    rows = np.flatnonzero(mentions.stops > mentions.starts)
    tokens = mentions.stops[rows] if side > 0 else mentions.starts[rows] - 1
    near, far = np.full((2, len(rows)), -1)
    for _ in range(_REACH):
        tags, lemmas = phrases.tags[tokens], phrases.sentences.lemmas[tokens]
        hit = is_one_of(tags, *_PROPERTIES) & ~phrases.inside_term[tokens]
        yield Connections(rows[hit], tokens[hit], np.full(hit.sum(), side), near[hit], far[hit])
        connects = is_one_of(tags, *_CONNECTING)
        goes_on = ~is_one_of(tags, *_STOPPING) & ~(connects & (far >= 0))
        next_tags = phrases.tags.take(tokens + side, mode="wrap")
        goes_on &= (tags != Tag.NOUN) | (next_tags == Tag.NOUN)
        far = np.where(connects & (near >= 0), lemmas, far)
        near = np.where(connects & (near < 0), lemmas, near)
        rows, tokens, near, far = rows[goes_on], tokens[goes_on] + side, near[goes_on], far[goes_on]
