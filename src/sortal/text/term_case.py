"""Which letter cases stand for a term, decided from how the corpus writes it.

The first rule that fits applies. A term matches

- as it was typed, if it is listed in two cases or is a function word in capitals (WHO);
- in any case, if it spells no common word (dna, Kubernetes);
- in capitals only, if it is typed so and has one such use for ten in lower case (AIDS);
- as a name only, if it is typed with a capital and is a name at least as often as not (Turkey);
- also capitalised outside longer names, if it then mostly follows a determiner ("each Pod");
- and otherwise in lower case, and where a capital marks no name.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import compress

import numpy as np

from sortal.evidence.arrays import Bools, Ints
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import keep_used
from sortal.languages import language_named
from sortal.languages.frequencies import general_frequency
from sortal.text.capitals import Case, case_of, cases_of
from sortal.text.languages import dictionary_lemma, is_common_word
from sortal.text.taggers.english_lexicon import penn_tags
from sortal.text.tokens import split_words

# An abbreviation is seldom a slip, so it yields only to a word that is this much commoner.
_RARE_CAPITALS = 10
_UNCOMMON = 1e-5  # in general text
_DETERMINING = (Tag.DETERMINER, Tag.ADJECTIVE, Tag.POSSESSIVE)


class Style(IntEnum):
    """How one use is written, by its last word."""

    LOWER = 0
    OPENING = 1  # with a capital that says nothing: first in a sentence, or in Title Case
    SHOUTED = 2  # in text that is all in capitals
    ABBREVIATION = 3  # in capitals among other words
    DETERMINED = 4  # capitalised after an article or an adjective, as no firm is: a Tenant
    BARE = 5  # capitalised, with nothing before it: at Apple
    OTHER_NAME = 6  # capitalised, and plural or before a noun, which says neither
    IN_NAME = 7  # a part of a longer name: Fiona Apple


_COMMON = frozenset({Style.LOWER, Style.OPENING, Style.SHOUTED})
_ALONE = frozenset({Style.DETERMINED, Style.BARE, Style.OTHER_NAME})
_AS_TYPED = {
    Case.NONE: _COMMON,
    Case.LOWER: _COMMON,
    Case.CAPITAL: frozenset(Style) - {Style.LOWER, Style.ABBREVIATION},
    Case.UPPER: frozenset({Style.SHOUTED, Style.ABBREVIATION}),
}


def styles_of(
    sentences: Sentences, starts: Ints, stops: Ints, is_inflected: Bools, language: str
) -> Ints:
    """The style of each run of tokens."""
    words, known = sentences.words, language_named(language)
    near = sentences.tokens.values[[starts - 1, stops - 1, stops]]
    tag_before, tag, tag_after = words.tags[near]
    spelt, forms = keep_used(words.spellings, words.forms[near])
    before, own, after = cases_of(spelt)[forms]
    is_article = np.fromiter(map(known.articles.__contains__, map(known.lower, spelt)), bool)
    is_determined = is_one_of(tag_before, *_DETERMINING) | is_article[forms[0]]
    is_name = tag == Tag.NAME
    stands_out = is_name | (before == Case.LOWER) | (after == Case.LOWER)
    styles = np.full(len(starts), Style.LOWER, np.int64)
    is_name &= own == Case.CAPITAL
    for style, applies in (  # a later one overrides an earlier
        (Style.OPENING, own == Case.CAPITAL),
        (Style.SHOUTED, own == Case.UPPER),
        (Style.ABBREVIATION, (own == Case.UPPER) & stands_out),
        (Style.BARE, is_name),
        (Style.DETERMINED, is_name & is_determined),
        (Style.OTHER_NAME, is_name & (is_inflected | (tag_after == Tag.NOUN))),
        (Style.IN_NAME, is_name & ((tag_before == Tag.NAME) | (tag_after == Tag.NAME))),
    ):
        styles[applies] = style
    return styles


def typed_case(name: str, language: str) -> Case:
    """That of the last word, as for a use."""
    return case_of(["", *split_words(name, language)][-1])


def styles_as_typed(name: str, language: str) -> frozenset[Style]:
    return _AS_TYPED[typed_case(name, language)]


def capitalised_by_habit(names: Sequence[str], uses: Ints) -> bool:
    """Whether a list gives a capital to most of the names that the corpus writes in lower case."""
    is_lower = uses[:, Style.LOWER] > uses[:, Style.ABBREVIATION : len(Style)].sum(axis=1)
    return 2 * sum(name[:1].isupper() for name in compress(names, is_lower)) > is_lower.sum()


def styles_in_use(name: str, uses: Ints, language: str, by_habit: bool) -> frozenset[Style]:
    """The styles that stand for a name, given its uses as a noun in each style.

    A capital that was typed `by_habit`, as in a spreadsheet's cells, does not ask for a name,
    unless the corpus hardly has the word in lower case.
    """
    known, typed = language_named(language), typed_case(name, language)
    words = split_words(known.lower(name), language) or [""]
    lower, abbreviated = uses[Style.LOWER], uses[Style.ABBREVIATION]
    named = uses[Style.DETERMINED :].sum()
    if typed == Case.UPPER and len(words) == 1 and words[0] in known.function_words:
        return _AS_TYPED[typed]
    if known.capitalises_nouns:  # das Essen is not essen
        is_capitalised = uses[Style.OPENING :].sum() > 0
        return frozenset(Style) - ({Style.LOWER} if is_capitalised else set())
    is_symbol = typed >= Case.CAPITAL and len(name) < 3  # Mg is not mg
    if not (is_symbol or is_ordinary_word(words[-1], language)) or (len(words) > 1 and not lower):
        return frozenset(Style)  # there is nothing to mistake it for
    as_typed = abbreviated if typed == Case.UPPER else named * is_symbol
    if as_typed and lower <= _RARE_CAPITALS * as_typed:
        return _AS_TYPED[typed]
    is_noun = uses[Style.DETERMINED] > uses[Style.BARE]
    asks_for_name = typed >= Case.CAPITAL and not (by_habit and _RARE_CAPITALS * lower > named)
    if asks_for_name and named >= max(lower, 1) and not (is_noun and len(words) == 1):
        return _AS_TYPED[Case.CAPITAL]
    styles = _COMMON | _ALONE if is_noun else _COMMON
    return styles | {Style.ABBREVIATION} if abbreviated > _RARE_CAPITALS * lower else styles


def is_ordinary_word(word: str, language: str) -> bool:
    """The English dictionary has many names in lower case, which the tagger's lexicon has not."""
    known = penn_tags() if language == "en" else {}
    if word not in known and (word.capitalize() in known or word.upper() in known):
        return False
    # It has cpu too, beside CPU. An ordinary word that is also an acronym is commoner: pet, PET.
    is_acronym = all(dictionary_lemma(form, language) == form for form in (word, word.upper()))
    if is_acronym and word.islower() and general_frequency(word, language) < _UNCOMMON:
        return False
    return is_common_word(word, language)
