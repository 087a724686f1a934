"""What can be known of a language. Each field's default stands for knowing nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sortal.languages.cues import Cues

WordSet = frozenset[str]
Endings = tuple[tuple[str, str], ...]  # an ending, and what takes its place


def words(text: str) -> WordSet:
    return frozenset(text.split())


def endings(text: str) -> Endings:
    """Of "aux>al s>", -aux gives way to -al and -s to nothing. With no ">", an ending stays."""
    return tuple((rule.split(">")[0], rule.split(">")[-1]) for rule in text.split())


def respelt(word: str, rules: Endings) -> list[str]:
    """The word under each rule whose ending it has. Only some of these are words."""
    return [word.removesuffix(old) + new for old, new in rules if word[1:].endswith(old)]


class FeaturePattern(NamedTuple):
    """How a sentence gives a feature, as "_ be? make of|from N" does.

    `_` is the term's noun phrase. The other end is the feature: a noun phrase N, a verb V, or a
    noun M in a compound with the term. Between them stand lemmas, with | between choices and ?
    after one that may be missing, and n for any noun phrase. Adverbs are passed over.
    """

    relation: str
    written: str
    is_sure: bool = True  # else the words often mean something else


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    capitalises_nouns: bool = False
    head_first: bool = False  # pomme de terre, against apple tree
    compounds: bool = False  # written as one word: Apfelbaum
    spaces_words: bool = True
    apostrophe_suffixes: bool = False  # Ankara'da
    lower: Callable[[str], str] = str.lower
    # The other forms that a noun may have. The dictionary's lemmas do the rest.
    noun_forms: Callable[[str], list[str]] = lambda _: []
    # A parser's lemma without its grammar, given whether the word is a noun.
    bare_lemma: Callable[[str, bool], str] = lambda lemma, _: lemma
    # What an inflected word may stand for, the likeliest first.
    stems: Callable[[str], list[str]] = lambda _: []
    # What a word's regional spellings have in common: colour, color.
    one_spelling: Callable[[str], str] = str
    singulars: Callable[[str], list[str]] = lambda _: []  # the same, of a noun

    function_words: WordSet = frozenset()
    conjunctions: WordSet = frozenset()
    # Words that open a noun phrase, and the prepositions that may stand inside a term.
    articles: WordSet = frozenset()
    prepositions: WordSet = frozenset()
    # From a plural to its singular.
    plural_endings: Endings = ()
    oblique_endings: tuple[str, ...] = ()  # of the cases that make a poor name for a term
    # With no tagger, a lemma is of a class if one of its rules makes a known word of it, or leaves
    # it as it is: French "parler" is a verb because there is "parlait".
    verb_endings: Endings = ()
    adjective_endings: Endings = ()
    adverb_endings: Endings = ()
    negations: WordSet = frozenset()
    # Content words by their class that say nothing about a thing.
    empty_words: WordSet = frozenset()
    # The words for "of" that may stand inside a term.
    joiners: WordSet = frozenset()
    # Nouns that any field uses, and that name no thing of its own.
    generic_nouns: WordSet = frozenset()
    # Adjectives that count, point or judge, and so make no new term of a noun.
    empty_modifiers: WordSet = frozenset()
    # Nouns that a number or a letter completes: type 2, stage IV.
    numbered_nouns: WordSet = frozenset()
    # In "a kind of bird", the noun after one of these is what is meant.
    kind_nouns: WordSet = frozenset()
    # What stands between two names of one thing.
    also_called: tuple[str, ...] = ()

    cues: Cues | None = None
    feature_patterns: tuple[FeaturePattern, ...] = ()
    material_endings: Endings = ()  # from a material to its adjective: wood, wooden
    # Asked what kind of thing a term is, an encoder stresses its kind over its topic.
    encoder_prompts: tuple[str, ...] = ("{}",)
