"""Documents that once were misread, each beside the text that its reader sees. Model-written."""

from pathlib import Path

import pytest

import sortal
from sortal.model.corpus import Corpus
from sortal.readers.documents.corpus import read_documents

CASES = Path(__file__).parent / "documents"
SHOWN = {
    "section-named-navigation.html": (
        "Swallow\nDiet\nSwallows eat flies.\nNavigation\nSwallows steer by the sun."
    ),
    "omitted-end-tag.html": "Owls\nOwls hunt at night.\nPears ripen in autumn.",
    "labelled-latin-1.html": 'The owl\'s nest – a hole... is "warm" in the café.',
    "footnote-mark.html": "Owls hunt mice and voles at night.",
    "one-bad-byte.txt": "The café's crème brûlée is sweet.\nOne stray byte £ here.",
    "text-box.docx": "The barn owl hunts small mice at night.\nFigure 1: a pear",
    "hidden-text.docx": "Owls hunt.",
    "two-columns.pdf": (
        "The barn owl hunts small mice over the wet fields at night and sleeps in the old barn by "
        "day. A ripe pear falls from the tall tree in the orchard and bruises on the hard ground "
        "below it."
    ),
    "shortcodes.md": "An owl nests in a barn or a hollow tree.\nOwls hunt at night.",
}


@pytest.mark.parametrize("name", SHOWN)
def test_a_document_is_read_as_it_is_shown(name):
    assert [document.text for document in read_documents(CASES / name)] == [SHOWN[name]]


def test_learn_takes_from_them_what_it_takes_from_their_text(sortal_command, demo_folder, tmp_path):
    terms, out = tmp_path / "terms.txt", tmp_path / "model.sortal"
    terms.write_text("owl\npear\nswallow\ncafé\nbyte\ncrow\nrobin\nhammer\nsaw\n", "utf-8")
    for name, text in SHOWN.items():
        (tmp_path / f"{name}.txt").write_text(text.replace("\n", "\n\n"), "utf-8")

    def sentences_learnt(*files):
        quick = ["--only", "categories", "--method", "strudel", "--categories", 2, "--jobs", 1]
        corpus = [demo_folder / "text", *files]
        run = sortal_command("learn", *corpus, "--terms", terms, "--out", out, *quick)
        assert run.status == 0, run.err
        return set(sortal.load(out).part(Corpus).seen.tolist())

    from_text = sentences_learnt(*(tmp_path / f"{name}.txt" for name in SHOWN))
    assert sentences_learnt(*(CASES / name for name in SHOWN)) == from_text
    assert len(from_text - sentences_learnt()) >= len(SHOWN)


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("owls.tex", r"\section{Owls}", "LaTeX"),
        ("owls.txt", r"{\rtf1 Owls hunt.}", "RTF"),
        ("owls", '<?xml version="1.0"?><TEI>Owls hunt.</TEI>', "XML"),
        ("owls.ipynb", '{"cells": []}', "a Jupyter notebook"),
        ("owls.TextGrid", 'File type = "ooTextFile"', "Praat"),
    ],
)
def test_a_format_with_no_reader_is_refused_by_name(
    sortal_command, tmp_path, name, content, called
):
    (tmp_path / name).write_text(content)
    run = sortal_command("terms", tmp_path / name, "--jobs", 1)
    assert run.status != 0
    assert called in " ".join(run.err.split())
