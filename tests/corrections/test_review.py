"""The file that a page saves, passed to `update`. The page's own files are tested in a browser."""

import pandas as pd
import pytest

import sortal
from sortal.readers.review import sample_of
from tests.pipeline.planted import FIRST, column, learn, terms_of, texts, update

MEMBERS = [
    ("members", name, "", "", " | ".join(terms_of(name))) for name in ("birds", "fruit", "tools")
]
END = ("end", sample_of(terms_of(*FIRST)), "", "", "model")


@pytest.fixture(scope="module")
def model():
    return learn(texts(0))


@pytest.fixture
def saved(tmp_path):
    def save(name, *decisions, end=(END,)):
        rows = [(decision, about, "", "", value) for decision, about, value in decisions]
        columns = ["decision", "about", "relation", "tail", "value"]
        pd.DataFrame([*rows, *MEMBERS, *end], columns=columns).to_csv(tmp_path / name, index=False)
        return tmp_path / name

    return save


def test_two_colleagues_files_combine_and_apply_once(model, saved):
    files = [
        saved("a.csv", ("label", "birds", "Fowl"), ("join", "fruit", "birds")),
        saved("b.csv", ("category", "owl", "tools"), ("category", "plum", "Stones")),
        saved("c.csv", ("merge", "spanner", "wrench"), ("category", "lemon", "(excluded)")),
    ]
    corrected = update(model, pins=files)
    labels = column(corrected, "label")
    assert labels["crow"] == labels["mango"] == "Fowl"
    assert (labels["owl"], labels["plum"]) == (labels["drill"], "Stones")
    assert corrected.categories.set_index("term").loc["lemon", "label"] == "(excluded)"
    assert "spanner" not in labels
    assert update(corrected, pins=files) is corrected


def test_a_category_is_found_by_its_members_in_a_model_learnt_afresh(saved):
    file = saved("a.csv", ("label", "birds", "Fowl"), ("category", "pear", "birds"))
    labels = column(update(learn(texts(2), seed=3), pins=file), "label")
    assert {term for term in labels if labels[term] == "Fowl"} == {*terms_of("birds"), "pear"}


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (("label", "birds", "A"), ("label", "birds", "B"), "'birds' has label 'A' in .*a.csv"),
        (("merge", "owl", "crow"), ("category", "owl", "tools"), "category 'tools' in .*b.csv"),
        (("label", "birds", "A"), ("label", "tools", "a"), "another category is labelled 'A'"),
        (("join", "birds", "tools"), ("join", "tools", "birds"), "in a circle"),
    ],
)
def test_a_conflict_is_named(model, saved, first, second, cause):
    with pytest.raises(sortal.InputError, match=cause):
        update(model, pins=[saved("a.csv", first), saved("b.csv", second)])


@pytest.mark.parametrize(
    ("decision", "end", "cause"),
    [
        (("label", "birds", "A"), [], "cut short"),
        (("lable", "birds", "A"), [END], "line 2: there is no decision 'lable'"),
        (("label", "birds", ""), [END], "line 2: a cell is missing"),
        (("label", "birds", "A"), [("end", "owl | pod | node", "", "", "k")], "another model"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(
    sortal_command, model, saved, tmp_path, decision, end, cause
):
    model.save(path := tmp_path / "m.sortal")
    before = path.read_bytes()
    run = sortal_command("update", path, "--pins", saved("a.csv", decision, end=end), "--out", path)
    assert (run.status, path.read_bytes()) == (2, before)
    assert cause in " ".join(run.err.split())
