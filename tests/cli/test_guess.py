import io

import pandas as pd
import pytest


def test_a_description_ranks_its_term_first_with_the_deciding_words(sortal_command, demo_file):
    run = sortal_command("guess", demo_file, "It BARKED at the sheep", "--top", 60)
    guesses = pd.read_csv(io.StringIO(run.out), sep="\t")
    assert guesses["term"][0] == "dog"
    assert "bark" in guesses["words"][0]
    assert guesses["rank"].tolist() == list(range(1, 61))
    assert guesses["probability"].is_monotonic_decreasing
    assert guesses["probability"].sum() == pytest.approx(1, abs=1e-3)


def test_a_text_with_no_known_word_ranks_nothing(sortal_command, demo_file):
    run = sortal_command("guess", demo_file, "the zzyzx")
    assert (run.status, run.out) == (2, "")
    assert "No known word" in run.err


def test_a_batch_answers_the_other_lines(sortal_command, demo_file, tmp_path):
    (tmp_path / "texts.txt").write_text("ripe and sweet\nzzyzx\n\nwoollen and warm\n")
    run = sortal_command("guess", demo_file, "--texts", tmp_path / "texts.txt", "--top", 2)
    assert run.status == 0
    assert pd.read_csv(io.StringIO(run.out), sep="\t")["line"].tolist() == [1, 1, 4, 4]
    assert "line 2" in run.err


def test_a_text_gets_the_same_answer_alone_and_in_a_batch(demo_model):
    batch = demo_model.guess_texts(["sharp steel blade", "ripe and sweet"])
    second = batch[batch["line"] == 2].drop(columns="line").reset_index(drop=True)
    pd.testing.assert_frame_equal(second, demo_model.guess("ripe and sweet"), atol=1e-5)


def test_an_inflection_that_the_corpus_lacks_is_understood(demo_model, demo_folder):
    assert not any("vaccinates" in path.read_text() for path in (demo_folder / "text").iterdir())
    assert demo_model.guess("vaccinates").equals(demo_model.guess("vaccinated"))
