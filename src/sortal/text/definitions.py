"""Finding the sentences that define terms. `symbols` explains the letters of the patterns."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.definitions import Candidate, DefiningSentences
from sortal.evidence.mentions import Mentions, MentionSample
from sortal.evidence.sentences import Sentences
from sortal.languages import language_named
from sortal.text.symbols import BRACKETS, PLURAL_FOLLOWS, Symbols, noun_phrase, subject

_TERM = '"?(?P<term>[tT])"?'
_HEADING = re.compile(r'\n[-9.)]*(?:[hqf]b)?[ad]?"?[tT]"?(?:\([^)\n]*\))?[:?]?(?=\n)')
_ASIDE = re.compile(BRACKETS)
_ENTRY = 2  # points for a line that follows a term as in a glossary
# "A tool for..." or "The tool that...". "The width of the drawing" explains an option.
_NAMES_A_KIND = re.compile("[ah]|d.*q")
_OWN_PLACE = 3  # points for the first sentence under the term's heading or title
_OWN_DOCUMENT = 1  # and for any other in a document of that title


class _Forms(NamedTuple):
    """Forms that open in the same way are tried in one search, the best first."""

    pattern: re.Pattern[str]
    cues: str
    points: list[int]

    @classmethod
    def of(cls, opening: str, cues: str, points: dict[str, int]) -> "_Forms":
        endings = "|".join(f"({ending})" for ending in points)
        return cls(re.compile(f"{opening}(?:{endings})"), cues, list(points.values()))

    def points_of(self, match: re.Match[str]) -> int:
        return self.points[(match.lastindex or 0) - self.pattern.groups - 1]


class _Grammar(NamedTuple):
    forms: list[_Forms]
    entry: re.Pattern[str]  # what a glossary gives under a term: "A tool that cuts."
    signs: list[tuple[re.Pattern[str], int]]  # points for what the rest of the sentence has


@cache
def _grammar(language: str) -> _Grammar:
    phrase, start = noun_phrase(language), subject(_TERM, language)
    qualified = subject(f"{_TERM}[op][ad]?{phrase}", language)
    # A phrase with no verb of its own. Where verbs are not known, "the" may well open a clause.
    entry = (
        f"(?:a|d(?![^q\n]*[wW])|(?!W)(?=[^:bB\n]*\\.\n)){phrase}(?=[qogpfV]|,[qgdp])"
        "(?:[^bBxMVvq\n]|(?<=p)v)*+[q\n]"
    )
    after_subject = {
        "r*(?:x?[bB]?r*(?:gn?p)?M(?!q)|b[ad]?u)": 6,  # X means; X is the word for
        f"br*a|(?<=T)br*{PLURAL_FOLLOWS}": 5,  # X is a tool; Xs are tools
        "br*[dK]|br*[jJ]*[tn]+q": 4,  # X is the tool; X is water that
        "Br*[adK]": 3,  # X was a tool
        "br*[y9jJc]*(?:[tTnN][^p]|ms|[qo])": 2,  # X is water
        "r*V": 2,  # X ensures
        "r*v": 0,  # X does anything
    }
    listed = f"\n[-9.)]*{_TERM}(?:{BRACKETS})?[:-]"
    called = f'(?:br*l|L|b(?=[ad]?"?[tT]"?l))[ad]?{_TERM}'
    forms = [
        _Forms.of(start, "bBMVv", after_subject),
        _Forms.of(f"\n[pfS]?{start[1:]}", "L", {"L": 6}),  # by X one means
        _Forms.of(f"\nL[ad]?{_TERM}", "L", {"": 6}),  # one calls X
        _Forms.of(listed, ":-", {f"(?=a){entry}": 6, entry: 4}),  # X: a tool that
        _Forms.of(called, "lL", {"l?[.,(\n]": 3}),  # is called X
        _Forms.of(f"u{_TERM}", "u", {"r*(?:[bB]r*gp|v)": 3}),  # the term X covers
        _Forms.of(qualified, "bB", {"[bB]r*[ad]": 2}),  # the X of a ship is the
    ]
    kind = f"[bB]r*[adKo]*(?:[jJ]*ko)?{phrase}"
    signs = [
        (r"\Aat", 1),  # "an X" speaks of them all
        (r"\ATc[TN]b", -2),  # it is about two things
        (r"\Adtb", -1),  # "the X" may be one that was just mentioned
        (f"{kind}(?:,?p?q|o?[gp])", 1),  # it goes on to say which
        ("\\A[^bB]*[bB]r*[ad][ntwNTW](?:\\.|,z)", -1),  # or it does not
        (r"\A[^bBMVvL]*z(?!l)", -1),  # it leans on the sentence before
        (r"z(?!l)", -1),
        (r"\A[^bB]*[bB]r*[adKo]*[jr]*[nNtTwW]?J", -2),  # it praises
        (r"[?:]\Z", -3),  # it asks, or only leads in
        (r'[^.")]\Z', -1),
        (r"\A.{0,4}\Z|.{70}", -1),
    ]
    return _Grammar(
        forms,
        re.compile(f"{entry}|hbr*[ad]"),
        [(re.compile(pattern), points) for pattern, points in signs],
    )


def defining_sentences(
    sentences: Sentences, mentions: Mentions, terms: list[str], language: str
) -> DefiningSentences:
    """`sentences` are in the order of their documents, or else headings say nothing."""
    if not language_named(language).cues:
        return DefiningSentences()
    documents = sentences.document_of
    opens_document = documents != np.append([-1, -1], documents)[:-2]  # a title may come first
    rows, sentences, mentions = _near_mentions(sentences, mentions)
    symbols, grammar = Symbols.of(sentences, mentions, language), _grammar(language)
    under = dict(_headings(symbols))
    points = {
        (term, row): _ENTRY * bool(_NAMES_A_KIND.match(symbols.sentence(row)))
        for row, term in under.items()
        if grammar.entry.match(symbols.sentence(row) + "\n")
    }
    for form in grammar.forms:
        for match in symbols.matches(form.pattern, form.cues):
            at = match.start("term")
            key = int(symbols.terms[at]), symbols.sentence_at(at)
            points[key] = max(points.get(key, 0), form.points_of(match))

    def candidate(term: int, row: int, total: int) -> tuple[str, Candidate]:
        letters, document = _ASIDE.sub("", symbols.sentence(row)), sentences.document_of[row]
        total += sum(more for sign, more in grammar.signs if sign.search(letters))
        is_titled = _is_title_of(sentences.titles[document], terms[term], language)
        if under.get(row) == term or (is_titled and opens_document[rows[row]]):
            total += _OWN_PLACE
        elif is_titled:
            total += _OWN_DOCUMENT
        text = sentences.sentence_text(row).lstrip("-•* ")
        return terms[term], Candidate(total - text[0].islower(), text, sentences.source_of(row))

    return DefiningSentences.best_of(candidate(*key, total) for key, total in points.items())


def defining_in_sample(sample: MentionSample, language: str) -> DefiningSentences:
    """A sample's sentences are out of order, so each is read as a document of its own."""
    rows = range(len(sample.sentences))
    sources = list(map(sample.sentences.source_of, rows))
    apart = replace(
        sample.sentences, document_of=np.array(rows), sources=sources, titles=[""] * len(rows)
    )
    return defining_sentences(apart, sample.mentions, sample.terms, language)


def _near_mentions(sentences: Sentences, mentions: Mentions) -> tuple[Ints, Sentences, Mentions]:
    """Only the sentences that have a mention or follow one: their rows, they, and the mentions."""
    mentioning = np.searchsorted(sentences.tokens.offsets, mentions.starts, "right") - 1
    rows = np.union1d(mentioning, (mentioning + 1).clip(max=len(sentences) - 1))
    near = sentences.take(rows)
    starts = near.tokens.offsets[np.searchsorted(rows, mentioning)]
    return rows, near, mentions.shifted(starts - sentences.tokens.offsets[mentioning])


def _headings(symbols: Symbols) -> Iterator[tuple[int, int]]:
    """The sentence after each line that is only a term, or asks what it is; and that term."""
    documents = symbols.sentences.document_of
    for match in _HEADING.finditer(symbols.text):
        row = symbols.sentence_at(match.start()) + 1
        if row < len(documents) and documents[row] == documents[row - 1]:
            yield row, int(symbols.terms[match.start() : match.end()].max())


@lru_cache(2**12)
def _is_title_of(title: str, term: str, language: str) -> bool:
    return term.lower() in (title.lower(), *language_named(language).stems(title.lower()))
