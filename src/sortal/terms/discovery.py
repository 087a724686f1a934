"""Two cuts of one ranking: a field's whole vocabulary, and the terms to learn categories of."""

from concurrent.futures import Executor

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Bools
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.term import Term
from sortal.terms.candidates import Candidates
from sortal.terms.ranker import best_cut
from sortal.terms.usage import usage_of
from sortal.terms.vocabulary import Vocabulary, candidates_in
from sortal.text.spool import Spool

MOST_TERMS = 1_500
FEWEST_TERMS = 10
_FEWEST_SETTINGS = 3
_WHOLE_SHARE = 0.2  # of its uses; below it, a candidate is a piece of longer ones
_TERMS_A_ROOT = 1.2  # terms, for each unit of the square root of the words


def mention_floor(words: int) -> int:
    """3 mentions up to 50,000 words, rising to 10 at a million."""
    return int(np.clip(round(words ** (1 / 3) / 11), 3, 10))


def discover(
    spool: Spool, language: str, executor: Executor | None, fewest: int = FEWEST_TERMS
) -> list[Term]:
    """The terms that `learn` takes, best first."""
    vocabulary = Vocabulary.of(candidates_in(spool, language, executor))
    return list(learnable(vocabulary, spool, None, executor, fewest).values())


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
    vocabulary: Vocabulary,
    spool: Spool,
    top: int | None,
    executor: Executor | None,
    fewest: int = FEWEST_TERMS,
) -> dict[int, Term]:
    """The best `top` nouns with enough mentions; by default, as many as the corpus can support."""
    words, ranked = _words(vocabulary), vocabulary.ranked
    floor = mention_floor(words)
    size = int(np.clip(words**0.5 * _TERMS_A_ROOT, FEWEST_TERMS, MOST_TERMS))
    if top is None:
        ranked = ranked[: best_cut(vocabulary.scores[ranked])]
    ranked = ranked[(_names_a_thing(vocabulary) & (vocabulary.uses >= floor))[ranked]]
    # Some will prove to be mere pieces of the others.
    terms = vocabulary.named(ranked[: 2 * max(size, top or 0)])
    if terms:
        language = vocabulary.candidates.lexicon.language.code
        usage = usage_of(spool, list(terms.values()), language, executor)
        attested = (usage.mentions >= floor) & (usage.settings >= _FEWEST_SETTINGS)
        terms = {one: terms[one] for one in np.array(list(terms))[attested][: top or size].tolist()}
    if len(terms) < min(fewest, top or fewest):
        raise InputError(
            f"{_too_few(terms)}, and categories need {FEWEST_TERMS}. "
            f"A term must be a specific noun or noun phrase with {floor} mentions among different "
            f"words, and the corpus has only {words:,} words once repeats are dropped. "
            "Add text, or list the terms with --terms."
        )
    return terms


def _names_a_thing(vocabulary: Vocabulary) -> Bools:
    candidates, lexicon = vocabulary.candidates, vocabulary.candidates.lexicon
    starts, stops = candidates.starts[candidates.typical], candidates.stops[candidates.typical]
    language = lexicon.language
    is_generic = np.array([base in language.generic_nouns for base in lexicon.bases])
    is_vague = np.where(
        stops - starts == 1,
        is_generic[lexicon.word_of[starts]],
        lexicon.among(language.empty_modifiers)[starts],
    )
    is_noun = is_one_of(candidates.classes, Tag.NOUN, Tag.NAME)
    return is_noun & ~is_vague & (candidates.mean(_stands_whole(candidates)) >= _WHOLE_SHARE)


def _stands_whole(candidates: Candidates) -> Bools:
    """The uses that are not a modifier, a part of a longer name, or a verb with its object."""
    tags, starts, stops = candidates.lexicon.tags, candidates.starts, candidates.stops
    beyond_head = tags[starts - 1 if candidates.lexicon.language.head_first else stops]
    is_name = tags == Tag.NAME
    in_name = is_name[starts - 1] & is_name[starts] | is_name[stops - 1] & is_name[stops]
    follows_subject = is_one_of(tags[starts - 1], Tag.PRONOUN, Tag.NOUN, Tag.NAME, Tag.AUXILIARY)
    return (beyond_head != Tag.NOUN) & ~in_name & ~((tags[starts] == Tag.VERB) & follows_subject)


def _words(vocabulary: Vocabulary) -> int:
    return int((~is_one_of(vocabulary.candidates.lexicon.tags, Tag.END, Tag.PUNCTUATION)).sum())


def _too_few(terms: dict[int, Term]) -> str:
    named = f" ({', '.join(term.name for term in terms.values())})" if terms else ""
    return f"Too few terms were found: {len(terms)}{named}"
