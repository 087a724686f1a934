"""What `learn` says when its evidence is thin, or absent."""

import numpy as np
import pytest

import sortal
from sortal.model.categories import LOW_CONFIDENCE
from tests.pipeline.planted import FIRST, column, learn, terms_of, texts, update


def test_shuffled_words_are_said_to_give_nothing(demo_folder, sortal_command, tmp_path):
    words = " ".join(path.read_text() for path in sorted((demo_folder / "text").iterdir())).split()
    text, out = tmp_path / "shuffled.txt", tmp_path / "m.sortal"
    text.write_text(" ".join(np.random.default_rng(0).permutation(words)))
    options = "--only", "categories", "--jobs", 1, "--out", out
    run = sortal_command("learn", text, "--terms", demo_folder / "terms.txt", *options)
    assert "cannot be told from chance" in " ".join(run.out.split())
    assert sortal.load(out).categories["confidence"].max() < LOW_CONFIDENCE


def test_the_demo_is_sure_of_most_terms(demo_model):
    assert demo_model.categories["confidence"].median() > 0.8


def test_a_term_that_is_mentioned_once_is_placed_by_its_head():
    rare = "The tawny owl was there that morning."
    model = learn([*texts(0), rare], terms=[*terms_of(*FIRST), "tawny owl"])
    assert column(model)["tawny owl"] == column(model)["owl"]


def test_a_heap_of_rare_terms_says_so_and_comes_last():
    rare = ["anvil", "banjo", "comet", "dagger", "easel", "fiddle", "goblet", "harp", "igloo"]
    said = [f"A {term}{end}" for term in rare for end in ".!?"]
    model = learn([*texts(0), *said], terms=[*terms_of(*FIRST), *rare])
    last = model.categories.tail(len(rare))
    assert (set(last["term"]), set(last["label"])) == (set(rare), {"(too little evidence)"})


def test_an_encoder_places_a_term_that_has_no_mention(monkeypatch, sortal_command, tmp_path):
    class Encoder:
        def encode(self, prompts, **options):
            kinds = [[*terms_of(kind), *["eagle"] * (kind == "birds")] for kind in FIRST]
            return np.array(
                [[float(bool({*kind} & {*p.split()})) for kind in kinds] for p in prompts]
            )

    for module in "pipeline.request", "text.term_evidence":
        monkeypatch.setattr(f"sortal.{module}.load_encoder", lambda name: Encoder())
    model = learn(
        texts(0, documents=6), terms=[*terms_of(*FIRST), "eagle", "zebra"], encoder="stand-in"
    )
    for each in model, update(model, texts=texts(1, documents=2)):
        assert (column(each)["eagle"], column(each, "mentions")["eagle"]) == (
            column(each)["owl"],
            0,
        )
    model.save(saved := tmp_path / "m.sortal")
    for command in (
        ("show", "eagle"),
        ("export", "glossary"),
        ("report", "--out", tmp_path / "r.html"),
    ):
        assert sortal_command(command[0], saved, *command[1:]).status == 0


def test_guesses_are_as_sure_as_they_are_right():
    model, unseen = learn(texts(0, documents=60)), " ".join(texts(1, documents=10)).split(". ")
    first = model.guess_texts([text.replace(text.split()[4], "") for text in unseen], top=1)
    right = first["term"] == [text.split()[4] for text in unseen]
    assert first["probability"].mean() == pytest.approx(right.mean(), abs=0.06)
