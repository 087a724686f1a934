"""Lemmas alone, for any language: word classes come from function words and capitals."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import simplemma

from sortal.errors import InputError
from sortal.evidence.tags import Tag, is_one_of
from sortal.languages import language_named
from sortal.readers.documents.document import Document
from sortal.text.capitals import Case, case_of, in_usual_case, usual_spelling
from sortal.text.languages import has_dictionary
from sortal.text.taggers.tagged import Tagged
from sortal.text.tokens import END_FORM, tokenize

_LONGEST_WORD = 60
_LONGEST_MEAN_WORD = 6  # characters, in Chinese or Japanese that has been segmented
_GERMAN_ADJECTIVE_ENDINGS = ("e", "em", "en", "er", "es")


def tag_by_lemmas(documents: Sequence[Document], language: str) -> Tagged:
    if not language_named(language).spaces_words:
        _check_segmented(documents, language)
    tokens, lexicon = tokenize(documents, language), lexicon_of(language)
    forms, form_of = in_usual_case(tokens.forms, tokens.form_of, language)
    classes = np.array([lexicon.classes(form) for form in forms], np.uint8).reshape(-1, 3)
    inside, first, before_noun = classes[form_of].T
    before, earlier = np.roll(inside, 1), np.roll(inside, 2)
    opens = (before == Tag.END) | (before == Tag.PUNCTUATION) & (earlier == Tag.END)
    next_tag = np.roll(inside, -1)
    starts_name = (inside == Tag.NAME) & (next_tag == Tag.NAME)
    tags = np.where(opens & ~starts_name, first, inside)
    modifies = (next_tag == Tag.NOUN) & (opens | is_one_of(tags, Tag.WORD))
    tags = np.where(modifies, before_noun, tags)
    return Tagged(tokens.tagged(tags, lexicon.lemma, documents))


def _check_segmented(documents: Sequence[Document], language: str) -> None:
    text = "\n".join(document.text for document in documents)
    if len(text) > _LONGEST_MEAN_WORD * max(len(text.split()), 1):
        raise InputError(
            f"Text in '{language}' must first be cut into words. Use --tagger spacy, or give "
            "CoNLL-U, or text with spaces between its words."
        )


class _Lexicon:
    def __init__(self, language: str) -> None:
        self._language = language
        known = language_named(language)
        self._function_words, self._capitalises_nouns = (
            known.function_words,
            known.capitalises_nouns,
        )
        self._conjunctions, self._lower = known.conjunctions, known.lower
        self.classes = lru_cache(2**18)(self._classes)

    def _classes(self, form: str) -> tuple[Tag, Tag, Tag]:
        """A form's tag inside a sentence, as its first word, and before a noun."""
        word = self._lower(form)
        if (closed := self._closed_class(word)) is not None:
            return closed, closed, closed
        if not self._capitalises_nouns:
            first = Tag.NAME if case_of(form) == Case.UPPER else Tag.WORD
            return Tag.WORD if word == form else Tag.NAME, first, first
        lemma = self._look_up(word)
        is_noun = word != form and (lemma[0].isupper() or self._look_up(form)[0].isupper())
        first = Tag.NOUN if is_noun else Tag.WORD
        is_adjective = word.removeprefix(lemma) in _GERMAN_ADJECTIVE_ENDINGS
        return (
            Tag.WORD if word == form else Tag.NOUN,
            first,
            Tag.ADJECTIVE if is_adjective else first,
        )

    def _closed_class(self, word: str) -> Tag | None:
        if word == END_FORM:
            return Tag.END
        if word in self._conjunctions:
            return Tag.CONJUNCTION
        if not any(map(str.isalpha, word)):
            return Tag.NUMBER if word[0].isdigit() else Tag.PUNCTUATION
        if word[0] == "'":  # a clitic or a suffix
            return Tag.OTHER
        if self._function_words:
            listed = word.rstrip("'") in self._function_words
            is_function_word = listed or self._look_up(word) in self._function_words
        else:
            is_function_word = len(word) <= 2
        return Tag.OTHER if is_function_word or len(word) > _LONGEST_WORD else None

    def lemma(self, form: str, tag: int) -> str:
        if tag == Tag.NOUN and self._capitalises_nouns:  # German's lemmas depend on the capital
            form = form.capitalize() if self._is_shouted(form) else form
            lemma = self._look_up(form)
            return lemma if lemma[0].isupper() else form
        if tag in (Tag.WORD, Tag.ADJECTIVE, Tag.NOUN, Tag.VERB, Tag.AUXILIARY):
            return self._lower(self._look_up(self._lower(form)))
        return form if tag == Tag.NAME else self._lower(form)

    def _is_shouted(self, form: str) -> bool:
        return form.isupper() and usual_spelling(form, self._language) != form

    def _look_up(self, form: str) -> str:
        if len(form) > _LONGEST_WORD or not has_dictionary(self._language):
            return form
        return simplemma.lemmatize(form, self._language)


lexicon_of = cache(_Lexicon)
