"""The runs of words that may be terms, with the spellings and inflections of each taken as one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Hashes, Ints
from sortal.evidence.hashing import combine
from sortal.evidence.tags import Tag, is_one_of
from sortal.languages.language import Language
from sortal.terms.lexicon import Lexicon, is_plain_word

LONGEST = 7  # tokens
_MOST_WORDS = 5  # besides the links between them
MOST_CANDIDATES = 150_000

_LABEL = re.compile(r"\d{1,2}[A-Za-z]?|[IVX]{1,4}[ABC]?|[A-Z]").fullmatch  # type 2, stage IV
_INITIAL = re.compile(r"[A-Z]").fullmatch
_VERBAL = (Tag.VERB, Tag.AUXILIARY, Tag.ADVERB)
_UNSPOKEN = re.compile(r"^'s?$|[-_]")
_RADIX = 0x9E3779B97F4A7C15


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
        order = np.lexsort((starts, keys))
        starts, stops, keys = starts[order], stops[order], keys[order]
        is_first = np.diff(keys, prepend=~keys[:1]) != 0
        keep = _within_budget(np.flatnonzero(is_first), stops - starts)
        return cls(lexicon, np.cumsum(is_first[keep]) - 1, starts[keep], stops[keep])

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.ids)

    @cached_property
    def firsts(self) -> Ints:
        """Where each candidate's uses begin."""
        return np.cumsum(self.counts) - self.counts

    def mean(self, of_uses: Floats | Bools) -> Floats:
        return np.bincount(self.ids, of_uses) / self.counts

    def shares(self, kinds: Ints, size: int) -> Floats:
        """For each candidate, the share of its uses that are of each kind."""
        counts = np.bincount(self.ids * size + kinds, minlength=len(self) * size)
        return counts.reshape(-1, size) / self.counts[:, None]

    def distinct(self, of_uses: Ints | Hashes) -> Ints:
        """For each candidate, how many different values its uses have."""
        _, first = np.unique(combine(of_uses.astype(np.uint64), self.ids), return_index=True)
        return np.bincount(self.ids[first])

    def at(self, starts: Ints, stops: Ints) -> Ints:
        """The candidate that each run of tokens is, or -1."""
        lengths = stops - starts
        return self._table[np.where((lengths > 0) & (lengths <= LONGEST), lengths, 0), starts]

    @cached_property
    def _table(self) -> Ints:
        table = np.full((LONGEST + 1, len(self.lexicon.tags) + 1), -1, np.int32)
        table[self.stops - self.starts, self.starts] = self.ids
        return table

    @cached_property
    def forms(self) -> Hashes:
        """Of each use, a hash of how it is written."""
        tokens = self.lexicon.spelling_of
        hashes = np.zeros(len(self.ids), np.uint64)
        for place in range(LONGEST):
            long = np.flatnonzero(self.starts + place < self.stops)
            hashes[long] = combine(hashes[long], tokens[self.starts[long] + place] + 1)
        return hashes

    @cached_property
    def typical(self) -> Ints:
        """For each candidate, a use in its commonest form."""
        _, first, counts = np.unique(
            combine(self.forms, self.ids), return_index=True, return_counts=True
        )
        order = first[np.lexsort((self.forms[first], -counts, self.ids[first]))]
        return order[np.diff(self.ids[order], prepend=-1) > 0]

    @cached_property
    def heads(self) -> Ints:
        """The token that heads each use: its first noun, or its last word before a preposition."""
        lexicon, heads = self.lexicon, self.starts.copy()
        if lexicon.language.head_first:
            tags = lexicon.tags
            skips = (tags[heads] == Tag.ADJECTIVE) & (tags[heads + 1] == Tag.NOUN)
            return heads + (skips & (heads + 1 < self.stops))
        goes_on = ~is_one_of(lexicon.tags, Tag.PREPOSITION)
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
        base_of = self.lexicon.base_of
        return self.distinct(
            combine(base_of[self.starts - 1].astype(np.uint64), base_of[self.stops])
        )

    @cached_property
    def stands_whole(self) -> Bools:
        """The uses that are not a modifier, a part of a longer name, or a verb with its object."""
        tags, starts, stops = self.lexicon.tags, self.starts, self.stops
        modifies = tags[starts - 1 if self.lexicon.language.head_first else stops] == Tag.NOUN
        is_name = tags == Tag.NAME
        in_name = is_name[starts - 1] & is_name[starts] | is_name[stops - 1] & is_name[stops]
        acts = is_one_of(tags[starts - 1], Tag.PRONOUN, Tag.NOUN, Tag.NAME, Tag.AUXILIARY)
        return ~(modifies | in_name | acts & (tags[starts] == Tag.VERB))

    @cached_property
    def classes(self) -> Ints:
        """The commonest tag of each candidate's head."""
        return self.shares(self.lexicon.tags[self.heads], len(Tag)).argmax(axis=1)


def _keyed_runs(lexicon: Lexicon) -> Iterator[tuple[Ints, Ints, Hashes]]:
    """For each length: runs from one content word to another, and the hash of their bases.

    The hash is that of the bases written together, so that hyphens and spaces make no difference.
    """
    content, word_of = lexicon.is_content, lexicon.word_of
    labels = _labels(lexicon)
    links = _links(lexicon) & ~labels
    hashes, shifts = _rolling_hashes([_key(base, lexicon.language) for base in lexicon.bases])
    alone, _ = _rolling_hashes([_key(lemma, lexicon.language) for lemma in lexicon.lemmas])
    starts = np.flatnonzero(content)
    yield starts, starts + 1, alone[word_of[starts]]
    starts = starts[~lexicon.is_light_verb[starts]]
    keys, words = hashes[word_of[starts]], np.ones(len(starts), np.int8)
    may_follow = content & (lexicon.tags != Tag.ADVERB) & ~lexicon.is_light_verb | links | labels
    # In French "salle de grande taille", the adjective belongs to what follows it.
    modifies = (lexicon.tags == Tag.ADJECTIVE) & np.roll(lexicon.tags == Tag.NOUN, -1)
    may_end = ~links & ~(modifies & np.roll(links, 1))
    for length in range(2, LONGEST + 1):
        words = words + ~links[starts + length - 1]
        keep = may_follow[starts + length - 1] & (words <= _MOST_WORDS) & (length - words <= 3)
        starts, keys, words = starts[keep], keys[keep], words[keep]
        last = starts + length - 1
        keys = keys * shifts[word_of[last]] + hashes[word_of[last]]
        ends = may_end[last]
        yield starts[ends], last[ends] + 1, keys[ends]


@lru_cache(2**17)
def _key(word: str, language: Language) -> str:
    """What a word's spellings share. API is api, but AIDS is not aids, nor is VA va."""
    if word != word.lower() and (len(word) < 3 or is_plain_word(word.lower(), language)):
        return word
    return language.one_spelling(_UNSPOKEN.sub("", word.lower()))


def _links(lexicon: Lexicon) -> Bools:
    """Between a term's words: a preposition and its article, 's, a hyphen, an initial's stop."""
    language, tags, sentences = lexicon.language, lexicon.tags, lexicon.sentences
    after_word = np.roll(lexicon.is_content, 1)
    preposition = lexicon.among(language.prepositions) & after_word & (tags != Tag.AUXILIARY)
    article = lexicon.among(language.articles) & np.roll(preposition, 1)
    is_close = ~sentences.words.spaced[sentences.tokens.values]
    hyphen = lexicon.among(frozenset("-")) & is_close & np.roll(is_close, -1)
    after_initial = np.roll(lexicon.spelt(_INITIAL), 1) & lexicon.among(frozenset("."))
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
    powers = np.cumprod(np.array([1, *[_RADIX] * lengths.max()], np.uint64))
    ends = np.cumsum(lengths)
    terms = powers[np.repeat(ends, lengths) - 1 - np.arange(ends[-1])]
    terms *= np.frombuffer(b"".join(spoken), np.uint8)
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(terms)])
    return sums[ends] - sums[ends - lengths], powers[lengths]


def _within_budget(firsts: Ints, lengths: Ints) -> Bools:
    """Which uses to keep. In a large corpus the rarest candidates go, the longer ones first."""
    counts = np.diff(firsts, append=len(lengths))
    if len(firsts) <= MOST_CANDIDATES:
        return np.ones(len(lengths), bool)
    worth = counts * LONGEST - np.minimum.reduceat(lengths, firsts)
    return np.repeat(worth > np.partition(worth, -MOST_CANDIDATES)[-MOST_CANDIDATES], counts)
