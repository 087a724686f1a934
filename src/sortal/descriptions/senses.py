"""Senses: a term's mentions are cut into small clusters, which join until they clearly part."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, hstack

from sortal.descriptions.word_space import WordSpace
from sortal.evidence.arrays import Floats, Ints, offsets_of, ranges
from sortal.evidence.linear import k_means, row_sums, unit_rows
from sortal.evidence.mentions import MentionSample
from sortal.evidence.vocabulary import renumber

_CLUSTERS, _MENTIONS_A_CLUSTER, _ROUNDS = 12, 12, 4
_FEWEST_MENTIONS, _LEAST_SHARE = 25, 0.07  # of a sense
_APART = 0.63  # two groups of mentions that share less than this are two senses
_COMMON = 1e-4  # a word that is more frequent in the language at large says little of a sense
_WHOLE = 0.9  # a document with this share of a term's mentions is the corpus, and may mix senses
_WORDS_WEIGHT = 3  # in clustering, where topics have 1
_DIMENSIONS = 100  # the leading ones of the word vectors tell topics apart
_BLOCK = 20_000  # mentions whose tables are made together
_ONE_HOT = np.eye(_CLUSTERS, dtype=np.float32)


def split_mentions(sample: MentionSample, space: WordSpace, seed: int) -> Ints:
    """Each mention's sense among those of its term, from 0.

    A mention has `topics` (its words' vectors, summed) and a `vocabulary`. Both set it apart from
    the language at large, not from the corpus, so in a text on medicine all mentions are somewhat
    alike and few terms are split. Its `words` are the tf-idf of its context and adjacent tokens.
    """
    general, adjacent = space.general, _adjacent(sample)
    vectors = space.vectors[:, :_DIMENSIONS]
    vectors = vectors - general @ vectors / general.sum()
    keyness = np.log1p(_COMMON / np.maximum(general, _COMMON / 100))
    rarity, adjacent_rarity = _rarity(space.contexts), _rarity(adjacent)
    documents = sample.sentences.document_of[sample.sentence_of_mention]
    senses = np.zeros(len(documents), np.int32)
    for rows, spans in _blocks(sample.mentions.term_ids):
        bags, beside = space.contexts[rows], _weighted(adjacent[rows], adjacent_rarity)
        beside = _rows(beside, slice(0, len(rows))) / 2
        words = hstack([_weighted(bags, rarity), beside], format="csr")
        topics, vocabulary = unit_rows(bags @ vectors), _weighted(bags, keyness)
        senses[rows] = _senses(spans, topics, vocabulary, words, documents[rows], seed)
    return senses


def _blocks(terms: Ints) -> Iterator[tuple[Ints, list[slice]]]:
    """The mentions of a few terms that have enough for two senses, and each term's among them."""
    counts = np.bincount(terms)
    wanted, offsets = np.flatnonzero(counts >= 2 * _FEWEST_MENTIONS), offsets_of(counts)
    numbers = counts[wanted].cumsum() // _BLOCK
    for number in np.unique(numbers):
        block = wanted[numbers == number]
        spans = [slice(*bounds) for bounds in pairwise(offsets_of(counts[block]).tolist())]
        yield ranges(offsets[block], offsets[block + 1]), spans


def _senses(
    spans: list[slice],
    topics: Floats,
    vocabulary: csr_array,
    words: csr_array,
    documents: Ints,
    seed: int,
) -> Ints:
    senses, tables, sizes = np.zeros(len(topics), np.int32), [], []
    for span in spans:
        senses[span] = _clusters(topics[span], _rows(words, span), np.random.default_rng(seed))
        members, counts = _ONE_HOT[senses[span]], _by_document(documents[span], senses[span])
        tables.append(list(_pair_sums(topics[span], _rows(vocabulary, span), counts, members)))
        shares = counts / counts.sum(axis=1, keepdims=True)
        sizes.append([members.sum(axis=0), len(members) * shares.mean(axis=0)])
    for span, joined in zip(spans, _joined(np.array(tables), np.array(sizes)), strict=True):
        groups = _numbered(joined[senses[span]])
        senses[span] = _settled(_rows(words, span), groups) if groups.any() else 0
    return senses


def _clusters(topics: Floats, words: csr_array, rng: np.random.Generator) -> Ints:
    """By k-means on the topics, and then on the words too, with each mention left out."""
    weights, count = np.ones(len(topics), np.float32), len(topics) // _MENTIONS_A_CLUSTER
    start = rng.choice(topics, min(_CLUSTERS, count), replace=False)
    clusters: Ints = (topics @ k_means(topics, weights, start, _ROUNDS).T).argmax(axis=1)
    own, transposed = (_squares(topics) + _WORDS_WEIGHT * _squares(words))[:, None], words.T
    for _ in range(_ROUNDS):
        members = _ONE_HOT[clusters]
        products = topics @ (topics.T @ members) + _WORDS_WEIGHT * (words @ (transposed @ members))
        squares = (members * products).sum(axis=0) - members * (2 * products - own)
        cosines = (products - members * own) / np.sqrt(np.maximum(squares, 1e-6))
        clusters = np.where(members.any(axis=0), cosines, -np.inf).argmax(axis=1)
    return clusters


def _by_document(documents: Ints, clusters: Ints) -> Ints:
    """Documents by clusters: the number of mentions."""
    used, rows = np.unique(documents, return_inverse=True)
    counts = np.bincount(rows * _CLUSTERS + clusters, minlength=len(used) * _CLUSTERS)
    return counts.reshape(len(used), _CLUSTERS)


def _pair_sums(
    topics: Floats, vocabulary: csr_array, in_documents: Ints, members: Floats
) -> Iterator[Floats]:
    """For each two clusters, how alike all pairs of their distinct mentions are in each respect."""
    for rows in (topics, vocabulary):
        yield members.T @ (rows @ (rows.T @ members) - members * _squares(rows)[:, None])
    counts = in_documents[in_documents.sum(axis=1) < _WHOLE * len(members)]
    weights = 1 / np.maximum(counts.sum(axis=1) - 1, 1)  # so that each mention counts once
    yield (counts.T * weights) @ counts - np.diag(weights @ counts)


def _joined(tables: Floats, sizes: Floats) -> Ints:
    """Terms by clusters: the group. Two groups join while they share much, or one is small.

    `tables` has each term's `_pair_sums`. `sizes` has the clusters' mentions, and the same with
    every document counting alike, since a group that few documents have is only their topic.
    """
    terms, groups = np.arange(len(sizes)), np.tile(np.eye(_CLUSTERS), (len(sizes), 1, 1))
    fewest = np.maximum(_FEWEST_MENTIONS, _LEAST_SHARE * sizes[:, 0].sum(axis=1))
    for _ in range(_CLUSTERS - 1):
        summed = sizes @ groups  # which has clusters by groups
        pairs = groups.swapaxes(1, 2)[:, None] @ tables @ groups[:, None]
        shared = _shared(pairs, summed[:, 0])
        support = np.where(summed[:, 0] > 0, summed.min(axis=1), np.inf)
        is_small = support.min(axis=1) < fewest
        first = np.where(is_small, support.argmin(axis=1), shared.max(axis=2).argmax(axis=1))
        second = shared[terms, first].argmax(axis=1)
        joins = shared[terms, first, second] > np.where(is_small, -np.inf, _APART)
        groups[joins, :, first[joins]] += groups[joins, :, second[joins]]
        groups[joins, :, second[joins]] = 0
    joined: Ints = groups.argmax(axis=2)
    return joined


def _shared(tables: Floats, sizes: Floats) -> Floats:
    """Terms by groups by groups: what two have in common, from their `_pair_sums`.

    Each respect is near 1 for two halves of one group. A document keeps to one sense, but mentions
    are misplaced, so a fifth of what chance would give is allowed for.
    """

    def within(table: Floats) -> tuple[Floats, Floats]:
        diagonal = table.diagonal(axis1=1, axis2=2)
        return diagonal[:, :, None], diagonal[:, None]

    def relative(means: Floats) -> Floats:
        first, second = within(np.maximum(means, 1e-4))
        return means / np.sqrt(first * second)

    topics, vocabulary, documents = tables.swapaxes(0, 1)
    first, second = sizes[:, :, None], sizes[:, None]
    pairs = np.maximum(first * (second - _ONE_HOT), 1)
    by_chance = 2 * first * second / np.maximum(first + second, 1) ** 2
    expected = by_chance * (2 * documents + sum(within(documents)))
    shared = (
        relative(topics / pairs)
        + 2 * relative(vocabulary / pairs)
        + 30 * vocabulary / pairs  # stock phrases make a group very like itself
        + 3 * (2 * documents - expected / 5) / (expected + 10)
    )
    return np.where((first * second > 0) & (_ONE_HOT == 0), shared, -np.inf)


def _settled(words: csr_array, senses: Ints) -> Ints:
    """Each mention goes to the sense under which its words are likeliest, by naive Bayes."""
    cells = words.tocoo()
    uses = np.sqrt(cells.data)
    background = np.bincount(cells.col, uses)[cells.col] / uses.sum() + 1e-12
    for _ in range(_ROUNDS):
        odds = []
        for sense in range(senses.max() + 1):
            own = uses * (senses == sense)[cells.row]
            others = np.bincount(cells.col, own)[cells.col] - own
            logs = uses * np.log(others / (own.sum() + 1e-9) + background / 2)
            odds.append(row_sums(words, logs) + np.log((senses == sense).mean()) / 2)
        senses = _numbered(np.argmax(odds, axis=0))
    return senses


def _adjacent(sample: MentionSample) -> csr_array:
    """Mentions by the two lemmas on each side, function words too, each in its place."""
    mentions, lemmas = sample.mentions, sample.sentences.lemmas
    size = len(sample.sentences.words.spellings)
    tokens = np.c_[mentions.starts - 2, mentions.starts - 1, mentions.stops, mentions.stops + 1]
    columns = lemmas.take(tokens, mode="wrap") + size * np.arange(4, dtype=np.int32)
    weights = np.tile(np.array([0.5, 1, 1, 0.5], np.float32), len(mentions))
    cells = (weights, columns.ravel(), 4 * np.arange(len(mentions) + 1, dtype=np.int32))
    return csr_array(cells, (len(mentions), 4 * size))


def _rarity(table: csr_array) -> Floats:
    """Inverse document frequency. What only one mention has makes no two alike."""
    uses = np.bincount(table.indices, minlength=table.shape[1])
    rarity: Floats = np.log1p(table.shape[0] / (uses + 1), dtype=np.float32) * (uses > 1)
    return rarity


def _weighted(table: csr_array, weights: Floats) -> csr_array:
    """With a weight for each column, in rows of length 1."""
    values = table.data * weights.take(table.indices)
    values /= np.sqrt(row_sums(table, values**2).clip(min=1e-12)).repeat(np.diff(table.indptr))
    return csr_array((values, table.indices, table.indptr), table.shape)


def _rows(table: csr_array, span: slice) -> csr_array:
    """`table[span]` with no more columns than cells: a column is numbered by one of its cells."""
    offsets = table.indptr[span.start : span.stop + 1]
    columns, cell_of = table.indices[offsets[0] : offsets[-1]], np.empty(table.shape[1], np.int32)
    cell_of[columns] = np.arange(len(columns))
    cells = (table.data[offsets[0] : offsets[-1]], cell_of.take(columns), offsets - offsets[0])
    return csr_array(cells, (len(offsets) - 1, len(columns)))


def _squares(rows: Floats | csr_array) -> Floats:
    if isinstance(rows, csr_array):
        return row_sums(rows, rows.data**2)
    squares: Floats = np.einsum("ij,ij->i", rows, rows)
    return squares


def _numbered(groups: Ints) -> Ints:
    """From 0, with no gap."""
    return renumber(groups, _CLUSTERS)[1]
