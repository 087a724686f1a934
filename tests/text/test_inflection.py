import pytest

from sortal.evidence.tags import Tag
from sortal.text.taggers.english_lexicon import lemma_of, noun_singular

SINGULARS = {
    "boxes": "box",
    "calves": "calf",
    "caves": "cave",
    "children": "child",
    "cookies": "cookie",
    "flies": "fly",
    "glasses": "glasses",
    "housewives": "housewife",
    "ladybugs": "ladybug",
    "leaves": "leaf",
    "lives": "life",
    "loaves": "loaf",
    "mice": "mouse",
    "niches": "niche",
    "prefixes": "prefix",
    "scarves": "scarf",
    "species": "species",
    "ties": "tie",
    "tomatoes": "tomato",
    "virus": "virus",
}


@pytest.mark.parametrize(("plural", "singular"), SINGULARS.items())
def test_a_plural_gives_its_singular(plural, singular):
    assert noun_singular(plural) == singular


def test_a_verbs_form_that_is_also_a_noun_gives_the_verb():
    forms = ["left", "won", "writing", "costing", "sitting", "means", "bring", "need", "set"]
    verbs = ["leave", "win", "write", "cost", "sit", "mean", "bring", "need", "set"]
    assert [lemma_of(form, Tag.VERB) for form in forms] == verbs
    assert lemma_of("writing", Tag.NOUN) == "writing"
