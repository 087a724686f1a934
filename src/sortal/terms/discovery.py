"""Two cuts of one ranking: a field's whole vocabulary, and the terms to learn categories of."""

from concurrent.futures import Executor
from functools import partial

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Ints
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.term import Term
from sortal.languages.frequencies import RARE
from sortal.terms.candidates import Candidates
from sortal.terms.lexicon import Lexicon
from sortal.terms.ranker import best_cut
from sortal.terms.vocabulary import Vocabulary, from_candidates
from sortal.text.matching import TermMatcher
from sortal.text.spool import Spool

_MOST_BY_SIZE, _MOST_TERMS = 1_500, 5_000
FEWEST_TERMS = 10
_FEWEST_SETTINGS = 3
# A term must stand whole in this share of its uses, and a set phrase have it of one part's.
_SHARE = 0.2
_LABEL_SHARE = 0.02  # of a noun's uses, that must have a letter or number for the two to be a term
_UNIT_SHARE = 0.5  # of its uses; a noun that follows a number more often is a unit
_EVERYDAY = 2e-5  # a modifier this common in general text mostly just describes
_SCORE_POWER = 4  # of two likely terms, the one with far more uses is the better to learn from
_TERMS_A_ROOT = 1.2  # terms, for each unit of the square root of the words


def mention_floor(words: int) -> int:
    """3 mentions up to 50,000 words, rising to 10 at a million."""
    return int(np.clip(round(words ** (1 / 3) / 11), 3, 10))


def discover(
    spool: Spool, language: str, executor: Executor | None, fewest: int = FEWEST_TERMS
) -> list[Term]:
    """The terms that `learn` takes, best first."""
    return from_candidates(spool, language, executor, partial(_to_learn, fewest=fewest))


def _to_learn(candidates: Candidates, fewest: int) -> list[Term]:
    return list(learnable(Vocabulary.of(candidates), None, fewest).values())


def whole(vocabulary: Vocabulary, top: int | None) -> dict[int, Term]:
    """The best `top` candidates; by default, as many as give the highest expected F1."""
    ranked = vocabulary.ranked
    terms = vocabulary.named(ranked[: top or best_cut(vocabulary.scores[ranked])])
    if len(terms) < min(FEWEST_TERMS, top or FEWEST_TERMS):
        raise InputError(
            f"{_too_few(terms)}. The corpus has only {_words(vocabulary):,} words once repeats "
            "are dropped. Add text."
        )
    return terms


def learnable(
    vocabulary: Vocabulary, top: int | None, fewest: int = FEWEST_TERMS
) -> dict[int, Term]:
    """The best `top` nouns with enough mentions; by default, as many as the corpus can support."""
    candidates, words, ranked = vocabulary.candidates, _words(vocabulary), vocabulary.ranked
    floor = mention_floor(words)
    if top is None:
        ranked = ranked[: best_cut(vocabulary.scores[ranked])]
    is_varied = candidates.settings >= min(floor - 1, _FEWEST_SETTINGS)
    is_varied[list(vocabulary.abbreviations)] = True
    ranked = ranked[(_names_a_thing(vocabulary) & is_varied & (vocabulary.uses >= floor))[ranked]]
    worth = vocabulary.scores[ranked] ** _SCORE_POWER * np.log(vocabulary.uses[ranked])
    wanted = max(_usual_length(vocabulary, ranked, words), top or 0)
    # Twice as many, since some will prove to be mere pieces of the others.
    terms = vocabulary.named(ranked[np.argsort(-worth, kind="stable")[: 2 * wanted]])
    is_attested = _mentions(candidates.lexicon, list(terms.values())) >= floor
    chosen = np.array(list(terms), np.int64)[is_attested][:wanted]
    terms = {one: terms[one] for one in ranked[np.isin(ranked, chosen)][:top].tolist()}
    if len(terms) < min(fewest, top or fewest):
        raise InputError(
            f"{_too_few(terms)}, and categories need {FEWEST_TERMS}. "
            f"A term must be a specific noun or noun phrase with {floor} mentions among different "
            f"words, and the corpus has only {words:,} words once repeats are dropped. "
            "Add text, or list the terms with --terms."
        )
    return terms


def _usual_length(vocabulary: Vocabulary, eligible: Ints, words: int) -> int:
    """By the size of the corpus, or in a dense field as many as the nouns that are likely terms.

    Names have no say, since the ranker takes nearly any name for a term.
    """
    by_size = int(np.clip(words**0.5 * _TERMS_A_ROOT, FEWEST_TERMS, _MOST_BY_SIZE))
    is_likely = (vocabulary.scores > 0.5) & (vocabulary.candidates.classes == Tag.NOUN)
    return int(np.clip(is_likely[eligible].sum(), by_size, _MOST_TERMS))


def _mentions(lexicon: Lexicon, terms: list[Term]) -> Ints:
    """As `learn` would count them, with each use going to the longest term that fits."""
    if not terms:
        return np.zeros(0, np.int64)
    matcher = TermMatcher.fitted_to(lexicon.sentences, terms, lexicon.language.code)
    return np.bincount(matcher.find(lexicon.sentences).term_ids, minlength=len(terms))


def _names_a_thing(vocabulary: Vocabulary) -> Bools:
    """The nouns, but not "kind of owl", "big owl", "beak of the owl", "owl B" or "kg"."""
    candidates, measures = vocabulary.candidates, vocabulary.measures
    is_phrase = measures["words"] > 1
    is_generic = measures["head generic"] & (~is_phrase | (measures["joiners"] > 0))
    describes = (measures["end is noun"] + measures["end is name"] < 0.5) & (
        measures["end general"] > np.log(_EVERYDAY / RARE)
    )
    bond = np.maximum(measures["share of head part"], measures["share of end part"])
    is_loose = measures["head empty"] | measures["end empty"] | describes & (bond < _SHARE)
    is_loose |= (measures["articles"] > 0) & (measures["head capital"] < 0.5) & (bond < 0.5)
    is_example = (measures["ends in label"] | measures["head short"]) & (
        measures["count"] - measures["most count"] < np.log(_LABEL_SHARE)
    )
    is_unit = ~is_phrase & (measures["after number"] > _UNIT_SHARE)
    is_noun = is_one_of(candidates.classes, Tag.NOUN, Tag.NAME)
    is_whole = candidates.mean(candidates.stands_whole) >= _SHARE
    return is_noun & is_whole & ~(is_generic | is_phrase & is_loose | is_example | is_unit)


def _words(vocabulary: Vocabulary) -> int:
    return int((~is_one_of(vocabulary.candidates.lexicon.tags, Tag.END, Tag.PUNCTUATION)).sum())


def _too_few(terms: dict[int, Term]) -> str:
    named = f" ({', '.join(term.name for term in terms.values())})" if terms else ""
    return f"Too few terms were found: {len(terms)}{named}"
