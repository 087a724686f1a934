"""What is said of each noun: its adjectives, what is done to it, and what it does."""

from collections.abc import Iterator

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.pairs import PairCounts
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import keep_used, renumber
from sortal.languages import language_named
from sortal.text.phrases import NOMINAL, Phrases, skip
from sortal.text.taggers.tagged import Links, Relation

_Found = Iterator[tuple[Ints, Ints, Relation]]


def count_pairs(phrases: Phrases, links: Links, language: str) -> PairCounts:
    """Count the links whose noun is a common noun or a term."""
    sentences, prefixes = phrases.sentences, [relation.name.lower() for relation in Relation]
    keep = (phrases.tags[links.nouns] == Tag.NOUN) & ~phrases.inside_term[links.nouns]
    keep &= ~phrases.inside_term[links.predicates]
    keep &= ~sentences.has_lemma(language_named(language).empty_words, links.predicates)
    objects, object_ids = keep_used(phrases.names, phrases.name_of[links.nouns[keep]])
    keys = sentences.lemmas[links.predicates[keep]] * len(Relation) + links.relations[keep]
    used, predicate_ids = renumber(keys, len(sentences.words.spellings) * len(Relation))
    lemmas, relations = (column.tolist() for column in np.divmod(used, len(Relation)))
    predicates = [
        f"{prefixes[relation]}:{sentences.words.spellings[lemma]}"
        for lemma, relation in zip(lemmas, relations, strict=True)
    ]
    return PairCounts.from_rows(objects, predicates, object_ids, predicate_ids, np.ones(len(keys)))


def links_by_pattern(phrases: Phrases) -> Links:
    """Links read off the tags, for sentences that have no parse."""
    found = [*_adjectives_before(phrases), *_verbs_before(phrases), *_said_after(phrases)]
    nouns = np.concatenate([nouns for nouns, _, _ in found])
    predicates = np.concatenate([predicates for _, predicates, _ in found])
    relations = np.concatenate([np.full(len(nouns), relation) for nouns, _, relation in found])
    return Links(nouns[nouns >= 0], predicates[nouns >= 0], relations[nouns >= 0])


def _adjectives_before(phrases: Phrases) -> _Found:
    """A ripe pear; a ripe, sweet pear; black and white cows."""
    tags = phrases.tags
    adjectives = np.flatnonzero(tags == Tag.ADJECTIVE)
    after = skip(tags, adjectives, 1, Tag.ADJECTIVE)
    joined = (tags[after] == Tag.CONJUNCTION) | phrases.sentences.has_lemma({","}, after)
    joined &= tags.take(after + 1, mode="wrap") == Tag.ADJECTIVE
    after = skip(tags, after + joined, 1, Tag.ADJECTIVE)
    heads = np.where(is_one_of(tags[after], *NOMINAL), phrases.head_from(after), -1)
    yield _unless_possessor(phrases, heads), adjectives, Relation.AMOD


def _verbs_before(phrases: Phrases) -> _Found:
    """Peel the pear; a peeled pear; a barking dog."""
    tags, sentences = phrases.tags, phrases.sentences
    verbs = np.flatnonzero(tags == Tag.VERB)
    heads = _unless_possessor(phrases, phrases.head_from(verbs + 1))
    is_active = is_one_of(tags[verbs - 1], Tag.DETERMINER, Tag.ADJECTIVE)
    is_active &= phrases.ends_in_ing[verbs]
    is_passive = sentences.has_lemma({"be"}, skip(tags, verbs - 1, -1, Tag.ADVERB))
    is_passive &= ~phrases.ends_in_ing[verbs]
    takes_object = ~is_active & ~is_passive
    yield heads[takes_object], verbs[takes_object], Relation.OBJ
    yield heads[is_active], verbs[is_active], Relation.NSUBJ


def _said_after(phrases: Phrases) -> _Found:
    """The dog barks; the pear was eaten; pears grown by monks; the pear is ripe."""
    tags, sentences = phrases.tags, phrases.sentences
    heads = phrases.heads()
    # After a preposition or a verb, the noun is not the subject of what follows.
    heads = heads[~is_one_of(tags[phrases.before_phrase(heads)], Tag.PREPOSITION, Tag.VERB)]
    said = skip(tags, heads + 1, 1, Tag.AUXILIARY, Tag.ADVERB)
    after_be = sentences.has_lemma({"be"}, skip(tags, said - 1, -1, Tag.ADVERB))
    follower = (said + 1).clip(max=len(tags) - 1)
    ends_in_ing = phrases.ends_in_ing[said]
    is_verb = tags[said] == Tag.VERB
    is_passive = is_verb & ~ends_in_ing & (after_be | sentences.has_lemma({"by"}, follower))
    is_active = is_verb & ~is_passive
    describes = (tags[said] == Tag.ADJECTIVE) & after_be
    describes &= ~is_one_of(tags[follower], *NOMINAL, Tag.ADJECTIVE, Tag.PREPOSITION)
    yield heads[is_passive], said[is_passive], Relation.OBJ
    yield heads[is_active], said[is_active], Relation.NSUBJ
    yield heads[describes], said[describes], Relation.AMOD


def _unless_possessor(phrases: Phrases, heads: Ints) -> Ints:
    """In "peel the child's pear", nothing is said of the child."""
    return np.where(phrases.tags[heads + 1] == Tag.POSSESSIVE, -1, heads)
