"""What Sortal knows of each language."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module

from simplemma.strategies import DictionaryLookupStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from sortal.errors import InputError

CAPITALISE_NOUNS = frozenset({"de", "lb"})
CONJUNCTIONS = {
    "da": "og eller",
    "de": "und oder sowie",
    "es": "y e o u",
    "fr": "et ou",
    "it": "e ed o",
    "nb": "og eller",
    "nl": "en of",
    "pl": "i oraz lub",
    "pt": "e ou",
    "ru": "и или",
    "sv": "och eller",
    "tr": "ve veya",
}
# Content words by their class that say nothing about a thing.
_EMPTY_WORDS = {
    "en": "other such many much more most less least several few fewer same own various certain "
    "only also very",
}
_STOP_LISTS = {
    "da": "DANISH",
    "de": "GERMAN",
    "en": "EN_PLUS",
    "es": "SPANISH",
    "fr": "FRENCH",
    "it": "ITALIAN",
    "nb": "NORWEGIAN",
    "nl": "DUTCH",
    "pt": "PORTUGUESE",
    "ru": "RUSSIAN",
    "sv": "SWEDISH",
    "tr": "TURKISH",
}

_look_up = DictionaryLookupStrategy().get_lemma


def language_code(language: str) -> str:
    """The code of a supported language: `de` for `DE` or `de-AT`."""
    code = language.lower().replace("_", "-").partition("-")[0]
    if code not in SUPPORTED_LANGUAGES:
        known = ", ".join(sorted(SUPPORTED_LANGUAGES))
        raise InputError(f"Unknown language '{language}'. --language takes one of: {known}.")
    return code


@cache
def function_words(language: str) -> frozenset[str]:
    if language not in _STOP_LISTS:
        return frozenset()
    return frozenset(
        getattr(import_module("bm25s.stopwords"), f"STOPWORDS_{_STOP_LISTS[language]}")
    )


def empty_words(language: str) -> list[str]:
    return _EMPTY_WORDS.get(language, "").split()


def is_common_word(word: str, language: str) -> bool:
    """Whether the language's dictionary has the word in lower case."""
    return (_look_up(word, language) or "").islower()


def check_language(word_counts: Mapping[str, int], language: str) -> None:
    """Refuse text whose commonest words, in lower case, are plainly of another language."""
    total = sum(word_counts.values())
    known = sum(count for word, count in word_counts.items() if _look_up(word, language))
    if known >= 0.9 * total:
        return
    uses = {
        code: sum(word_counts.get(word, 0) for word in function_words(code)) for code in _STOP_LISTS
    }
    likeliest = max(uses, key=uses.__getitem__)
    problem = f"The text does not look like the language '{language}'."
    if uses[likeliest] > max(0.25 * total, 2 * uses.get(language, known / 2)):
        raise InputError(f"{problem} Try --language {likeliest}.")
    other_script = sum(count for word, count in word_counts.items() if not word.isascii())
    if known < 0.1 * total and other_script > 0.5 * total:
        raise InputError(f"{problem} Name its language with --language.")
