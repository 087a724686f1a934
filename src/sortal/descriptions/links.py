"""The words that a sentence says of a mention, and in which relation."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sortal.descriptions.word_space import WordSpace
from sortal.evidence.arrays import Bools, Ints, Ragged, indicator, ranges
from sortal.evidence.linear import grouping
from sortal.evidence.mentions import Mentions
from sortal.evidence.tags import Tag, is_one_of
from sortal.languages.language import Language, respelt
from sortal.model.descriptions import PREDICATE_PREFIXES, RELATIONS
from sortal.text.connectors import connections
from sortal.text.lists import broader_nouns
from sortal.text.pairs import links_by_pattern
from sortal.text.phrases import NOMINAL, Phrases, skip
from sortal.text.taggers.tagged import Relation

IS_A, MADE_OF, LOOKS, UNKNOWN = map(RELATIONS.index, ("is a", "made of", "looks", ""))
NAMES_A_THING = [RELATIONS.index(name) for name in ("is a", "has", "made of", "is found in")]
_LONGEST_LIST, _LEAST_MADE, _FEWEST_FELLOWS = 5, 0.15, 2
_CLASSES = {"N": Tag.NOUN, "n": Tag.NOUN, "M": Tag.NOUN, "V": Tag.VERB}


class Links(NamedTuple):
    """A row for each word that is said of a mention."""

    mentions: Ints
    words: Ints
    relations: Ints
    is_sure: Bools  # "made of wood" is; "with wood" may mean many things

    def take(self, rows: Ints) -> "Links":
        return Links._make(column[rows] for column in self)


def find_links(
    phrases: Phrases, mentions: Mentions, lists: Ragged, space: WordSpace, language: Language
) -> Links:
    """By the patterns for pairs, for broader nouns, for connectors and for features."""
    named = np.flatnonzero(mentions.stops > mentions.starts)
    mention_at = np.full(len(phrases.tags), -1, np.int32)
    mention_at[mentions.stops[named] - 1] = named
    vague = language.generic_nouns | language.empty_modifiers | language.kind_nouns
    is_vague = np.array([word.lower() in vague for word in space.words])
    found, said = [], _all_links(phrases, mentions.take(named), lists, language)
    for nouns, tokens, relation, is_sure in said:
        rows, words = mention_at[nouns], space.word_of_token[tokens]
        keep = (rows >= 0) & (words >= 0) & ~is_vague[words] & (phrases.tags[tokens] != Tag.NAME)
        found.append(np.broadcast_arrays(rows[keep], words[keep], np.int8(relation), is_sure))
    return Links(*map(np.concatenate, zip(*found, strict=True)))


def with_materials(
    links: Links, terms: Ints, category_of: Ints, words: list[str], language: Language
) -> Links:
    """A steel or wooden knife is made of that, if the text says so of knives or their fellows.

    So a wood duck is not: such a word stands in no known relation. `terms` has each mention's term.
    """
    sure_words, relations = links.words[links.is_sure], links.relations[links.is_sure]
    uses = np.bincount(sure_words, np.isin(relations, NAMES_A_THING), len(words))
    made = np.bincount(sure_words, relations == MADE_OF, len(words))
    materials = np.flatnonzero(made >= np.maximum(2, _LEAST_MADE * uses))
    forms = {
        form: material
        for material in materials.tolist()
        for form in (words[material], *respelt(words[material], language.material_endings))
    }
    material_of = np.array([forms.get(word, -1) for word in words])[links.words]
    is_guess = (links.relations == MADE_OF) & ~links.is_sure
    is_material = (material_of >= 0) & (is_guess | (links.relations == LOOKS))
    is_stated, terms = (links.relations == MADE_OF) & links.is_sure, terms[links.mentions]
    stated = indicator(terms[is_stated], links.words[is_stated], (len(category_of), len(words)))
    of_category = grouping(category_of) @ stated >= _FEWEST_FELLOWS
    if is_material.any():
        terms, material = terms[is_material], material_of[is_material]
        is_material[is_material] = (
            stated[terms, material] + of_category[category_of[terms], material]
        )
    return Links(
        links.mentions,
        np.where(is_material, material_of, links.words),
        np.where(is_material, MADE_OF, np.where(is_guess, UNKNOWN, links.relations)),
        links.is_sure | is_material,
    )


def _all_links(
    phrases: Phrases, mentions: Mentions, lists: Ragged, language: Language
) -> Iterator[tuple[Ints, Ints, int, bool]]:
    is_framed = np.zeros(len(phrases.tags), bool)  # nouns whose verb only opens a pattern
    match = _matcher(phrases, mentions, language)
    for relation, written, is_sure in language.feature_patterns:
        pieces = tuple(written.split())
        nouns, tokens = match(1, pieces[1:]) if pieces[0] == "_" else match(-1, pieces[-2::-1])
        is_framed[nouns] |= is_sure
        if written.endswith("N"):
            nouns, tokens = _with_rest_of_list(lists, nouns, tokens)
        yield nouns, tokens, RELATIONS.index(relation), is_sure
    connected = connections(phrases, mentions)
    yield mentions.stops[connected.mentions] - 1, connected.properties, UNKNOWN, False

    pairs, sentences = links_by_pattern(phrases), phrases.sentences
    # A spotted cat is not one that is spotted by someone, and flying fish are not flown.
    is_attached = (pairs.relations == Relation.OBJ) & (pairs.predicates == pairs.nouns - 1)
    is_attached &= sentences.forms[pairs.predicates] != sentences.lemmas[pairs.predicates]
    yield pairs.nouns[is_attached], pairs.predicates[is_attached], UNKNOWN, False
    is_plain = ~is_attached & ~(is_framed[pairs.nouns] & (pairs.predicates > pairs.nouns))
    for relation, prefix in PREDICATE_PREFIXES.items():
        rows = is_plain & (pairs.relations == Relation[prefix.upper()])
        yield pairs.nouns[rows], pairs.predicates[rows], RELATIONS.index(relation), True

    has_mention = np.isin(lists.values, mentions.stops - 1, kind="table")
    broader = broader_nouns(phrases, lists.take(np.unique(lists.row_of_value()[has_mention])))
    yield broader.narrower, broader.broader, IS_A, True
    is_adjective = phrases.tags[broader.broader - 1] == Tag.ADJECTIVE  # a small bird is small
    yield broader.narrower[is_adjective], broader.broader[is_adjective] - 1, LOOKS, True


def _matcher(
    phrases: Phrases, mentions: Mentions, language: Language
) -> Callable[[int, tuple[str, ...]], tuple[Ints, Ints]]:
    """The notation is given at `FeaturePattern`. Patterns that begin alike share that work."""
    tags, all_heads = phrases.tags, mentions.stops - 1

    @cache
    def reached(step: int, pieces: tuple[str, ...]) -> tuple[Ints, Ints]:
        if pieces:
            heads, at = match(step, pieces)
        else:
            heads = all_heads[~is_one_of(tags[all_heads + 1], *NOMINAL)]
            at = heads + 1 if step > 0 else phrases.before_phrase(heads)
        return heads, _past_adverbs(phrases, at, language) if step > 0 else at

    def match(step: int, pieces: tuple[str, ...]) -> tuple[Ints, Ints]:
        """Going outward from the mentions: the heads of those that match, and where each ends."""
        if (piece := pieces[-1]) == "M":
            heads, at = all_heads, mentions.stops if step > 0 else mentions.starts - 1
        else:
            heads, at = reached(step, pieces[:-1])
        if piece == "N" and step > 0:
            at = np.where(
                phrases.sentences.has_lemma(language.negations, at), -1, phrases.head_from(at)
            )
        if piece in _CLASSES:
            holds = tags[at] == _CLASSES[piece]
            at = phrases.before_phrase(at) if piece == "n" else at
        else:
            holds = phrases.sentences.has_lemma(piece.removesuffix("?").split("|"), at)
            at = at + step * holds
        return (heads, at) if piece.endswith("?") else (heads[holds], at[holds])

    return match


def _past_adverbs(phrases: Phrases, at: Ints, language: Language) -> Ints:
    is_denied = phrases.sentences.has_lemma(language.negations, at)
    return np.where(is_denied, at, skip(phrases.tags, at, 1, Tag.ADVERB))


def _with_rest_of_list(lists: Ragged, nouns: Ints, tokens: Ints) -> tuple[Ints, Ints]:
    """What is made of wood and metal is made of metal."""
    items = np.searchsorted(lists.values, tokens)
    stops = lists.offsets[np.searchsorted(lists.offsets, items, "right")]
    stops = np.minimum(stops, items + _LONGEST_LIST)
    return np.repeat(nouns, stops - items), lists.values[ranges(items, stops)]


def listed_with(mentions: Mentions, lists: Ragged, space: WordSpace) -> csr_array:
    """Mentions by the words that stand near them in a list, which are mostly their fellows."""
    items = np.searchsorted(lists.values, mentions.stops - 1)
    rows = np.flatnonzero(np.append(lists.values, -2)[items] == mentions.stops - 1)
    items, own = items[rows], lists.row_of_value()[items[rows]]
    starts = np.maximum(lists.offsets[own], items - _LONGEST_LIST)
    stops = np.minimum(lists.offsets[own + 1], items + _LONGEST_LIST)
    rows = np.repeat(rows, stops - starts)
    words = space.word_of_token[lists.values[ranges(starts, stops)]]
    return indicator(rows[words >= 0], words[words >= 0], (len(mentions), len(space.words)))
