"""The words of a corpus: which are one word, what each is an inflection of, and its class."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints, best_in_groups
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import factorize, keep_used, positions_in
from sortal.languages.frequencies import general_frequency
from sortal.languages.language import Endings, Language, respelt
from sortal.text.capitals import in_usual_case
from sortal.text.languages import dictionary_lemma
from sortal.text.term_case import is_ordinary_word

CONTENT = (Tag.NOUN, Tag.NAME, Tag.VERB, Tag.ADJECTIVE, Tag.ADVERB)

_SHORT_FORM = re.compile(r"(?=(?:.*[A-Z]){2})[A-Za-z][A-Za-z\d-]{1,8}").fullmatch
_LONGEST_WORD = 60  # letters
_WORDLIKE = re.compile(rf"(?=.*[^\W\d_])[^()]{{1,{_LONGEST_WORD}}}").fullmatch
_QUANTITY = re.compile(r"\d[\d.,]*-?[^\W\d_]{1,3}\d?").fullmatch  # 1Gi, 10mg, 2nd
_PLACEHOLDER = re.compile(r"[a-z]\d|([a-z])\1{2,}|X{3,}|foo(?:bar)?|baz").fullmatch
_NUMBERED = re.compile(r"([a-z]{3,})(?:[-_]\d\d?|\d|[A-Z])").fullmatch  # room1, roomB, not base64
_ADDRESS = re.compile(r"(?=\.?[a-z]).*\.[a-zA-Z]{3}").match  # example.com, not Node.js or .NET
_COMMONPLACE = 1e-4  # in general text
_NOUN_SHARE = 0.2  # of a word's uses, that must head a noun phrase


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`words` are in lower case, but for acronyms. The next three lists run beside them."""

    sentences: Sentences
    language: Language
    words: list[str]
    bases: list[str]  # a noun's singular, an adjective's plain form
    lemmas: list[str]  # the same, but that a verb has its infinitive
    matched_as: list[str]  # the lemma by which a term list finds the word
    spellings: list[str]  # as in prose, where the text has capitals or Title Case
    spelling_of: Ints  # this and the rest have an entry for each token
    word_of: Ints
    tags: Ints  # with a class for every content word

    @classmethod
    def of(cls, sentences: Sentences, language: Language) -> "Lexicon":
        spellings, spelling_of = _usual_spellings(sentences, language)
        lowered = [text if is_abbreviation(text) else language.lower(text) for text in spellings]
        tags = _plain_tags(sentences, spellings, lowered, spelling_of, language)
        words, word_of = factorize(lowered)
        word_of = word_of.astype(np.intp)[spelling_of]
        tagged = _commonest_lemmas(sentences, words, word_of, language)
        is_verb = is_mostly_verb = _share(word_of, tags == Tag.VERB) > 0.5
        matched_as = _either(is_verb, words, tagged)
        if (unknown := tags == Tag.WORD).any():
            by_form = np.array([_class_by_form(lemma, language) for lemma in tagged], np.uint8)
            is_verb = is_verb | (by_form == Tag.VERB)
            classes = _classes_in_use(by_form, words, tagged, word_of, tags, language)
            tags[unknown] = classes[word_of[unknown]]
            is_mostly_verb = _share(word_of, tags == Tag.VERB) > 0.5
        bases = _bases(words, tagged, is_verb, language)
        lemmas = _either(is_mostly_verb, tagged, bases)
        word_lists = words, bases, lemmas, matched_as
        return cls(sentences, language, *word_lists, spellings, spelling_of, word_of, tags)

    def among(self, words: Iterable[str]) -> Bools:
        """Which tokens are one of some words."""
        is_wanted = np.zeros(len(self.words), bool)
        is_wanted[[self._positions[word] for word in words if word in self._positions]] = True
        return is_wanted[self.word_of]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def spelt(self, test: Callable[[str], object]) -> Bools:
        """Which tokens have a spelling that passes a test."""
        return passing(test, self.spellings)[self.spelling_of]

    @cached_property
    def distinct_bases(self) -> tuple[list[str], Ints]:
        """The bases, and each word's position among them."""
        return factorize(self.bases)

    @cached_property
    def base_of(self) -> Ints:
        """Each token's position among the distinct bases."""
        return self.distinct_bases[1].astype(np.intp)[self.word_of]

    @cached_property
    def base_counts(self) -> Ints:
        return np.bincount(self.base_of)

    @cached_property
    def document_of(self) -> Ints:
        """Of each token."""
        return np.repeat(self.sentences.document_of, self.sentences.tokens.lengths)

    @cached_property
    def in_general(self) -> Floats:
        """Each word's share of the language's general text."""
        return _general_frequencies(self.words, self.language)

    @cached_property
    def is_article(self) -> Bools:
        return self.among(self.language.articles)

    @cached_property
    def is_joiner(self) -> Bools:
        return self.among(self.language.joiners)

    @cached_property
    def is_content(self) -> Bools:
        return is_one_of(self.tags, *CONTENT)

    @cached_property
    def is_function(self) -> Bools:
        return ~is_one_of(self.tags, Tag.PUNCTUATION, Tag.NUMBER, Tag.END, *CONTENT)

    @cached_property
    def is_light_verb(self) -> Bools:
        """The verbs that any text is full of, such as "make" and French "peut"."""
        return (self.tags == Tag.VERB) & (self.in_general > _COMMONPLACE)[self.word_of]

    @cached_property
    def is_capitalised(self) -> Bools:
        """But for the nouns of a language that capitalises them all."""
        is_exempt = (self.tags == Tag.NOUN) & self.language.capitalises_nouns
        return self.spelt(lambda text: text[:1].isupper()) & ~is_exempt

    @cached_property
    def opens_sentence(self) -> Bools:
        return _opens_sentence(self.sentences)

    @cached_property
    def shows_case(self) -> Bools:
        """Where the writer chose the case: not first in a sentence, nor in capitals or a title."""
        as_written = positions_in(self.spellings, self.sentences.words.spellings)
        return ~self.opens_sentence & (as_written[self.sentences.forms] == self.spelling_of)


def is_abbreviation(word: str) -> bool:
    """Whether a word is short, and mostly in capitals."""
    if word[1:].islower():
        return False
    return bool(_SHORT_FORM(word)) and 2 * sum(map(str.islower, word)) < len(word)


def passing(test: Callable[[str], object], words: list[str]) -> Bools:
    return np.fromiter(map(bool, map(test, words)), bool, len(words))


def _usual_spellings(sentences: Sentences, language: Language) -> tuple[list[str], Ints]:
    spellings, spelling_of = in_usual_case(
        sentences.words.spellings, sentences.forms, language.code
    )
    spellings, spelling_of = keep_used(spellings, spelling_of)
    distinct, positions = factorize(spellings)
    return distinct, positions.astype(np.intp)[spelling_of]


def _plain_tags(
    sentences: Sentences,
    spellings: list[str],
    words: list[str],
    spelling_of: Ints,
    language: Language,
) -> Ints:
    """The tagger's, with no content in an empty word or a listed function word.

    `words` run beside `spellings`.
    """
    tags = sentences.tags.copy()
    is_empty = passing(lambda text: _is_empty(text, language), spellings)[spelling_of]
    tags[is_empty & is_one_of(tags, Tag.WORD, *CONTENT)] = Tag.OTHER
    unclassed = np.flatnonzero(is_one_of(tags, Tag.WORD, Tag.OTHER))
    for listed, tag in (
        (language.prepositions, Tag.PREPOSITION),
        (language.articles, Tag.DETERMINER),
    ):
        is_listed = passing(listed.__contains__, words)
        tags[unclassed[is_listed[spelling_of[unclassed]]]] = tag
    # A capitalised preposition before a noun is a surname, or a part of one.
    is_inside = ~_opens_sentence(sentences) & np.roll(tags == Tag.NOUN, -1)
    is_capitalised = passing(str.istitle, spellings)[spelling_of]
    tags[is_capitalised & is_inside & (tags == Tag.PREPOSITION)] = Tag.NAME
    return tags


def _is_empty(text: str, language: Language) -> bool:
    """Quantities, placeholders and addresses are no terms."""
    if text.isalpha() and text[-1].islower():  # as nearly all are
        return len(text) > _LONGEST_WORD or bool(_PLACEHOLDER(text))
    if (numbered := _NUMBERED(text)) and is_plain_word(numbered[1], language):
        return True
    return bool(not _WORDLIKE(text) or _QUANTITY(text) or _PLACEHOLDER(text) or _ADDRESS(text))


def is_plain_word(word: str, language: Language) -> bool:
    return word in language.function_words or is_ordinary_word(word, language.code)


def _is_headword(word: str, language: Language) -> bool:
    spellings = {word, word.capitalize()} if word.islower() else {word}
    return any(dictionary_lemma(spelling, language.code) == spelling for spelling in spellings)


def _commonest_lemmas(
    sentences: Sentences, words: list[str], word_of: Ints, language: Language
) -> list[str]:
    """A name is its own lemma, so it has a say only where the word is never anything else."""
    table = sentences.words
    pairs = word_of * len(table.tags) + sentences.tokens.values
    pairs, uses = np.unique(pairs, return_counts=True)
    owners, distinct = np.divmod(pairs, len(table.tags))
    votes = np.where(table.tags[distinct] == Tag.NAME, uses / (uses + 1), uses)
    best = table.lemmas[distinct[best_in_groups(owners, votes, 1)]].tolist()
    return [
        word if is_abbreviation(word) else language.lower(table.spellings[lemma])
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


def _classes_in_use(
    by_form: Ints,
    words: list[str],
    lemmas: list[str],
    word_of: Ints,
    tags: Ints,
    language: Language,
) -> Ints:
    """A word that heads phrases after an article or a preposition is a noun, whatever its form."""
    if language.capitalises_nouns or not language.articles:
        return by_form
    guessed = np.where(tags == Tag.WORD, by_form[word_of], tags)
    modifies = np.roll(is_one_of(guessed, *CONTENT), -1)
    if language.head_first:
        modifies = (guessed == Tag.ADJECTIVE) & np.roll(guessed == Tag.NOUN, -1)
    is_infinitive = (by_form == Tag.VERB) & np.array(list(map(str.__eq__, words, lemmas)))
    is_cued = np.roll(passing(language.articles.__contains__, words)[word_of], 1)
    is_cued |= np.roll(tags == Tag.PREPOSITION, 1) & ~is_infinitive[word_of]
    # A noun is also what no ending marks, but a commonplace one would follow articles.
    is_adverb = (by_form == Tag.NOUN) & (_share(word_of, is_cued) < _NOUN_SHARE)
    is_adverb &= _general_frequencies(words, language) > _COMMONPLACE
    is_noun = _share(word_of, is_cued & ~modifies) >= _NOUN_SHARE
    return np.select([is_noun, is_adverb], [Tag.NOUN, Tag.ADVERB], by_form)


def _general_frequencies(words: list[str], language: Language) -> Floats:
    return np.array([general_frequency(word, language.code) for word in words])


def _bases(words: list[str], lemmas: list[str], is_verb: Bools, language: Language) -> list[str]:
    """The dictionary has slips and gaps, so a singular that the corpus has overrules it."""
    written = set(words) - language.function_words
    plural = tuple(ending for ending, _ in language.plural_endings)

    def base(word: str, lemma: str, verb: bool) -> str:
        if lemma != word and lemma in written and not verb:
            return lemma
        for one in respelt(word, language.plural_endings) if word.endswith(plural) else ():
            is_singular = one in written and (len(one) > 2 or one.isupper())
            if is_singular and not _is_headword(word, language):
                return one
        return word if verb or word in language.function_words else lemma

    first = dict(zip(words, map(base, words, lemmas, is_verb.tolist()), strict=True))
    return [first.get(one, one) for one in first.values()]


def _either(flags: Bools, flagged: list[str], others: list[str]) -> list[str]:
    return [one if flag else other for flag, one, other in zip(flags, flagged, others, strict=True)]


def _share(groups: Ints, flags: Bools) -> Floats:
    counts = np.bincount(groups)
    return np.bincount(groups[flags], minlength=len(counts)) / counts


def _opens_sentence(sentences: Sentences) -> Bools:
    """Where a capital says nothing: first in a sentence, or after a mark other than a comma."""
    is_mark = is_one_of(sentences.tags, Tag.END, Tag.PUNCTUATION)
    return np.roll(is_mark & ~sentences.has_lemma({","}), 1)
