"""The ways in which a term may be written."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sortal.evidence.term import Term
from sortal.languages import language_named
from sortal.languages.english import plurals
from sortal.readers.cleaning import normalise
from sortal.text.languages import is_common_word
from sortal.text.taggers.english_lexicon import noun_singular, penn_tags
from sortal.text.tokens import split_words

# A list this long in which every term has a capital was probably typed so by habit.
_SHORTEST_HABIT = 5


class Spelling(NamedTuple):
    """Words in lower case match any case; words with a capital match as they are."""

    words: tuple[str, ...]
    term: int
    penalty: int  # where two terms could be meant, the lower wins
    may_be_name: bool


def spellings_of(terms: Sequence[Term], language: str) -> Iterator[Spelling]:
    ignore_case = _capitals_mean_nothing([term.name for term in terms], language)
    for term_id, term in enumerate(terms):
        for place, written in enumerate((term.name, *term.variants)):
            name = normalise(written.lower() if ignore_case else written)
            words = split_words(name)
            has_capital = name != name.lower()
            for changes, spelt in enumerate(_respellings(words, language)):
                penalty = 4 * min(changes, 1) + 2 * min(place, 1) + has_capital
                yield Spelling(tuple(spelt), term_id, penalty, has_capital)


def _respellings(words: list[str], language: str) -> Iterator[list[str]]:
    """The words themselves, then in the other number, and with hyphens and spaces exchanged."""
    if not words:
        return
    *first, last = words
    lasts = [last]
    if language == "en":
        one = noun_singular(last) if last.islower() else last
        lasts += plurals(last) if one == last else [one]
    for inflected in ([*first, ending] for ending in lasts):
        yield inflected
        if len(words) == 2:
            yield ["-".join(inflected)]
        if any("-" in word.strip("-") for word in words):
            yield " ".join(inflected).replace("-", " - ").split()  # as parsers cut them
            yield " ".join(inflected).replace("-", " ").split()


def _capitals_mean_nothing(names: list[str], language: str) -> bool:
    """Whether this is a list of common nouns typed as Apple, Pear, Plum, or all in capitals."""
    if len(names) < _SHORTEST_HABIT or any(name[0].islower() for name in names):
        return False
    if language_named(language).capitalises_nouns:
        return all(name.isupper() for name in names)
    heads = [name.split()[-1].lower() for name in names]
    if language == "en":
        common = sum(penn_tags().get(head, "NNP") not in ("NNP", "NNPS") for head in heads)
    else:
        common = sum(is_common_word(head, language) for head in heads)
    return common > 0.7 * len(names)
