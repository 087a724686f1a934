"""What an English word is out of context: its likeliest class, its traits and its lemma."""

import re
from enum import IntFlag, auto
from functools import cache, lru_cache
from importlib.metadata import distribution

from simplemma.strategies import DictionaryLookupStrategy

from sortal.evidence.tags import Tag
from sortal.text.inflection import singular
from sortal.text.tokens import END_FORM


class Trait(IntFlag):
    """Bits that the context rules test. The four lowest bits hold the word's `Tag`."""

    CAPITALISED = 16
    KNOWN_NAME = auto()  # capitalised, it is usually a name, or is in no dictionary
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


TAG_BITS = 15
_CACHED_WORDS = 2**18

_PENN_TAGS = {
    Tag.NOUN: "NN NNS FW",
    Tag.NAME: "NNP NNPS",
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
_TAG_OF_PENN = {penn: tag for tag, penns in _PENN_TAGS.items() for penn in penns.split()}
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
        Trait.OPENER: ": - • * –",
        Trait.CLITIC_S: "'s",
    }.items()
]
_TRAITS_OF_WORD = {
    word: sum(trait.value for trait, words in _WORD_TRAITS if word in words)
    for _, listed in _WORD_TRAITS
    for word in listed
}
_UNKNOWN_WORD = re.compile(
    r"""(?P<CD>[\d.,]+s?) | (?P<RB>.{4,}ly)
    | (?P<JJ>\d+(?:st|nd|rd|th) | .+-.*(?:ed|ing|like|long|free|old)
        | .{3,}(?:able|ible|[^e]al|ful|ic|ish|ive|less|ous|lar|oid|tory))
    | (?P<VBG>.{3,}ing) | (?P<VBN>.{2,}[^e]ed) | (?P<VB>.{3,}(?:ize|ify))
    | (?P<NNS>.{2,}[^siu]s) | (?P<NN>.+)""",
    re.VERBOSE,
)

_look_up = DictionaryLookupStrategy().get_lemma


@cache
def penn_tags() -> dict[str, str]:
    """Brill's lexicon, from TextBlob's files: importing TextBlob would load all of NLTK."""
    text = distribution("textblob").locate_file("textblob/en/en-lexicon.txt").read_text("utf-8")
    entries = (line.split() for line in text.splitlines() if not line.startswith(";;;"))
    return {entry[0]: entry[1].partition("|")[0] for entry in entries if len(entry) > 1}


@cache
def _verbs() -> frozenset[str | None]:
    inflected = (word for word, penn in penn_tags().items() if penn.startswith("VB"))
    return frozenset(_look_up(word, "en") or word for word in inflected if word.islower())


@lru_cache(_CACHED_WORDS)
def traits_of(form: str) -> int:
    """The tag of a form in lower case, with its traits."""
    word = form.lower()
    if word == form:
        return _traits_of_word(word)
    penn = penn_tags().get(form)
    if penn == "JJ" and word not in penn_tags():  # French
        return Tag.ADJECTIVE
    if penn in ("NN", "NNS") and "-" in form:  # T-shirt
        return Tag.NOUN | _PENN_TRAITS.get(penn, 0)
    is_name = penn in ("NNP", "NNPS") or not (word in penn_tags() or _look_up(word, "en"))
    return traits_of(word) | _CAPITALISED_NAME if is_name else traits_of(word) | _CAPITALISED


_CAPITALISED = Trait.CAPITALISED.value
_CAPITALISED_NAME = (Trait.CAPITALISED | Trait.KNOWN_NAME).value


def _traits_of_word(word: str) -> int:
    traits = _TRAITS_OF_WORD.get(word, 0)
    if word in _CLOSED_TAGS:
        return _CLOSED_TAGS[word] | traits
    if not any(map(str.isalnum, word)):
        return (Tag.END if word == END_FORM else Tag.PUNCTUATION) | traits
    penn = _penn_tag(word)
    tag = _TAG_OF_PENN.get(penn, Tag.OTHER)
    if word.endswith("ed") and penn == "VBD":
        penn = "VBN"
    if tag in (Tag.NOUN, Tag.ADJECTIVE) and lemma_of(word, tag) in _verbs():
        traits |= Trait.MAY_BE_VERB.value
    return tag | traits | int(_PENN_TRAITS.get(penn, 0))


def _penn_tag(word: str) -> str:
    penn = penn_tags().get(word)
    if penn is None or penn in ("NNP", "NNPS", "FW"):  # in lower case, it is no name
        guess = _UNKNOWN_WORD.fullmatch(word)
        return str(guess.lastgroup) if guess else "NN"
    return penn


@lru_cache(_CACHED_WORDS)
def lemma_of(form: str, tag: int) -> str:
    """The dictionary ignores word class, so it is asked only about words that are inflected."""
    if tag == Tag.NAME:
        return form
    word = form.lower()
    if tag == Tag.NOUN and _penn_tag(word) in ("NNS", "VBZ"):
        return singular(word, _dictionary_lemma(word))
    if tag in (Tag.VERB, Tag.AUXILIARY) or penn_tags().get(word) in ("JJR", "JJS"):
        return _dictionary_lemma(word) or word
    return word


def _dictionary_lemma(word: str) -> str | None:
    lemma = (_look_up(word, "en") or "").lower()
    if lemma.endswith("e") and lemma not in penn_tags() and lemma[:-1] in penn_tags():
        return lemma[:-1]  # it has a few archaic lemmas, such as "playe"
    return lemma or None


def noun_singular(word: str) -> str:
    """The singular of a word in lower case, if it is a plural noun; else the word."""
    return lemma_of(word, Tag.NOUN)
