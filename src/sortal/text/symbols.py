"""Sentences as a string with a letter for each word, so that a pattern is a regular expression.

"Birds such as the barn owl hunt." is `NSdtv.`. A term or a cue of several words is one letter.

    t T  a term, and its plural     n N  a noun         w W  a word of unknown class
    m    a name                     j    an adjective   r    an adverb
    v    a verb                     g    a participle   x    an auxiliary
    p    a preposition              c    and, or        h    a pronoun
    s    a possessive               9    a number       f    another function word
    y    another determiner         k    "kind" in "kind of"

`_CUE_LETTERS` has those of the language's cues. The commonest marks stand for themselves, any
other is `;`, and a new line comes before and after each sentence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import repeat

import numpy as np

from sortal.evidence.arrays import Bools, Ints, ranges
from sortal.evidence.mentions import Mentions
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag
from sortal.languages import language_named

_TAG_LETTERS = "\nnmvjrwxyhpcs9;f"  # in the order of `Tag`
_CUE_LETTERS = {
    "definite": "d",
    "indefinite": "a",
    "of": "o",
    "copula": "b",
    "past_copula": "B",
    "relative": "q",
    "such_as": "S",
    "including": "I",
    "other": "e",
    "one_of": "K",
    "called": "l",
    "names": "L",
    "means": "M",
    "serves": "V",
    "term_for": "u",
    "pointing": "z",
    "judging": "J",
    "adjectives": "j",
}
_MARKS = {mark: mark for mark in ",():.?"} | dict.fromkeys("-–—•*", "-")
_MARKS |= {"/": "n"}  # inside a phrase, as in "key/value pairs"
_MARKS |= dict.fromkeys("\"'«»„“”", '"')
_INFLECTED_LETTERS = _TAG_LETTERS.translate(str.maketrans("nwv", "NWg"))

BRACKETS = r"\((?:[^()\n]|\([^()\n]*\))*+\)"
# A word of unknown class that is inflected may be a participle, unless an article shows it is not.
PLURAL_FOLLOWS = "(?=o[jJ]*[TNW]|(?:[jJ]*ko)?[jJgw,]*[tnm]*(?:[TN]|Wq))"
_NOUN = "[tTnNmuk]"
_BEFORE_NOUN = "(?:[jJg9rmwW]|(?<=r)v|(?<=[jJg])(?:,c?|c)(?=[jJgr])|(?<=j),(?=n))"


def noun_phrase(language: str) -> str:
    """The pattern of a noun phrase without its article. It never gives a word back."""
    if language_named(language).head_first:
        return f"[jJ9r]*+(?:{_NOUN}|[wW])(?:{_NOUN}|[wWjJ])*+"
    nouns = f"{_BEFORE_NOUN}*{_NOUN}(?:9?{_NOUN})*"
    if language_named(language).capitalises_nouns:
        return f"(?>{nouns})"
    return f"(?>{nouns}(?:s{nouns})?|{_BEFORE_NOUN}*[wW])"


def subject(phrase: str, language: str) -> str:
    """The pattern of a sentence up to its verb: "In law, the term X (or Y), also called Z,"."""
    other = f'[ad]?"?{noun_phrase(language)}"?'
    setting = f"(?:[prfg][^,bBx\n]{{0,8}},){{0,2}}(?:p{other}(?=[ad]))?"
    full_name = f"(?:{other}(?:{BRACKETS})?(?:,[zrJ]*l|(?=\\(.\\))\\())?"
    aside = f"{BRACKETS}|,?c(?=[^g]{{1,4}}[bBM(,]){other}|,[^bBx\n]{{1,30}}?,|-[^-\n]+-|[,)]"
    return f"\n[-9.)]*{setting}{full_name}[ad]?(?:j?u)?{phrase}(?:{aside}){{0,3}}"


@dataclass(frozen=True, eq=False)
class Symbols:
    """The arrays have an entry for each letter of `text`."""

    sentences: Sentences
    text: str
    tokens: Ints  # the last token that the letter stands for
    terms: Ints  # its term, or -1

    @classmethod
    def of(cls, sentences: Sentences, mentions: Mentions, language: str) -> "Symbols":
        mentions = mentions.take(mentions.stops > mentions.starts)
        words, tokens, last = sentences.words, sentences.tokens.values, mentions.stops - 1
        lowered, forms = list(map(str.lower, words.spellings)), words.forms
        is_inflected = forms != words.lemmas
        pairs = zip(forms[is_inflected].tolist(), words.lemmas[is_inflected].tolist(), strict=True)
        is_inflected[is_inflected] = [lowered[form] != lowered[lemma] for form, lemma in pairs]
        letters = _word_letters(lowered, forms, words.tags, is_inflected, language).take(tokens)
        is_kind = sentences.has_lemma(language_named(language).kind_nouns)
        is_kind &= np.roll(letters == ord("o"), -1)
        for starts, length, letter in _phrases_in(lowered, sentences.forms, language):
            starts = starts[letters[starts] > 0]
            letters[starts[:, None] + np.arange(length)] = [0] * (length - 1) + [ord(letter)]
        head = mentions.starts if language_named(language).head_first else last
        letters[ranges(mentions.starts, last)] = 0
        letters[last] = np.where(is_inflected[tokens[head]], ord("T"), ord("t"))
        is_kind[last[last > mentions.starts]] = False
        letters[is_kind] = ord("k")
        terms = np.full(len(letters), -1, np.int32)
        terms[last] = mentions.term_ids
        # The last token closes a sentence, so it can also stand before the first.
        kept = np.concatenate([[-1], np.flatnonzero(letters)]) if len(letters) else last
        return cls(sentences, letters[kept].tobytes().decode(), kept, terms[kept])

    @cached_property
    def _breaks(self) -> Ints:
        return np.flatnonzero(self.letters == ord("\n"))

    @cached_property
    def letters(self) -> Ints:
        return _codes(self.text)

    def sentence_at(self, position: int) -> int:
        return int(self._breaks.searchsorted(position, "right")) - 1

    def sentence(self, row: int) -> str:
        return self.text[self._breaks[row] + 1 : self._breaks[row + 1]]

    def matches(self, pattern: re.Pattern[str], cues: str) -> Iterator[re.Match[str]]:
        """Only in sentences that have one of the cues, from the new line before to that after."""
        at = np.flatnonzero(np.isin(np.arange(128), _codes(cues)).take(self.letters))
        rows = np.unique(self._breaks.searchsorted(at))
        starts, stops = self._breaks[rows - 1].tolist(), self._breaks[rows].tolist()
        for start, stop in zip(starts, stops, strict=True):
            yield from pattern.finditer(self.text, start, stop + 1)


@cache
def _cue_letters(language: str) -> dict[tuple[str, ...], str]:
    """The letter of each cue, the longest cues first."""
    cues = language_named(language).cues
    letters = {
        tuple(phrase.split()): _CUE_LETTERS[role]
        for role, phrases in (cues._asdict() if cues else {}).items()
        for phrase in phrases.split(",")
    }
    return dict(sorted(letters.items(), key=lambda item: -len(item[0])))


def _word_letters(
    lowered: list[str], forms: Ints, tags: Ints, is_inflected: Bools, language: str
) -> Ints:
    """For each distinct word, whose form is a position in `lowered`."""
    own = _MARKS | {cue[0]: each for cue, each in _cue_letters(language).items() if len(cue) == 1}
    by_form = _codes("".join(map(own.get, lowered, repeat(" "))))[forms]
    verbs = np.flatnonzero(tags == Tag.VERB)
    is_inflected = is_inflected.copy()
    is_inflected[verbs] &= np.array([lowered[form][-1] != "s" for form in forms[verbs]], bool)
    by_tag = np.where(is_inflected, _codes(_INFLECTED_LETTERS)[tags], _codes(_TAG_LETTERS)[tags])
    # "Controls" is a cue only as a verb.
    is_noun = (tags == Tag.NOUN) & np.isin(by_form, _codes("MV"))
    return np.where((by_form == ord(" ")) | is_noun, by_tag, by_form)


def _codes(letters: str) -> Ints:
    return np.frombuffer(letters.encode(), np.uint8)


def _phrases_in(lowered: list[str], forms: Ints, language: str) -> Iterator[tuple[Ints, int, str]]:
    """For each cue of several words: where it starts, its length and its letter."""
    phrases = {cue: letter for cue, letter in _cue_letters(language).items() if len(cue) > 1}
    numbers = {word: n for n, word in enumerate({word for cue in phrases for word in cue}, 1)}
    numbered = np.fromiter(map(numbers.get, lowered, repeat(0)), np.int16).take(forms)
    candidates = np.flatnonzero((numbered[:-1] > 0) & (numbered[1:] > 0))
    for cue, letter in phrases.items():
        starts = candidates
        for offset, word in enumerate(cue):
            starts = starts[numbered[starts + offset] == numbers[word]]
        yield starts, len(cue), letter
