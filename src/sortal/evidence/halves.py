"""Evidence cut in two, so that what one half says can be checked on the other."""

from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Floats, Ints, Ragged, rows_matrix, sums_by
from sortal.evidence.hashing import combine
from sortal.evidence.linear import grouping
from sortal.evidence.mentions import MentionSample

_LARGEST_DOCUMENT = 0.1  # of the mentions


class HalfCounts(NamedTuple):
    """For each half: terms by features, and how many of each term's mentions had a feature."""

    tables: tuple[csr_array, csr_array]
    mentions: Ints

    @classmethod
    def of(
        cls,
        term_of_mention: Ints,
        half_of_mention: Ints,
        shape: tuple[int, int],
        *parts: tuple[Ragged, Floats | None],
    ) -> "HalfCounts":
        """Each part has some features of each mention, and perhaps a weight for each feature."""
        n_terms, n_features = shape
        rows = term_of_mention + n_terms * half_of_mention.astype(np.int32)
        owners = grouping(rows, 2 * n_terms)
        tables = [owners @ rows_matrix(own, n_features, weights) for own, weights in parts]
        both = reduce(add, tables)
        has_feature = np.any([own.lengths for own, _ in parts], axis=0)
        mentions = np.bincount(rows[has_feature], minlength=2 * n_terms).reshape(2, n_terms)
        return cls((both[:n_terms], both[n_terms:]), mentions)


def shuffled_places(sample: MentionSample) -> Floats:
    """For each sentence, its place from 0 to 1 among the mentions, in an order that looks random.

    A document stays together, unless it is a large part of the text. Its name plays no part.
    """
    sentences = sample.sentences
    documents, n_documents = sentences.document_of, len(sentences.sources)
    mentions = np.bincount(sample.sentence_of_mention, minlength=len(sentences))
    lowest = np.full(n_documents, np.iinfo(np.uint64).max, np.uint64)
    np.minimum.at(lowest, documents, sentences.hashes)
    document_hashes = combine(lowest, 0)  # or the longest documents would come first
    is_large = sums_by(documents, mentions, n_documents) > _LARGEST_DOCUMENT * mentions.sum()
    keys = np.where(is_large[documents], sentences.hashes, document_hashes[documents])
    units = np.unique(keys, return_inverse=True)[1]
    sizes = np.bincount(units, mentions)
    return ((np.cumsum(sizes) - sizes / 2) / sizes.sum())[units]
