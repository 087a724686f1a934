"""A cell means what it says. The tables here are model-written."""

import zipfile
from pathlib import Path

import pandas as pd
import pytest
import xlsxwriter

import sortal
from sortal.model.predicability import Predicability
from sortal.readers.observations import read_observations

CASES = Path(__file__).parent / "tables"
BIRDS = {("owl", "flies"): 1, ("dog", "barks"): 1}


def cells_of(table):
    cells = zip(table.seen.row_of_value(), table.seen.values, table.counts, strict=True)
    return {(table.objects[o], table.predicates[p]): count for o, p, count in cells}


def seen(source):
    return cells_of(read_observations(source).pair_counts())


@pytest.fixture
def learn(sortal_command, tmp_path):
    def run(*arguments):
        out = tmp_path / "m.sortal"
        options = ["--out", out, "--jobs", 1, "--structure", "flat"]
        done = sortal_command("learn-pairs", *arguments, *options)
        done.pairs = done.status or cells_of(sortal.load(out).part(Predicability).counts)
        return done

    return run


@pytest.fixture
def csv(tmp_path):
    def write(content, name="a.csv"):
        (tmp_path / name).write_text(content.replace(" / ", "\n"))
        return tmp_path / name

    return write


@pytest.fixture
def xlsx(tmp_path):
    def write(rows, merged=(), number_format=None):
        with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
            sheet = book.add_worksheet()
            style = book.add_format({"num_format": number_format}) if number_format else None
            for cells in merged:
                sheet.merge_range(cells, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row, style)
        return tmp_path / "a.xlsx"

    return write


@pytest.mark.parametrize(
    ("name", "pairs", "note"),
    [
        ("one-blank.csv", "cod swims,crow flies,dog barks,dog swims,owl flies", "wide sheet"),
        ("error-cell.xlsx", "finch wings,owl feathers,owl wings,pear ripe", "#N/A"),
        ("value-column.csv", "dog barks,owl flies", "'value' says whether"),
        ("merged-pairs.xlsx", "owl flies,owl hunts,pear ripe", ""),
        ("merged-wide.xlsx", "finch wings,owl feathers,owl wings,pear ripe", ""),
    ],
)
def test_a_saved_table_gives_the_pairs_that_it_shows(learn, name, pairs, note):
    done = learn(CASES / name)
    assert done.pairs == {tuple(pair.split()): 1 for pair in pairs.split(",")}
    assert note in done.err


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("integer-triples.tsv", "--layout"),
        ("stray-quote.csv", "line 2: a quote is opened"),
        ("uncalculated.xlsx", "the formulas have no saved values"),
    ],
)
def test_a_table_that_cannot_be_told_gets_a_message(learn, name, message):
    done = learn(CASES / name)
    assert done.status == 2 and message in done.err


def test_large_ids_stay_apart(learn):
    pytest.importorskip("pyarrow")
    objects = {name for name, _ in learn(CASES / "large-ids.parquet").pairs}
    assert objects == {f"900719925474099{digit}" for digit in "3567"}


def test_where_compares_dates_as_dates(sortal_command, tmp_path):
    """Each row has a bird of its own, and more sentences are added so that there is enough."""
    birds, out = ["owl", "crow", "finch", "swan"], tmp_path / "m.sortal"
    (terms := tmp_path / "terms.txt").write_text("\n".join(birds))
    foods = ["seeds", "weeds", "bread", "grass", "flies", "snails", "corn", "worms", "figs", "rice"]
    more = [f"01/02/2023,A {bird} ate {food}.\n" for bird in birds[2:] for food in foods]
    (dated := tmp_path / "dates.csv").write_text((CASES / "dates.csv").read_text() + "".join(more))
    options = ["--terms", terms, "--only", "categories", "--jobs", 1, "--out", out]
    done = sortal_command("learn", dated, "--where", "date>=2021-01-01", *options)
    assert done.status == 0, done.err
    mentions = sortal.load(out).categories.set_index("term")["mentions"]
    assert mentions[mentions > 0].to_dict() == {"finch": 11, "swan": 11}


def test_a_guessed_layout_and_an_unused_column_are_named(learn, csv):
    assert "as pairs" in learn(csv("owl,flies,2 / dog,barks,3")).err
    assert "Not used in a.csv: 'source'" in learn(csv("object,predicate,source / owl,flies,A")).err


@pytest.mark.parametrize("blank", ["", "NA", "?", "#DIV/0!", "-"])
@pytest.mark.parametrize(
    "marks", ["Yes No", "Y N", "TRUE FALSE", "1.0 0.0", "t f", "✓ x", "WAHR FALSCH", "1 -1"]
)
def test_a_no_is_never_a_sighting(csv, marks, blank):
    yes, no = marks.split()
    sheet = f"name,flies,barks / owl,{yes},{no} / dog,{no},{yes} / cod,{no},{blank}"
    assert seen(csv(sheet)) == BIRDS


@pytest.mark.parametrize(
    "content",
    [
        "entity,attribute,value / owl,flies,well / owl,barks,no / dog,barks,loudly / dog,flies,",
        "object,predicate,attested / owl,flies,TRUE / owl,barks,FALSE / dog,barks,TRUE",
        "object,predicate,count / owl,flies,yes / owl,barks,no / dog,barks,yes",
        "object,predicate,n,present / owl,flies,1,y / owl,barks,4,n / dog,barks,1,y",
        "flies,barks,name / yes,no,owl / no,yes,dog / no,no,cod",
        "id,name,flies,barks / 1,owl,1,0 / 2,dog,0,1 / 3,cod,0,",
        "name,flies,barks / owl,Yes.,No. / dog,no (never),sometimes / cod,NO,",
        "object,predicate,weight / owl,flies,1 / owl,barks,0 / dog,barks,1",
        "owl,flies,yes / owl,barks,no / dog,barks,yes",
        "name,flies,barks / owl,often,no / dog,no,rarely / cod,no,",
    ],
)
def test_a_no_is_no_sighting_in_any_layout(csv, content):
    assert seen(csv(content)) == BIRDS


def test_a_triple_marked_false_is_not_seen(csv):
    content = "head,relation,tail,label / a,r,b,1 / c,r,d,0 / c,rdf:type,T,0"
    assert seen(csv(content)) == {("a", "r"): 1, ("b", "r^-1"): 1}
    assert not read_observations(csv(content)).types


def test_a_triple_that_ends_in_false_is_not_seen(csv):
    content = "head,relation,tail / owl,flies,true / dog,flies,false / Al,made,No / Bo,made,Up"
    assert {"owl", "Al"} == {"owl", "dog", "Al"} & {name for name, _ in seen(csv(content))}


def test_codes_and_measures_that_look_like_a_no_are_values(csv):
    sheet = "name,land,sex,degrees / a,NO,F,0 / b,SE,M,-3.5 / c,DK,F,2.5 / d,,,"
    assert len(seen(csv(sheet))) == 9


def test_a_no_is_a_filled_cell_with_its_value():
    rows = read_observations(CASES / "one-blank.csv")
    cells = list(zip(rows.tail_texts(slice(None)), rows.count_of_row, strict=True))
    assert sorted(cells) == [("no", 0)] * 6 + [("yes", 1)] * 5


@pytest.mark.parametrize(
    "cells", ['"1,200",0 / dog,,3', "1200.0, / dog,NA,3.0", "1.2E+03, / dog,,３"]
)
def test_a_matrix_of_counts_with_blanks_keeps_its_counts(csv, cells):
    counts = seen(csv(f"name,flies,barks / owl,{cells}"))
    assert counts == {("owl", "flies"): 1200, ("dog", "barks"): 3}


@pytest.mark.parametrize("header", [",2019,2020", "name,a,b"])
def test_one_blank_tells_a_narrow_matrix(csv, header):
    assert sum(seen(csv(f"{header} / owl,3,5 / dog,,2")).values()) == 10


def test_a_column_of_remarks_does_not_cost_a_matrix_its_counts(csv):
    counts = seen(csv("name,a,b,c,remarks / owl,12,0,1, / dog,0,3,,shy"))
    assert counts == {("owl", "a"): 12, ("owl", "c"): 1, ("dog", "b"): 3, ("dog", "remarks"): 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('object,predicate / owl,"big / cat,small / disc,7"', "line 2: a quote"),
        ('object,predicate / a,b / owl,"big / cat,"small, soft"', "line 3"),
        ("object,predicate / 1.23457E+15,a", "line 2: .* lost digits"),
        ("object,predicate / owl,a / #REF!,b", "line 3: the object is blank"),
        ("object,predicate,a,b / owl,flies,yes,no / dog,flies,no,yes", "'a' or 'b'"),
        ("flies,swims,barks / yes,no,no / no,yes,no / no,no,yes", "not the names of things"),
        ("e1,0,5 / e2,0,6 / e3,1,5", "layout"),
        ("name;a;b / owl;1.200;0 / dog;;3", "could be thousands"),
        ("1,knows,5 / 2,knows,6", "layout"),
    ],
)
def test_what_would_be_misread_is_refused(csv, content, message):
    with pytest.raises(sortal.InputError, match=message):
        seen(csv(content))


def test_merged_titles_group_headings_and_captions_are_not_data(xlsx):
    rows = [["Animals"], ["name", "Habits"], [None, "flies", "barks"], ["Tame"]]
    rows += [["dog", "no", "yes"], ["owl", "yes", "no"], ["cod", "no"]]
    assert seen(xlsx(rows, ["A1:C1", "A2:A3", "B2:C2", "A4:C4", "B7:C7"])) == BIRDS


def test_a_merged_heading_above_data_heads_each_of_its_columns(xlsx):
    rows = [["name", "eats", None, "barks"], ["owl", "mice", "voles", "no"], ["dog", "", "", "x"]]
    assert seen(xlsx(rows, ["B1:C1"])) == {("owl", "eats"): 2, ("dog", "barks"): 1}


def test_a_workbooks_ids_keep_the_zeros_that_it_shows(xlsx):
    path = xlsx([["object", "predicate"], [7, "a"], [1234, "b"]], number_format="000")
    assert set(seen(path)) == {("007", "a"), ("1234", "b")}


def test_formulas_that_a_program_saved_as_zero_are_refused(xlsx):
    with pytest.raises(sortal.InputError, match=r"line 2, column 3: .* no saved values"):
        seen(xlsx([["object", "predicate", "count"], ["owl", "flies", "=1+1"]]))


def test_ods_has_merged_cells_and_padded_ids_too(tmp_path):
    def cell(text, attributes='office:value-type="string"'):
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    merged = 'office:value-type="float" office:value="7" table:number-rows-spanned="2"'
    rows = [
        cell("object") + cell("predicate"),
        cell("007", merged) + cell("spies"),
        "<table:covered-table-cell/>" + cell("drives"),
    ]
    sheet = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{sheet}</table:table>')
    assert set(seen(tmp_path / "a.ods")) == {("007", "spies"), ("007", "drives")}


def test_several_files_are_one_table(csv):
    first = csv("name,a,b / owl,red,0 / cat,,2", "1.csv")
    assert seen([first, csv("name,a,b / dog,,5", "2.csv")])["dog", "b"] == 1
    parts = [csv("head,relation,tail / a,knows,b", "1.csv"), csv("c,knows,d", "2.csv")]
    rows = read_observations(parts)
    assert (rows.file_of_row.tolist(), rows.line_of_row.tolist()) == ([0, 1], [2, 1])
    with pytest.raises(sortal.InputError, match=r"2\.csv, line 2: the tail is blank"):
        seen([parts[0], csv("head,relation,tail / c,knows,", "2.csv")])


def test_a_parquet_folder_is_one_table(learn, tmp_path):
    pytest.importorskip("pyarrow")
    frame = pd.DataFrame(list(BIRDS), columns=["object", "predicate"])
    frame.to_parquet(tmp_path / "parts", partition_cols=["predicate"])
    (tmp_path / "parts" / "_SUCCESS").touch()
    assert learn(tmp_path / "parts").pairs == BIRDS
