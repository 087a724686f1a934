import pytest

from sortal.queries.phrasing import Phrasing, participle
from sortal.wording import local_name


@pytest.mark.parametrize(
    ("predicate", "other_end", "phrase"),
    [
        ("amod:blue", None, "can be blue"),
        ("obj:eat", None, "can be eaten"),
        ("obj:endangered", None, "can be endangered"),
        ("obj:following", None, "is the object of following"),
        ("nsubj:bark", None, "can bark"),
        ("birthplace^-1", None, "is the birthplace of something"),
        ("http://example.org/birthPlace", None, "has a birth place"),
        ("ex:ISBN", None, "has an ISBN"),
        ("capital^-1", "http://example.org/Peru", "is the capital of Peru"),
        ("capital", "Lima", "has the capital Lima"),
        ("flowsInto", "Rhine", "flows into Rhine"),
        ("located_in^-1", None, "is what something is located in"),
        ("hasCity^-1", None, "is the city of something"),
        ("inOrganization", "UN", "is in organization UN"),
        ("isPartOf", None, "is part of something"),
    ],
)
def test_a_predicate_reads_as_words_that_follow_a_name(predicate, other_end, phrase):
    assert Phrasing(local_name, is_graph=True)(predicate, other_end) == phrase


def test_a_users_own_words_stay_and_another_language_gets_no_english_endings():
    assert Phrasing(str, is_graph=False)("has wings") == "has wings"
    assert Phrasing(str, False, "de")("obj:essen") == "is the object of essen"


def test_verbs_get_their_participles():
    verbs = "peel bake carry play stop admit limit offer prefer open fix cut rebuild understand"
    assert " ".join(map(participle, verbs.split())) == (
        "peeled baked carried played stopped admitted limited offered preferred opened fixed cut "
        "rebuilt understood"
    )


def test_a_lemma_that_is_already_a_participle_is_not_inflected_again():
    given = "farsighted colour-coded left won hand-woven need shred embed found mimic fling offset"
    assert " ".join(map(participle, given.split())) == (
        "farsighted colour-coded left won hand-woven needed shredded embedded founded mimicked "
        "flung offset"
    )
