"""The words of a corpus: which are one word, what each is an inflection of, and its class."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sortal.evidence.arrays import Bools, Ints, best_in_groups
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import encode, positions_in
from sortal.languages.language import Endings, Language, WordSet, respelt
from sortal.terms.abbreviations import is_abbreviation
from sortal.text.languages import _look_up as dictionary_lemma

CONTENT = (Tag.NOUN, Tag.NAME, Tag.VERB, Tag.ADJECTIVE, Tag.ADVERB)

_WORDLIKE = re.compile(r"(?=.*[^\W\d_]).{1,60}").fullmatch
_QUANTITY = re.compile(r"\d[\d.,]*-?[^\W\d_]{1,3}\d?").fullmatch  # 1Gi, 10mg, 2nd
_PLACEHOLDER = re.compile(r"[a-z]\d|([a-z])\1{2,}|([a-z_-]{3,}?)[-_]?\d\d?").fullmatch
_NOUN_SHARE = 0.2  # of a word's uses, that must head a phrase with an article


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words are in lower case, but for acronyms."""

    sentences: Sentences
    language: Language
    words: list[str]
    bases: list[str]  # of each word: a noun's singular, an adjective's plain form
    lemmas: list[str]  # the same, but that a verb has its infinitive
    tagged_lemmas: list[str]  # the tagger's, by which a listed term is matched
    word_of: Ints  # this and the rest have an entry for each token
    tags: Ints  # with a class for every content word

    @classmethod
    def of(cls, sentences: Sentences, language: Language) -> "Lexicon":
        words, word_of = _words(sentences, language)
        tags = _plain_tags(sentences, words, word_of, language)
        lemmas = _commonest_lemmas(sentences, words, word_of)
        is_verb = np.zeros(len(words), bool)
        if (unknown := tags == Tag.WORD).any():
            guessed = np.array([_class_by_form(lemma, language) for lemma in lemmas], np.uint8)
            is_verb = guessed == Tag.VERB
            guessed[_heads_phrases(words, word_of, tags, language)] = Tag.NOUN
            tags[unknown] = guessed[word_of[unknown]]
        acts = _share(word_of, tags == Tag.VERB) > 0.5
        bases = _bases(words, lemmas, is_verb | acts, language)
        plain = np.where(acts, np.array(lemmas, object), np.array(bases, object)).tolist()
        return cls(sentences, language, words, bases, plain, lemmas, word_of, tags)

    def among(self, words: WordSet) -> Bools:
        """Which tokens are one of some words."""
        return _among(self.words, words)[self.word_of]

    def is_in_prose(self, starts: Ints, stops: Ints) -> Bools:
        """The runs whose capitals mean something: not first in a sentence, nor in a heading."""
        return ~self.opens_sentence[starts] & (self._is_lower[starts - 1] | self._is_lower[stops])

    @cached_property
    def _is_lower(self) -> Bools:
        return self.sentences.spellings_where(str.islower)[self.sentences.forms]

    @cached_property
    def is_content(self) -> Bools:
        return is_one_of(self.tags, *CONTENT)

    @cached_property
    def is_capitalised(self) -> Bools:
        return _capitalised(self.sentences)

    @cached_property
    def opens_sentence(self) -> Bools:
        return _opens_sentence(self.sentences)


def _words(sentences: Sentences, language: Language) -> tuple[list[str], Ints]:
    spellings = sentences.words.spellings
    in_prose = _share(sentences.forms, _beside_lower_case(sentences), len(spellings)) > 0.5

    def word(spelling: str, is_in_prose: bool) -> str:
        return spelling if is_in_prose and is_abbreviation(spelling) else spelling.lower()

    used = np.flatnonzero(np.bincount(sentences.forms))
    words, positions = encode([word(spellings[form], in_prose[form]) for form in used.tolist()])
    word_of_form = np.zeros(len(spellings), np.int32)
    word_of_form[used] = positions
    return words, word_of_form[sentences.forms]


def _plain_tags(sentences: Sentences, words: list[str], word_of: Ints, language: Language) -> Ints:
    """The tagger's, with no content in a quantity, a placeholder or a listed function word."""
    tags = sentences.tags.copy()
    is_empty = np.array([not _is_meaningful(word, language) for word in words])[word_of]
    tags[is_empty & is_one_of(tags, Tag.WORD, *CONTENT)] = Tag.OTHER
    for listed, tag in (
        (language.articles, Tag.DETERMINER),
        (language.prepositions, Tag.PREPOSITION),
    ):
        tags[_among(words, listed)[word_of] & is_one_of(tags, Tag.WORD, Tag.OTHER)] = tag
    # A capital in the middle of prose makes a name even of a preposition.
    is_name = _capitalised(sentences) & ~_opens_sentence(sentences) & _beside_lower_case(sentences)
    tags[is_name & (sentences.tags == Tag.PREPOSITION) & np.roll(tags == Tag.NOUN, -1)] = Tag.NAME
    return tags


def _is_meaningful(word: str, language: Language) -> bool:
    if placeholder := _PLACEHOLDER(word):
        numbered = placeholder[2]  # node1, but not base64 or ipv6
        is_label = numbered and (len(word) - len(numbered) < 2 or not word.isalnum())
        return bool(numbered) and not (is_label and is_plain_word(numbered, language))
    return bool(_WORDLIKE(word)) and not _QUANTITY(word)


def is_plain_word(word: str, language: Language) -> bool:
    lemma = dictionary_lemma(word, language.code) or ""
    return word in language.function_words or lemma.islower()


def _is_headword(word: str, language: Language) -> bool:
    spellings = {word, word.capitalize()} if word.islower() else {word}
    return any(dictionary_lemma(spelling, language.code) == spelling for spelling in spellings)


def _commonest_lemmas(sentences: Sentences, words: list[str], word_of: Ints) -> list[str]:
    """A name is its own lemma, so it has a say only where the word is never anything else."""
    table, distinct = sentences.words, sentences.tokens.values
    word_of_distinct = np.zeros(len(table.tags), np.int64)
    word_of_distinct[distinct] = word_of
    uses = np.bincount(distinct, minlength=len(table.tags))
    votes = np.where(table.tags == Tag.NAME, uses / (uses + 1), uses)
    best = table.lemmas[best_in_groups(word_of_distinct, votes, 1)].tolist()
    return [
        table.spellings[lemma].lower() if word == word.lower() else word
        for word, lemma in zip(words, best, strict=True)
    ]


def _class_by_form(lemma: str, language: Language) -> Tag:
    def fits(rules: Endings) -> bool:
        forms = respelt(lemma, rules)
        return any(form == lemma or dictionary_lemma(form, language.code) for form in forms)

    if fits(language.verb_endings):
        return Tag.VERB
    if fits(language.adjective_endings):
        return Tag.ADJECTIVE
    is_adverb = language.capitalises_nouns or fits(language.adverb_endings)
    return Tag.ADVERB if is_adverb else Tag.NOUN


def _heads_phrases(words: list[str], word_of: Ints, tags: Ints, language: Language) -> Bools:
    """The words that are nouns by their place after an article, whatever their form."""
    heads = np.roll(_among(words, language.articles)[word_of], 1)
    if not language.head_first:
        heads &= ~np.roll(is_one_of(tags, Tag.WORD, *CONTENT), -1)
    return (_share(word_of, heads) >= _NOUN_SHARE) & (not language.capitalises_nouns)


def _bases(words: list[str], lemmas: list[str], is_verb: Bools, language: Language) -> list[str]:
    """The dictionary has slips and gaps, so a singular that the corpus has overrules it."""
    written = {word for word in words if word not in language.function_words}

    def base(word: str, lemma: str, verb: bool) -> str:
        if lemma != word and lemma in written and not verb:
            return lemma
        singulars = [one for one in respelt(word, language.plural_endings) if one in written]
        singulars = [one for one in singulars if len(one) > 2 or one.isupper()]
        if singulars and not _is_headword(word, language):
            return singulars[0]
        return word if verb or word in language.function_words else lemma

    first = dict(zip(words, map(base, words, lemmas, is_verb.tolist()), strict=True))
    return [first.get(one, one) for one in first.values()]


def _among(words: list[str], wanted: WordSet) -> Bools:
    return positions_in(list(wanted), words) >= 0


def _share(groups: Ints, flags: Bools, size: int = 0) -> np.ndarray:
    return np.bincount(groups, flags, size) / np.bincount(groups, minlength=size).clip(min=1)


def _capitalised(sentences: Sentences) -> Bools:
    return sentences.spellings_where(lambda word: word[:1].isupper())[sentences.forms]


def _opens_sentence(sentences: Sentences) -> Bools:
    """Where a capital says nothing: first in a sentence, or after a mark other than a comma."""
    is_mark = is_one_of(sentences.tags, Tag.END, Tag.PUNCTUATION)
    return np.roll(is_mark & ~sentences.has_lemma({","}), 1)


def _beside_lower_case(sentences: Sentences) -> Bools:
    is_lower = sentences.spellings_where(str.islower)[sentences.forms]
    return np.roll(is_lower, 1) | np.roll(is_lower, -1)
