import random
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import sortal
from sortal.readers.terms import read_terms
from sortal.terms import ranker

FRENCH = (Path(__file__).parent / "cases/french.txt").read_text("utf-8")
FRENCH_TERMS = {"tribunal de grande instance", "officier de l'état civil", "juge des tutelles"}


def varied(text, openings, endings):
    """Each sentence of a text, between each opening and a few endings."""
    rng = random.Random(0)
    sentences = [part.strip() for part in text.split(".") if part.strip()]
    return [
        f"{opening} {sentence[0].lower()}{sentence[1:]} {rng.choice(endings)}."
        for opening in openings
        for sentence in sentences
    ]


@pytest.fixture(scope="module")
def french():
    openings = ("Ensuite,", "Il est vrai que", "Mais", "Souvent", "Alors", "On sait que", "Et")
    return varied(FRENCH, openings, ("aussi", "sans délai", "en mai", "ici", "si besoin"))


def test_french_terms_keep_their_prepositions_and_fold_their_plurals(french, terms_in):
    found = terms_in(french, language="fr", all=True)
    assert {*FRENCH_TERMS, "procureur de la République"} <= set(found.index)
    assert not {"juge peut", "tribunal de grande", "baux", "indivisaires"} & set(found.index)
    assert found.loc["bail", ["variants", "mentions"]].tolist() == ["baux", 14]


def test_the_default_french_list_is_what_learn_then_finds(french, terms_in):
    found = terms_in(french, language="fr", top=7)
    assert {*FRENCH_TERMS, "bail"} <= set(found.index)
    model = sortal.learn(
        texts=french, terms=found.reset_index(), language="fr", only="categories", jobs=1
    )
    mentions = model.categories.set_index("term")["mentions"]
    assert mentions[sorted(FRENCH_TERMS)].tolist() == [14, 14, 14]


@pytest.mark.parametrize(
    ("language", "frames", "phrases", "expected"),
    [
        (
            "es",
            "Ayer llegó {} también.|Nadie conoce {} todavía.|Entonces {} decide.",
            "el juez de primera instancia|los jueces de primera instancia|el código de la ruta",
            {"juez de primera instancia", "código de la ruta"},
        ),
        (
            "it",
            "Ieri arrivava {} qui.|Nessuno conosce {} ancora.|Poi {} decide.",
            "il giudice di pace|i giudici di pace|il codice della strada",
            {"giudice di pace", "codice della strada"},
        ),
        (
            "pt",
            "Ontem chegou {} aqui.|Ninguém conhece {} ainda.|Depois {} decide.",
            "a ação de despejo|as ações de despejo|o código da estrada",
            {"ação de despejo", "código da estrada"},
        ),
        (
            "nl",
            "Gisteren kwam {} ook.|Niemand kent {} nog.|Toen was {} er niet.",
            "de officier van justitie|de huurkoopakte|de huurkoopakten|de Raad van State",
            {"officier van justitie", "huurkoopakte", "Raad van State"},
        ),
    ],
)
def test_other_languages_get_whole_terms(language, frames, phrases, expected, terms_in):
    texts = [frame.format(phrase) for frame in frames.split("|") for phrase in phrases.split("|")]
    found = terms_in(texts, language=language, top=len(expected))
    assert set(found.index) == expected


def test_the_whole_vocabulary_has_rare_terms_adjectives_and_verbs(notes, terms_in):
    rare = ["We saw a glomerulus.", "The lesion was necrotic.", "They sterilized him."]
    rare += ["It looks necrotic.", "We sterilize her.", "The liver biopsy was late."]
    found = terms_in(notes(extra=rare), all=True, top=25)
    classes = found.loc[["glomerulus", "necrotic", "sterilize", "kidney"], "word_class"]
    assert classes.tolist() == ["noun", "adjective", "verb", "noun"]
    assert found.loc[["glomerulus", "sterilize", "liver"], "mentions"].tolist() == [1, 2, 13]
    assert found["score"].between(0, 1).all()


def test_one_concept_has_one_row_and_no_false_lemma(notes, terms_in):
    phrases = ("the node", "the nodes", "a ServiceAccount", "a service account", "Kubernetes")
    found = terms_in(notes(*phrases, "the kubelets", "a kubelet", "CPU", "cpu"), all=True, top=80)
    assert found["mentions"][found.index.str.lower() == "cpu"].tolist() == [24]
    assert found.loc[["node", "kubelet", "Kubernetes"], "mentions"].tolist() == [24, 24, 12]
    (account,) = {"ServiceAccount", "service account"} & set(found.index)
    assert found.loc[account, "mentions"] == 24
    assert not {"nod", "nodes", "kubelets", "kubernete", "Kubernete"} & set(found.index)


def test_a_bracket_is_an_abbreviation_only_if_its_letters_fit(notes, terms_in):
    brackets = ["It uses HTTPS (or http if so configured).", "A TLS (tiny lost sock) fell."]
    brackets += ["We met the XYZ (extra lazy zebra keeper)."]
    found = terms_in(notes("HTTPS", "TLS", "XYZ", extra=brackets), all=True, top=30)
    assert found.loc[["HTTPS", "XYZ", "tiny lost sock"], "variants"].tolist() == ["", "", "TLS"]


def test_symbols_acronyms_and_capitalised_nouns_are_found_whole(notes, terms_in):
    whole = {"C++", "C#", "Node.js", "TCP/IP", ".NET", "solar_system", "E. coli", "IT", "US"}
    phrases = (*sorted(whole), "the WHO", "a Pod", "a pod", "two Pods")
    found = terms_in(notes(*phrases, "n1", "1Gi", "xxx", "node2", "zoneB", "example.com"), top=40)
    assert found.loc[[*whole, "WHO"], "mentions"].eq(12).all()
    assert found.loc["pod", "mentions"] == 36
    assert not {"C", "Pod", "coli", "n1", "1Gi", "xxx", "node2", "zoneB", "example.com"} & set(
        found.index
    )


@pytest.mark.parametrize("recase", [str.upper, str.title])
def test_text_in_capitals_gives_the_same_terms(notes, terms_in, recase):
    texts = notes("the heart valves", "a heart valve")
    found = terms_in(list(map(recase, texts)))
    assert {"heart valve", "kidney", "aspirin", "liver"} <= set(found.index)
    assert found.loc["heart valve", "mentions"] == 24


def test_the_cut_follows_the_chances():
    sparse, dense = (np.repeat([0.9, 0.02], [count, 500]) for count in (40, 300))
    assert [ranker.best_cut(chances) for chances in (sparse, dense)] == [40, 300]
    assert ranker.best_cut(np.repeat([0.9, 0.3], [10, 500])) == 510


def test_a_large_corpus_is_sampled_but_counted_whole(notes, terms_in, monkeypatch):
    texts = notes(uses=40)
    whole = terms_in(texts)
    monkeypatch.setattr("sortal.terms.vocabulary.MOST_WORDS", 1_000)
    monkeypatch.setattr("sortal.terms.candidates.MOST_CANDIDATES", 40)
    sampled = terms_in(texts)
    assert sampled["mentions"].to_dict() == whole["mentions"].to_dict()
    assert sampled["score"].to_dict() != whole["score"].to_dict()


def test_synonyms_are_suggested_and_not_merged(notes, terms_in):
    uses = product(
        ("swallowed", "prescribed", "dispensed", "withheld", "diluted", "bought", "injected"),
        ("slowly", "today", "quickly", "once", "gladly", "rarely", "there", "happily"),
    )
    same = [f"I {verb} {drug} {how}." for verb, how in uses for drug in ("drugs", "medication")]
    same.append("Pyrexia, also called fever, is common.")
    of_one_class = ("ulcers", "cysts", "polyps", "lesions", "abscesses", "fractures")
    found = terms_in(notes(*of_one_class, uses=60, extra=same), all=True, top=150)
    suggested = found["suggested_synonyms"]
    expected = {"drug": "medication", "medication": "drug", "pyrexia": "fever", "fever": "pyrexia"}
    assert suggested[suggested != ""].to_dict() == expected
    assert [term.variants for term in read_terms(found.reset_index()) if term.name == "drug"] == [
        ()
    ]
