import pytest

from sortal.text.taggers.english_lexicon import noun_singular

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
