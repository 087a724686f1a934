"""The words that a sentence says of a mention, and in which relation."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sortal.descriptions.word_space import WordSpace
from sortal.evidence.arrays import Bools, Ints, Ragged, indicator, ranges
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
_LONGEST_LIST, _LEAST_MADE = 5, 0.15
_CLASSES = {"N": Tag.NOUN, "n": Tag.NOUN, "M": Tag.NOUN, "V": Tag.VERB}


class Links(NamedTuple):
    """A row for each word that is said of a mention."""

    mentions: Ints
    words: Ints
    relations: Ints
    is_sure: Bools  # "made of wood" is; "with wood" may mean many things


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
    for nouns, tokens, *kind in said:
        rows, words = mention_at[nouns], space.word_of_token[tokens]
        keep = (rows >= 0) & (words >= 0) & ~is_vague[words] & (phrases.tags[tokens] != Tag.NAME)
        found.append(np.broadcast_arrays(rows[keep], words[keep], *kind))
    links = Links(*map(np.concatenate, zip(*found, strict=True)))
    return _with_materials(links, space.words, language)


def _with_materials(links: Links, words: list[str], language: Language) -> Links:
    """Where things are often said to be made of steel, a steel knife is; and so is a wooden one.

    Any other word that only might be a material stands in no known relation.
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
    for relation, written, is_sure in language.feature_patterns:
        nouns, tokens = match(phrases, mentions, written, language)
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

    broader = broader_nouns(phrases, lists)
    yield broader.narrower, broader.broader, IS_A, True
    is_adjective = phrases.tags[broader.broader - 1] == Tag.ADJECTIVE  # a small bird is small
    yield broader.narrower[is_adjective], broader.broader[is_adjective] - 1, LOOKS, True


def match(
    phrases: Phrases, mentions: Mentions, pattern: str, language: Language
) -> tuple[Ints, Ints]:
    """The heads of the mentions at which a pattern holds, and the word that it ends in.

    The notation is given at `FeaturePattern`.
    """
    tags, heads, pieces = phrases.tags, mentions.stops - 1, pattern.split()
    step = 1 if pieces[0] == "_" else -1
    pieces, at = pieces[::step][1:], mentions.stops if step > 0 else mentions.starts - 1
    if pieces != ["M"]:
        heads = heads[~is_one_of(tags[heads + 1], *NOMINAL)]
        at = heads + 1 if step > 0 else phrases.before_phrase(heads)
    for piece in pieces:
        if step > 0 and piece != "M":
            at = _past_adverbs(phrases, at, language)
        if piece == "N" and step > 0:
            is_denied = _has(phrases, at, language.negations)
            at = np.where(is_denied, -1, phrases.head_from(at))
        if piece in _CLASSES:
            holds = tags[at] == _CLASSES[piece]
            at = phrases.before_phrase(at) if piece == "n" else at
        else:
            holds = _has(phrases, at, frozenset(piece.removesuffix("?").split("|")))
            at = at + step * holds
        if not piece.endswith("?"):
            heads, at = heads[holds], at[holds]
    return heads, at


def _past_adverbs(phrases: Phrases, at: Ints, language: Language) -> Ints:
    is_denied = _has(phrases, at, language.negations)
    return np.where(is_denied, at, skip(phrases.tags, at, 1, Tag.ADVERB))


def _has(phrases: Phrases, tokens: Ints, lemmas: frozenset[str]) -> Bools:
    sentences = phrases.sentences
    wanted = [sentences.words.positions.get(lemma, -1) for lemma in lemmas]
    return np.isin(sentences.lemmas[tokens], wanted)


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
