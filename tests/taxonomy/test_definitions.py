import numpy as np
import pytest

import sortal
from sortal.evidence.definitions import Candidate, DefiningSentences
from sortal.model.categories import Terms
from sortal.taxonomy.definitions import definitions_of


def defined(found, term, mentions, pinned=None):
    terms = Terms([term], [()], np.array([mentions]), [])
    return definitions_of(terms, found, pinned or {}).sentences[0]


@pytest.mark.parametrize(
    ("language", "term", "text"),
    [
        ("en", "valve", "A valve is a device that shuts a pipe."),
        ("en", "valve", "In plumbing, valves (or cocks) are devices that shut a pipe."),
        ("en", "valve", '"Valve" means any part that shuts a pipe.'),
        ("en", "valve", "A part that shuts a pipe is called a valve."),
        ("en", "valve", "A valve ensures that water flows one way."),
        ("en", "valve", "Valve: a part that shuts a pipe."),
        ("en", "valve", "Valve\n\nA part that shuts a pipe."),
        ("en", "valve", "What is a valve?\n\nA valve shuts the pipe when it is turned."),
        ("fr", "vanne", "Une vanne est un dispositif qui ferme un tuyau."),
        ("fr", "vanne", "On entend par « vanne » tout dispositif qui ferme un tuyau."),
        ("de", "Ventil", "Unter Ventil versteht man ein Bauteil, das ein Rohr schließt."),
        ("de", "Ventil", "Ein solches Bauteil am Rohr nennt man Ventil."),
        ("nl", "klep", "Een klep is een onderdeel dat een buis afsluit."),
        ("es", "válvula", "Una válvula es una pieza que cierra un tubo."),
        ("it", "valvola", "Una valvola è un pezzo che chiude un tubo."),
        ("pt", "válvula", "Uma válvula é uma peça que fecha um tubo."),
    ],
)
def test_each_form_of_definition_is_found(evidence_of, language, term, text):
    found = evidence_of(text, [term], language).definitions
    assert defined(found, term, 3) == text.split("\n")[-1]


@pytest.mark.parametrize(
    ("language", "term", "text"),
    [
        ("en", "valve", "The valve is broken."),
        ("en", "valve", "A valve is not a tap."),
        ("en", "valve", "The seat of the valve is a ring."),
        ("en", "valve", "Valves are the best buy."),
        ("en", "valve", "Valve\n\nThe plumber has two of them."),
        ("fr", "vanne", "Les vannes sont fermées par le gardien."),
        ("fr", "vanne", "Vanne\n\nLe gardien du barrage arrive demain."),
    ],
)
def test_what_only_mentions_a_term_does_not_define_it(evidence_of, language, term, text):
    assert defined(evidence_of(text, [term], language).definitions, term, 10) == ""


def test_a_line_under_a_common_term_defines_it_only_if_it_names_a_kind(evidence_of):
    for line, defines in (("The name of the pipe.", False), ("A part for shutting a pipe.", True)):
        found = evidence_of(f"Valve\n\n{line}", ["valve"]).definitions
        assert defined(found, "valve", 50) == line * defines


def test_a_definition_outside_the_sample_is_found(evidence_of):
    definition = "A valve is a device that shuts a pipe."
    text = " ".join([definition, *(f"We turned valve {n} by hand." for n in range(300))])
    evidence = evidence_of(text, ["valve"], max_mentions=1)
    assert evidence.sample.sentences.sentence_text(0) != definition
    assert defined(evidence.definitions, "valve", 301) == definition


def test_a_common_term_needs_a_clearer_definition_and_a_pin_wins():
    found = DefiningSentences({"valve": Candidate(3, "The valve was a gift.", "a.md")})
    assert [bool(defined(found, "valve", mentions)) for mentions in (1, 1000)] == [True, False]
    assert [defined(found, "valve", 1, {"valve": text}) for text in ("Mine.", "")] == ["Mine.", ""]


def test_an_update_keeps_definitions_and_finds_those_of_new_text_and_terms(demo_model):
    owl = "An owl is a bird that hunts by night."
    pellet = "A pellet is a ball of fur that an owl brings up."
    model = sortal.update(demo_model, texts=[f"{owl} {pellet}"], jobs=1)
    glossary = sortal.update(model, terms=["pellet"], jobs=1).glossary.set_index("term")
    assert list(glossary.loc[["owl", "pellet"], "definition"]) == [owl, pellet]
