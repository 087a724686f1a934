import random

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
        rng = random.Random(0)
        sentences = [
            f"{rng.choice(_SUBJECTS)} {rng.choice(_VERBS)} {phrase} {rng.choice(_ADVERBS)}."
            for phrase in (*phrases, *(f"the {filler}" for filler in _FILLERS))
            for _ in range(uses)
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
