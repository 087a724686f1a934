import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from sortal.errors import InputError
from sortal.outputs.tables import write_table
from sortal.readers.tables.table import Column, read_table

COLUMNS = [Column("term"), Column("score")]
AWKWARD = ["=1+1", "'=1", "'tis", "-ish", "@a", '"Heroes"', '12"', "a,b", "a\tb\nc", "<r>é</r>"]


def written(frame, format):
    stream = io.BytesIO()
    write_table(frame, stream, format)
    return stream.getvalue()


@pytest.mark.parametrize("extension", ["tsv", "csv", "json", "parquet", "xlsx"])
def test_awkward_text_comes_back_as_it_was(tmp_path, extension):
    path = tmp_path / f"a.{extension}"
    write_table(pd.DataFrame({"term": AWKWARD, "score": -1.5}), path)
    assert read_table(path, COLUMNS).to_numpy().tolist() == [[term, "-1.5"] for term in AWKWARD]


@given(
    st.lists(st.text("a'=-\",;\t\n ").map(str.strip), min_size=1), st.sampled_from(["tsv", "csv"])
)
def test_any_trimmed_text_survives_escaping(tmp_path_factory, terms, extension):
    # A cell that holds whole rows cannot be told from two stray quotes.
    assume(not any("\n" in term and {",", "\t"} & set(term) for term in terms))
    path = tmp_path_factory.getbasetemp() / f"any.{extension}"
    write_table(pd.DataFrame({"term": terms, "score": 1}), path)
    assert read_table(path, COLUMNS)["term"].tolist() == terms


def test_formulas_are_escaped_in_text_and_numbers_are_left_alone():
    frame = pd.DataFrame({"term": ["=1+1", None], "score": np.array([-0.1, np.nan], np.float32)})
    assert written(frame, "csv") == b"term,score\n'=1+1,-0.1\n,\n"
    assert json.loads(written(frame, "json")) == [
        {"term": "=1+1", "score": -0.1},
        {"term": None, "score": None},
    ]
    sheet = zipfile.ZipFile(io.BytesIO(written(frame, "xlsx"))).read("xl/worksheets/sheet1.xml")
    assert b"<t>=1+1</t>" in sheet
    assert b"<f>" not in sheet


def test_csv_with_accents_has_the_mark_that_excel_needs():
    frame = pd.DataFrame({"term": ["café"]})
    assert written(frame, "csv") == "term\ncafé\n".encode("utf-8-sig")
    assert written(frame, "tsv") == "term\ncafé\n".encode()


def test_an_empty_table_keeps_its_header():
    frame = pd.DataFrame(columns=["term", "score"])
    assert written(frame, "tsv") == b"term\tscore\n"
    assert json.loads(written(frame, "json")) == []


@pytest.mark.parametrize(("name", "message"), [("a.doc", "tsv, csv"), ("a.xlsx", "too long")])
def test_a_refused_table_leaves_the_old_file(tmp_path, name, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(InputError, match=message):
        write_table(pd.DataFrame({"term": ["a" * 40_000]}), tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
