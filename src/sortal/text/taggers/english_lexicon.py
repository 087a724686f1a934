"""What an English word is out of context: its likeliest class, its traits and its lemma."""

import re
from enum import IntFlag, auto
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.tags import Tag
from sortal.languages.english import singular, stems
from sortal.text.languages import dictionary_lemma
from sortal.text.tokens import END_FORM


class Trait(IntFlag):
    """Bits that the context rules test. The four lowest bits hold the word's `Tag`."""

    CAPITALISED = 16
    ALL_CAPITALS = auto()
    KNOWN_NAME = auto()  # capitalised, it is usually a name, or is unknown
    ENDS_IN_S = auto()  # a plural, or a verb's third person
    PAST = auto()
    ONLY_PAST = auto()  # a past tense that is no participle: saw, rose
    ENDS_IN_ING = auto()
    COMPARED = auto()
    MAY_BE_VERB = auto()
    ARTICLE = auto()  # or a possessive: what follows is a noun phrase
    INDEFINITE = auto()
    SUBJECT = auto()
    SINGULAR_SUBJECT = auto()
    OBJECT = auto()
    MODAL = auto()
    TO = auto()
    TAKES_INFINITIVE = auto()
    OF = auto()
    COMMA = auto()
    OPENER = auto()  # a capital after it does not mark a name
    CLITIC_S = auto()
    FULL_STOP = auto()
    NEEDS_VERB = auto()  # set in context: its sentence has a full stop, and no verb so far


TAG_BITS = 15
_CACHED_WORDS = 2**18

_PENN_TAGS = {
    Tag.NOUN: "NN NNS",
    Tag.VERB: "VB VBD VBG VBN VBP VBZ",
    Tag.ADJECTIVE: "JJ JJR JJS",
    Tag.ADVERB: "RB RBR RBS WRB",
    Tag.AUXILIARY: "MD",
    Tag.DETERMINER: "DT PDT PRP$ WP$",
    Tag.PRONOUN: "PRP WP WDT EX",
    Tag.PREPOSITION: "IN TO RP",
    Tag.CONJUNCTION: "CC",
    Tag.POSSESSIVE: "POS",
    Tag.NUMBER: "CD",
}
_PENN_TRAITS = {
    "NNS": Trait.ENDS_IN_S,
    "VBZ": Trait.ENDS_IN_S,
    "VBD": Trait.PAST | Trait.ONLY_PAST,
    "VBN": Trait.PAST,
    "VBG": Trait.ENDS_IN_ING,
    "JJR": Trait.COMPARED,
    "JJS": Trait.COMPARED,
    "MD": Trait.MODAL,
}
_TRAITS_OF_PENN = {
    penn: tag.value | int(_PENN_TRAITS.get(penn, 0))
    for tag, penns in _PENN_TAGS.items()
    for penn in penns.split()
}
_CLOSED_CLASSES = {
    Tag.AUXILIARY: "be am is are was were been being 're 'm have has had having 've do does did",
    Tag.PRONOUN: "i that something anything nothing everything someone anyone everyone somebody "
    "anybody nobody everybody none",
    Tag.OTHER: "not n't because if although though while whereas unless whether",
    Tag.PREPOSITION: "up out off down including",
}
_CLOSED_TAGS = {word: tag for tag, words in _CLOSED_CLASSES.items() for word in words.split()}
_WORD_TRAITS = [
    (trait, frozenset(words.split()))
    for trait, words in {
        Trait.ARTICLE: "the a an my your his its our their every no another",
        Trait.INDEFINITE: "a an every each another one",
        Trait.SUBJECT: "i we you they he she who",
        Trait.SINGULAR_SUBJECT: "he she it who which",
        Trait.OBJECT: "me him her it us them himself herself itself themselves yourself",
        Trait.MODAL: "n't cannot please",
        Trait.TO: "to",
        Trait.TAKES_INFINITIVE: "have has had want wants wanted need needs needed able how try "
        "tries tried trying like likes learn learns learned learnt began begin begins order not "
        "hard easy likely used",
        Trait.OF: "of",
        Trait.COMMA: ",",
        Trait.FULL_STOP: ".",
        Trait.OPENER: ": - • * –",
        Trait.CLITIC_S: "'s",
    }.items()
]
_TRAITS_OF_WORD = {
    word: sum(trait.value for trait, words in _WORD_TRAITS if word in words)
    for _, listed in _WORD_TRAITS
    for word in listed
}
_PAST_FORMS = dict(
    re.findall(
        r"(\w+)>(\w+)",
        "bent>bend bore>bear born>bear bound>bind broke>break felt>feel left>leave rose>rise "
        "rung>ring shook>shake thought>think trod>tread won>win",
    )
)
_ENDINGS_OF_UNKNOWN_WORDS = {
    "JJ": "able ible al ful ic ish ive less ous lar oid tory like -long -free -old",
    "NN": "eal eed ss is us",
    "NNS": "s",
    "RB": "ly",
    "VB": "ize ify",
    "VBG": "ing",
    "VBN": "ed",
}
_PENN_OF_ENDING = {
    ending: penn
    for penn, endings in _ENDINGS_OF_UNKNOWN_WORDS.items()
    for ending in endings.split()
}
_TELLING_ENDINGS = tuple(_PENN_OF_ENDING)
_SHORTEST_STEM = 3
_SYMBOL = re.compile(r"[_./&+#]").search
_LETTER_OR_DIGIT = re.compile(r"[^\W_]").search

# Plain integers: looking up an enum's member costs more than the rest of tagging a word.
_CAPITALISED, _MAY_BE_VERB = Trait.CAPITALISED.value, Trait.MAY_BE_VERB.value
_CAPITALISED_NAME = (Trait.CAPITALISED | Trait.KNOWN_NAME).value
_ABBREVIATION = (Trait.CAPITALISED | Trait.ALL_CAPITALS).value
_NOUN, _NAME, _ADJECTIVE = Tag.NOUN.value, Tag.NAME.value, Tag.ADJECTIVE.value
_CONJUGATED = (Tag.VERB.value, Tag.AUXILIARY.value)


@cache
def penn_tags() -> dict[str, str]:
    """Brill's lexicon, from TextBlob's files: importing TextBlob would load all of NLTK."""
    file = distribution("textblob").locate_file("textblob/en/en-lexicon.txt")
    text = Path(str(file)).read_text("utf-8")
    entries = (line.split() for line in text.splitlines() if not line.startswith(";;;"))
    return {entry[0]: entry[1].partition("|")[0] for entry in entries if len(entry) > 1}


@cache
def _irregular() -> frozenset[str]:
    """The plurals without an s, and the compared adjectives."""
    inflected = (word for word, penn in penn_tags().items() if penn in ("NNS", "JJR", "JJS"))
    return frozenset(word for word in inflected if word[-1] != "s")


@cache
def _verbs() -> frozenset[str]:
    """Every verb's plain form and third person, whatever the lexicon takes them for."""
    inflected = (word for word, penn in penn_tags().items() if penn.startswith("VB"))
    lemmas = {_dictionary_lemma(word) or word for word in inflected if word.islower()}
    third_persons = {lemma + ending for lemma in lemmas for ending in ("s", "es")}
    return frozenset(lemmas | third_persons | {lemma[:-1] + "ies" for lemma in lemmas})


def traits_of(forms: list[str]) -> Ints:
    """The tag of each form in lower case, with its traits."""
    if _traits_of.cache_info().currsize > 2 * _CACHED_WORDS:  # cheaper than keeping their order
        _traits_of.cache_clear()
    return np.fromiter(map(_traits_of, forms), np.int32, len(forms))


@cache
def _traits_of(form: str) -> int:
    word, lexicon = form.lower(), penn_tags()
    if word == form:
        return _traits_of_word(word)
    if len(form) > 1 and form.removesuffix("s").isupper() and form[1] != "s":
        return _traits_of(word) | _ABBREVIATION
    penn = lexicon.get(form)
    if penn in ("NN", "NNS") and "-" in form:  # T-shirt
        return _TRAITS_OF_PENN[penn]
    if word in lexicon or word in _CLOSED_TAGS:
        return _traits_of(word) | (_CAPITALISED_NAME if penn in ("NNP", "NNPS") else _CAPITALISED)
    if penn == "JJ":  # French
        return _TRAITS_OF_PENN[penn]
    return _TRAITS_OF_PENN["NNS" if word[-1] == "s" else "NN"] | _CAPITALISED_NAME


def _traits_of_word(word: str) -> int:
    traits = _TRAITS_OF_WORD.get(word, 0)
    if word in _CLOSED_TAGS:
        return _CLOSED_TAGS[word] | traits
    if not _LETTER_OR_DIGIT(word):
        return (Tag.END if word == END_FORM else Tag.PUNCTUATION) | traits
    penn = _penn_tag(word)
    if penn in ("NN", "NNS", "JJ") and word in _verbs():
        traits |= _MAY_BE_VERB
    return _TRAITS_OF_PENN.get(penn, Tag.OTHER) | traits


def _penn_tag(word: str) -> str:
    penn = penn_tags().get(word)
    if penn is None or penn in ("NNP", "NNPS", "FW"):  # in lower case, it is no name
        return _guess_penn_tag(word)
    return "VBN" if penn == "VBD" and word.endswith("ed") else penn


def _guess_penn_tag(word: str) -> str:
    if word[:1].isdigit() and not word[-3:].isalpha():
        return "JJ" if word.endswith(("st", "nd", "rd", "th")) else "CD"
    if _SYMBOL(word):  # node.js is no plural, and sea_animal no adjective
        return "NNS" if penn_tags().get(word.rpartition("_")[2]) in ("NNS", "VBZ") else "NN"
    if not word.endswith(_TELLING_ENDINGS):
        return "NN"
    for start in range(max(_SHORTEST_STEM, len(word) - 5), len(word)):
        if penn := _PENN_OF_ENDING.get(word[start:]):
            return "JJ" if "-" in word and penn in ("VBG", "VBN") else penn
    return "NN"


def lemma_of(form: str, tag: int) -> str:
    """The dictionary ignores word class, so it is asked only about words that are inflected."""
    if tag == _NAME:
        return form
    word = form.lower()
    if tag == _NOUN:
        if word[-1] != "s" and word not in _irregular():
            return word
        one = noun_singular(word)
        return one if one == word or _is_known(one) else word  # not every final s is a plural
    if tag in _CONJUGATED:
        return _plain_verb(word)
    if tag == _ADJECTIVE and word in _irregular():
        return _dictionary_lemma(word) or word
    return word


@lru_cache(_CACHED_WORDS)
def _plain_verb(word: str) -> str:
    """The dictionary leaves a verb's form as it is where that is also a noun: left, writing."""
    lemma = _dictionary_lemma(word) or word
    if lemma != word or penn_tags().get(word) not in ("VBD", "VBG", "VBN", "VBZ"):
        return lemma
    known = [stem for stem in stems(word) if stem in penn_tags()]
    if _verbs().isdisjoint(known):
        return _PAST_FORMS.get(word, word)
    # The lexicon has old spellings too, such as "burne", which the dictionary has not.
    return min(known, key=lambda stem: (not _dictionary_lemma(stem), stem not in _verbs()))


@lru_cache(_CACHED_WORDS)
def _is_known(noun: str) -> bool:
    head = noun.replace("_", "-").rpartition("-")[2]
    return head in penn_tags() or head.capitalize() in penn_tags() or bool(_dictionary_lemma(head))


@lru_cache(_CACHED_WORDS)
def noun_singular(word: str) -> str:
    """The singular of a word in lower case, if it may be a plural noun; else the word."""
    if _penn_tag(word) not in ("NNS", "VBZ") and not word.endswith("ves"):
        return word
    return singular(word, _dictionary_lemma(word), lambda one: penn_tags().get(one) == "NN")


@lru_cache(_CACHED_WORDS)
def _dictionary_lemma(word: str) -> str | None:
    lemma = (dictionary_lemma(word, "en") or "").lower()
    is_doubtful = lemma.endswith("e") and lemma not in (word, word.removesuffix("s"))
    if is_doubtful and lemma not in penn_tags() and lemma[:-1] in penn_tags():
        return lemma[:-1]  # it has a few archaic lemmas, such as "playe"
    return lemma or None
