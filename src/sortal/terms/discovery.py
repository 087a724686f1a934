"""Finding a field's terms in its text."""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.term import Term
from sortal.languages import language_named
from sortal.languages.frequencies import general_frequency
from sortal.terms.screening import Screen
from sortal.terms.survey import survey
from sortal.terms.usage import Usage, usage_of
from sortal.terms.variants import Candidate, fold
from sortal.text.spool import Spool

MOST_TERMS = 1_500
FEWEST_TERMS = 10
_FEWEST_SETTINGS = 3
_TERMS_A_ROOT = 1.2  # terms, for each unit of the square root of the words
_PLAINLY_KEY = 6  # the log of how many times as common as in general text
_RANK_OFFSET = 100  # the larger, the more the three rankings must agree


class Found(NamedTuple):
    """Terms, best first."""

    terms: list[Term]
    scores: Floats


def mention_floor(words: int) -> int:
    """3 mentions up to 50,000 words, rising to 10 at a million."""
    return int(np.clip(round(words ** (1 / 3) / 11), 3, 10))


def discover(
    spool: Spool,
    language: str,
    top: int | None,
    executor: Executor | None,
    fewest: int = FEWEST_TERMS,
) -> Found:
    """The best `top` terms; by default, as many as the corpus can support."""
    surveyed = survey(spool, language, executor)
    words = surveyed.words.total()
    floor = mention_floor(words)
    screen = Screen(surveyed, language, floor)
    candidates = list(filter(screen.passes, fold(surveyed, language).values()))
    terms, order, scores = [candidate.term(language) for candidate in candidates], [], np.empty(0)
    if terms:
        usage = usage_of(spool, terms, language, executor)
        keyness = np.log(usage.mentions.clip(min=1) / words / _general(candidates, language))
        scores = _fuse(usage, keyness, spool.documents) * _concreteness(terms, keyness, language)
        attested = (usage.mentions >= floor) & (usage.settings >= _FEWEST_SETTINGS)
        order = [term for term in np.argsort(-scores, kind="stable").tolist() if attested[term]]
        order = list(_first_spelt(terms, order))
    if len(order) < min(fewest, top or fewest):
        raise InputError(_too_few([terms[term] for term in order], words, floor))
    order = order[: top or int(np.clip(words**0.5 * _TERMS_A_ROOT, FEWEST_TERMS, MOST_TERMS))]
    return Found([terms[term] for term in order], scores[order])


def _first_spelt(terms: list[Term], order: list[int]) -> Iterator[int]:
    """A term list may not hold one spelling twice, so the better term keeps it."""
    taken: set[str] = set()
    for term in order:
        if taken.isdisjoint(spellings := (terms[term].name, *terms[term].variants)):
            taken.update(spellings)
            yield term


def _general(candidates: list[Candidate], language: str) -> Floats:
    """How common each is in general text. A phrase is taken to be rarer than its rarest word."""
    return np.array(
        [
            min(general_frequency(word, language) for word in lemmas) * 0.02 ** (len(lemmas) > 1)
            for lemmas in (candidate.lemmas for candidate in candidates)
        ]
    )


def _fuse(usage: Usage, keyness: Floats, documents: int) -> Floats:
    """Three rankings, each of which finds terms that the others miss, by their reciprocal ranks."""
    mentions = usage.mentions.clip(min=1)
    by_chance = -documents * np.expm1(-mentions / documents)  # the documents that it would be in
    rankings = (
        usage.settings**0.4 * keyness.clip(max=_PLAINLY_KEY),
        usage.partners / mentions**0.3,
        np.log(by_chance / usage.documents.clip(min=1)).clip(min=0) * np.log1p(usage.settings),
    )
    return np.mean([_RANK_OFFSET / (_RANK_OFFSET + _ranks(row)) for row in rankings], axis=0)


def _concreteness(terms: list[Term], keyness: Floats, language: str) -> Floats:
    """Necessity and adjustment are seldom terms, unless the field plainly makes them its own."""
    is_abstract = np.array([language_named(language).looks_abstract(term.name) for term in terms])
    return np.where(is_abstract, np.interp(keyness, (2.5, 4.5), (0.3, 1)), 1)


def _ranks(scores: Floats) -> Ints:
    """From 0 for the highest. Ties take their worst rank, so a measure that is flat adds little."""
    return np.searchsorted(np.sort(-scores), -scores, "right") - 1


def _too_few(terms: list[Term], words: int, floor: int) -> str:
    named = f" ({', '.join(term.name for term in terms)})" if terms else ""
    return (
        f"Too few terms were found: {len(terms)}{named}, and categories need {FEWEST_TERMS}. "
        f"A term must be a specific noun or noun phrase with {floor} mentions among different "
        f"words, and the corpus has only {words:,} words once repeats are dropped. "
        "Add text, or list the terms with --terms."
    )
