"""Noun phrases and skips over tags: what the patterns for pairs, lists and connectors share."""

from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from sortal.evidence.arrays import Bools, Ints, ranges
from sortal.evidence.mentions import Mentions
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of

NOMINAL = (Tag.NOUN, Tag.NAME)
MODIFIERS = (Tag.DETERMINER, Tag.NUMBER, Tag.ADJECTIVE)


def skip(tags: Ints, positions: Ints, step: int, *over: Tag) -> Ints:
    """Move from each position by `step` for as long as it stands on one of the tags."""
    positions = positions.copy()
    moving = np.flatnonzero(is_one_of(tags[positions], *over))
    while len(moving):
        positions[moving] += step
        moving = moving[is_one_of(tags[positions[moving]], *over)]
    return positions


@dataclass(frozen=True, eq=False)
class Phrases:
    """Sentences read with their terms: each mention is a noun, whatever its words' own tags.

    `names` are the lemmas and the terms, and `name_of` has one for each token. A mention's last
    token bears its term.
    """

    sentences: Sentences
    tags: Ints
    names: list[str]
    name_of: Ints
    term_names: Ints  # where each term is in `names`
    inside_term: Bools  # the tokens of a mention before its last

    @classmethod
    def of(cls, sentences: Sentences, mentions: Mentions, terms: list[str]) -> "Phrases":
        mentions = mentions.take(mentions.stops > mentions.starts)
        tags = sentences.tags.copy()
        tags[ranges(mentions.starts, mentions.stops)] = Tag.NOUN
        spellings = sentences.words.spellings
        spelt = sentences.words.positions_of(terms)
        term_ids = np.where(
            spelt < 0, len(spellings) + np.arange(len(terms), dtype=np.int32), spelt
        )
        name_of = sentences.lemmas.copy()
        name_of[mentions.stops - 1] = term_ids[mentions.term_ids]
        inside_term = np.zeros(len(tags), bool)
        inside_term[ranges(mentions.starts, mentions.stops - 1)] = True
        return cls(sentences, tags, spellings + terms, name_of, term_ids, inside_term)

    @cached_property
    def ends_in_ing(self) -> Bools:
        endings = map(str.endswith, self.sentences.words.spellings, repeat("ing"))
        return np.frombuffer(bytes(endings), bool).take(self.sentences.forms)

    def heads(self) -> Ints:
        """The last noun of each run of nouns."""
        nominal = is_one_of(self.tags, *NOMINAL)
        return np.flatnonzero(nominal & ~np.roll(nominal, -1))

    def head_from(self, positions: Ints) -> Ints:
        """The head of the noun phrase that starts at each position, or -1."""
        first_noun = skip(self.tags, positions, 1, *MODIFIERS)
        end = skip(self.tags, first_noun, 1, *NOMINAL)
        return np.where(end > first_noun, end - 1, -1)

    def before_phrase(self, heads: Ints) -> Ints:
        """The token before the noun phrase of each head."""
        return skip(self.tags, skip(self.tags, heads, -1, *NOMINAL), -1, *MODIFIERS)
