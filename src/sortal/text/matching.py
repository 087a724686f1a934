"""Finding terms in tagged sentences: a trie of their spellings, walked from all tokens at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Ints, ranges
from sortal.evidence.mentions import Mentions
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.term import Term
from sortal.evidence.vocabulary import positions_in
from sortal.text.spellings import Spelling, spellings_of

_INFLECTING = (Tag.NOUN, Tag.ADJECTIVE, Tag.WORD)
_NEVER_A_NOUN = (Tag.VERB, Tag.AUXILIARY, Tag.PRONOUN, Tag.PREPOSITION, Tag.DETERMINER)
# A match by lemma gives way to any match by spelling: "glasses" is its own term before "glass".
_LEMMA_PENALTY = 100


class _Walks(NamedTuple):
    starts: Ints
    nodes: Ints
    penalties: Ints


class TermMatcher:
    """Matches each term in its own spelling and its noun inflections, longest first."""

    def __init__(self, terms: Sequence[Term], language: str) -> None:
        spellings = sorted(spellings_of(terms, language), key=lambda spelling: spelling.penalty)
        self._words = sorted({word for spelling in spellings for word in spelling.words})
        word_ids = dict(zip(self._words, range(len(self._words)), strict=True))
        edges: dict[int, int] = {}
        endings: dict[int, Spelling] = {}
        for spelling in spellings:
            node = 0
            for word in spelling.words:
                node = edges.setdefault(node * len(word_ids) + word_ids[word], len(edges) + 1)
            endings.setdefault(node, spelling)
        self._edges, self._targets = np.array(sorted(edges.items()), np.int64).reshape(-1, 2).T
        self._term_at = np.full(len(edges) + 1, -1, np.int32)
        self._penalty_at = np.zeros(len(edges) + 1, np.int32)
        self._is_name_at = np.zeros(len(edges) + 1, bool)
        for node, spelling in endings.items():
            self._term_at[node], self._penalty_at[node] = spelling.term, spelling.penalty
            self._is_name_at[node] = spelling.may_be_name

    def find(self, sentences: Sentences) -> Mentions:
        """The mentions, in order. No two overlap."""
        taken = np.zeros(len(sentences.tags), bool)
        nothing = np.empty(0, np.int64)
        found = [Mentions(nothing.astype(np.int32), nothing, nothing)]
        for length, walks in reversed(list(enumerate(self._complete_walks(sentences), 1))):
            fits = self._reads_as_noun(sentences, walks, length)
            fits &= ~taken[walks.starts[:, None] + np.arange(length)].any(axis=1)
            starts, nodes, penalties = (column[fits] for column in walks)
            order = np.lexsort((penalties + self._penalty_at[nodes], starts))
            order = order[_leftmost_apart(starts[order], length)]
            found.append(
                Mentions(self._term_at[nodes[order]], starts[order], starts[order] + length)
            )
            taken[ranges(found[-1].starts, found[-1].stops)] = True
        mentions = Mentions.join(found)
        return mentions.take(np.argsort(mentions.starts))

    def _complete_walks(self, sentences: Sentences) -> Iterator[_Walks]:
        """For lengths 1, 2, ...: the runs of tokens that spell a term."""
        keys, tokens = self._keys_of_words(sentences), sentences.tokens.values
        starts = np.flatnonzero(keys.max(axis=0)[tokens] >= 0)
        walks, length = _Walks(starts, np.zeros_like(starts), np.zeros_like(starts)), 0
        while len(walks.starts):
            next_keys = keys[:, tokens[walks.starts + length]]
            kind, walk = np.nonzero(next_keys >= 0)
            edges = walks.nodes[walk] * len(self._words) + next_keys[kind, walk]
            place = np.searchsorted(self._edges, edges).clip(max=len(self._edges) - 1)
            goes_on = self._edges[place] == edges
            kind, walk = kind[goes_on], walk[goes_on]
            penalties = walks.penalties[walk] + _LEMMA_PENALTY * (kind == 2)
            walks = _Walks(walks.starts[walk], self._targets[place[goes_on]], penalties)
            length += 1
            complete = self._term_at[walks.nodes] >= 0
            yield _Walks(*(column[complete] for column in walks))

    def _keys_of_words(self, sentences: Sentences) -> Ints:
        """Three rows: each word as written, in lower case and as a lemma; or -1."""
        words = sentences.words
        written = positions_in(self._words, words.spellings)
        lowered = positions_in(self._words, map(str.lower, words.spellings))
        exact, folded = written[words.forms], lowered[words.forms]
        lemma = np.where(written >= 0, written, lowered)[words.lemmas]
        lemma[~is_one_of(words.tags, *_INFLECTING) | (lemma == exact) | (lemma == folded)] = -1
        return np.stack([exact, np.where(folded == exact, -1, folded), lemma])

    def _reads_as_noun(self, sentences: Sentences, walks: _Walks, length: int) -> Bools:
        last = walks.starts + length - 1
        before, tag, after = (sentences.tags[last + step] for step in (-1, 0, 1))
        wrong = (tag == Tag.NAME) & ~self._is_name_at[walks.nodes]
        if length > 1:
            return ~wrong & (tag != Tag.AUXILIARY)
        describes = (tag == Tag.ADJECTIVE) & ((after == Tag.NOUN) | (before == Tag.AUXILIARY))
        return ~(wrong | describes | is_one_of(tag, *_NEVER_A_NOUN))


def _leftmost_apart(starts: Ints, length: int) -> Bools:
    """Of runs of one length, sorted by start, keep each that overlaps no run kept before it."""
    keep = np.diff(starts, prepend=-length) >= length
    free_from = 0
    for run in np.flatnonzero(~keep & (np.diff(starts, prepend=-1) > 0)).tolist():
        previous = np.searchsorted(starts, starts[run - 1])
        free_from = max(free_from, starts[previous] + length if keep[previous] else 0)
        keep[run] = starts[run] >= free_from
    return keep
