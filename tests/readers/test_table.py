import gzip
import zipfile

import pandas as pd
import pytest
import xlsxwriter

from sortal import limits
from sortal.errors import InputError
from sortal.readers import sources
from sortal.readers.options import ReadOptions
from sortal.readers.tables import delimited, sheet_xml
from sortal.readers.tables.table import Column, numbers, read_table

COLUMNS = [Column("term", ("word",)), Column("rating")]
ROWS = [["NA", "1"], ["007", "2"], ["1e5", "3"], ["café, au lait", "4"]]
CLEAN = 'term,rating\nNA,1\n007,2\n1e5,3\n"café, au lait",4\n'


def cells(source, **options):
    return read_table(source, COLUMNS, options=ReadOptions(**options)).to_numpy().tolist()


def separated(separator):
    return "".join(separator.join(row) + "\r\n" for row in [["Word", " RATING"], *ROWS])


def write_xlsx(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        gzip.compress(CLEAN.encode()),
        CLEAN.replace("\n", ",\n,,\n"),
        "Ratings, from May, by term\n\n" + CLEAN,
        CLEAN + "term,rating\nTotal,10\n",
        CLEAN.removeprefix("term,rating\n"),
        separated(";").encode("windows-1252"),
        separated("\t").encode("utf-16"),
        separated("\t").replace("café, au lait", '"café, au lait"'),
        "\ufeffsep=|\r\n" + separated("|"),
    ],
    ids=range(10),
)
def test_a_table_reads_the_same_however_it_was_saved(file, content):
    assert cells(file("a.csv", content)) == ROWS


def test_a_workbook_is_read_from_the_sheet_that_has_the_columns(tmp_path):
    table = [["Ratings"], [], ["term", "rating"], *[[term, int(n)] for term, n in ROWS]]
    path = write_xlsx(tmp_path / "a.xlsx", Notes=[["Read me"]], Data=table)
    assert cells(path) == ROWS
    assert read_table(path, COLUMNS).index.tolist() == [4, 5, 6, 7]
    path = write_xlsx(path, Old=table[:4], New=table)
    with pytest.raises(InputError, match=r"'Old', 'New'.*a\.xlsx#Old"):
        cells(path)
    assert cells(path, sheet="new") == cells(path, sheet="2") == cells(f"{path}#New") == ROWS


def write_ods(path, last_cell):
    """As a spreadsheet saves it: with the rest of the sheet as repeated blanks."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in [["term", "rating"], *ROWS]
    )
    rows += (
        '<table:table-row table:number-rows-repeated="1048570"><table:table-cell/>'
        '</table:table-row><table:table-row><table:table-cell table:number-columns-repeated="89"/>'
        f"{cell.format(last_cell) if last_cell else ''}</table:table-row>"
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    return path


def test_ods_is_read_unless_it_has_a_stray_cell_far_away(tmp_path):
    assert cells(write_ods(tmp_path / "a.ods", "")) == ROWS
    with pytest.raises(InputError, match=r"row 1,048,576 .* column 90.*limit"):
        cells(write_ods(tmp_path / "a.ods", "x"))


def test_a_data_frames_named_index_is_a_column():
    frame = pd.DataFrame({"rating": [1.0, None]}, pd.Index(["owl", "cat"], name="term"))
    assert cells(frame) == [["owl", "1"], ["cat", ""]]


@pytest.mark.parametrize(
    "terms", [['"Weird Al" Yankovic', "owl"], ['"Heroes"', "owl"], ['"', "owl", '12"'], ['"a', "b"]]
)
def test_stray_quotes_in_tsv_are_part_of_the_names(file, terms):
    content = "term\trating\n" + "".join(f"{term}\t1\n" for term in terms)
    assert cells(file("a.tsv", content)) == [[term, "1"] for term in terms]


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("block_length", [30, 33, 10**6])
def test_rows_keep_their_lines_across_blocks(file, monkeypatch, separator, block_length):
    monkeypatch.setattr(sources, "_BLOCK_BYTES", 1)
    monkeypatch.setattr(delimited, "_BLOCK_LENGTH", block_length)
    content = "Title\nterm,rating\n" + '"barn\nowl",1\n\ncat,2\n' * 9
    table = read_table(file("a.csv", content.replace(",", separator)), COLUMNS)
    assert table["term"].tolist() == ["barn\nowl", "cat"] * 9
    assert table.index.tolist() == [line + 4 * n for n in range(9) for line in (3, 6)]


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["1.5", "2", "-1e2"], [1.5, 2, -100]),
        (["1,5", "1,234", "−2"], [1.5, 1.234, -2]),
        (["1.234,5", "1 000"], [1234.5, 1000]),
        (["1,234.5", "1,000"], [1234.5, 1000]),
    ],
)
def test_the_column_tells_its_decimal_mark(written, values):
    table = read_table(pd.DataFrame({"term": "owl", "rating": written}), COLUMNS)
    assert numbers(table, "rating").tolist() == values


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term;rating\na;1\n\nb;many", "a.csv, line 4: the rating 'many' is not a number"),
        ("term;rating\na;1\nb;", "line 3: the rating is blank"),
        ("term;rating\na;1,234", "line 2: .* could be thousands or a decimal"),
        ("term;rating\na;1.5\nb;1,5", "line 3: .* has a decimal comma"),
        ("term,rating\na,1\nb,c,1", "line 3: there are more cells"),
        ("term,rating\na,1\nb,c,d,e,f,1", "line 3: there are more cells"),
        ('term,rating\na,1\n"b,1\nc,1', "line 3: a quote is opened and never closed"),
        ("term,ratings\na,1", "no column 'rating'.*Did you mean 'ratings'"),
        ("term,rating,Rating\na,1,2", r"columns 2 \('rating'\) and 3 .* cannot be told apart"),
        ("term,rating\n", "no rows"),
    ],
)
def test_a_bad_table_names_the_row_or_column(file, content, message):
    with pytest.raises(InputError, match=message):
        numbers(read_table(file("a.csv", content), COLUMNS), "rating")


@pytest.mark.parametrize("block_bytes", [7, 2**20])
def test_a_stray_cell_in_a_sheets_far_corner_is_refused(tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr(sheet_xml, "_BLOCK_BYTES", block_bytes)
    for name, stray in [("formatted.xlsx", None), ("stray.xlsx", "x")]:
        with xlsxwriter.Workbook(tmp_path / name) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([["term", "rating"], *ROWS]):
                sheet.write_row(number, 0, row)
            sheet.write("XFD1048576", stray, book.add_format({"bold": True}))
    assert cells(tmp_path / "formatted.xlsx") == ROWS
    with pytest.raises(InputError, match=r"row 1,048,576 .* column 16,384.*limit of 50,000,000"):
        cells(tmp_path / "stray.xlsx")


def test_parquet_is_held_to_the_limit_as_it_unpacks(tmp_path, monkeypatch):
    pytest.importorskip("pyarrow")
    monkeypatch.setattr(limits, "TABLE_BYTES", limits.Limit(20_000, "unpacked bytes"))
    pd.DataFrame({"term": ["a" * 100_000], "rating": [1]}).to_parquet(tmp_path / "a.parquet")
    assert (tmp_path / "a.parquet").stat().st_size < 20_000
    with pytest.raises(InputError, match="limit of 20,000"):
        cells(tmp_path / "a.parquet")
