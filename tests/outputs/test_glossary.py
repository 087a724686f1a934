import io
from pathlib import Path
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest
from translate.storage.tbx import tbxfile

import sortal
from sortal.model.categories import Terms
from sortal.outputs.tbx import write_tbx
from sortal.queries.entry import Entries

OLD_MODELS = sorted((Path(__file__).parents[1] / "model/formats").glob("v1-[bc]*.sortal"))
COLUMNS = "term variants category label broader definition example source confidence"


def test_the_glossary_has_a_row_for_each_term(demo_model):
    glossary = demo_model.glossary
    assert list(glossary.columns[:9]) == COLUMNS.split()
    assert list(glossary["term"]) == list(demo_model.categories["term"])
    owl = glossary.set_index("term").loc["owl"]
    assert "owl" in owl["example"].lower()
    assert owl["source"].endswith(".md)")


def test_a_mention_stands_in_its_sentence(demo_model, demo_folder):
    mentions = demo_model.mentions
    counts = demo_model.categories.set_index("term")["mentions"]
    assert mentions["term"].value_counts().to_dict() == counts.to_dict()
    text = " ".join(path.read_text() for path in (demo_folder / "text").iterdir())
    owls = mentions.query("term == 'owl'")
    assert set(owls["mention"].str.lower()) == {"owl", "owls"}
    assert all(sentence in text for sentence in owls["before"] + owls["mention"] + owls["after"])


def test_the_workbook_is_ready_to_work_in(demo_model, tmp_path):
    demo_model.export("glossary", tmp_path / "glossary.xlsx")
    with ZipFile(tmp_path / "glossary.xlsx") as book:
        sheet = fromstring(book.read("xl/worksheets/sheet1.xml"))
    assert sheet.find(".//{*}pane").get("state") == "frozen"
    assert sheet.find("{*}autoFilter").get("ref").endswith(str(len(demo_model.glossary) + 1))
    widths = [float(column.get("width")) for column in sheet.findall(".//{*}col")]
    assert widths[0] < 20 < 50 < max(widths)


def test_translate_toolkit_reads_the_tbx_and_markup_stays_text(marked_up_model, markup):
    stream = io.BytesIO()
    write_tbx(marked_up_model, stream, None)
    units = tbxfile.parsestring(stream.getvalue()).units
    assert [unit.source for unit in units] == marked_up_model.part(Terms).names
    first, second = (unit.xmlelement for unit in units[:2])
    assert first.findtext(".//descrip[@type='definition']") == "Defined" + markup
    assert second.find("ref").get("target") == first.get("id")


@pytest.mark.parametrize("path", OLD_MODELS, ids=lambda path: path.stem)
def test_an_old_model_says_no_kind_that_its_table_lacks(path):
    model = sortal.load(path)
    best = model.broader.drop_duplicates("term")
    said = {entry.term: entry.kind for entry in Entries(model) if entry.kind}
    assert said == dict(zip(best["term"], "A kind of " + best["broader"], strict=True))
    assert not model.glossary["definition"].any()
