from graphlib import TopologicalSorter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sortal.evidence.arrays import Ragged
from sortal.model.broader import BroaderTerms
from sortal.taxonomy.heads import heads_of
from sortal.taxonomy.hierarchy import Hierarchy
from sortal.taxonomy.statements import statements_in
from sortal.text.symbols import Symbols

BIRDS = "crow, finch, heron, owl, robin, swan"
TOOLS = "awl, chisel, hammer, spanner"
TEXT = """The robin is a small bird. We feed birds such as finches, crows and swans. They saw herons
and other birds. The owl hunts at night. A bird is an animal with wings. A house finch is white.
The hammer is a tool. We keep tools such as chisels and spanners. The awl was lost.
We saw birds such as the hammer.""".replace("herons\n", "herons ")
SETS = [BIRDS + ", house finch", TOOLS, "animal, bird, tool"]


def links_of(taxonomy):
    part, names = taxonomy.broader_terms(), taxonomy.names
    pairs = zip(part.of_term.row_of_value(), part.of_term.values, strict=True)
    return {(names[a], names[b]): row for row, (a, b) in enumerate(pairs)}, part


@pytest.mark.parametrize(
    ("language", "text", "kind"),
    [
        ("en", "We feed birds such as the robin.", "bird"),
        ("en", "The robin is a kind of bird.", "bird"),
        ("en", "In Europe, the robin (a redbreast) is a small, brown bird that sings.", "bird"),
        ("en", "They saw robins and other birds.", "bird"),
        ("en", "They saw a bird called the robin.", "bird"),
        ("en", "We feed the guests of gardens, such as the robin.", None),
        ("en", "The nest of the robin is a cup.", None),
        ("en", "The robin is not a fish.", None),
        ("de", "Der Robin ist ein kleiner Vogel.", "Vogel"),
        ("de", "Dort leben Vögel wie der Robin.", "Vogel"),
        ("de", "Der Robin gehört zu den Vögeln.", "Vogel"),
        ("de", "Das Nest von dem Robin ist eine Schale.", None),
        ("fr", "Le robin est un petit oiseau chanteur.", "oiseau"),
        ("fr", "On voit des oiseaux chanteurs tels que le merle et le robin.", "oiseau"),
        ("fr", "Le nid du robin est une coupe.", None),
        ("nl", "De robin is een kleine vogel.", "vogel"),
        ("es", "El robin es un tipo de pájaro cantor.", "pájaro"),
        ("it", "Il robin è un piccolo uccello.", "uccello"),
        ("pt", "O robin é uma ave canora.", "ave"),
    ],
)
def test_what_is_plainly_stated_is_found(evidence_of, language, text, kind):
    name = "Robin" if language == "de" else "robin"
    sample = evidence_of(text, [name], language).sample
    symbols = Symbols.of(sample.sentences, sample.mentions, language)
    plain = [s for s in statements_in(symbols, [name], language) if s.weight >= 1]
    assert [s.broader for s in plain if s.narrower == name] == [kind] * bool(kind)


@pytest.mark.parametrize(
    ("name", "language", "heads"),
    [
        ("old apple tree", "en", ["apple tree", "tree"]),
        ("diesel engine type 1", "en", ["diesel engine", "engine"]),
        ("bird of prey", "en", ["bird"]),
        ("New Mexico", "en", []),
        ("Apfelbaum", "de", ["Baum"]),
        ("moulin à vent", "fr", ["moulin à", "moulin"]),
    ],
)
def test_heads_come_longest_first(name, language, heads):
    assert list(heads_of(name, language)) == heads


def test_statements_heads_and_neighbours_give_one_hierarchy(taxonomy_of):
    links, part = links_of(taxonomy_of(TEXT, SETS)[0])
    birds = {(name, "bird") for name in BIRDS.split(", ")}
    assert birds | {("bird", "animal"), ("house finch", "finch"), ("hammer", "tool")} <= set(links)
    assert not {("hammer", "bird"), ("robin", "animal")} & set(links)
    stated, inferred = links["robin", "bird"], links["owl", "bird"]
    assert part.evidence[stated].startswith("is a (1)")
    assert part.evidence[inferred].startswith("neighbours (")
    assert part.evidence[links["house finch", "finch"]].startswith("shared head")
    assert [part.sentences[stated], part.sentences[inferred]] == ["The robin is a small bird.", ""]
    assert 1 / 2 < part.confidence[inferred] < part.confidence[stated] < 1


def test_neighbours_alone_give_no_kind_that_rivals_a_stated_one(taxonomy_of):
    sets = [*SETS[:2], "animal, bird, hunter, tool"]
    links, _ = links_of(taxonomy_of(f"{TEXT} The hunter slept.", sets)[0])
    assert [kind for term, kind in links if term == "owl"] == ["bird"]
    pinned = {"hunter": []}
    links, _ = links_of(taxonomy_of(f"{TEXT} An owl is a hunter.", sets, pinned=pinned)[0])
    assert [kind for term, kind in links if term == "owl"] == ["hunter"]


def test_a_pinned_link_stands_in_place_of_the_learnt_ones(taxonomy_of):
    pinned = {"animal": ["bird"], "robin": [], "owl": ["tool", "unicorn"]}
    links, part = links_of(taxonomy_of(TEXT, SETS, pinned=pinned)[0])
    assert {link for link in links if link[0] in pinned} == {("animal", "bird"), ("owl", "tool")}
    assert ("bird", "animal") not in links
    row = links["owl", "tool"]
    assert (part.evidence[row], part.confidence[row]) == ("pinned", 1)


def test_a_name_is_an_instance_and_a_counted_noun_is_a_kind(taxonomy_of):
    text = "Paris is a city. We flew to Paris. A Pod is an object. We start two Pods and a Pod."
    taxonomy, _ = taxonomy_of(text, ["Paris, Pod", "city, object"])
    links, part = links_of(taxonomy)
    assert set(links) == {("Paris", "city"), ("Pod", "object")}
    assert [name for name, is_one in zip(taxonomy.names, part.is_instance) if is_one] == ["Paris"]  # noqa: B905


@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), unique=True))
def test_a_link_is_refused_only_if_it_would_close_a_cycle(offered):
    hierarchy = Hierarchy(7, offered)
    rows = {node: [b for a, b in hierarchy.links if a == node] for node in range(7)}
    for node in TopologicalSorter(rows).static_order():
        assert hierarchy.above[node] == set(rows[node]).union(
            *(hierarchy.above[b] for b in rows[node])
        )
    for narrower, broader in set(offered) - set(hierarchy.links):
        assert narrower == broader or narrower in hierarchy.above[broader]


def test_a_stored_cycle_is_refused():
    blank = ["", ""]
    with pytest.raises(ValueError, match="cycle"):
        BroaderTerms(Ragged.of_rows([[1], [0]]), blank, blank, blank).check()
