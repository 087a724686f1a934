import pytest
from hypothesis import given
from hypothesis import strategies as st

from sortal.evidence.term import Term
from tests.text.helpers import sample_of


def found(text, terms, language="en"):
    sample = sample_of(text, terms, language)
    return [sample.terms[term] for term in sample.mentions.term_ids]


@pytest.mark.parametrize(
    ("text", "term", "count"),
    [
        ("The saw is sharp, and old saws are blunt.", "saw", 2),
        ("She saw the river. You can see it, and we have seen it.", "saw", 0),
        ("The farmer saw a fox.", "saw", 0),
        ("We bought a hammer, a chisel and a saw.", "saw", 1),
        ("The bear slept. Bears eat fish. Wolves and bears live here.", "bear", 3),
        ("It is hard to bear the cold. They bear no grudge. Trees bear fruit.", "bear", 0),
        ("You must duck quickly. They train daily.", "duck", 0),
        ("Two mice and a mouse ran off.", "mouse", 2),
        ("The leaves fell. He will leave soon.", "leaf", 1),
        ("The armed guard raised an arm.", "arm", 1),
        ("The ostrich is tall. We picked cherries.", "ostrich", 1),
        ("She wore an orange hat and ate an orange.", "orange", 1),
        ("She works at Apple. Apple announced a phone.", "apple", 0),
        ("Apples are sweet. Apple trees are not.", "apple", 2),
        ("She works at Apple and eats an apple.", "Apple", 1),
        ("He has AIDS, and uses hearing aids.", "AIDS", 1),
        ("One shoe, then both shoes.", "shoes", 2),
        ("A glass of water.", "glasses", 0),
        ("I can open the can.", "can", 1),
        ("A French horn and two ice-cream vans.", "french horn", 1),
        ("We ate ice-cream and more ice creams.", "ice cream", 2),
        ("He has type 2 diabetes.", "type 2 diabetes", 1),
        ("She bought a T-shirt.", "t-shirt", 1),
        ("It is Alzheimer's disease.", "Alzheimer's disease", 1),
    ],
)
def test_a_term_matches_its_noun_uses_only(text, term, count):
    assert found(text, [term]) == [term] * count


def test_the_longest_term_wins():
    terms = ["bear", "polar bear", "polar bear cub"]
    text = "A polar bear cub met polar bears and a bear."
    assert found(text, terms) == ["polar bear cub", "polar bear", "bear"]


def test_a_listed_plural_is_kept_apart_from_its_singular():
    assert found("Her glasses lay by the glass.", ["glass", "glasses"]) == ["glasses", "glass"]


def test_a_name_and_a_noun_of_one_spelling_are_kept_apart():
    text = "Apples grow near Apple, which sells no apple."
    assert found(text, ["Apple", "apple"]) == ["apple", "Apple", "apple"]


def test_variants_count_for_their_term():
    term = Term("magnetic resonance imaging", ("MRI",))
    assert len(found("Magnetic resonance imaging, or MRI, is slow. MRIs are loud.", [term])) == 3


@pytest.mark.parametrize("typed", [str.title, str.upper])
def test_a_list_capitalised_by_habit_matches_common_nouns(typed):
    terms = [typed(term) for term in ("owl", "pear", "plum", "sofa", "truck")]
    assert found("An owl ate a pear on the sofa.", terms) == [terms[0], terms[1], terms[3]]


def test_german_terms_match_their_inflections():
    text = "Die Hunde schlafen unter den Bäumen. Wir essen das Essen."
    assert found(text, ["Hund", "baum", "Essen"], "de") == ["Hund", "baum", "Essen"]


@given(st.lists(st.sampled_from(["cat", "dog", "owl"]), min_size=1, max_size=25))
def test_matches_equal_a_naive_search_for_the_longest_then_leftmost(words):
    terms = ["cat", "cat cat", "cat dog", "dog cat", "dog owl owl"]
    taken, expected = set(), []
    for length in (3, 2, 1):
        for start in range(len(words) - length + 1):
            run, name = set(range(start, start + length)), " ".join(words[start : start + length])
            if name in terms and not run & taken:
                taken |= run
                expected.append((start, name))
    assert found("the " + " ".join(words), terms) == [name for _, name in sorted(expected)]
