import pytest
from hypothesis import given
from hypothesis import strategies as st

from sortal.evidence.term import Term
from tests.text.helpers import sample_of, tagged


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
        ("Fig. 3 shows a fig, and so does fig. 4. He ate a fig. 5 more were left.", "fig", 2),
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


@pytest.mark.parametrize(
    ("text", "term", "count"),
    [
        # Abbreviations, and the words that they spell.
        ("WHO issued advice. Who knows who did? Ask the WHO.", "WHO", 2),
        ("It uses IT, and its uses are many. IT is costly.", "IT", 2),
        ("The US helps us, and uses it. US troops left.", "US", 2),
        ("Children with ALL are all treated. All of them live.", "ALL", 1),
        ("A CAT scan of the cat. The cats purr.", "CAT", 1),
        ("A CAT scan of the cat. The cats purr.", "cat", 2),
        ("We cut the DNA, and the dna broke.", "dna", 2),
        ("The CPU is hot, and both CPUs are slow.", "cpu", 2),
        ("The cell makes mRNA. MRNA decays. Two mRNAs bind.", "mRNA", 3),
        ("We gave 5 mg of Mg, then 6 mg more.", "Mg", 1),
        ("Vitamin A is in carrots, which have vitamin A too.", "vitamin A", 2),
        ("The US, UK, EU and WHO met. Then WHO, US, UN left.", "US", 2),
        ("X-rays are safe. An x-ray is quick, and the X-ray is cheap.", "X-ray", 3),
        # Names, and the nouns that a field capitalises.
        ("The Tenant pays rent, and the Landlord thanks the Tenant.", "tenant", 2),
        ("Create a Service. Each Service has a port, as all services do.", "Service", 3),
        ("Each Pod runs. We met Fiona Pod there.", "pod", 1),
        ("We sold an apple to Apple, and he left Apple for an Apple rival.", "apple", 1),
        ("He plays for the Eagles, and the Eagles won. An eagle flew.", "eagle", 1),
        ("She left London for Paris, and came back to London.", "london", 2),
        ("We run Windows, as Windows is here. A window broke.", "Windows", 2),
        (
            "He saw the White House, then the White House again, and a white house.",
            "White House",
            2,
        ),
        ("We use Machine Learning daily.", "machine learning", 1),
        ("One shoe was lost.", "SHOES", 1),
        ("Two mice ran off.", "Mouse", 1),
        # Capitals that say nothing.
        ("THE SAW IS SHARP. SHE SAW THE RIVER. OLD SAWS ARE BLUNT.", "saw", 2),
        ("The Saw Is Sharp. She Saw The River. Old Saws Are Blunt.", "saw", 2),
        ("The Care of Horses\nFeeding Your Horse\nHORSES", "horse", 3),
        ("Warning: DO NOT TOUCH THE HAMMER when it is hot.", "hammer", 1),
        ("THE MICE RAN. IT IS THE MOUSE'S HOLE.", "mouse", 2),
        ("IT IS LATE. We work in IT.", "IT", 1),
        ("Ice-cream is cold. Ice Cream Is Good For You.", "ice cream", 2),
        ("HE HAS ALZHEIMER'S DISEASE. SHE DIDN'T.", "Alzheimer's disease", 1),
        ("He has type 2 diabetes. Type 2 diabetes is common.", "Type 2 Diabetes", 2),
        # Symbols.
        (".NET is old. .NET runs here (.NET 8).", ".NET", 3),
        ("It is 5 °C outside, and Objective-C is no C.", "C", 1),
        ("The I/O is slow for CD4+ cells.", "CD4+ cell", 1),
        ("We use C++, C++17, C#, C/C++ and plain C.", "C", 2),
        ("We use C++ and c++, not C. C++'s rules are many.", "C++", 3),
        ("It runs on .NET now, as ASP.NET does. The net is torn.", ".NET", 1),
        ("It runs on .NET now, as ASP.NET does. The net is torn.", "ASP.NET", 1),
        ("It runs on .NET now, as ASP.NET does. The net is torn.", "net", 1),
        ("Node.js serves the pages of a node.", "node", 1),
        ("We talk TCP/IP, or tcp/ip.", "tcp/ip", 2),
        ("We talk TCP/IP, or tcp/ip.", "TCP/IP", 2),
        ("Their R&D is slow.", "R&D", 1),
        ("We found E. coli, and more E.coli later.", "E. coli", 2),
        ("The solar_system is a solar system, like other solar_systems.", "solar system", 3),
        ("The solar_system is a solar system.", "solar_system", 2),
        ("It ate a pear.The pear was ripe, as cats/pears go.", "pear", 3),
    ],
)
def test_case_and_symbols_are_decided_from_the_text(text, term, count):
    assert found(text, [term]) == [term] * count


@pytest.mark.parametrize(
    ("language", "text", "term", "count"),
    [
        ("tr", "Irmak akar. BU IRMAK ÇOK DERİN. Bu ırmak uzun.", "ırmak", 3),
        ("tr", "Dün İzmir'e gittik. İzmir'in havası güzel.", "İzmir", 2),
        ("de", "DIE HUNDE SCHLAFEN IM GARTEN. Der Hund bellt.", "Hund", 2),
        ("es", "EL PERRO COME CARNE. Los Perros Comen Carne.", "perro", 2),
        ("es", "La casa de LA es la mejor.", "LA", 1),
        ("fr", "Le Locataire paie, et le bailleur remercie le Locataire.", "locataire", 2),
        ("zh", "我 喝 苹果 汁 。 苹果汁 很 甜 。", "苹果汁", 2),
        ("ja", "猫 が 好き だ 。 黒い 猫 も いる 。", "猫", 2),
        ("ko", "사과는 달다. 나는 사과들을 샀다. 사과 한 개.", "사과", 3),
    ],
)
def test_other_languages_have_their_own_letters_and_suffixes(language, text, term, count):
    assert found(text, [term], language) == [term] * count


def test_a_lemma_is_a_word():
    sentences = tagged("The nodes of kubernetes serve node.js and polar_bears.")
    lemmas = {sentences.words.spellings[lemma] for lemma in sentences.lemmas}
    assert {"node", "kubernetes", "node.js", "polar_bear"} <= lemmas


@pytest.mark.parametrize(("other", "count"), [("Goose", 1), ("goose", 2), ("Spain", 2)])
def test_a_capital_asks_for_a_name_only_if_the_list_is_sparing_with_capitals(other, count):
    text = "He flew to Turkey from Spain. She lives in Turkey. They fed a turkey and a goose."
    assert found(text, ["Turkey", other]).count("Turkey") == count


def test_a_capitalised_list_keeps_a_name_that_is_hardly_ever_a_common_noun():
    text = (
        " ".join(f"He flew to China on day {n}." for n in range(12)) + " A goose broke the china."
    )
    assert found(text, ["China", "Goose"]).count("China") == 12
