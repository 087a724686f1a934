import json

import numpy as np
import pytest

import sortal
from sortal.model.categories import Terms
from sortal.model.corpus import Corpus, Reading
from sortal.pipeline.update.categories import earlier_fit
from tests.pipeline.planted import (
    FIRST,
    column,
    groups,
    learn,
    planted_groups,
    terms_of,
    texts,
    update,
)


@pytest.fixture(scope="module")
def model():
    return learn(texts(0))


@pytest.fixture
def saved(model, tmp_path):
    model.save(tmp_path / "m.sortal")
    return tmp_path / "m.sortal"


def write_documents(path, documents, years=None):
    rows = zip(documents, years or [2000] * len(documents), strict=True)
    path.write_text("".join(json.dumps({"text": text, "year": year}) + "\n" for text, year in rows))
    return path


def test_more_text_keeps_ids_labels_and_feature_types(model):
    new = update(model, texts=texts(1, documents=3))
    assert groups(model) == planted_groups(*FIRST)
    assert (column(new), column(new, "label")) == (column(model), column(model, "label"))
    assert set(new.categories["mentions"]) == {23}
    strongest = [m.associations.groupby("category")["feature_type"].first() for m in (model, new)]
    assert strongest[0].equals(strongest[1])


def test_the_evidence_is_that_of_reading_everything_at_once():
    parts = update(learn(texts(0), max_mentions=25), texts=texts(1)).part(Corpus)
    once = learn(texts(0) + texts(1), max_mentions=25).part(Corpus)
    assert np.array_equal(parts.seen, once.seen)
    assert np.array_equal(parts.evidence.mention_counts, once.evidence.mention_counts)
    samples = [corpus.evidence.sample for corpus in (parts, once)]
    assert np.array_equal(*(s.sentences.hashes[s.sentence_of_mention] for s in samples))


def test_text_seen_before_changes_nothing(model):
    assert update(model, texts=texts(0)[:5]) is model


@pytest.mark.parametrize("options", [{}, {"categories": 3}])
def test_a_new_kind_gets_a_new_id(options):
    old = learn(texts(0), **options)
    new = update(old, texts=texts(1, ["boats"]), terms=terms_of("boats"))
    assert column(new) == column(old) | dict.fromkeys(terms_of("boats"), 3)


def test_a_term_moves_when_most_of_its_evidence_says_so():
    old = learn(texts(0, documents=6))
    new = update(old, texts=texts(1, documents=40, speaking_as={"owl": "tools"}))
    assert column(new) == column(old) | {"owl": column(old)["axe"]}


def test_the_numbers_of_categories_and_feature_types_can_be_set_anew(demo_model):
    types = demo_model.feature_types["feature_type"].nunique()
    new = update(demo_model, categories=5, feature_types=3 * types)
    assert len(groups(new)) == 5
    assert new.feature_types["feature_type"].nunique() > types


def test_a_retired_id_is_not_used_again(model):
    ids = column(model)
    retired = max(ids.values())
    emptied = update(model, pins={term: "exclude" for term in ids if ids[term] == retired})
    new = update(emptied, texts=texts(1, ["boats"]), terms=terms_of("boats"))
    assert column(new)["canoe"] == retired + 1


def test_an_added_term_gets_its_mentions_from_the_stored_sentences(model):
    new = update(model, terms=["nest"])
    assert column(new, "mentions")["nest"] == sum(text.count(" nest") for text in texts(0))
    assert column(new)["nest"] not in {column(new)["axe"], column(new)["pear"]}


def test_an_added_phrase_takes_its_mentions_from_the_word_inside_it():
    extra = [f"The barn owl is by the {word}." for word in ("nest", "egg", "sky")]
    old = learn(texts(0) + extra)
    mentions = column(update(old, terms=["barn owl"]), "mentions")
    assert (column(old, "mentions")["owl"], mentions["owl"], mentions["barn owl"]) == (23, 20, 3)


def test_discovered_terms_grow_with_the_text():
    old = learn(texts(0), terms=None)
    new = update(old, texts=texts(1, ["boats"], documents=60))
    assert set(column(old)) < set(column(new))
    assert len(set(terms_of("boats")) & set(column(new))) >= 4


@pytest.mark.parametrize("method", ["bcf", "bayescat", "strudel"])
def test_the_papers_methods_keep_their_ids(method):
    old = learn(texts(0), method=method, categories=3, sweeps=100)
    new = update(old, texts=texts(1, documents=3))
    assert np.mean([column(new)[term] == known for term, known in column(old).items()]) > 0.9


def test_predicability_of_text_is_updated_too(demo_model):
    new = update(demo_model, texts=["She bought a purple quince."])
    assert demo_model.ask("quince", "purple").verdict == "unknown"
    assert new.ask("quince", "purple").seen == 1


def test_the_command_updates_in_place_and_says_what_moved(sortal_command, saved, tmp_path):
    more = write_documents(tmp_path / "more.jsonl", texts(1, ["boats"]))
    (tmp_path / "terms.txt").write_text("\n".join(terms_of("boats")))
    arguments = "update", saved, more, "--terms", tmp_path / "terms.txt", "--jobs", 1
    run = sortal_command(*arguments, "--out", saved)
    assert "18 of 18 terms kept their category" in run.out
    assert "New categories\n   3 (" in run.out
    once = saved.read_bytes()
    assert "unchanged" in sortal_command(*arguments, "--out", saved).out
    assert saved.read_bytes() == once


def test_where_picks_the_new_documents(sortal_command, saved, tmp_path):
    more = write_documents(tmp_path / "more.jsonl", texts(1, documents=3), [1900, 1945, 1950])
    arguments = "update", saved, more, "--jobs", 1, "--out", saved, "--where"
    refused = sortal_command(*arguments, "date>1")
    assert refused.status == 2
    assert "'year'" in refused.err
    sortal_command(*arguments, "year>=1945")
    assert set(sortal.load(saved).categories["mentions"]) == {22}


@pytest.mark.parametrize(
    "option",
    [
        "--language de",
        "--tagger lemmas",
        "--window 5",
        "--seed 1",
        "--method bcf",
        "--own-articles",
    ],
)
def test_other_settings_are_refused_by_name(sortal_command, saved, tmp_path, option):
    more, before = write_documents(tmp_path / "more.jsonl", texts(1)), saved.read_bytes()
    run = sortal_command("update", saved, more, *option.split(), "--jobs", 1, "--out", saved)
    assert run.status == 2
    assert f"cannot change {option.split()[0]}:" in run.err
    assert saved.read_bytes() == before


def test_the_models_own_settings_may_be_given_again(model):
    assert update(model, texts=texts(0), language="EN", tagger="fast", window=3) is model


def test_text_in_another_language_is_refused(model):
    german = "Die Eule ist ein Vogel, und sie jagt in der Nacht auf die Mäuse im Wald."
    with pytest.raises(sortal.InputError, match="language"):
        update(model, texts=[german])


def test_a_run_that_fails_while_saving_leaves_the_model(sortal_command, saved, monkeypatch):
    def fail(descriptor):
        raise OSError("The disk is full")

    more, before = write_documents(saved.with_name("more.jsonl"), texts(1)), saved.read_bytes()
    monkeypatch.setattr("os.fsync", fail)
    assert sortal_command("update", saved, more, "--jobs", 1, "--out", saved).status == 1
    assert saved.read_bytes() == before


def test_a_renamed_term_starts_from_its_old_category():
    old = learn(texts(0))
    new = update(old, pins=old.glossary.replace({"term": {"axe": "hatchet"}}))
    terms, settings = new.part(Terms), new.part(Reading).settings
    earlier = earlier_fit(old, terms, new.part(Corpus).evidence.sample, settings, reconsider=True)
    place = terms.names.index("hatchet")
    assert (earlier.ids[place], earlier.shares[place]) == (column(old)["axe"], 1)
