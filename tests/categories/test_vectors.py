"""`--vectors`, on the demo's model-written text."""

import numpy as np
import pandas as pd
import pytest

import sortal
from sortal.evidence.term import Term
from sortal.evidence.vectors import TermVectors
from sortal.model.corpus import Corpus
from sortal.pipeline.vectors import vectors_of
from sortal.readers.options import ReadOptions
from sortal.readers.vectors import read_vectors

TERMS = [Term("owl"), Term("pear"), Term("plum")]


def read(tmp_path, content):
    (tmp_path / "v.csv").write_text(content)
    return vectors_of(read_vectors(tmp_path / "v.csv", ReadOptions()), TERMS, "en")


@pytest.mark.parametrize(
    "content",
    [
        "term,size,sweet\nowls,9,9\nowl,2,0.5\nPears,1,-3\nplum,,\nzebra,0,0\n",
        "owl\t2\t0.5\npear\t1\t-3e0\n",
        ",0,1\nowl,2,.5\npear,1,-3\n",
        ",term,size,sweet\n0,owl,2,.5\n1,pear,1,-3\n",
        "size;word;sweet\n2;owl;0,5\n1;pear;-3\n",
    ],
)
def test_a_table_gives_the_vectors_of_the_terms_that_it_names(tmp_path, content):
    vectors = read(tmp_path, content)
    assert (vectors.terms, vectors.values.tolist()) == (["owl", "pear"], [[2, 0.5], [1, -3]])
    assert vectors.view_of(["plum", "owl"]).any(axis=1).tolist() == [False, True]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("owl,1,2\npear,1", "line 3: this row has 1 of the table's 2 numbers"),
        ("owl,1,2\npear,1,2,3", "line 3: there are more cells"),
        ("owl,1,2\npear,1,big", "line 3: the value in column 3 'big' is not a number"),
        ("owl,1,2\nowl,1,2", "line 3: 'owl' already has a row"),
        ("zebra,1,2\nyak,1,2", "line 2: 'zebra' is not among the terms"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line(tmp_path, rows, message):
    with pytest.raises(sortal.InputError, match=f"v.csv, {message}"):
        read(tmp_path, f"term,a,b\n{rows}\n")


def test_among_counts_a_rare_feature_tells_more_than_a_common_one():
    counts = np.c_[np.full(8, 20.0), np.repeat(np.eye(4), 2, axis=0) * 5]
    rows = TermVectors(list("abcdefgh"), counts).view_of(list("abc"))
    assert rows[0] @ rows[1] > rows[0] @ rows[2] + 0.8


def test_a_vector_draws_a_term_to_its_like_and_outlasts_an_update(
    demo_folder, demo_model, tmp_path
):
    def likeness(model):
        table = model.vectors.set_index("term")
        return table.loc["owl"] @ table.loc["pear"]

    table = demo_model.vectors.set_index("term").iloc[5:].copy()
    table.loc["owl"] = table.loc["pear"]
    text, terms = demo_folder / "text", demo_folder / "terms.txt"
    sortal.learn(text, terms=terms, vectors=table, only="categories", jobs=1).save(tmp_path / "m")
    model = sortal.load(tmp_path / "m")
    assert likeness(model) > likeness(demo_model) + 0.3
    updated = sortal.update(model, texts=["The grey owl hunts over the quiet marsh."], jobs=1)
    assert likeness(updated) > likeness(demo_model) + 0.3
    np.testing.assert_allclose(
        updated.part(Corpus).vectors.values, pd.DataFrame(table).sort_index()
    )
