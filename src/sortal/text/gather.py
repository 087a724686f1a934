"""From the spool to evidence about a list of terms."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.mentions import Mentions, MentionSample
from sortal.evidence.sentences import Sentences
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.evidence.vocabulary import positions_in
from sortal.settings import TextSettings
from sortal.text.definitions import defining_sentences
from sortal.text.matching import TermMatcher, fitted_matcher
from sortal.text.pairs import count_pairs, links_by_pattern
from sortal.text.phrases import Phrases
from sortal.text.spool import Shard, Spool


def gather_evidence(
    spool: Spool,
    terms: Sequence[Term],
    settings: TextSettings,
    seed: int,
    executor: Executor | None,
    matcher: TermMatcher | None = None,
) -> TextEvidence:
    """The sampled mentions of the terms, their definitions, and what is said of every noun."""
    names = [term.name for term in terms]
    matcher = matcher or fitted_matcher(spool, terms, settings.language, executor)[0]
    given = (names, matcher, settings, seed)
    merge = partial(TextEvidence.merge, most=settings.max_mentions, seed=seed)
    evidence = spool.merged(executor, "Finding mentions", merge, _shard_evidence, *given)
    total = partial(sum, start=np.zeros(len(terms), np.int64))
    left_out = spool.left_out().merged(executor, "Counting repeats", total, _count, matcher, names)
    return replace(evidence, left_out_counts=left_out)


def _count(shard: Shard, matcher: TermMatcher, terms: list[str]) -> Ints:
    sentences = shard.load().sentences
    sentences = sentences.take(np.arange(len(sentences)))  # they are few, and have few of the words
    return np.bincount(matcher.find(sentences).term_ids, minlength=len(terms))


def _shard_evidence(
    shard: Shard,
    terms: list[str],
    matcher: TermMatcher,
    settings: TextSettings,
    seed: int,
) -> TextEvidence:
    tagged = shard.load()
    sentences = tagged.sentences
    mentions = matcher.find(sentences)
    counts = np.bincount(mentions.term_ids, minlength=len(terms))
    phrases = Phrases.of(sentences, mentions, terms)
    pairs = count_pairs(phrases, tagged.links or links_by_pattern(phrases), settings.language)
    definitions = defining_sentences(sentences, mentions, terms, settings.language)
    if settings.own_articles:
        mentions = Mentions.join([mentions, _rest_of_own_articles(sentences, mentions, terms)])
    sample = MentionSample(terms, sentences, mentions).thinned(settings.max_mentions, seed)
    return TextEvidence(sample, counts, pairs, definitions)


def _rest_of_own_articles(sentences: Sentences, mentions: Mentions, terms: list[str]) -> Mentions:
    """An empty mention for each sentence of a term's own article that does not name the term."""
    titled = positions_in([term.lower() for term in terms], map(str.lower, sentences.titles))
    term_of_sentence = titled[sentences.document_of]
    mentioning = sentences.sentence_of_token[mentions.starts]
    term_of_sentence[mentioning[term_of_sentence[mentioning] == mentions.term_ids]] = -1
    rows = np.flatnonzero(term_of_sentence >= 0)
    starts = sentences.tokens.offsets[rows]
    return Mentions(term_of_sentence[rows], starts, starts)
