import json
import re

import pytest

from sortal.model.descriptions import Examples
from sortal.outputs.report import pair_data, term_data
from sortal.readers.documents.corpus import read_documents
from sortal.readers.options import DEFAULT_OPTIONS


def data_in(path):
    return json.loads(re.search('type="application/json">(.*?)</script>', path.read_text())[1])


def test_the_report_is_written_beside_the_model_and_is_repeatable(
    sortal_command, demo_file, demo_page, tmp_path
):
    (tmp_path / "demo.sortal").write_bytes(demo_file.read_bytes())
    assert sortal_command("report", tmp_path / "demo.sortal").status == 0
    assert (tmp_path / "demo.html").read_bytes() == demo_page.read_bytes()


@pytest.mark.parametrize(
    ("name", "message"), [("page.pdf", "in .html"), ("nowhere/page.html", "no folder")]
)
def test_a_bad_name_is_refused(sortal_command, demo_file, tmp_path, name, message):
    run = sortal_command("report", demo_file, "--out", tmp_path / name)
    assert (run.status, list(tmp_path.iterdir())) == (2, [])
    assert message in run.err


def test_no_sentences_leaves_out_all_text_of_the_corpus(marked_up_model, tmp_path):
    examples = marked_up_model.part(Examples)
    texts = [text.split("<")[0] for text in (*examples.before, *examples.after, *examples.sources)]
    texts = [text for text in texts if len(text) > 25] + ["Stated", "Defined\\u003c"]
    for sentences in (True, False):
        marked_up_model.report(tmp_path / "page.html", sentences=sentences)
        page = (tmp_path / "page.html").read_text()
        assert any(text in page for text in texts) == ("Stated" in page) == sentences


def test_no_sentences_leaves_out_the_concordance(demo_model, demo_page, tmp_path):
    demo_model.report(tmp_path / "page.html", sentences=False)
    texts = [text for text in demo_model.mentions["after"] if len(text) > 25 and '"' not in text]
    whole, bare = demo_page.read_text(), (tmp_path / "page.html").read_text()
    assert all(text in whole and text not in bare for text in texts[::20])


def test_no_folder_of_the_machine_is_named(demo_model, demo_folder, tmp_path):
    demo_model.summary["settings"]["categories"]["encoder"] = str(tmp_path / "my-encoder")
    demo_model.report(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert "my-encoder" in page
    assert str(tmp_path) not in page
    assert str(demo_folder) not in page


def test_a_report_in_a_corpus_folder_is_not_read_as_text(demo_page):
    assert list(read_documents(demo_page.parent, DEFAULT_OPTIONS, [])) == []


def test_a_large_model_keeps_a_sentence_and_a_page_for_every_term(
    demo_model, tmp_path, monkeypatch
):
    monkeypatch.setattr(term_data, "SENTENCE_BYTES", 100)
    monkeypatch.setattr(pair_data, "MOST_PAGES_BESIDE_TERMS", 10)
    demo_model.report(tmp_path / "page.html")
    data = data_in(tmp_path / "page.html")
    assert set(map(len, data["terms"]["sentences"])) == {1}
    assert set(data["terms"]["name"]) <= set(data["objects"]["name"])
    assert data["objectsLeftOut"] > 400


def test_a_notebook_shows_a_summary_in_which_markup_is_text(demo_model, marked_up_model):
    assert "60 terms in" in demo_model._repr_html_()
    assert "M constraint" in demo_model._repr_html_()
    assert "&lt;img src=x&gt;" in marked_up_model._repr_html_()
    assert "<img" not in marked_up_model._repr_html_()
