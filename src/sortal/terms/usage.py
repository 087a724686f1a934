"""How the text uses each term of a list, by the matcher that learning uses too."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.tally import Tally
from sortal.evidence.term import Term
from sortal.text.matching import TermMatcher
from sortal.text.spool import Shard, Spool

_TERM_BITS = 20


class Usage(NamedTuple):
    """An entry for each term."""

    mentions: Ints
    documents: Ints
    settings: Ints  # distinct pairs of the tokens before and after: boilerplate has few


def usage_of(
    spool: Spool, terms: Sequence[Term], language: str, executor: Executor | None
) -> Usage:
    matcher, counts = TermMatcher(terms, language), np.zeros((2, len(terms)), np.int64)

    def tallies() -> Iterator[Tally]:
        for some, met in spool.map(executor, "Counting terms", _shard_usage, matcher, len(terms)):
            np.add(counts, some, out=counts)
            yield met

    in_settings = (Tally.merge(tallies()).keys & (1 << _TERM_BITS) - 1).astype(np.int64)
    return Usage(*counts, np.bincount(in_settings, minlength=len(terms)))


def _shard_usage(shard: Shard, matcher: TermMatcher, size: int) -> tuple[Ints, Tally]:
    """Mentions and documents; and keys that hold a term, under a hash of its setting."""
    sentences = shard.load().sentences
    mentions = matcher.find(sentences)
    terms = mentions.term_ids.astype(np.int64)
    documents = sentences.document_of[sentences.sentence_of_token[mentions.starts]]
    in_documents = np.unique(documents.astype(np.int64) * size + terms) % size
    counts = np.stack([np.bincount(some, minlength=size) for some in (terms, in_documents)])
    hashes = hash_names(sentences.words.spellings)[sentences.lemmas]
    settings = combine(hashes[mentions.starts - 1], hashes[mentions.stops])
    return counts, Tally.of(settings << _TERM_BITS | terms.astype(np.uint64))
