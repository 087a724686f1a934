"""The stored evidence under a new list of terms."""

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
        evidence, before = _under(evidence, corpus.terms, terms)
        evidence = _with_mentions_of(evidence, before, terms, is_new, settings.text.language)
        evidence = replace(evidence, sample=evidence.sample.thinned(most, seed))
    if is_new.any() or not model.has(Definitions):
        found = defining_in_sample(evidence.sample, settings.text.language)
        definitions = DefiningSentences.merge([evidence.definitions, found])
        evidence = replace(evidence, definitions=definitions)
    return evidence


def mention_keys(sample: MentionSample) -> Hashes:
    """A hash of each mention's term, sentence and place, which is the same in any sample."""
    sentences, rows = sample.sentences, sample.sentence_of_mention
    keys = combine(hash_names(sample.terms)[sample.mentions.term_ids], sentences.hashes[rows])
    return combine(keys, sample.mentions.starts - sentences.tokens.offsets[rows])


def _under(
    evidence: TextEvidence, old: list[Term], new: Sequence[Term]
) -> tuple[TextEvidence, list[Term]]:
    """An old term's evidence goes to the new term that has its name, if only as a variant.

    It also gives each new term with just the spellings under which it was looked for before.
    """
    names = [term.name for term in new]
    owners = {variant: place for place, term in enumerate(new) for variant in term.variants}
    owners |= {name: place for place, name in enumerate(names)}
    places = np.array([owners[term.name] for term in old], np.int32)
    spellings: list[list[str]] = [[] for _ in new]
    for term, place in zip(old, places.tolist(), strict=True):
        spellings[place] += [term.name, *term.variants]
    before = [Term(name, tuple(own)) for name, own in zip(names, spellings, strict=True)]

    def summed(counts: Ints) -> Ints:
        return np.bincount(places, counts, len(new)).astype(np.int64)

    heirs = {term.name: names[place] for term, place in zip(old, places.tolist(), strict=True)}
    sample, pairs, left_out = evidence.sample, evidence.pairs, evidence.left_out_counts
    mentions = replace(sample.mentions, term_ids=places[sample.mentions.term_ids])
    defined = evidence.definitions.of_term.items()
    return replace(
        evidence,
        sample=MentionSample(names, sample.sentences, mentions),
        mention_counts=summed(evidence.mention_counts),
        left_out_counts=None if left_out is None else summed(left_out),
        pairs=PairCounts.from_rows(
            [heirs.get(name, name) for name in pairs.objects],
            pairs.predicates,
            pairs.seen.row_of_value(),
            pairs.seen.values,
            pairs.counts,
        ),
        definitions=DefiningSentences.best_of((heirs[term], found) for term, found in defined),
    ), before


def _with_mentions_of(
    evidence: TextEvidence, before: list[Term], terms: Sequence[Term], is_new: Bools, language: str
) -> TextEvidence:
    """A new mention displaces an old one inside it: "ice cream" is no longer one of "cream"."""
    sample, old = evidence.sample, evidence.sample.mentions

    def mentions_of(terms: Sequence[Term]) -> Mentions:
        return TermMatcher.fitted_to(sample.sentences, terms, language).find(sample.sentences)

    found = mentions_of(terms)
    # A term whose sample is full has mentions here that were counted, and left out.
    was_found = mentions_of(before)
    is_counted = np.isin(_spans(found, len(terms)), _spans(was_found, len(terms)))
    is_counted &= evidence.mention_counts[found.term_ids] > 0
    is_counted |= np.isin(_spans(found, len(terms)), _spans(old, len(terms)))
    added = found.take(is_new[found.term_ids] & ~is_counted)
    taken = np.zeros(len(sample.sentences.tokens.values), bool)
    taken[ranges(added.starts, added.stops)] = True
    is_displaced = (old.stops > old.starts) & (taken[old.starts] | taken[old.stops - 1])
    # The mentions under a variant that was taken away go with it.
    is_lost = np.isin(_spans(old, len(terms)), _spans(was_found, len(terms))) & is_new[old.term_ids]
    is_displaced |= is_lost & ~np.isin(_spans(old, len(terms)), _spans(found, len(terms)))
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
