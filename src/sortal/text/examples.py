"""Real sentences that show a term at its most characteristic."""

import numpy as np

from sortal.evidence.arrays import Floats, Ints, Ragged, best_in_groups
from sortal.evidence.mentions import MentionSample
from sortal.evidence.tags import Tag, is_one_of
from sortal.text.phrases import NOMINAL

EXAMPLES_A_TERM = 5
_EASY_LENGTH = 20  # tokens


def ease_of(sample: MentionSample) -> Floats:
    """For each mention, up to 1: whether it heads its phrase, in a short sentence with a verb."""
    sentences, mentions, sentence = sample.sentences, sample.mentions, sample.sentence_of_mention
    lengths = sentences.tokens.lengths[sentence]
    is_verb = is_one_of(sentences.tags, Tag.VERB, Tag.AUXILIARY, Tag.WORD)
    has_verb = np.logical_or.reduceat(is_verb, sentences.tokens.offsets[:-1])[sentence]
    modifies = is_one_of(sentences.tags[mentions.stops], *NOMINAL)
    ease: Floats = has_verb - 1.0 * modifies - np.abs(np.log(lengths / _EASY_LENGTH))
    return ease


def choose_examples(sample: MentionSample, marks: Floats, types: Ints) -> Ragged:
    """Each term's best mentions: in short, whole sentences, from its commonest feature types.

    `marks` says how well each mention's context marks its term, from 0 to about 1.
    """
    sentences, mentions, sentence = sample.sentences, sample.mentions, sample.sentence_of_mention
    scores = marks + ease_of(sample)
    named = np.flatnonzero(mentions.stops > mentions.starts)
    terms = mentions.term_ids.astype(np.int64)
    named = named[best_in_groups((terms * len(sentences) + sentence)[named], scores[named], 1)]
    _, groups, sizes = np.unique(
        (terms * (types.max() + 2) + types + 1)[named], return_inverse=True, return_counts=True
    )
    scores = scores[named] + 0.3 * np.log(sizes[groups])
    scores[best_in_groups(groups, scores, 1)] += 1  # one from each type, before a second from any
    chosen = named[best_in_groups(terms[named], scores, EXAMPLES_A_TERM)]
    return Ragged.of_lengths(np.bincount(terms[chosen], minlength=len(sample.terms)), chosen)
