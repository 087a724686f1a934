"""What the text says that things are: "birds such as the owl", "the owl is a bird".

`text.symbols` explains the letters of the patterns.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sortal.languages import language_named
from sortal.text.symbols import BRACKETS, PLURAL_FOLLOWS, Symbols, noun_phrase, subject

_DOUBT = 0.5  # each way in which a sentence may have been misread halves its weight
_MOST_DOUBTS = 3
_DEFINING = 4  # the weight of "an owl is a bird"
# "The plant is a vine" may speak of one plant, and "the owl is the winner" of no kind.
_DEFINITE_SUBJECT, _DEFINITE_KIND = 2.5, 1.5
_AFTER_NOUN = re.compile(r"[tTnNm][op][ady]?\Z")  # "the roofs of houses, such as thatch"
_AFTER_PLURAL = re.compile(r"[TN][op][ady]?\Z")


class Statement(NamedTuple):
    """A sentence says that one term or noun is a kind of another."""

    narrower: str
    broader: str
    pattern: str
    sentence: int
    weight: float  # 1 for a plain "birds such as owls"


class _Pattern(NamedTuple):
    name: str
    regex: re.Pattern[str]
    cues: str
    weight: float


@cache
def _patterns(language: str) -> list[_Pattern]:
    phrase = noun_phrase(language)
    item = f'[ady]?"?{phrase}"?(?:{BRACKETS})?'
    items = f"(?P<narrower>{item}(?:(?:,{item})*,?c(?!e){item}|(?:,{item})+(?=[,.)]))?)"
    narrower, broader = f"(?P<narrower>{phrase})", f"(?P<broader>{phrase})"
    kind = f"(?:[jJry]*ko[ad]?)?{broader}"
    is_a = f"(?:br*a|(?<![tn])br*{PLURAL_FOLLOWS}o?|b?r*K[dy9]*)"
    patterns = (
        ("such as", f"{broader}[,(]?S,?:?{items}", "S", 1),
        ("including", f"{broader}[,(]?I:?{items}", "I", 0.7),
        ("and other", f"(?P<narrower>{item}(?:,{item})*),?c[yo]?e{kind}", "e", 1),
        ("called", f"{broader},?(?:qb)?r?l{items}", "l", 1),
        ("is a", f"{subject(narrower, language)}(?:{is_a}|br*(?P<the>d)){kind}", "bK", _DEFINING),
        ("is a", f"[q,c][ad]?{narrower},?q?br*a{kind}", "b", 0.7),
    )
    return [_Pattern(name, re.compile(text), cues, weight) for name, text, cues, weight in patterns]


def statements_in(symbols: Symbols, terms: list[str], language: str) -> list[Statement]:
    """In the order of the sentences. A sentence counts once for a pair."""
    if not language_named(language).cues:
        return []
    found = sorted(_all_statements(symbols, terms, language), key=lambda s: (s.sentence, s.weight))
    # "Some boats are sailboats" says nothing of boats as such.
    found = [s for s in found if not s.broader.lower().endswith(s.narrower.lower())]
    distinct = {(s.narrower, s.broader, s.sentence): s for s in found}
    return list(distinct.values())


def _all_statements(symbols: Symbols, terms: list[str], language: str) -> Iterator[Statement]:
    text, sentences = symbols.text, symbols.sentences
    phrases = re.compile(f"{BRACKETS}|({noun_phrase(language)})")
    head_first = language_named(language).head_first

    def head_of(start: int, stop: int) -> str:
        at = stop - len(text[start:stop].lstrip("jJ9r")) if head_first else stop - 1
        if (term := symbols.terms[at]) >= 0:
            return terms[term]
        return sentences.words.spellings[sentences.lemmas[symbols.tokens[at]]]

    for pattern in _patterns(language):
        for match in symbols.matches(pattern.regex, pattern.cues):
            broader, row = match.span("broader"), symbols.sentence_at(match.start("broader"))
            kind, doubts = head_of(*broader), _doubts_of_broader(text, *broader, pattern)
            for item in phrases.finditer(text, *match.span("narrower")):
                if (
                    item[1]
                    and (all_doubts := doubts + _doubts_of(text, *item.span())) <= _MOST_DOUBTS
                ):
                    weight = _weight_of(pattern, match) * _DOUBT**all_doubts
                    yield Statement(head_of(*item.span()), kind, pattern.name, row, weight)


def _weight_of(pattern: _Pattern, match: re.Match[str]) -> float:
    if pattern.weight != _DEFINING:
        return pattern.weight
    if match["the"]:
        return _DEFINITE_KIND
    return _DEFINITE_SUBJECT if match.string[match.start("narrower") - 1] == "d" else _DEFINING


def _doubts_of(text: str, start: int, stop: int) -> int:
    """What is said of a sea lion, or of the king of Spain, need not hold of lions or kings."""
    words = text[start:stop].lstrip("g9")  # a participle in front is mostly the sentence's verb
    is_gloss = text[start - 1] + text[stop] == "()"
    return (len(words) > 1) + 2 * (len(words.strip("jJgr")) > 1 or is_gloss) + (text[stop] == "o")


def _doubts_of_broader(text: str, start: int, stop: int, pattern: _Pattern) -> int:
    """A list may belong to an earlier noun, and "a sign of spring" is no kind of sign."""
    before = text[max(start - 4, 0) : start]
    is_list = pattern.cues in "SI"
    return (
        bool(_AFTER_NOUN.search(before))
        + bool(_AFTER_PLURAL.search(before))
        + (text[stop] in "oc" or before.endswith("c"))
        + 2 * (is_list and not set(text[start:stop]) & set("TNW") and before[-1] in "dys")
    )
