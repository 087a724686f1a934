"""How the text uses each term of a list, by the matcher that learning uses too."""

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.hashing import combine
from sortal.evidence.sentences import Sentences
from sortal.evidence.term import Term
from sortal.text.matching import TermMatcher, fitted_matcher
from sortal.text.spool import Shard, Spool


def mentions_and_documents(
    spool: Spool, terms: Sequence[Term], language: str, every_use: bool, executor: Executor | None
) -> Ints:
    """Two rows. `every_use` counts also those inside a longer term, and those that are no noun."""
    matcher, _ = fitted_matcher(spool, terms, language, executor)
    parts = spool.map(executor, "Counting terms", _count_shard, matcher, len(terms), every_use)
    return sum(parts, np.zeros((2, len(terms)), np.int64))


def mentions_and_settings(sentences: Sentences, terms: Sequence[Term], language: str) -> Ints:
    """Two rows. A setting is a pair of the words before and after, and boilerplate has few."""
    mentions = TermMatcher.fitted_to(sentences, terms, language).find(sentences)
    before = sentences.lemmas[mentions.starts - 1].astype(np.uint64)
    settings = combine(before, sentences.lemmas[mentions.stops])
    return _all_and_distinct(mentions.term_ids, settings, len(terms))


def _count_shard(shard: Shard, matcher: TermMatcher, size: int, every_use: bool) -> Ints:
    sentences = shard.load().sentences
    mentions = matcher.find_all(sentences) if every_use else matcher.find(sentences)
    documents = sentences.document_of[sentences.sentence_of_token[mentions.starts]]
    return _all_and_distinct(mentions.term_ids, documents, size)


def _all_and_distinct(terms: Ints, places: Ints, size: int) -> Ints:
    _, first = np.unique(combine(places.astype(np.uint64), terms), return_index=True)
    return np.stack([np.bincount(some, minlength=size) for some in (terms, terms[first])])
