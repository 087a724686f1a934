"""The runs of tokens that may be terms."""

import re
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Ints, ranges
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.languages import language_named
from sortal.languages.english import ENGLISH
from sortal.text.phrases import NOMINAL

LONGEST_TERM = 6  # tokens

_WORDLIKE = re.compile(r"(?!\d+(?:st|nd|rd|th|d|s)$)(?=.*[^\W\d_])[^\W_][^_]{0,59}").fullmatch
_NUMBERING = re.compile(r"\d{1,2}[A-Za-z]?|[IVX]{1,4}[ABC]?|[A-Z]").fullmatch


class Spans(NamedTuple):
    """Each candidate's uses. A use is `whole` if it is a full noun phrase and not part of one."""

    starts: Ints
    stops: Ints
    whole: Bools


def candidate_spans(sentences: Sentences, language: str) -> Spans:
    if language_named(language).capitalises_nouns:
        return _by_capitals(sentences)
    if (sentences.words.tags == Tag.WORD).any():
        return _by_cues(sentences, language)
    return _by_tags(sentences, language)


def opens_sentence(tags: Ints) -> Bools:
    """Where a capital says nothing: after the end of a sentence, or after punctuation."""
    return np.roll(is_one_of(tags, Tag.END, Tag.PUNCTUATION), 1)


def _by_tags(sentences: Sentences, language: str) -> Spans:
    """Runs of adjectives and nouns that end in a noun, and their tails."""
    tags, forms, where = sentences.tags, sentences.forms, sentences.spellings_where
    wordlike, capital = where(_is_wordlike)[forms], where(_has_capital)[forms]
    noun = is_one_of(tags, *NOMINAL) & wordlike
    adjective = (tags == Tag.ADJECTIVE) & wordlike & ~sentences.has_lemma(ENGLISH.empty_modifiers)
    # The tagger takes the Down of Down syndrome for a preposition.
    named = capital & (tags == Tag.PREPOSITION) & ~opens_sentence(tags) & np.roll(noun, -1)
    numbered = where(lambda word: word.lower() in ENGLISH.numbered_nouns)[forms]
    numbering = np.roll(numbered & noun, 1) & where(lambda word: bool(_NUMBERING(word)))[forms]
    noun |= numbering
    is_name = noun & capital
    links = (tags == Tag.POSSESSIVE) & np.roll(is_name, 1) & np.roll(noun | adjective, -1)
    links |= sentences.has_lemma(language_named(language).joiners) & _between(tags == Tag.NAME)
    inside = noun | adjective | named | links
    plural = (tags == Tag.NOUN) & ~capital & (forms != sentences.lemmas)
    continues = inside & np.roll(inside & ~plural, 1)
    spans = _tails(noun, inside, continues, may_start=~links & ~numbering)
    return spans._replace(whole=spans.whole & (tags[spans.stops] != Tag.POSSESSIVE))


def _by_capitals(sentences: Sentences) -> Spans:
    """German: each noun, alone and with the adjectives and names before it."""
    tags = sentences.tags
    wordlike = sentences.spellings_where(_is_wordlike)[sentences.forms]
    noun = is_one_of(tags, *NOMINAL) & wordlike
    inside = noun | (tags == Tag.ADJECTIVE) & wordlike
    spans = _tails(noun, inside, inside & np.roll(inside, 1), may_start=inside)
    return spans._replace(whole=~noun[spans.starts - 1])


def _by_cues(sentences: Sentences, language: str) -> Spans:
    """With no word classes: one or two content words, perhaps joined by "of"; whole after a cue."""
    tags, forms, where = sentences.tags, sentences.forms, sentences.spellings_where
    content = is_one_of(tags, Tag.WORD, Tag.NAME) & where(_is_wordlike)[forms]
    cues, of = language_named(language).noun_cues, language_named(language).joiners
    cued = np.roll(where(lambda word: word.lower() in cues)[forms], 1) | (not cues)
    cued |= (tags == Tag.NAME) & np.roll(tags != Tag.NAME, 1)
    pair = content & np.roll(content, -1)
    joined = content & np.roll(where(of.__contains__)[forms] & _between(content), -1)
    found = [np.flatnonzero(starts) for starts in (content, pair, joined)]
    starts = np.concatenate(found)
    stops = starts + np.repeat([1, 2, 3], list(map(len, found)))
    return Spans(starts, stops, cued[starts] & (tags[stops] != Tag.NAME))


def _tails(noun: Bools, inside: Bools, continues: Bools, may_start: Bools) -> Spans:
    """Each run up to its last noun, from each of its tokens."""
    run_starts = np.flatnonzero(inside & ~continues)
    nouns = np.flatnonzero(noun)
    run_of_noun = np.searchsorted(run_starts, nouns, "right") - 1
    is_last = np.diff(run_of_noun, append=-1) != 0
    firsts, stops = run_starts[run_of_noun[is_last]], nouns[is_last] + 1
    earliest = np.maximum(firsts, stops - LONGEST_TERM)
    starts = ranges(earliest, stops)
    firsts, stops = (np.repeat(column, stops - earliest) for column in (firsts, stops))
    keep = may_start[starts]
    return Spans(starts[keep], stops[keep], (starts == firsts)[keep])


def _between(flags: Bools) -> Bools:
    return np.roll(flags, 1) & np.roll(flags, -1)


def _is_wordlike(word: str) -> bool:
    return (word.isalpha() and len(word) <= 60) or bool(_WORDLIKE(word))


def _has_capital(word: str) -> bool:
    return word[:1].isupper()
