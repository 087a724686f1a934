"""Nouns that are listed together, and the broader noun that a list or a definition gives."""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints, Ragged
from sortal.evidence.tags import Tag
from sortal.languages.english import ENGLISH
from sortal.text.phrases import Phrases, skip

PATTERNS = ("such as", "including", "and other", "is a")


class Broader(NamedTuple):
    """Pairs of head tokens, with a position in `PATTERNS` for each."""

    narrower: Ints
    broader: Ints
    patterns: Ints


def noun_lists(phrases: Phrases) -> Ragged:
    """The heads of each "X, Y and Z". A noun that stands alone is a list of one."""
    tags, sentences = phrases.tags, phrases.sentences
    heads = phrases.heads()
    after_comma = heads + 1 + sentences.has_lemma({","}, heads + 1)
    conjoined = (tags[after_comma] == Tag.CONJUNCTION) & ~sentences.has_lemma({"but"}, after_comma)
    next_item = after_comma + conjoined
    continues = (next_item > heads + 1) & (phrases.head_from(next_item) == np.roll(heads, -1))
    # A comma alone may end a clause, so it joins only a third item.
    continues &= conjoined | np.roll(continues, 1) | np.roll(continues, -1)
    continues &= ~sentences.has_lemma({"other"}, next_item)
    return Ragged(np.concatenate([[0], np.flatnonzero(~continues) + 1]), heads)


def broader_nouns(phrases: Phrases, lists: Ragged) -> Broader:
    """Birds such as X and Y; birds, including X; X, Y and other birds; X is a kind of bird."""
    has, tags = phrases.sentences.has_lemma, phrases.tags
    first, last = lists.values[lists.offsets[:-1]], lists.values[lists.offsets[1:] - 1]
    before = phrases.before_phrase(first)

    def head_before(cue: Ints) -> Ints:
        head = cue - 1 - has({",", "("}, cue - 1)
        return np.where(tags[head] == Tag.NOUN, head, -1)

    such_as = has({"as"}, before) & has({"such"}, before - 1)
    conjunction = last + 1 + has({","}, last + 1)
    after_and = (conjunction + 1) % len(tags)
    and_other = (tags[conjunction] == Tag.CONJUNCTION) & has({"other"}, after_and)
    candidates = (
        np.where(such_as, head_before(before - 1), -1),
        np.where(has({"including", "include", "especially"}, before), head_before(before), -1),
        np.where(and_other, phrases.head_from(after_and), -1),
        np.where(tags[before] != Tag.PREPOSITION, _defining_head(phrases, last), -1),
    )
    patterns, rows = np.nonzero(np.array(candidates) >= 0)
    members = lists.take(rows)
    broader = np.repeat(np.array(candidates)[patterns, rows], members.lengths)
    return Broader(members.values, broader, np.repeat(patterns, members.lengths))


def _defining_head(phrases: Phrases, subjects: Ints) -> Ints:
    has, tags = phrases.sentences.has_lemma, phrases.tags
    article = skip(tags, (subjects + 2) % len(tags), 1, Tag.ADVERB)
    defines = has({"be"}, subjects + 1) & (
        has({"a", "an"}, article) | (tags[article] != Tag.DETERMINER)
    )
    heads = np.where(defines, phrases.head_from(article), -1)
    kind_of = (heads >= 0) & has(ENGLISH.kind_nouns, heads) & has({"of"}, heads + 1)
    heads[kind_of] = phrases.head_from(heads[kind_of] + 2)
    return heads
