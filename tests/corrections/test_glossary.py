"""An edited glossary, passed back."""

import pandas as pd
import pytest

import sortal
from sortal.outputs.tables import write_table
from tests.pipeline.planted import FIRST, column, learn, terms_of, texts, update


@pytest.fixture(scope="module")
def model():
    return learn(texts(0))


def edited(table, terms, **cells):
    table = table.astype(object)
    for name, value in cells.items():
        table.loc[table["term"].isin(terms.split()), name] = value
    return table


def entries(model):
    return model.glossary.set_index("term")


@pytest.fixture(scope="module")
def sheet(model):
    table = edited(model.glossary, " ".join(terms_of("birds")), label="Fowl")
    table = edited(table, "mango", label="Fowl")
    table = edited(table, "owl", broader="crow", definition="=A bird, “of the night”.")
    table = edited(table, "owl", source="Our handbook, p. 4")
    table = edited(table, "wrench", variants="spanner")
    table = edited(table, "axe", term="hatchet")
    return edited(table, "lemon", label="exclude")


def assert_corrected(model):
    table = entries(model)
    assert set(table.index[table["label"] == "Fowl"]) == {*terms_of("birds"), "mango"}
    assert table.loc["owl", "broader"] == "crow"
    assert table.loc["owl", "definition"].startswith("=A bird")
    assert table.loc["owl", "source"] == "Our handbook, p. 4"
    assert table.loc[["wrench", "hatchet"], "variants"].tolist() == ["spanner", "axe"]
    assert {"spanner", "axe"}.isdisjoint(table.index)
    assert table.loc["lemon", "label"] == "(excluded)"
    mentions = column(model, "mentions")
    assert mentions["wrench"] == 2 * mentions["hatchet"] == 2 * mentions["owl"]


@pytest.mark.parametrize("name", ["g.xlsx", "g.csv"])
def test_every_kind_of_edit_is_made_and_outlives_an_update(
    sortal_command, model, sheet, tmp_path, name
):
    saved, table = tmp_path / "m.sortal", tmp_path / name
    model.save(saved)
    sortal_command("export", saved, "glossary", "--out", table)
    assert "unchanged" in sortal_command("update", saved, "--pins", table, "--out", saved).out
    write_table(sheet, table)
    run = sortal_command("update", saved, "--pins", table, "--out", saved, "--jobs", 1)
    assert "wrench: spanner" in run.out, run.err
    assert "New terms" not in run.out  # hatchet is axe renamed
    assert_corrected(sortal.load(saved))
    assert "unchanged" in sortal_command("update", saved, "--pins", table, "--out", saved).out
    assert_corrected(update(saved, texts=texts(1)))


def test_corrections_apply_to_a_model_that_is_learnt_afresh(model, sheet, caplog):
    fewer = [term for term in terms_of(*FIRST) if term != "plum"]
    later_export = update(model, pins=sheet).glossary
    for table in (sheet, later_export):
        assert_corrected(learn(texts(2), terms=fewer, seed=3, pins=table))
        assert_corrected(update(learn(texts(2), terms=fewer, seed=3), pins=table))
    assert "1 row (plum)" in caplog.text


def test_learning_afresh_keeps_new_spellings_and_corrected_terms_that_the_list_lacks():
    listed = pd.DataFrame({"term": terms_of(*FIRST), "variants": ""})
    listed = edited(listed, "axe", variants="hatchet")
    first = learn(texts(0), terms=listed)
    table = edited(edited(first.glossary, "axe", term="hatchet"), "owl", term="Owl")
    corrected = update(first, pins=edited(table, "plum", definition="A stone fruit."))
    again = entries(learn(texts(1), terms=listed.query("term != 'plum'"), pins=corrected.glossary))
    assert again.loc[["hatchet", "Owl"], "variants"].tolist() == ["axe", "owl"]
    assert again.loc["plum", "definition"] == "A stone fruit."


def test_a_definition_with_no_source_is_exported_with_none(model, tmp_path):
    corrected = update(model, pins=edited(model.glossary, "owl", definition="A night bird."))
    corrected.export("tbx", tmp_path / "g.tbx")
    after = (tmp_path / "g.tbx").read_text("utf-8").partition("A night bird.</descrip>")[2]
    assert after.lstrip().startswith("</descripGrp>")


def test_an_old_export_never_undoes_later_changes(model, sheet):
    corrected = update(model, pins=sheet)
    assert update(corrected, pins=model.glossary) is corrected
    assert update(corrected, pins=model.categories) is corrected
    later = update(corrected, pins=edited(corrected.glossary, "owl", broader="swan"))
    assert update(later, pins=sheet) is later
    tools = entries(model).loc["drill", "label"]
    old_birds = entries(model).loc["owl", "label"]
    table = edited(edited(model.glossary, "pear", label=old_birds), "plum", label=tools)
    labels = column(update(later, pins=table), "label")
    assert (labels["pear"], labels["owl"], labels["plum"]) == ("Fowl", "Fowl", labels["drill"])


def test_a_correction_can_be_taken_back(model, sheet):
    corrected = update(model, pins=sheet)
    table = edited(corrected.glossary, "owl", broader="", definition="")
    table = edited(edited(table, "wrench", variants=""), "lemon", label="")
    back = update(corrected, pins=table)
    assert entries(back).loc["owl", ["broader", "definition"]].tolist() == ["", ""]
    assert column(back, "mentions")["wrench"] == column(back, "mentions")["lemon"] == 20


def test_an_edit_to_a_learnt_cell_is_named_and_the_other_edits_are_made(model, caplog):
    table = edited(model.glossary, "owl", group="Mine", example="Mine.", broader="crow")
    table = entries(update(model, pins=edited(table, "swan", source="Mine")))
    assert table.loc["owl", "broader"] == "crow"
    assert table.loc["swan", "source"] == entries(model).loc["swan", "source"]
    for name, term in (("group", "owl"), ("example", "owl"), ("source", "swan")):
        assert f"Edits to {name} are not kept ({term})" in caplog.text


def test_a_source_goes_with_the_users_definition(model, sheet, tmp_path):
    corrected = update(model, pins=sheet)
    later = update(corrected, pins=edited(corrected.glossary, "owl", source="Page 5"))
    later.export("tbx", tmp_path / "g.tbx")
    assert '<admin type="source">Page 5</admin>' in (tmp_path / "g.tbx").read_text("utf-8")
    cleared = update(later, pins=edited(later.glossary, "owl", definition=""))
    assert entries(cleared).loc["owl", "source"] != "Page 5"


def test_a_copied_row_does_not_rename_its_original(model):
    table = model.glossary
    copy = edited(table[table["term"] == "owl"], "owl", term="kestrel")
    with pytest.raises(sortal.InputError, match="no term 'kestrel'"):
        update(model, pins=pd.concat([table, copy], ignore_index=True))


def test_stamps_that_were_left_out_of_a_sort_are_refused(model):
    table = model.glossary.assign(stamp=model.glossary["stamp"].to_numpy()[::-1])
    with pytest.raises(sortal.InputError, match="stamp is another row's"):
        update(model, pins=table)


def test_a_table_of_ones_own_says_only_what_it_fills(model):
    rows = [("owls", "crow; swan", ""), ("crow", "", "A black bird.")]
    table = entries(
        update(model, pins=pd.DataFrame(rows, columns=["term", "broader", "definition"]))
    )
    assert table.loc["owl", "broader"] == "crow; swan"
    assert table.loc["crow", "definition"] == "A black bird."


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"broader": "raptor"}, "no term 'raptor'"),
        ({"broader": "owl"}, "go in a circle"),
        ({"label": ""}, "label is blank"),
        ({"term": ""}, "term is blank"),
        ({"stamp": "t123"}, "stamp is damaged"),
    ],
)
def test_an_edit_that_cannot_be_made_is_refused_with_its_line(model, tmp_path, cells, cause):
    table, path = edited(model.glossary, "owl", **cells), tmp_path / "g.csv"
    path.write_text("Our glossary\n\n" + table.to_csv(index=False))
    line = model.glossary["term"].tolist().index("owl") + 4
    with pytest.raises(sortal.InputError, match=f"line {line}: .*{cause}"):
        update(model, pins=path)


def test_two_colleagues_sheets_combine_and_a_conflict_is_named(model):
    first = edited(model.glossary, "owl", definition="One.")
    both = update(model, pins=[first, edited(model.glossary, "crow", definition="Two.")])
    assert entries(both).loc[["owl", "crow"], "definition"].tolist() == ["One.", "Two."]
    with pytest.raises(sortal.InputError, match="definition of 'owl' is set otherwise"):
        update(model, pins=[first, edited(model.glossary, "owl", definition="Two.")])
