import random
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sortal
from sortal.model.corpus import Reading
from sortal.readers.terms import read_terms
from sortal.terms.discovery import mention_floor
from sortal.text import spool


def variants_in(texts, **options):
    table = sortal.find_terms(texts=texts, jobs=1, **options)
    return dict(zip(table["term"], table["variants"], strict=True))


def test_capitals_and_numbers_stay_where_they_belong(notes):
    phrases = ("Down syndrome", "type 2 diabetes", "AIDS", "hearing aids", "vitamin A")
    found = variants_in(notes(*phrases), top=20)
    assert {"Down syndrome", "type 2 diabetes", "AIDS", "vitamin A", "kidney"} <= found.keys()
    assert not {"syndrome", "diabetes", "type 2", "Kidney"} & found.keys()
    assert found["AIDS"] == ""


def test_generic_nouns_and_empty_adjectives_are_left_out(notes):
    found = variants_in(notes("the things", "the example", "several other ulcers"))
    assert "ulcer" in found
    assert not {"thing", "example", "other ulcer"} & found.keys()


def test_spellings_fold_into_one_term(notes):
    spellings = ("Crohn's disease", "Crohn disease", "the tumour", "the tumors", "the tumor")
    found = variants_in(notes(*spellings))
    assert found["tumor"] == "tumour"
    folded = [{term, found[term]} for term in found if "Crohn" in term]
    assert folded == [{"Crohn's disease", "Crohn disease"}]


def test_an_abbreviation_folds_unless_it_is_ambiguous(notes):
    definitions = [
        "It was chronic kidney disease (CKD) again.",
        "She has multiple sclerosis (MS) now.",
        "He has mitral stenosis (MS) too.",
    ]
    phrases = ("chronic kidney disease", "CKD", "multiple sclerosis", "mitral stenosis", "MS")
    found = variants_in(notes(*phrases, extra=definitions))
    assert found["chronic kidney disease"] == "CKD"
    assert "CKD" not in found
    assert found["MS"] == found["multiple sclerosis"] == found["mitral stenosis"] == ""


def sentences_about(phrases, frames):
    return [" ".join(frame.format(phrase) for frame in frames) for phrase in phrases]


def test_german_terms_are_nouns_and_set_phrases():
    nouns = ["Fuchs", "Wolf", "Adler", "Igel", "Dachs", "Biber", "Hirsch", "Falke", "Storch"]
    frames = ("Dort lebt der {} gern.", "Ein {} schläft.", "Wo ist dieser {}?", "Kein {} kam.")
    texts = sentences_about([*nouns, "Zweite Weltkrieg", "Beispiel"], frames)
    texts.append("Nach dem Zweiten Weltkrieg kamen Wölfe. Im Zweiten Weltkrieg war es anders.")
    found = variants_in(texts, language="de")
    assert found.keys() == {*nouns, "Zweite Weltkrieg"}
    assert found["Zweite Weltkrieg"] == "Zweiten Weltkrieg"


def test_without_word_classes_a_noun_is_what_follows_an_article():
    nouns = ["renard", "loup", "lapin", "cheval", "mouton", "canard", "faucon", "cerf", "castor"]
    frames = ("Le {} dort ici.", "Un {} mange vite.", "Elle regarde ce {}.", "Il parle du {} ?")
    found = variants_in(sentences_about([*nouns, "cochon de lait"], frames), language="fr")
    assert found.keys() == {*nouns, "cochon de lait"}


def test_the_floor_rises_with_the_corpus():
    assert [mention_floor(words) for words in (100, 20_000, 200_000, 10**8)] == [3, 3, 5, 10]


def test_a_dense_field_gives_more_terms_than_its_size_would(notes):
    roots = ("cardio", "neuro", "hepato", "osteo", "myelo", "angio", "nephro", "gastro", "dermato")
    ends = ("pathy", "megaly", "plasty", "sclerosis", "genesis", "toxicity", "malacia", "lysis")
    phrases = {root + end for root in roots for end in ends}
    texts = notes(*(f"the {phrase}" for phrase in sorted(phrases)), uses=3)
    found, longer = (sortal.find_terms(texts=texts, top=top, jobs=1) for top in (None, 100))
    by_size = 1.2 * len(" ".join(texts).split()) ** 0.5
    assert len(found) == (longer["score"] > 0.5).sum() > by_size


def test_workers_find_the_same_terms(demo_folder, monkeypatch):
    monkeypatch.setattr(spool, "SHARD_CHARACTERS", 30_000)
    with ThreadPoolExecutor(2) as pool:
        shared = sortal.find_terms(demo_folder / "text", executor=pool)
    pd.testing.assert_frame_equal(shared, sortal.find_terms(demo_folder / "text", jobs=1))


def test_neither_the_order_nor_the_shards_change_the_terms(demo_folder, monkeypatch):
    files = sorted((demo_folder / "text").iterdir())
    whole = sortal.find_terms(files, jobs=1)
    monkeypatch.setattr(spool, "SHARD_CHARACTERS", 15_000)
    random.Random(0).shuffle(files)
    pd.testing.assert_frame_equal(sortal.find_terms(files, jobs=1), whole)
    assert whole["score"].is_monotonic_decreasing
    assert list(sortal.find_terms(files, top=5, jobs=1)["term"]) == list(whole["term"][:5])


def test_the_written_table_gives_the_same_model(demo_folder, tmp_path, sortal_command):
    text, table = demo_folder / "text", tmp_path / "terms.xlsx"
    assert sortal_command("terms", text, "--out", table, "--jobs", 1).status == 0
    found = sortal.learn(text, only="categories", jobs=1)
    given = sortal.learn(text, terms=table, only="categories", jobs=1)
    for name in ("categories", "feature_types", "broader"):
        pd.testing.assert_frame_equal(getattr(found, name), getattr(given, name))
    assert found.part(Reading).discovered
    assert not given.part(Reading).discovered
    assert {"sparrow", "hammer", "banana"} <= set(found.categories["term"])


@pytest.mark.parametrize("text", ["It is.", "?", "The owl slept. An owl was up. I met no owl."])
def test_too_few_terms_is_explained(text, tmp_path, sortal_command):
    (tmp_path / "a.txt").write_text(f"Yes. {text}")
    run = sortal_command("learn", tmp_path, "--out", tmp_path / "m.sortal", "--jobs", 1)
    assert run.status == 2
    assert f"Too few terms were found: {int('owl' in text)}" in run.err
    assert "--terms" in run.err


_TOKENS = "the owl Owls DNA ( ) big of 's type 2 , and is a ? . - x-rays such as other der".split()  # noqa: SIM905


@given(st.lists(st.lists(st.sampled_from(_TOKENS), max_size=12), max_size=40), st.booleans())
def test_any_text_gives_a_usable_list_or_a_message(sentences, by_lemmas):
    texts = ["The end.", *map(" ".join, sentences)]
    try:
        table = sortal.find_terms(
            texts=texts, top=1, tagger="lemmas" if by_lemmas else None, jobs=1
        )
    except sortal.InputError as error:
        assert "Too few terms" in str(error) or "language" in str(error)
    else:
        assert [term.name for term in read_terms(table)] == list(table["term"])
