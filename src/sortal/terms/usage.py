"""How the text uses each term of a list, by the matcher that learning uses too."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.term import Term
from sortal.text.matching import TermMatcher, fitted_matcher
from sortal.text.spool import Shard, Spool


def mentions_and_documents(
    spool: Spool, terms: Sequence[Term], language: str, every_use: bool, executor: Executor | None
) -> Ints:
    """Two rows. `every_use` counts also those inside a longer term, and those that are no noun."""
    matcher, _ = fitted_matcher(spool, terms, language, executor)
    summed = partial(np.sum, axis=0)
    return spool.merged(
        executor, "Counting terms", summed, _count_shard, matcher, len(terms), every_use
    )


def _count_shard(shard: Shard, matcher: TermMatcher, size: int, every_use: bool) -> Ints:
    sentences = shard.load().sentences
    mentions = matcher.find_all(sentences) if every_use else matcher.find(sentences)
    documents = sentences.document_of[sentences.sentence_of_token[mentions.starts]]
    terms = mentions.term_ids
    in_documents = np.unique(documents.astype(np.int64) * size + terms) % size
    return np.stack([np.bincount(some, minlength=size) for some in (terms, in_documents)])
