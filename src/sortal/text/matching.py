"""Finding terms in tagged sentences: a trie of their spellings, walked from all tokens at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Ints, ranges
from sortal.evidence.mentions import Mentions
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.term import Term
from sortal.evidence.vocabulary import positions_in
from sortal.languages import language_named
from sortal.readers.cleaning import normalise
from sortal.text.spellings import spellings_of
from sortal.text.spool import Shard, Spool
from sortal.text.term_case import (
    Style,
    capitalised_by_habit,
    styles_as_typed,
    styles_in_use,
    styles_of,
    typed_case,
)

_INFLECTING = (Tag.NOUN, Tag.ADJECTIVE, Tag.WORD)
_NEVER_A_NOUN = (Tag.VERB, Tag.AUXILIARY, Tag.PRONOUN, Tag.PREPOSITION, Tag.DETERMINER)
_NO_NOUN = len(Style)  # the last column of a table of uses
# A match by lemma gives way to any match by spelling: "glasses" is its own term before "glass".
_LEMMA_PENALTY = 100


class _Ending(NamedTuple):
    """A typed name that ends at a node of the trie."""

    penalty: int  # where two names could be meant, the lower wins
    name: int
    number: int


class _Runs(NamedTuple):
    """Runs of tokens of one length, and the node of the trie that each leads to."""

    starts: Ints
    nodes: Ints
    by_lemma: Bools

    def take(self, rows: Ints | Bools) -> "_Runs":
        return _Runs(self.starts[rows], self.nodes[rows], self.by_lemma[rows])


class PassedOver(NamedTuple):
    """For each term, its uses that count, and those that do not."""

    kept: Ints
    in_other_case: Ints
    as_no_noun: Ints


class TermMatcher:
    """Matches each term in its own spelling and its noun inflections, longest first.

    Letter case is taken as it was typed, until `decide_case` has seen the corpus.
    """

    def __init__(self, terms: Sequence[Term], language: str) -> None:
        self._language, self._n_terms = language, len(terms)
        typed = [
            (normalise(name), term_id, place > 0)
            for term_id, term in enumerate(terms)
            for place, name in enumerate((term.name, *term.variants))
        ]
        self._names, self._term_of = [row[0] for row in typed], [row[1] for row in typed]
        self._cases = [typed_case(name, language) for name in self._names]
        spellings = [list(spellings_of(name, language)) for name in self._names]
        self._words = sorted({word for own in spellings for words, _ in own for word in words})
        word_ids = dict(zip(self._words, range(len(self._words)), strict=True))
        edges: dict[int, int] = {}
        endings = defaultdict(list)
        for name, spelt in enumerate(spellings):
            for changes, (words, number) in enumerate(spelt):
                node = 0
                for word in words:
                    node = edges.setdefault(node * len(word_ids) + word_ids[word], len(edges) + 1)
                penalty = 8 * min(changes, 1) + 4 * typed[name][2] + self._cases[name]
                endings[node].append(_Ending(penalty, name, number))
        self._endings = {node: sorted(own) for node, own in endings.items()}
        self._edges, self._targets = np.array(sorted(edges.items()), np.int64).reshape(-1, 2).T
        self._is_ending, self._is_inflected = np.zeros((2, len(edges) + 1), bool)
        for node, own in self._endings.items():
            self._is_ending[node], self._is_inflected[node] = True, own[0].number > 0
        self._accept([styles_as_typed(name, language) for name in self._names])

    @classmethod
    def fitted_to(cls, sentences: Sentences, terms: Sequence[Term], language: str) -> "TermMatcher":
        matcher = cls(terms, language)
        matcher.decide_case([matcher.count_uses(sentences)])
        return matcher

    def count_uses(self, sentences: Sentences) -> Ints:
        """For each node, its uses in each style and as no noun. Those of shards add up."""
        uses = np.zeros((len(self._is_ending), _NO_NOUN + 1), np.int64)
        for length, runs in enumerate(self._complete_runs(sentences), 1):
            # A plural is found both by its spelling and by its lemma, and counts once.
            order = np.lexsort((runs.by_lemma, runs.starts))
            first = order[np.unique(runs.starts[order], return_index=True)[1]]
            runs = runs.take(first)
            np.add.at(uses, (runs.nodes, self._styles(sentences, runs, length)), 1)
        return uses

    def decide_case(self, counts: Iterable[Ints]) -> PassedOver:
        """Settle each name's letter case from the `count_uses` of every part of the corpus."""
        at_node = sum(counts, np.zeros((len(self._is_ending), _NO_NOUN + 1), np.int64))
        uses = np.zeros((len(self._names), _NO_NOUN + 1), np.int64)
        has_twin = np.zeros(len(self._names), bool)  # as Apple has, if apple is listed too
        for node, own in self._endings.items():
            for _, name, number in own:
                uses[name] += at_node[node] * (number >= 0)
                has_twin[name] |= len(own) > 1 and any(
                    self._term_of[other] != self._term_of[name]
                    and self._cases[other] != self._cases[name]
                    for _, other, _ in own
                )
        by_habit = capitalised_by_habit(self._names, uses)
        self._accept(
            [
                styles_as_typed(name, self._language)
                if is_twin
                else styles_in_use(name, row[:_NO_NOUN], self._language, by_habit)
                for name, row, is_twin in zip(self._names, uses, has_twin, strict=True)
            ]
        )
        passed = np.zeros((3, self._n_terms), np.int64)
        for node, own in self._endings.items():
            row, is_kept = at_node[node], self._term_at[node] >= 0
            as_no_noun = row[_NO_NOUN] * is_kept[Style.LOWER]  # "who" is no lost use of WHO
            counted = row[is_kept].sum(), row[~is_kept].sum() - row[_NO_NOUN], as_no_noun
            passed[:, self._term_of[own[0].name]] += counted
        return PassedOver(*passed)

    def find(self, sentences: Sentences) -> Mentions:
        """The mentions, in order. No two overlap."""
        taken = np.zeros(len(sentences.tokens.values), bool)
        nothing = np.empty(0, np.int64)
        found = [Mentions(nothing.astype(np.int32), nothing, nothing)]
        for length, runs in reversed(list(enumerate(self._complete_runs(sentences), 1))):
            cells = runs.nodes, self._styles(sentences, runs, length)
            terms, penalties = self._term_at[cells], self._penalty_at[cells]
            is_free = ~taken[runs.starts[:, None] + np.arange(length)].any(axis=1)
            order = np.lexsort((penalties + _LEMMA_PENALTY * runs.by_lemma, runs.starts))
            order = order[((terms >= 0) & is_free)[order]]
            order = order[_leftmost_apart(runs.starts[order], length)]
            found.append(Mentions(terms[order], runs.starts[order], runs.starts[order] + length))
            taken[ranges(found[-1].starts, found[-1].stops)] = True
        mentions = Mentions.join(found)
        return mentions.take(np.argsort(mentions.starts))

    def find_all(self, sentences: Sentences) -> Mentions:
        """Every use, in no order: also those inside a longer term, and those that are no noun."""
        found = [Mentions(*np.empty((3, 0), np.int64))]
        for length, runs in enumerate(self._complete_runs(sentences), 1):
            styles = self._styles(sentences, runs, length)
            terms = self._term_at[runs.nodes, np.where(styles == _NO_NOUN, Style.LOWER, styles)]
            uses = np.unique((runs.starts * self._n_terms + terms)[terms >= 0])
            starts, terms = np.divmod(uses, self._n_terms)
            found.append(Mentions(terms, starts, starts + length))
        return Mentions.join(found)

    def _accept(self, styles: list[frozenset[Style]]) -> None:
        """Give each node, in each style, the first of its names that takes that style."""
        self._term_at = np.full((len(self._is_ending), _NO_NOUN + 1), -1, np.int32)
        self._penalty_at = np.zeros_like(self._term_at)
        for node, own in self._endings.items():
            for penalty, name, number in reversed(own):
                # Windows has no singular, though windows has.
                if number >= 0 or Style.LOWER in styles[name]:
                    cells = node, list(styles[name])
                    self._term_at[cells], self._penalty_at[cells] = self._term_of[name], penalty

    def _complete_runs(self, sentences: Sentences) -> Iterator[_Runs]:
        """For lengths 1, 2, ...: the runs of tokens that spell a term."""
        keys, tokens = self._keys_of_words(sentences), sentences.tokens.values
        starts = np.flatnonzero(keys.max(axis=0)[tokens] >= 0)
        runs, length = _Runs(starts, np.zeros_like(starts), np.zeros(len(starts), bool)), 0
        while len(runs.starts):
            next_keys = keys[:, tokens[runs.starts + length]]
            kind, run = np.nonzero(next_keys >= 0)
            edges = runs.nodes[run] * len(self._words) + next_keys[kind, run]
            place = np.searchsorted(self._edges, edges).clip(max=len(self._edges) - 1)
            goes_on = self._edges[place] == edges
            kind, run = kind[goes_on], run[goes_on]
            by_lemma = runs.by_lemma[run] | (kind == 1)
            runs = _Runs(runs.starts[run], self._targets[place[goes_on]], by_lemma)
            length += 1
            yield runs.take(self._is_ending[runs.nodes])

    def _keys_of_words(self, sentences: Sentences) -> Ints:
        """Two rows: each word as written and as a lemma, both in lower case; or -1."""
        words, lower = sentences.words, language_named(self._language).lower
        lowered = positions_in(self._words, map(lower, words.spellings))
        form, lemma = lowered[words.forms], lowered[words.lemmas]
        lemma[~is_one_of(words.tags, *_INFLECTING) | (lemma == form)] = -1
        return np.stack([form, lemma])

    def _styles(self, sentences: Sentences, runs: _Runs, length: int) -> Ints:
        """Each run's style, or `_NO_NOUN`. An abbreviation is a noun, whatever word it spells."""
        stops, is_inflected = runs.starts + length, self._is_inflected[runs.nodes] | runs.by_lemma
        styles = styles_of(sentences, runs.starts, stops, is_inflected, self._language)
        words = sentences.words
        near = sentences.tokens.values.take([stops - 2, stops - 1, stops, stops + 1], mode="wrap")
        before, tag, after, next_but_one = words.tags[near]
        if length > 1:
            is_no_noun = tag == Tag.AUXILIARY
        else:
            describes = (tag == Tag.ADJECTIVE) & ((after == Tag.NOUN) | (before == Tag.AUXILIARY))
            is_cut_short = next_but_one == Tag.NUMBER  # as in "Fig. 3" and "art. 5"
            marks = words.forms[near[2, is_cut_short]]
            is_cut_short[is_cut_short] = [words.spellings[mark] == "." for mark in marks]
            is_no_noun = describes | is_cut_short | is_one_of(tag, *_NEVER_A_NOUN)
        return np.where(is_no_noun & (styles != Style.ABBREVIATION), _NO_NOUN, styles)


def fitted_matcher(
    spool: Spool,
    terms: Sequence[Term],
    language: str,
    executor: Executor | None,
    earlier: Sequence[Sentences] = (),
) -> tuple[TermMatcher, PassedOver]:
    """A matcher whose letter cases are those of the whole spool and of some earlier sentences."""
    matcher = TermMatcher(terms, language)
    counts = spool.merged(executor, "Looking at letter case", _summed, _count_shard, matcher)
    return matcher, matcher.decide_case([counts, *map(matcher.count_uses, earlier)])


def _summed(counts: list[Ints]) -> Ints:
    return sum(counts, np.zeros(1, np.int64))


def _count_shard(shard: Shard, matcher: TermMatcher) -> Ints:
    return matcher.count_uses(shard.load().sentences)


def _leftmost_apart(starts: Ints, length: int) -> Bools:
    """Of runs of one length, sorted by start, keep each that overlaps no run kept before it."""
    keep = np.diff(starts, prepend=-length) >= length
    free_from = 0
    for run in np.flatnonzero(~keep & (np.diff(starts, prepend=-1) > 0)).tolist():
        previous = np.searchsorted(starts, starts[run - 1])
        free_from = max(free_from, starts[previous] + length if keep[previous] else 0)
        keep[run] = starts[run] >= free_from
    return keep
