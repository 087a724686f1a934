"""From the evidence and the categories to senses, features and vectors for similarity."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.summaries import marking_words
from sortal.descriptions.features import FeatureFinder
from sortal.descriptions.links import Links, find_links, listed_with, with_materials
from sortal.descriptions.senses import split_mentions
from sortal.descriptions.word_space import WordSpace
from sortal.evidence.arrays import Floats, Ints, Ragged, best_in_groups, rows_matrix
from sortal.evidence.linear import centred, grouping, unit_rows
from sortal.evidence.mentions import MentionSample
from sortal.languages import language_named
from sortal.model.categories import Categories
from sortal.model.descriptions import Descriptions, Senses, TermVectors
from sortal.settings import LearnSettings
from sortal.text.examples import ease_of
from sortal.text.lists import noun_lists
from sortal.text.phrases import Phrases

_CATEGORY_WEIGHT = 0.5  # of the category learner's vectors in a cosine, where word vectors have 1
_WORDS, _EXAMPLES = 8, 3  # for a sense
_FIT_WEIGHT = 7  # a sense whose cosine with the category is 0.1 higher counts as twice as common
_POOR_FIT = 0.25  # a sense joins no category that it fits worse than this share of terms fit theirs


class Usage(NamedTuple):
    """What the text says of the terms before there are categories, so a worker can find it."""

    space: WordSpace
    sense_of_mention: Ints
    links: Links
    listed: csr_array  # mentions by the words that they stand in a list with


def usage_in(sample: MentionSample, settings: LearnSettings) -> Usage:
    mentions, language = sample.mentions, settings.text.language
    phrases = Phrases.of(sample.sentences, mentions, sample.terms)
    space, lists = WordSpace.of(sample, phrases, language, settings.seed), noun_lists(phrases)
    return Usage(
        space,
        split_mentions(sample, space, settings.seed),
        find_links(phrases, mentions, lists, space, language_named(language)),
        listed_with(mentions, lists, space),
    )


def describe(
    sample: MentionSample,
    usage: Usage,
    categories: Categories,
    type_of_mention: Ints | None,
    main_senses: Mapping[str, list[str]],
    settings: LearnSettings,
) -> tuple[Descriptions, TermVectors]:
    """`main_senses` has, for some terms, the words of the sense that a user put first."""
    language, space = language_named(settings.text.language), usage.space
    terms, ease = sample.mentions.term_ids, ease_of(sample)
    own = centred(space.vectors[space.word_of_term])
    vectors = unit_rows(np.c_[own, _CATEGORY_WEIGHT**0.5 * categories.vectors])
    senses = _senses(sample, usage, categories, main_senses, ease)
    links = with_materials(usage.links, terms, categories.category_of, space.words, language)
    types = np.full(len(terms), -1) if type_of_mention is None else type_of_mention
    documents = sample.sentences.document_of[sample.sentence_of_mention]
    finder = FeatureFinder(space, senses, links, usage.listed, vectors, documents)
    features = finder.features(types, ease)
    return Descriptions(senses, features), TermVectors(vectors.astype(np.float16))


def _senses(
    sample: MentionSample,
    usage: Usage,
    categories: Categories,
    main_senses: Mapping[str, list[str]],
    ease: Floats,
) -> Senses:
    terms, space, found = sample.mentions.term_ids, usage.space, usage.sense_of_mention
    totals, sizes = np.bincount(terms, minlength=len(sample.terms)), np.ones(len(sample.terms), int)
    np.maximum.at(sizes, terms, found + 1)
    of_term = Ragged.of_lengths(sizes, np.arange(sizes.sum(), dtype=np.int32))
    sense_of, term_of = of_term.offsets[terms] + found, of_term.row_of_value()
    members = grouping(sense_of, len(term_of))
    # A term that has no mention has one sense, with no words.
    shares = np.maximum(np.diff(members.indptr), 1) / np.maximum(totals, 1)[term_of]
    counts = members @ space.contexts
    own_fit, nearest = _category_fits(counts.sqrt() @ centred(space.vectors), term_of, categories)
    top, _, _ = marking_words(counts * (counts > 0.5), _WORDS)
    words = [[space.words[word] for word in top[sense]] for sense in range(len(top))]

    # The main sense is the one that has most to do with the term's category, unless a pin says.
    claims = shares * np.exp(_FIT_WEIGHT * own_fit)
    claims /= np.bincount(term_of, claims)[term_of]
    for sense, term in enumerate(term_of.tolist()):
        claims[sense] += len(set(words[sense]) & set(main_senses.get(sample.terms[term], ())))
    main = best_in_groups(term_of, claims, 1)
    nearest[main] = categories.category_of
    order = np.lexsort((-shares, ~np.isin(of_term.values, main), term_of))

    marks = rows_matrix(top, counts.shape[1])
    typical = (marks.sorted_indices()[sense_of] * space.contexts).sum(axis=1)
    sense_of = np.argsort(order).astype(np.int32)[sense_of]
    best = best_in_groups(sense_of, ease + typical.clip(max=1.5), _EXAMPLES)
    examples = Ragged.of_lengths(np.bincount(sense_of[best], minlength=len(term_of)), best)
    words = [words[sense] for sense in order]
    split = np.flatnonzero((sizes[term_of] > 1) & (examples.lengths > 0))
    quoted = zip(*sample.concordance(best[examples.offsets[split]]), strict=True)
    quotes = dict(zip(split.tolist(), quoted, strict=True))
    return Senses(of_term, sense_of, shares[order], nearest[order], words, examples, quotes)


def _category_fits(topics: Floats, term_of: Ints, categories: Categories) -> tuple[Floats, Ints]:
    """How like the other members of its term's category each sense is; and its best one, or -1."""
    senses, terms = np.split(centred(np.r_[topics, grouping(term_of) @ topics]), [len(topics)])
    sums = grouping(categories.category_of) @ terms
    others = unit_rows(sums[categories.category_of] - terms)
    fits, own = senses @ unit_rows(sums).T, (senses * others[term_of]).sum(axis=1)
    fits[np.arange(len(senses)), categories.category_of[term_of]] = own
    least = np.quantile((terms * others).sum(axis=1), _POOR_FIT)
    return own, np.where(fits.max(axis=1) > max(least, 0), fits.argmax(axis=1), -1)
