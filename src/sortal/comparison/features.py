"""How each term's features changed: how much, how surely, in which words and sentences."""

import numpy as np
import pandas as pd

from sortal.comparison.resplits import FEWEST_UNITS, Test, run_tests
from sortal.comparison.sides import Sides
from sortal.evidence.arrays import Floats, Ints
from sortal.progress import step

_TEXTS = ("gained", "lost", "sentence_before", "source_before", "sentence_after", "source_after")
_WORDS = 6
_EASY_LENGTH = 22  # tokens
_FARTHEST = 2  # between two sides that share nothing, and within which all units are the same


def feature_changes(sides: Sides, rate: float, seed: int) -> pd.DataFrame:
    """A row for each term. One that has too few units on a side has no p and no q."""
    terms, tests = sides.sample.terms, {}
    with step("Re-splitting the evidence"):
        for term, rng in enumerate(np.random.default_rng(seed).spawn(len(terms))):
            units, is_after, _ = sides.of_term(term)
            if min(is_after.sum(), (~is_after).sum()) >= FEWEST_UNITS:
                themes = sides.unit_themes[sides.units.span(term)]
                tests[term] = Test([units, themes], is_after, rng)
        results = run_tests(list(tests.values()), rate)
    untested = {"flagged": False, **dict.fromkeys(("change", "p", "q"), np.nan)}
    rows = [{"term": name, **untested, **dict.fromkeys(_TEXTS, "")} for name in terms]
    for (term, test), p, q in zip(tests.items(), *results, strict=True):
        rows[term] |= {"flagged": q <= rate, "change": _change(test), "p": p, "q": q}
        rows[term] |= _evidence(sides, term) if q <= rate else {}
    return pd.DataFrame(rows)


def _change(test: Test) -> float:
    """The distance between the sides' means, less what chance adds, so noise does not lead."""
    return round(min(max(test.observed - 2 * test.noise, 0) ** 0.5 / _FARTHEST, 1), 4)


def _evidence(sides: Sides, term: int) -> dict[str, str]:
    units, is_after, words = sides.of_term(term)
    halves = [units[np.flatnonzero(side)] for side in (~is_after, is_after)]
    before, after = (half.mean(axis=0) for half in halves)
    found = {}
    for side, (name, change) in enumerate((("before", "lost"), ("after", "gained"))):
        own, other = (after, before) if side else (before, after)
        recurs = np.bincount(halves[side].indices, minlength=len(words)) > 1
        scores = np.where(recurs, own - 2 * other, 0)
        best = np.argsort(-scores, kind="stable")[:_WORDS]
        best = best[scores[best] > 0]
        mentions = sides.mentions.take(sides.units[term][is_after == side]).values
        row = _telling_sentence(sides, mentions, words[best], scores[best])
        found[change] = ", ".join(sides.words[word] for word in words[best])
        found[f"sentence_{name}"] = sides.sample.sentences.sentence_text(row)
        found[f"source_{name}"] = sides.sample.sentences.source_of(row)
    return found


def _telling_sentence(sides: Sides, mentions: Ints, words: Ints, weights: Floats) -> int:
    """One that has the words near the mention, and is of an easy length."""
    tokens = sides.sample.sentences.tokens
    rows = np.searchsorted(tokens.offsets, sides.sample.mentions.starts[mentions], "right") - 1
    lengths = tokens.offsets[rows + 1] - tokens.offsets[rows]
    marks = np.minimum(sides.mention_words[mentions][:, words].toarray(), 1) @ weights + 1e-9
    return int(rows[(marks * np.exp(-(np.log(lengths / _EASY_LENGTH) ** 2) * 2)).argmax()])
