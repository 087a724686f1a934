"""Evidence cut in two, so that what one half says can be checked on the other."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array

from sortal.evidence.arrays import Floats, Ints, sums_by
from sortal.evidence.hashing import combine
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
        cells: tuple[Ints, Ints],
        weights: Floats | None = None,
    ) -> "HalfCounts":
        """From a mention and a feature for each thing that was seen."""
        (mentions, features), (n_terms, n_features) = cells, shape
        halves = half_of_mention.astype(np.int32)
        values = np.ones(len(mentions), np.float32) if weights is None else weights
        places = (term_of_mention.take(mentions), features + (n_features * halves).take(mentions))
        # Mentions come term by term, so that the columns need little sorting.
        both = coo_array((values, places), (n_terms, 2 * n_features)).tocsc()
        counted = (term_of_mention + n_terms * halves)[
            np.bincount(mentions, minlength=len(halves)) > 0
        ]
        mentions = np.bincount(counted, minlength=2 * n_terms).reshape(2, n_terms)
        return cls((both[:, :n_features].tocsr(), both[:, n_features:].tocsr()), mentions)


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
