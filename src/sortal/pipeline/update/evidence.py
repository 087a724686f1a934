"""The stored evidence under a longer list of terms."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sortal.evidence.arrays import Bools, Hashes, Ints, ranges
from sortal.evidence.definitions import DefiningSentences
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.mentions import Mentions, MentionSample
from sortal.evidence.pairs import PairCounts
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.evidence.vocabulary import positions_in
from sortal.model.broader import Definitions
from sortal.model.corpus import Corpus
from sortal.model.parts import Parts
from sortal.model.pins import SetAside
from sortal.settings import LearnSettings
from sortal.text.definitions import defining_in_sample
from sortal.text.matching import TermMatcher
from sortal.text.pairs import count_pairs, links_by_pattern
from sortal.text.phrases import Phrases
from sortal.text.taggers.tagged import Links


def stored_evidence(model: Parts, terms: Sequence[Term], settings: LearnSettings) -> TextEvidence:
    """All that the model kept. A new term, or a new variant, is looked for in its sentences."""
    corpus = model.part(Corpus)
    evidence, most, seed = corpus.evidence, settings.text.max_mentions, settings.seed
    if model.has(SetAside):
        sample = MentionSample.join([evidence.sample, model.part(SetAside).sample])
        evidence = replace(evidence, sample=sample.thinned(most, seed))
    known = set(corpus.terms)
    is_new = np.array([term not in known for term in terms], bool)
    if is_new.any():
        evidence = _under(evidence, [term.name for term in terms])
        evidence = _with_mentions_of(evidence, terms, is_new, settings.text.language)
        evidence = replace(evidence, sample=evidence.sample.thinned(most, seed))
    if is_new.any() or not model.has(Definitions):
        found = defining_in_sample(evidence.sample, settings.text.language)
        definitions = DefiningSentences.merge([corpus.evidence.definitions, found])
        evidence = replace(evidence, definitions=definitions)
    return evidence


def mention_keys(sample: MentionSample) -> Hashes:
    """A hash of each mention's term, sentence and place, which is the same in any sample."""
    sentences, rows = sample.sentences, sample.sentence_of_mention
    keys = combine(hash_names(sample.terms)[sample.mentions.term_ids], sentences.hashes[rows])
    return combine(keys, sample.mentions.starts - sentences.tokens.offsets[rows])


def _under(evidence: TextEvidence, names: list[str]) -> TextEvidence:
    sample = evidence.sample
    positions, places = positions_in(names, sample.terms), positions_in(sample.terms, names)
    counts, left_out = evidence.mention_counts, evidence.left_out_counts
    mentions = replace(sample.mentions, term_ids=positions[sample.mentions.term_ids])
    return replace(
        evidence,
        sample=MentionSample(names, sample.sentences, mentions),
        mention_counts=np.append(counts, 0)[places],
        left_out_counts=None if left_out is None else np.append(left_out, 0)[places],
    )


def _with_mentions_of(
    evidence: TextEvidence, terms: Sequence[Term], is_new: Bools, language: str
) -> TextEvidence:
    """A new mention displaces an old one inside it: "ice cream" is no longer one of "cream"."""
    sample, old = evidence.sample, evidence.sample.mentions

    def mentions_of(terms: Sequence[Term]) -> Mentions:
        return TermMatcher.fitted_to(sample.sentences, terms, language).find(sample.sentences)

    found = mentions_of(terms)
    # A term whose sample is full has mentions here that were counted, and left out.
    was_found = mentions_of([Term(term.name) for term in terms])
    is_counted = np.isin(_spans(found, len(terms)), _spans(was_found, len(terms)))
    is_counted &= evidence.mention_counts[found.term_ids] > 0
    is_counted |= np.isin(_spans(found, len(terms)), _spans(old, len(terms)))
    added = found.take(is_new[found.term_ids] & ~is_counted)
    taken = np.zeros(len(sample.sentences.tokens.values), bool)
    taken[ranges(added.starts, added.stops)] = True
    is_displaced = (old.stops > old.starts) & (taken[old.starts] | taken[old.stops - 1])
    counts = evidence.mention_counts + np.bincount(added.term_ids, minlength=len(terms))
    counts -= np.bincount(old.term_ids[is_displaced], minlength=len(terms))
    mentions = Mentions.join([old.take(~is_displaced), added])
    pairs = _with_new_objects(evidence.pairs, replace(sample, mentions=found), is_new, language)
    return replace(
        evidence, sample=replace(sample, mentions=mentions), mention_counts=counts, pairs=pairs
    )


def _spans(mentions: Mentions, n_terms: int) -> Ints:
    return mentions.starts.astype(np.int64) * n_terms + mentions.term_ids


def _with_new_objects(
    pairs: PairCounts, sample: MentionSample, is_new: Bools, language: str
) -> PairCounts:
    """Every noun's pairs were counted, but not those of a phrase that was not yet a term."""
    lacking = is_new & (positions_in(pairs.objects, sample.terms) < 0)
    rows = lacking[sample.mentions.term_ids]
    if not rows.any():
        return pairs
    sample = sample.take(rows)
    phrases = Phrases.of(sample.sentences, sample.mentions, sample.terms)
    links = links_by_pattern(phrases)
    of_a_term = np.isin(links.nouns, sample.mentions.stops - 1)
    links = Links(links.nouns[of_a_term], links.predicates[of_a_term], links.relations[of_a_term])
    return PairCounts.merge([pairs, count_pairs(phrases, links, language)])
