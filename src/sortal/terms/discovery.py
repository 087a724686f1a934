"""Finding a field's terms in its text."""

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.term import Term
from sortal.terms.screening import Screen
from sortal.terms.survey import survey
from sortal.terms.usage import Usage, usage_of
from sortal.terms.variants import Candidate, fold
from sortal.terms.wording import general_frequency
from sortal.text.spool import Spool

MOST_TERMS = 1_500
FEWEST_TERMS = 10
_FEWEST_SETTINGS = 3
_RANK_OFFSET = 100  # the larger, the more the three rankings must agree


class Found(NamedTuple):
    """Terms, best first."""

    terms: list[Term]
    scores: Floats


def mention_floor(words: int) -> int:
    """3 mentions up to 50,000 words, rising to 10 at a million."""
    return int(np.clip(round(words ** (1 / 3) / 11), 3, 10))


def discover(spool: Spool, language: str, top: int | None, executor: Executor | None) -> Found:
    """The best `top` terms; by default, as many as the corpus can support."""
    words, candidates, floor = _shortlist(spool, language, executor)
    terms = [candidate.term(language) for candidate in candidates]
    found = Found([], np.empty(0))
    if terms:
        usage = usage_of(spool, terms, language, executor)
        scores = _scores(usage, _rarities(candidates, language), words)
        attested = (usage.mentions >= floor) & (usage.settings >= _FEWEST_SETTINGS)
        order = np.argsort(-scores, kind="stable")
        order = order[attested[order]]
        found = Found([terms[term] for term in order], scores[order])
    if len(found.terms) < min(FEWEST_TERMS, top or FEWEST_TERMS):
        raise InputError(_too_few(found.terms, words, floor))
    top = top or int(np.clip(1.5 * words**0.5, FEWEST_TERMS, MOST_TERMS))
    return Found(found.terms[:top], found.scores[:top])


def _shortlist(
    spool: Spool, language: str, executor: Executor | None
) -> tuple[int, list[Candidate], int]:
    found = survey(spool, language, 2, executor)
    words = found.words.total()
    floor = mention_floor(words)
    screen = Screen(found, language, floor)
    return words, list(filter(screen.passes, fold(found, language).values())), floor


def _rarities(candidates: list[Candidate], language: str) -> Floats:
    """How common each is in general text, guessed from its rarest word."""
    return np.array(
        [
            min(general_frequency(word, language) for word in lemmas) * 0.1 ** (len(lemmas) > 1)
            for lemmas in (candidate.lemmas for candidate in candidates)
        ]
    )


def _scores(usage: Usage, general: Floats, words: int) -> Floats:
    """Fuse three rankings, each of which finds terms that the others miss."""
    mentions, documents = usage.mentions.clip(min=1), usage.documents.clip(min=1)
    keyness = np.log(mentions / words / general)
    frequent = np.sqrt(usage.settings) * keyness.clip(max=6)
    listed = usage.partners / mentions**0.3
    topical = np.log(mentions / documents) * np.log(usage.settings.clip(min=1))
    return (
        sum(_RANK_OFFSET / (_RANK_OFFSET + _ranks(row)) for row in (frequent, listed, topical)) / 3
    )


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
