"""Which languages there is a dictionary for, and whether a text is in its language."""

from collections.abc import Mapping

from simplemma.strategies import DictionaryLookupStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from sortal.errors import InputError
from sortal.languages import LANGUAGES

_look_up = DictionaryLookupStrategy().get_lemma
_CODES = sorted({*SUPPORTED_LANGUAGES, *LANGUAGES})


def language_code(language: str) -> str:
    """The code of a supported language: `de` for `DE` or `de-AT`."""
    code = language.lower().replace("_", "-").partition("-")[0]
    if code not in _CODES:
        known = ", ".join(_CODES)
        raise InputError(f"Unknown language '{language}'. --language takes one of: {known}.")
    return code


def has_dictionary(language: str) -> bool:
    return language in SUPPORTED_LANGUAGES


def dictionary_lemma(word: str, language: str) -> str | None:
    return _look_up(word, language) if word and has_dictionary(language) else None


def is_common_word(word: str, language: str) -> bool:
    """Whether the language's dictionary has the word in lower case."""
    return (dictionary_lemma(word, language) or "").islower()


def check_language(word_counts: Mapping[str, int], language: str) -> None:
    """Refuse text whose commonest words, in lower case, are plainly of another language."""
    total = sum(word_counts.values())
    other_script = sum(count for word, count in word_counts.items() if not word.isascii())
    known = sum(count for word, count in word_counts.items() if dictionary_lemma(word, language))
    if not has_dictionary(language):  # none of those is written in the Latin script
        known = other_script
    if known >= 0.9 * total:
        return
    uses = {
        code: sum(word_counts.get(word, 0) for word in other.function_words)
        for code, other in LANGUAGES.items()
        if other.function_words
    }
    likeliest = max(uses, key=uses.__getitem__)
    problem = f"The text does not look like the language '{language}'."
    if uses[likeliest] > max(0.25 * total, 2 * uses.get(language, known / 2)):
        raise InputError(f"{problem} Try --language {likeliest}.")
    if known < 0.1 * total and other_script > 0.5 * total:
        raise InputError(f"{problem} Name its language with --language.")
