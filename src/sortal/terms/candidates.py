"""The runs of words that may be terms, with the spellings and inflections of each taken as one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from sortal.evidence.arrays import Bools, Floats, Hashes, Ints, best_in_groups
from sortal.evidence.hashing import hash_names
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import factorize
from sortal.languages.language import Language
from sortal.terms.lexicon import Lexicon, is_plain_word

LONGEST = 7  # tokens
_MOST_WORDS = 5  # besides the links between them
MOST_CANDIDATES = 150_000
_ID_BITS = MOST_CANDIDATES.bit_length()

_LABEL = re.compile(r"\d{1,2}[A-Za-z]?|[IVX]{1,4}[ABC]?|[A-Z]").fullmatch  # type 2, stage IV
_INITIAL = re.compile(r"[A-Z]").fullmatch
_VERBAL = (Tag.VERB, Tag.AUXILIARY, Tag.ADVERB)
_UNSPOKEN = re.compile(r"^'s?$|[-_]")
_RADIX = np.uint64(0x9E3779B97F4A7C15)


class Forms(NamedTuple):
    """The ways in which the candidates are written, in the order of their first uses."""

    of_use: Ints
    firsts: Ints
    counts: Ints


@dataclass(frozen=True, eq=False)
class Candidates:
    """Every use of every candidate, sorted by candidate and then by place in the text."""

    lexicon: Lexicon
    ids: Ints
    starts: Ints
    stops: Ints

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Candidates":
        starts, stops, keys = map(np.concatenate, zip(*_keyed_runs(lexicon), strict=True))
        order = np.argsort(keys)
        firsts = np.flatnonzero(np.diff(keys[order], prepend=~keys[order[:1]]))
        lengths, counts = (
            (stops - starts).astype(np.uint8)[order],
            np.diff(firsts, append=len(keys)),
        )
        is_kept = _within_budget(counts, np.minimum.reduceat(lengths, firsts))
        uses, counts = np.repeat(is_kept, counts), counts[is_kept]
        ids = np.repeat(np.arange(len(counts)), counts)
        places = sorted_within(ids, starts[order[uses]] * (LONGEST + 1) + lengths[uses])
        starts, lengths = np.divmod(places, LONGEST + 1)
        return cls(lexicon, ids, starts, starts + lengths)

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.ids)

    @cached_property
    def firsts(self) -> Ints:
        """Where each candidate's uses begin."""
        return np.cumsum(self.counts) - self.counts

    def mean(self, of_uses: Floats | Ints | Bools) -> Floats:
        return np.add.reduceat(of_uses, self.firsts, dtype=float) / self.counts

    def shares(self, kinds: Ints, size: int) -> Floats:
        """For each candidate, the share of its uses that are of each kind."""
        counts = np.bincount(self.ids * size + kinds, minlength=len(self) * size)
        return counts.reshape(-1, size) / self.counts[:, None]

    def distinct(self, of_uses: Ints) -> Ints:
        """For each candidate, how many different values its uses have."""
        is_new = np.diff(sorted_within(self.ids, of_uses), prepend=-1) != 0
        is_new[self.firsts] = True
        return np.add.reduceat(is_new, self.firsts, dtype=int)

    def at(self, starts: Ints, stops: Ints) -> Ints:
        """The candidate that each run of tokens is, or -1."""
        lengths = stops - starts
        asked = starts * (LONGEST + 1) + np.where((lengths > 0) & (lengths <= LONGEST), lengths, 0)
        found = self._by_place[np.searchsorted(self._by_place, asked << _ID_BITS)]
        return np.where(found >> _ID_BITS == asked, found % 2**_ID_BITS, -1)

    @cached_property
    def _by_place(self) -> Ints:
        """Each use's start, length and candidate as one number, sorted, and then a higher one."""
        places = self.starts * (LONGEST + 1) + self.stops - self.starts
        return np.sort(np.append(places << _ID_BITS | self.ids, 2**62))

    @cached_property
    def forms(self) -> Forms:
        tokens, long = self.lexicon.spelling_of, np.arange(len(self.ids))
        hashes, spelt = self.ids.astype(np.uint64), hash_names(self.lexicon.spellings)
        for place in range(LONGEST):
            hashes[long] = hashes[long] * _RADIX + spelt[tokens[self.starts[long] + place]]
            long = long[self.starts[long] + place + 1 < self.stops[long]]
        form_of = pd.factorize(hashes)[0]
        firsts = np.flatnonzero(np.diff(np.maximum.accumulate(form_of), prepend=-1))
        return Forms(form_of, firsts, np.bincount(form_of))

    @cached_property
    def typical(self) -> Ints:
        """For each candidate, the first use of its commonest form."""
        _, firsts, counts = self.forms
        return firsts[best_in_groups(self.ids[firsts], counts, 1)]

    @cached_property
    def heads(self) -> Ints:
        """The token that heads each use: its first noun, or its last word before a preposition."""
        lexicon, heads = self.lexicon, self.starts.copy()
        if lexicon.language.head_first:
            tags = lexicon.tags
            skips = (tags[heads] == Tag.ADJECTIVE) & (tags[heads + 1] == Tag.NOUN)
            return heads + (skips & (heads + 1 < self.stops))
        goes_on = lexicon.tags != Tag.PREPOSITION
        moving = np.arange(len(heads))
        for place in range(1, LONGEST):
            tokens = self.starts[moving] + place
            keep = (tokens < self.stops[moving]) & goes_on[tokens]
            moving, tokens = moving[keep], tokens[keep]
            heads[moving] = np.where(lexicon.is_content[tokens], tokens, heads[moving])
        return heads

    @cached_property
    def settings(self) -> Ints:
        """Between how many different pairs of words each stands. Boilerplate has few."""
        before, after = self.beside
        return self.distinct(before * len(self.lexicon.base_counts) + after)

    @cached_property
    def beside(self) -> tuple[Ints, Ints]:
        """The base of the token before each use, and of that after it."""
        return self.lexicon.base_of[self.starts - 1], self.lexicon.base_of[self.stops]

    @cached_property
    def stands_whole(self) -> Bools:
        """The uses that are not a modifier, a part of a longer name, or a verb with its object."""
        tags, head_first = self.lexicon.tags, self.lexicon.language.head_first
        before = np.roll(tags, 1)
        in_name = (before == Tag.NAME) & (tags == Tag.NAME)
        acts = is_one_of(before, Tag.PRONOUN, Tag.NOUN, Tag.NAME, Tag.AUXILIARY) & (
            tags == Tag.VERB
        )
        bad_start = in_name | acts | (before == Tag.NOUN) & head_first
        bad_stop = in_name | (tags == Tag.NOUN) & (not head_first)
        return ~(bad_start[self.starts] | bad_stop[self.stops])

    @cached_property
    def head_tags(self) -> Floats:
        """For each candidate, the share of its uses whose head has each tag."""
        return self.shares(self.lexicon.tags[self.heads], len(Tag))

    @cached_property
    def classes(self) -> Ints:
        """The commonest tag of each candidate's head."""
        return self.head_tags.argmax(axis=1)


def sorted_within(groups: Ints, values: Ints) -> Ints:
    """The values by group and then by size. One sort of both is ten times as fast as `lexsort`."""
    bits = int(values.max(initial=0)).bit_length()
    return np.sort(groups << bits | values) & (1 << bits) - 1


def _keyed_runs(lexicon: Lexicon) -> Iterator[tuple[Ints, Ints, Hashes]]:
    """For each length: runs from one content word to another, and the hash of their bases.

    The hash is that of the bases written together, so that hyphens and spaces make no difference.
    """
    content, word_of = lexicon.is_content, lexicon.word_of
    labels = _labels(lexicon)
    links = _links(lexicon) & ~labels
    plain, positions = factorize([*lexicon.bases, *lexicon.lemmas])
    of_bases, of_lemmas = np.split(positions, 2)
    hashes, shifts = _rolling_hashes([_key(word, lexicon.language) for word in plain])
    alone, hashes, shifts = hashes[of_lemmas], hashes[of_bases], shifts[of_bases]
    starts = np.flatnonzero(content)
    yield starts, starts + 1, alone[word_of[starts]]
    starts = starts[~lexicon.is_light_verb[starts]]
    keys, words = hashes[word_of[starts]], np.ones(len(starts), np.int8)
    may_follow = content & (lexicon.tags != Tag.ADVERB) & ~lexicon.is_light_verb | links | labels
    # In French "salle de grande taille", the adjective belongs to what follows it.
    modifies = (lexicon.tags == Tag.ADJECTIVE) & np.roll(lexicon.tags == Tag.NOUN, -1)
    may_end = ~links & ~(modifies & np.roll(links, 1))
    for length in range(2, LONGEST + 1):
        last = starts + length - 1
        words = words + ~links[last]
        keep = np.flatnonzero(may_follow[last] & (words <= _MOST_WORDS) & (length - words <= 3))
        starts, last, words, added = starts[keep], last[keep], words[keep], word_of[last[keep]]
        keys = keys[keep] * shifts[added] + hashes[added]
        ends = np.flatnonzero(may_end[last])
        yield starts[ends], last[ends] + 1, keys[ends]


def _key(word: str, language: Language) -> str:
    """What a word's spellings share. API is api, but AIDS is not aids, nor is VA va."""
    lower = word.lower()
    if word != lower and (len(word) < 3 or is_plain_word(lower, language)):
        return word
    return language.one_spelling(lower if lower.isalpha() else _UNSPOKEN.sub("", lower))


def _links(lexicon: Lexicon) -> Bools:
    """Between a term's words: a preposition and its article, 's, a hyphen, an initial's stop."""
    language, tags, sentences = lexicon.language, lexicon.tags, lexicon.sentences
    after_word = np.roll(lexicon.is_content, 1)
    preposition = lexicon.among(language.prepositions) & after_word & (tags != Tag.AUXILIARY)
    article = lexicon.is_article & np.roll(preposition, 1)
    is_close = ~sentences.words.spaced[sentences.tokens.values]
    hyphen = lexicon.among("-") & is_close & np.roll(is_close, -1)
    after_initial = np.roll(lexicon.spelt(_INITIAL), 1) & lexicon.among(".")
    is_name = tags == Tag.NAME
    in_name = lexicon.among(language.conjunctions) & np.roll(is_name, 1) & np.roll(is_name, -1)
    return (preposition | article | hyphen | after_initial | in_name) & ~lexicon.is_content


def _labels(lexicon: Lexicon) -> Bools:
    """Numbers and letters that complete a noun."""
    is_label = lexicon.spelt(_LABEL)
    is_label &= (lexicon.tags != Tag.PRONOUN) | ~np.roll(is_one_of(lexicon.tags, *_VERBAL), -1)
    return is_label & np.roll(is_one_of(lexicon.tags, Tag.NOUN, Tag.NAME), 1)


def _rolling_hashes(words: list[str]) -> tuple[Hashes, Hashes]:
    """Each word's polynomial hash, and the factor that makes room for it after another's."""
    spoken = [word.encode() for word in words]
    lengths = np.array(list(map(len, spoken)))
    powers = np.cumprod(np.append(np.uint64(1), np.full(lengths.max(), _RADIX)))
    ends = np.cumsum(lengths)
    terms = powers[np.repeat(ends, lengths) - 1 - np.arange(ends[-1])]
    terms *= np.frombuffer(b"".join(spoken), np.uint8)
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(terms)])
    return sums[ends] - sums[ends - lengths], powers[lengths]


def _within_budget(counts: Ints, lengths: Ints) -> Bools:
    """Which candidates to keep. In a large corpus the rarest go, the longer ones first."""
    if len(counts) <= MOST_CANDIDATES:
        return np.ones(len(counts), bool)
    worth = counts * LONGEST - lengths
    return worth > np.sort(worth)[-MOST_CANDIDATES]
