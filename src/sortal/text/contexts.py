"""The context words of each mention."""

from dataclasses import replace

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints, Ragged, ranges
from sortal.evidence.mentions import Mentions, MentionSample
from sortal.evidence.sentences import Sentences
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import keep_used
from sortal.languages import language_named
from sortal.settings import ContextSettings

_PAPERS_CLASSES = (Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.WORD)
# Content words on either side. Unbounded, a run of terms would cost the square of its length.
_REACH_OF_A_SENTENCE = 30
# An utterance says little alone, and a long sentence is its own context. A sentence keeps so many
# content words from either side of it, less one for every few tokens of its own.
_SURROUNDING_WORDS, _TOKENS_FOR_A_WORD = 8, 3
_BLOCK = 20_000  # mentions, whose passing arrays stay in the cache


def stimuli_of(sample: MentionSample, settings: ContextSettings, language: str) -> Stimuli:
    """One stimulus for each mention, in the same order. It may have no words."""
    return stimuli_from(sample, context_tokens(sample, settings, language))


def stimuli_from(sample: MentionSample, contexts: Ragged) -> Stimuli:
    lemmas = sample.sentences.lemmas[contexts.values]
    words, word_ids = keep_used(sample.sentences.words.spellings, lemmas)
    return Stimuli(
        sample.terms, words, sample.mentions.term_ids, Ragged(contexts.offsets, word_ids)
    )


def context_tokens(sample: MentionSample, settings: ContextSettings, language: str) -> Ragged:
    """For each mention, the content tokens around it, in order."""
    sentences, mentions = sample.sentences, sample.mentions
    content, before = _content_tokens(sentences, settings, language)
    offsets, sentence = sentences.tokens.offsets, sample.sentence_of_mention
    first, last = before[offsets[sentence]], before[offsets[sentence + 1]]
    start, stop = before[mentions.starts], before[mentions.stops]
    is_named = mentions.stops > mentions.starts
    window = _REACH_OF_A_SENTENCE if settings.window is None else settings.window
    first = np.where(is_named, np.maximum(first, start - window), first)
    last = np.where(is_named, np.minimum(last, stop + window), last)
    is_left_out = is_named & (not settings.keep_repeats)
    own_lemma = np.where(is_left_out, sentences.lemmas[mentions.stops - 1], -1)

    def of_block(rows: slice) -> Ragged:
        found = _on_either_side(content, first[rows], start[rows], stop[rows], last[rows])
        return found.where(sentences.lemmas[found.values] != own_lemma[rows].repeat(found.lengths))

    blocks = [of_block(slice(row, row + _BLOCK)) for row in range(0, len(mentions) + 1, _BLOCK)]
    lengths, values = zip(*((block.lengths, block.values) for block in blocks), strict=True)
    return Ragged.of_lengths(np.concatenate(lengths), np.concatenate(values))


def distances(mentions: Mentions, contexts: Ragged) -> Floats:
    """How many tokens from its mention each context token is: 1 for the next one."""
    before = np.repeat(mentions.starts.astype(np.int32), contexts.lengths)
    before -= contexts.values
    after = np.repeat(1 - mentions.stops.astype(np.int32), contexts.lengths)
    after += contexts.values
    return np.maximum(before, after, out=before).astype(np.float32)


def with_surroundings(sentences: Sentences, language: str) -> Sentences:
    """Whole documents, in which each short sentence keeps the nearest content words around it."""
    content, before = _content_tokens(sentences, ContextSettings(), language)
    bounds, documents = before[sentences.tokens.offsets], sentences.document_of
    earliest = bounds[np.searchsorted(documents, documents)]
    latest = bounds[np.searchsorted(documents, documents, "right")]
    reach = (_SURROUNDING_WORDS - sentences.tokens.lengths // _TOKENS_FOR_A_WORD).clip(min=0)
    start, stop = bounds[:-1], bounds[1:]
    first, last = np.maximum(start - reach, earliest), np.minimum(stop + reach, latest)
    words = sentences.tokens.values[content]
    return replace(sentences, surroundings=_on_either_side(words, first, start, stop, last))


def _content_tokens(
    sentences: Sentences, settings: ContextSettings, language: str
) -> tuple[Ints, Ints]:
    """The content tokens, and how many of them stand before each token and before the end."""
    counts = is_content(sentences, settings, language)
    before = np.zeros(len(counts) + 1, np.int32)
    np.cumsum(counts, out=before[1:])
    return np.flatnonzero(counts).astype(np.int32), before


def _on_either_side(items: Ints, first: Ints, start: Ints, stop: Ints, last: Ints) -> Ragged:
    sides = ranges(np.stack([first, stop], 1).ravel(), np.stack([start, last], 1).ravel())
    return Ragged.of_lengths(start - first + last - stop, items[sides])


def is_content(sentences: Sentences, settings: ContextSettings, language: str) -> Bools:
    """Which tokens may stand in a context."""
    return content_words(sentences, settings, language).take(sentences.tokens.values)


def content_words(sentences: Sentences, settings: ContextSettings, language: str) -> Bools:
    """The same, for the distinct words."""
    words = sentences.words
    extra = () if settings.only_nouns_verbs_adjectives else (Tag.NAME,)
    usable = np.fromiter(map(len, words.spellings), np.int32, len(words.spellings)) > 1
    short = np.flatnonzero(~usable)
    usable[short] = [_is_word(words.spellings[lemma]) for lemma in short]
    usable &= ~sentences.spellings_where(language_named(language).empty_words.__contains__)
    if settings.familiar_words is not None:
        usable &= sentences.spellings_where(frozenset(settings.familiar_words).__contains__)
    return is_one_of(words.tags, *_PAPERS_CLASSES, *extra) & usable[words.lemmas]


def _is_word(letter: str) -> bool:
    """One letter is no word, unless its script has no letter case, as Chinese has none."""
    return letter.isalpha() and letter.upper() == letter.lower()
