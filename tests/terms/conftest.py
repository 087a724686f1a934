import random
from itertools import product

import pytest

import sortal

_VERBS = ("described", "studied", "noticed", "discussed", "reported", "recorded", "examined")
_ADVERBS = ("twice", "again", "carefully", "lately", "often", "early", "thoroughly", "openly")
_SUBJECTS = ("We", "They", "She", "He", "You", "Everyone", "Nobody")
_FILLERS = """aspirin insulin kidney liver pancreas spleen biopsy fever nausea headache
    thyroid""".split()  # noqa: SIM905


@pytest.fixture
def notes():
    """Model-written clinic notes that use each phrase, and some other terms, in varied frames."""

    def write(*phrases, uses=12, extra=()):
        rng, frames = random.Random(0), list(product(_SUBJECTS, _VERBS, _ADVERBS))
        sentences = [
            f"{subject} {verb} {phrase} {adverb}."
            for phrase in (*phrases, *(f"the {filler}" for filler in _FILLERS))
            for subject, verb, adverb in rng.sample(frames, uses)
        ]
        sentences += extra
        rng.shuffle(sentences)
        return [" ".join(sentences[start::8]) for start in range(8)]

    return write


@pytest.fixture
def terms_in():
    """The table of terms, by name."""

    def find(texts, **options):
        return sortal.find_terms(texts=texts, jobs=1, **options).set_index("term")

    return find
