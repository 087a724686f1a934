"""Senses: a term's mentions are cut into small clusters, which join until they clearly part."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from sortal.descriptions.word_space import WordSpace
from sortal.evidence.arrays import Floats, Ints, offsets_of
from sortal.evidence.linear import indicator, k_means, spread_centres, unit_rows
from sortal.evidence.mentions import MentionSample

_CLUSTERS, _MENTIONS_A_CLUSTER, _ROUNDS = 12, 12, 4
_FEWEST_MENTIONS, _LEAST_SHARE = 25, 0.07  # of a sense
_APART = 0.63  # two groups of mentions that share less than this are two senses
_COMMON = 1e-4  # a word that is more frequent in the language at large says little of a sense
_WHOLE = 0.9  # a document with this share of a term's mentions is the corpus, and may mix senses


class Contexts(NamedTuple):
    """A row for each mention of one term.

    `topics` and `vocabulary` set a mention apart from the language at large, not from the corpus.
    So in a text on medicine all mentions are somewhat alike, and few terms are split.
    """

    topics: Floats  # its words' vectors, summed
    vocabulary: csr_array
    words: csr_array  # tf-idf of its words, and of the tokens next to the term
    documents: Ints  # numbered from 0


def split_mentions(sample: MentionSample, space: WordSpace, seed: int) -> Ints:
    """Each mention's sense among those of its term, from 0."""
    vectors, general = space.vectors, space.general
    vectors = vectors - general @ vectors / general.sum()
    keyness = np.log1p(_COMMON / np.maximum(general, _COMMON / 100))
    adjacent = _adjacent(sample)
    rarity, adjacent_rarity = _rarity(space.contexts), _rarity(adjacent)
    documents = sample.sentences.document_of[sample.sentence_of_mention]
    senses = np.zeros(len(documents), np.int32)
    for start, stop in pairwise(offsets_of(np.bincount(sample.mentions.term_ids)).tolist()):
        if stop - start < 2 * _FEWEST_MENTIONS:
            continue
        bags, beside = space.contexts[start:stop], _weighted(adjacent[start:stop], adjacent_rarity)
        contexts = Contexts(
            unit_rows(bags @ vectors),
            _weighted(bags, keyness),
            hstack([_weighted(bags, rarity), beside / 2], format="csr"),
            np.unique(documents[start:stop], return_inverse=True)[1],
        )
        groups = _joined(contexts, _clusters(contexts, np.random.default_rng(seed)))
        senses[start:stop] = _settled(contexts.words, groups) if groups.any() else 0
    return senses


def _clusters(contexts: Contexts, rng: np.random.Generator) -> Ints:
    """By k-means on the topics, and then on the words too, with each mention left out."""
    topics, words = contexts.topics, contexts.words * 3**0.5
    weights, count = np.ones(len(topics), np.float32), len(topics) // _MENTIONS_A_CLUSTER
    start = spread_centres(topics, weights, min(_CLUSTERS, count), rng)
    clusters = (topics @ k_means(topics, weights, start, _ROUNDS).T).argmax(axis=1)
    own = (_squares(topics) + _squares(words))[:, None]
    for _ in range(_ROUNDS):
        members = _members(clusters)
        products = topics @ (topics.T @ members) + words @ (words.T @ members)
        squares = (members * products).sum(axis=0) - members * (2 * products - own)
        clusters = ((products - members * own) / np.sqrt(squares.clip(min=1e-6))).argmax(axis=1)
    return clusters


def _joined(contexts: Contexts, clusters: Ints) -> Ints:
    """Join the two groups that share most, until no two share enough. A small one always joins.

    So does one that few of the documents have: it is their topic.
    """
    members = _members(clusters)
    tables = np.array(list(_pair_sums(contexts, members)))
    spread = 1 / np.bincount(contexts.documents)[contexts.documents]
    counts = np.c_[members.sum(axis=0), spread @ members / spread.mean()]
    groups, fewest = np.eye(len(counts)), max(_FEWEST_MENTIONS, _LEAST_SHARE * len(members))
    while len(groups) > 1:
        sizes = groups @ counts
        shared, support = _shared(groups @ tables @ groups.T, sizes[:, 0]), sizes.min(axis=1)
        if support.min() < fewest:
            first, second = support.argmin(), shared[support.argmin()].argmax()
        elif shared.max() >= _APART:
            first, second = np.unravel_index(shared.argmax(), shared.shape)
        else:
            break
        groups[first] += groups[second]
        groups = np.delete(groups, second, axis=0)
    joined: Ints = groups.argmax(axis=0)[members.argmax(axis=1)]
    return joined


def _pair_sums(contexts: Contexts, members: Floats) -> Iterator[Floats]:
    """For each two clusters, how alike all pairs of their distinct mentions are in each respect."""
    for rows in (contexts.topics, contexts.vocabulary):
        sums = rows.T @ members
        yield sums.T @ sums - np.diag(_squares(rows) @ members)
    counts = indicator(contexts.documents) @ members
    counts = counts[counts.sum(axis=1) < _WHOLE * len(members)]
    weights = 1 / (counts.sum(axis=1) - 1).clip(min=1)  # so that each mention counts once
    yield (counts.T * weights) @ counts - np.diag(weights @ counts)


def _shared(tables: Floats, sizes: Floats) -> Floats:
    """What two groups have in common: their topics, their vocabulary and their documents.

    Each is near 1 for two halves of one group. A document keeps to one sense, but mentions are
    misplaced, so a fifth of what chance would give is allowed for.
    """
    means = tables[:2] / (np.outer(sizes, sizes) - np.diag(sizes)).clip(min=1)
    within = np.sqrt(np.diagonal(means, axis1=1, axis2=2).clip(min=1e-4))
    topics, vocabulary = means / within[:, None] / within[:, :, None]
    across, inside = 2 * tables[2], np.diag(tables[2])
    by_chance = 2 * np.outer(sizes, sizes) / np.add.outer(sizes, sizes) ** 2
    expected = by_chance * (across + np.add.outer(inside, inside))
    documents = (across - expected / 5) / (expected + 10)
    # Stock phrases make a group very like itself, so the plain overlap of words counts too.
    shared: Floats = topics + 2 * vocabulary + 30 * means[1] + 3 * documents
    np.fill_diagonal(shared, -np.inf)
    return shared


def _settled(words: csr_array, senses: Ints) -> Ints:
    """Each mention goes to the sense under which its words are likeliest, by naive Bayes."""
    words = words.sqrt()
    cells = words.tocoo()
    for _ in range(_ROUNDS):
        members = _members(senses)
        counts = words.T @ members
        others = (counts[cells.col] - members[cells.row] * cells.data[:, None]).clip(min=0)
        background = counts.sum(axis=1, keepdims=True)[cells.col] / counts.sum() + 1e-12
        logs = np.log(others / (counts.sum(axis=0) + 1e-9) + background / 2) * cells.data[:, None]
        odds = indicator(cells.row, len(senses)) @ logs + np.log(members.mean(axis=0)) / 2
        senses = odds.argmax(axis=1)
    numbers: Ints = _members(senses).argmax(axis=1)
    return numbers


def _adjacent(sample: MentionSample) -> csr_array:
    """Mentions by the two lemmas on each side, function words too, each in its place."""
    mentions, lemmas = sample.mentions, sample.sentences.lemmas
    size = len(sample.sentences.words.spellings)
    tokens = np.c_[mentions.starts - 2, mentions.starts - 1, mentions.stops, mentions.stops + 1]
    columns = lemmas.take(tokens, mode="wrap") + size * np.arange(4)
    weights = np.tile(np.array([0.5, 1, 1, 0.5], np.float32), len(mentions))
    cells = (weights, columns.ravel(), 4 * np.arange(len(mentions) + 1))
    return csr_array(cells, (len(mentions), 4 * size))


def _rarity(table: csr_array) -> Floats:
    """Inverse document frequency. What only one mention has makes no two alike."""
    uses = np.bincount(table.indices, minlength=table.shape[1])
    rarity: Floats = np.log1p(table.shape[0] / (uses + 1), dtype=np.float32) * (uses > 1)
    return rarity


def _weighted(table: csr_array, weights: Floats) -> csr_array:
    """With a weight for each column, in rows of length 1, and without the empty columns."""
    used, columns = np.unique(table.indices, return_inverse=True)
    values, rows = table.data * weights[table.indices], table.tocoo().row
    values /= np.sqrt(np.bincount(rows, values**2).clip(min=1e-12))[rows]
    return csr_array((values, columns, table.indptr), (table.shape[0], len(used)))


def _squares(rows: Floats | csr_array) -> Floats:
    return np.asarray((rows**2).sum(axis=1))


def _members(clusters: Ints) -> Floats:
    """Mentions by the clusters that are not empty."""
    members: Floats = (clusters[:, None] == np.unique(clusters)).astype(np.float32)
    return members
