"""Each source of tags, and the encoder's view, through the command."""

import io
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import sortal

THINGS = {"owl": "hunt", "crow": "hunt", "pear": "ripen", "plum": "ripen"}
PLACES = ["barn", "field", "garden", "orchard", "valley", "wood"]


@pytest.fixture
def learn(sortal_command, tmp_path):
    def run(corpus, terms, *options):
        (tmp_path / "terms.txt").write_text("\n".join(terms), encoding="utf-8")
        given = ("--terms", tmp_path / "terms.txt", "--out", tmp_path / "m.sortal", "--jobs", 1)
        done = sortal_command("learn", corpus, *given, *options)
        assert done.status == 0, done.err
        return sortal.load(tmp_path / "m.sortal")

    return run


@pytest.fixture
def english(tmp_path):
    lines = (
        f"The {noun}s {verb} in the {place}." for noun, verb in THINGS.items() for place in PLACES
    )
    (tmp_path / "text.txt").write_text("\n\n".join(lines))
    return tmp_path / "text.txt"


def mentions(model):
    return model.categories.set_index("term")["mentions"].to_dict()


def test_conllu_brings_its_own_lemmas_and_dependencies(learn, tmp_path):
    sentence = (
        "1\t{0}\t{0}\tNOUN\t_\t_\t3\tobl\t_\t_\n"
        "2\t{1}en\t{1}\tNOUN\t_\t_\t3\tobj\t_\t_\n"
        "3\t{2}ed\t{2}\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    )
    rows = (sentence.format(place, *thing) for thing in THINGS.items() for place in PLACES)
    (tmp_path / "text.conllu").write_text("".join(rows))
    model = learn(tmp_path / "text.conllu", THINGS)
    assert mentions(model) == dict.fromkeys(THINGS, 6)
    assert model.ask("owl", "obj:hunt").seen == 6


def test_german_needs_no_tagger(learn, tmp_path):
    plurals = {"Hund": "Hunde", "Vogel": "Vögel", "Apfel": "Äpfel", "Birne": "Birnen"}
    places = ["Garten", "Wald", "Haus", "Dorf", "Tal", "Park"]
    lines = (f"Die kleinen {noun} sind im {at}." for noun in plurals.values() for at in places)
    (tmp_path / "text.txt").write_text("\n\n".join(lines), encoding="utf-8")
    model = learn(tmp_path / "text.txt", plurals, "--language", "de")
    assert mentions(model) == dict.fromkeys(plurals, 6)
    assert model.ask("Vogel", "klein").seen == 6


def test_standard_input_is_a_corpus(learn, english, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(english.read_bytes())))
    )
    assert mentions(learn("-", THINGS, "--only", "categories")) == dict.fromkeys(THINGS, 6)


def test_a_spacy_pipeline_gives_the_tags(learn, english, tmp_path):
    pipeline = pytest.importorskip("spacy").blank("en")
    rules = pipeline.add_pipe("attribute_ruler")
    for noun in THINGS:
        rules.add([[{"ORTH": f"{noun}s"}]], {"POS": "VERB" if noun == "plum" else "NOUN"})
    pipeline.to_disk(tmp_path / "rules")
    options = ("--tagger", f"spacy:{tmp_path / 'rules'}", "--method", "bcf", "--sweeps", 5)
    model = learn(english, THINGS, *options, "--only", "categories")
    assert mentions(model) == {"owl": 6, "crow": 6, "pear": 6, "plum": 0}
    assert str(tmp_path) not in str(model.summary)


@pytest.mark.parametrize(
    ("like_owls", "terms", "fellows"),
    [
        ("pear", THINGS, {"owl", "crow"}),
        ("crow raven", [*THINGS, "raven"], {"owl", "crow", "raven"}),
    ],
    ids=["against the text", "with the text"],
)
def test_an_encoder_counts_as_far_as_it_agrees_with_the_text(
    learn, english, monkeypatch, like_owls, terms, fellows
):
    class StandIn:
        def encode(self, texts, **options):
            is_like = [any(word in text for word in ["owl", *like_owls.split()]) for text in texts]
            return np.eye(2)[np.array(is_like, int)]

    library = SimpleNamespace(SentenceTransformer=lambda name: StandIn())
    monkeypatch.setitem(sys.modules, "sentence_transformers", library)
    options = ("--categories", 2, "--only", "categories", "--encoder", like_owls)
    category = learn(english, terms, *options).categories.set_index("term")["category"]
    assert set(category.index[category == category["owl"]]) == fellows


def test_a_missing_extra_names_its_install_command(sortal_command, english, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    run = sortal_command("learn", english, "--out", tmp_path / "m", "--encoder", "any", "--jobs", 1)
    assert run.status == 2
    assert 'pip install ".[encoder]"' in run.err
