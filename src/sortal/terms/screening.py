"""Which candidates may be terms at all: no generic noun, fragment, or chance pair of words."""

from collections import Counter

from sortal.languages import language_named
from sortal.languages.english import ENGLISH
from sortal.languages.frequencies import general_frequency
from sortal.terms.survey import Survey
from sortal.terms.variants import Candidate

_WHOLE_SHARE = 0.2  # of a phrase's uses; below it, the phrase is a piece of longer ones
_EVERYDAY = 2e-5  # an adjective this common in general text mostly just describes
_BOUND_SHARE = 0.2  # of one part's uses, that must be with the other for a set phrase
_RELATIONAL_SHARE = 0.35
_ABOVE_CHANCE = 10  # how many times as often as by chance the parts of a phrase must meet


class Screen:
    def __init__(self, found: Survey, language: str, floor: int) -> None:
        self._found, self._language, self._floor = found, language, floor
        self._generic, self._words = language_named(language).generic_nouns, found.words.total()
        self._phrases = Counter[str]()
        for form, count in found.uses.items():
            self._phrases[form.lemmas] += count
        self._has_classes = bool(found.verbs) and not language_named(language).capitalises_nouns

    def passes(self, candidate: Candidate) -> bool:
        if candidate.mentions < self._floor or 2 * candidate.whole < self._floor:
            return False
        if candidate.abbreviations:
            return True
        if candidate.whole < _WHOLE_SHARE * candidate.mentions:
            return False
        lemmas = candidate.lemmas
        if len(lemmas) == 1:
            return self._is_specific_noun(lemmas[0], candidate)
        return self._is_set_phrase(lemmas, candidate)

    def _is_specific_noun(self, word: str, candidate: Candidate) -> bool:
        if any(form.text.isupper() for form in candidate.uses):
            return len(word) > 1
        if (
            len(word) < 3
            or word in self._generic
            or word in language_named(self._language).function_words
        ):
            return False
        if self._is_relational(word):
            return False
        is_noun = not word.endswith(language_named(self._language).no_noun_endings)
        return is_noun and candidate.mentions >= _WHOLE_SHARE * self._found.words[word]

    def _is_set_phrase(self, lemmas: list[str], candidate: Candidate) -> bool:
        first, *rest = lemmas
        words, uses = self._found.words, candidate.mentions
        first_uses = words[first]
        rest_uses = max(self._phrases[" ".join(rest)], words[rest[0]] * (len(rest) == 1), uses)
        if first in ENGLISH.numbered_nouns & self._generic and len(rest) == 1 and len(rest[0]) <= 4:
            return False  # type 2, of what?
        if 2 * self._found.verbs[rest[-1]] > words[rest[-1]]:
            return False
        is_bound = uses >= _BOUND_SHARE * min(first_uses, rest_uses)
        if rest[-1] in self._generic:
            return uses >= _BOUND_SHARE * first_uses
        if not self._has_classes or self._describes(first) or "'s" in rest:
            return is_bound
        return is_bound or uses * self._words >= _ABOVE_CHANCE * first_uses * rest_uses

    def _is_relational(self, word: str) -> bool:
        """Loss and formation mean little without their "of"."""
        needs_of = self._found.before_of[word] > _RELATIONAL_SHARE * self._found.words[word]
        return needs_of and general_frequency(word, self._language) > _EVERYDAY / 2

    def _describes(self, word: str) -> bool:
        is_adjective = 2 * self._found.adjectives[word] > self._found.words[word]
        return is_adjective and general_frequency(word, self._language) > _EVERYDAY
