"""Senses: a term's mentions are cut into small clusters, which join until they clearly part."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array, hstack

from sortal.descriptions.word_space import WordSpace
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import centred, indicator, k_means, spread_centres, unit_rows
from sortal.evidence.mentions import MentionSample

_CLUSTERS, _FEWEST_MENTIONS, _LEAST_SHARE = 12, 12, 0.03  # to start with; of a sense
_DIMENSIONS, _ROUNDS = 100, 5
_SPARSE_WEIGHT = 1.7  # of the words themselves against their vectors, in clustering
# Two groups of mentions are two senses if what they share, so weighted, stays below `_APART`.
_TOPICS, _VOCABULARY, _DOCUMENTS, _APART = 1, 2, 3, 0.6
_COMMON = 1e-4  # a word that is more frequent in the language at large says little of a sense
_WHOLE = 0.9  # of a term's mentions. A document with more is the corpus, and may mix the senses


class Contexts(NamedTuple):
    """A row for each mention."""

    vectors: Floats  # what sets it apart within the corpus
    words: csr_array  # the same, as words and as the tokens next to it
    topics: Floats  # what sets it apart from the language at large, so a field's topics are alike
    vocabulary: csr_array  # the same, as words
    documents: Ints  # a document tends to keep to one sense

    @classmethod
    def of(cls, sample: MentionSample, space: WordSpace) -> "Contexts":
        bags, vectors, general = space.contexts, space.vectors[:, -_DIMENSIONS:], space.general
        keyness = np.log1p(_COMMON / np.maximum(general, _COMMON / 100))
        words = hstack([_tf_idf(bags), 0.5 * _tf_idf(_adjacent(sample))], format="csr")
        return cls(
            centred(bags @ (vectors - vectors.mean(axis=0))),
            csr_array(_SPARSE_WEIGHT * words, dtype=np.float32),
            unit_rows(bags @ (vectors - general @ vectors / general.sum())),
            _unit_rows(bags @ diags_array(keyness)),
            sample.sentences.document_of[sample.sentence_of_mention],
        )

    def take(self, rows: slice) -> "Contexts":
        return Contexts._make(column[rows] for column in self)


def split_mentions(contexts: Contexts, offsets: Ints, seed: int) -> Ints:
    """Each mention's sense among its term's, from 0. A term's mentions lie between two offsets."""
    senses = np.zeros(offsets[-1], np.int32)
    for start, stop in pairwise(offsets.tolist()):
        if stop - start >= 3 * _FEWEST_MENTIONS:
            own = contexts.take(slice(start, stop))
            senses[start:stop] = _joined(own, _clusters(own, np.random.default_rng(seed)))
    return senses


def _clusters(contexts: Contexts, rng: np.random.Generator) -> Ints:
    """By k-means on the vectors, and then on the words too, with each mention left out."""
    vectors, words = contexts.vectors, _used_columns(contexts.words)
    weights, count = np.ones(len(vectors), np.float32), len(vectors) // _FEWEST_MENTIONS
    start = spread_centres(vectors, weights, min(_CLUSTERS, count), rng)
    clusters = (vectors @ k_means(vectors, weights, start, _ROUNDS).T).argmax(axis=1)
    own = (_squares(vectors) + _squares(words))[:, None]
    for _ in range(_ROUNDS):
        members = _members(clusters)
        products = vectors @ (vectors.T @ members) + words @ (words.T @ members)
        squares = (members * products).sum(axis=0) - members * (2 * products - own)
        clusters = ((products - members * own) / np.sqrt(squares.clip(min=1e-6))).argmax(axis=1)
    return clusters


def _joined(contexts: Contexts, clusters: Ints) -> Ints:
    """Join the two groups that share most, until no two share enough. A small one always joins."""
    members = _members(clusters)
    tables = np.array(list(_pair_sums(contexts, members)))
    groups, fewest = np.eye(members.shape[1]), max(_FEWEST_MENTIONS, _LEAST_SHARE * len(members))
    cluster_sizes = members.sum(axis=0)
    while len(groups) > 1:
        sizes = groups @ cluster_sizes
        shared = _shared(groups @ tables @ groups.T, sizes)
        if sizes.min() < fewest:
            first, second = sizes.argmin(), shared[sizes.argmin()].argmax()
        elif shared.max() >= _APART:
            first, second = np.unravel_index(shared.argmax(), shared.shape)
        else:
            break
        groups[first] += groups[second]
        groups = np.delete(groups, second, axis=0)
    return groups.argmax(axis=0)[members.argmax(axis=1)]


def _pair_sums(contexts: Contexts, members: Floats) -> Iterator[Floats]:
    """For each two clusters, how alike all pairs of their distinct mentions are in each respect."""
    for rows in (contexts.topics, _used_columns(contexts.vocabulary)):
        sums = rows.T @ members
        yield sums.T @ sums - np.diag(_squares(rows) @ members)
    counts = indicator(np.unique(contexts.documents, return_inverse=True)[1]) @ members
    counts = counts[counts.sum(axis=1) < _WHOLE * len(members)]
    weights = 1 / (counts.sum(axis=1) - 1).clip(min=1)  # so that each mention counts once
    yield (counts.T * weights) @ counts - np.diag(weights @ counts)


def _shared(tables: Floats, sizes: Floats) -> Floats:
    """What two groups have in common. Each part is near 1 for two halves of one group."""
    means = tables[:2] / (np.outer(sizes, sizes) - np.diag(sizes)).clip(min=1)
    within = np.sqrt(np.diagonal(means, axis1=1, axis2=2).clip(min=1e-4))
    topics, vocabulary = means / within[:, None] / within[:, :, None]
    across, inside = 2 * tables[2], np.diag(tables[2])
    by_chance = 2 * np.outer(sizes, sizes) / np.add.outer(sizes, sizes) ** 2
    documents = across / (by_chance * (across + np.add.outer(inside, inside)) + 2)
    shared: Floats = _TOPICS * topics + _VOCABULARY * vocabulary + _DOCUMENTS * documents
    np.fill_diagonal(shared, -np.inf)
    return shared


def _adjacent(sample: MentionSample) -> csr_array:
    """Mentions by the two lemmas on each side, function words too, each in its place."""
    mentions, lemmas = sample.mentions, sample.sentences.lemmas
    size = len(sample.sentences.words.spellings)
    tokens = np.c_[mentions.starts - 2, mentions.starts - 1, mentions.stops, mentions.stops + 1]
    columns = lemmas.take(tokens, mode="wrap") + size * np.arange(4)
    weights = np.tile(np.array([0.5, 1, 1, 0.5], np.float32), len(mentions))
    cells = (weights, columns.ravel(), 4 * np.arange(len(mentions) + 1))
    return csr_array(cells, (len(mentions), 4 * size))


def _tf_idf(table: csr_array) -> csr_array:
    uses = np.bincount(table.indices, minlength=table.shape[1])
    rarity = np.log(table.shape[0] / (uses + 1), dtype=np.float32) * (uses > 1)
    return _unit_rows(table @ diags_array(rarity))


def _unit_rows(table: csr_array) -> csr_array:
    return csr_array(diags_array(_squares(table).clip(min=1e-12) ** -0.5) @ table)


def _squares(rows: Floats | csr_array) -> Floats:
    return np.asarray((rows**2).sum(axis=1))


def _used_columns(table: csr_array) -> csr_array:
    used, columns = np.unique(table.indices, return_inverse=True)
    return csr_array((table.data, columns, table.indptr), (table.shape[0], len(used)))


def _members(clusters: Ints) -> Floats:
    """Mentions by the clusters that are not empty."""
    return (clusters[:, None] == np.unique(clusters)).astype(np.float32)
