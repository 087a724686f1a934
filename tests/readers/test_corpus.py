import bz2
import gzip
import io
import json
import lzma

import docx
import pandas as pd
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from sortal import limits
from sortal.errors import InputError
from sortal.readers import sources
from sortal.readers.documents.corpus import documents_of, read_documents
from sortal.readers.documents.document import ParsedToken
from sortal.readers.options import ReadOptions

TEXT = "A piñata holds sweets."
CONLLU = """# newdoc id = first
1-2\tOwls'll\t_\t_\t_\t_\t_\t_\t_\t_
1\tOwls\towl\tNOUN\t_\t_\t3\tnsubj\t_\t_
2\t'll\twill\tAUX\t_\t_\t3\taux\t_\t_
3\thunt\thunt\tVERB\t_\t_\t0\troot\t_\tSpaceAfter=No
3.1\tmice\tmouse\tNOUN\t_\t_\t_\t_\t_\t_
4\t.\t.\tPUNCT\t_\t_\t3\tpunct\t_\t_

# newdoc
1\tHi\t_\tINTJ\t_\t_\t_\t_\t_\t_"""


def texts(corpus, **options):
    return [document.text for document in read_documents(corpus, ReadOptions(**options))]


def write_pdf(path, pages):
    with PdfPages(path) as pdf:
        for lines in pages:
            figure = Figure()
            for number, line in enumerate(lines):
                figure.text(0.05, 0.9 - number * 0.05, line)
            pdf.savefig(figure)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT),
        ("a.md", "A *piñata* holds [sweets](sweets.html)."),
        ("a.html", "<p>A <b>pi</b>ñata holds\nsweets."),
        ("a.jsonl", f'{{"Text": "{TEXT}"}}\r\n\r\n'),
        ("a.json", f'[\n{{"text": "{TEXT}"}}\n]'),
        ("a.csv", f"id;text\r\n1;{TEXT}\r\n"),
    ],
)
def test_every_format_and_encoding_gives_the_same_text(file, name, content, encoding):
    assert texts(file(name, content.encode(encoding))) == [TEXT]


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("content", [TEXT, json.dumps({"text": TEXT})])
def test_standard_input_is_known_by_its_content(monkeypatch, pack, content):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pack(content.encode()))))
    assert texts("-") == [TEXT]


def test_an_encoding_can_be_named(file):
    assert texts(file("a.txt", "Сова летит.".encode("koi8-r")), encoding="koi8-r") == [
        "Сова летит."
    ]
    with pytest.raises(InputError, match="no encoding called 'runic'"):
        texts(file("a.txt", TEXT), encoding="runic")


def test_a_block_never_ends_inside_a_character(file, monkeypatch):
    monkeypatch.setattr(sources, "_BLOCK_BYTES", 1000)
    assert texts(file("a.txt", "猫" * 100_000)) == ["猫" * 100_000]


def test_records_keep_their_line_title_and_fields(file):
    lines = '{"text": null}\n\n{"title": "Owl", "year": 1990, "text": "Owls hunt."}'
    (document,) = read_documents(file("wiki.jsonl.xz", lzma.compress(lines.encode())))
    assert (document.source, document.title) == ("wiki.jsonl.xz:3", "Owl")
    assert document.fields["year"] == 1990


def test_a_data_frame_and_strings_are_corpora():
    frame = pd.DataFrame({"story": [None, TEXT], "year": [1, 2]})
    assert texts(frame, text_column="story") == [TEXT]
    assert [document.source for document in documents_of(frame["story"])] == ["text 2"]
    with pytest.raises(InputError, match=r"'story', 'year'.*text_column"):
        texts(frame)


def test_markdown_loses_its_markup_and_code(file):
    content = (
        "---\nyear: 1990\n---\n# Owls\nThey hunt\nat night. ![photo](owl.png)\n\n"
        "```\nx = 1\n```\n- one\n- two\n\n| a | b |\n|---|---|\n| c | d |\n"
    )
    (document,) = read_documents(file("owl.md", content))
    assert document.text == "Owls\nThey hunt at night.\none\ntwo\na\nb\nc\nd"
    assert (document.title, document.fields) == ("Owls", {"year": "1990"})


def test_a_page_loses_its_menus_and_keeps_its_blocks_apart(file):
    page = """<html><title>Owl</title><script>var x</script><body class="sidebar">
        <header>My site</header><nav>Home</nav><ul><li><a href="/">About</a></ul><!-- note -->
        <h1>Owls</h1><div>They hunt <a href="/m">mice</a>.<p>At night</div>
        <table><tr><td>one<td>two</table><div class="cookie-banner">Accept</div><footer>Legal"""
    assert texts(file("a.html", page)) == ["Owls\nThey hunt mice.\nAt night\none\ntwo"]


def test_docx_has_its_tables_in_place(tmp_path):
    document = docx.Document()
    document.add_paragraph("Owls ").add_run("hunt.").bold = True
    left, right = document.add_table(1, 2).rows[0].cells
    left.text, right.text = "wing", "beak"
    document.add_paragraph(TEXT)
    document.save(tmp_path / "a.docx")
    assert texts(tmp_path / "a.docx") == [f"Owls hunt.\nwing\nbeak\n{TEXT}"]


def test_docx_keeps_headings_and_list_items_apart(tmp_path):
    lines = [f"the owl that hunts over the wet fields of the {side}" for side in ("east", "west")]
    document = docx.Document()
    for line, style in zip(lines * 2, ["Heading 1", "Normal", *["List Bullet"] * 2], strict=True):
        document.add_paragraph(f"{line}." if style == "Normal" else line, style)
    document.save(tmp_path / "a.docx")
    assert texts(tmp_path / "a.docx")[0].replace(".", "").split("\n") == lines * 2


def test_a_pdfs_sentences_run_across_lines_and_pages(tmp_path):
    pages = [
        ["Field notes", "Along the northern coast we saw many of the migra-", "tory birds that "
         "spend the winter in the warm parts of", "Page 1"],
        ["Field notes", "Africa and come back in the spring.", "Page 2"],
    ]  # fmt: skip
    assert texts(write_pdf(tmp_path / "a.pdf", pages)) == [
        "Along the northern coast we saw many of the migratory birds that spend the winter in "
        "the warm parts of Africa and come back in the spring."
    ]


def test_conllu_brings_its_own_parse(file):
    first, second = read_documents(file("a.conllu", CONLLU))
    assert (first.text, first.title, second.source) == ("Owls'll hunt.", "first", "a.conllu:9")
    assert first.parsed[0][2] == ParsedToken("hunt", "hunt", "VERB", 0, "root", False)
    assert second.parsed == ((ParsedToken("Hi", "_", "INTJ", 0, "_", True),),)


def test_a_mixed_folder_names_what_it_skips(file, tmp_path):
    file("birds/owl.md", TEXT)
    file(".hidden/note.txt", "Hidden.")
    file("photo.png", b"\x89PNG\0")
    file("broken.docx", b"PK")
    file("old.sortal", b"PK\0")
    file("report.html", '<meta name="generator" content="Sortal"><p>Categories')
    file("categories.txt", "term\tcategory\tlabel\nowl\t1\tbird\n")
    file("prices.csv", "item,price\nowl,1\n")
    write_pdf(tmp_path / "scan.pdf", [[]])
    (tmp_path / "loop").symlink_to(tmp_path)
    skipped = []
    documents = read_documents(tmp_path, ReadOptions(skip=(file("terms.txt", "owl"),)), skipped)
    assert [document.source for document in documents] == ["birds/owl.md"]
    expected = {
        "broken.docx": "damaged",
        "categories.txt": "own tables",
        "old.sortal": "model",
        "photo.png": "picture",
        "prices.csv": "no column 'text'",
        "report.html": "own reports",
        "scan.pdf": "scanned",
    }
    assert [name for name, _ in skipped] == list(expected)
    assert all(expected[name] in reason for name, reason in skipped)


def test_a_missing_path_is_refused_before_any_reading(file, tmp_path):
    with pytest.raises(InputError, match=r"no file or folder .*lost\.txt"):
        read_documents([file("a.txt", TEXT), tmp_path / "lost.txt"])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"\x01\0\x02", "a.txt: it is a binary file"),
        ("a.txt.gz", gzip.compress(b"owl " * 999)[:-12], "a.txt.gz is damaged or cut short"),
        ("a.pdf", b"%PDF-1.4", "a.pdf: it is damaged"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', "a.jsonl, line 2: not valid JSON"),
        ("a.jsonl", '{"text": "a"}\n{"txt": "b"}', "a.jsonl, line 2 has no field 'text'"),
        ("a.jsonl", '{"text": 3}', "line 1: 'text' does not hold text"),
        ("a.jsonl", '{"text": "a", "b": ' + "[" * 200 + "]" * 200 + "}", "100 levels"),
        ("a.jsonl", '{"text": ' + "[" * 99_999, "100 levels"),
        ("a.conllu", CONLLU.replace("\tAUX", ""), "a.conllu, line 4: CoNLL-U has 10 columns"),
        ("a.conllu", CONLLU.replace("3\taux", "5\taux"), "a.conllu, line 2"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_named_with_the_cause(file, name, content, message):
    with pytest.raises(InputError, match=message):
        texts(file(name, content))


def test_the_size_limit_counts_unpacked_bytes(file, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", limits.Limit(100_000, "bytes"))
    docx.Document().save(tmp_path / "a.docx")
    assert (tmp_path / "a.docx").stat().st_size < 100_000
    for path in tmp_path / "a.docx", file("a.jsonl.gz", gzip.compress(b"a" * 10**6)):
        with pytest.raises(InputError, match="limit of 100,000 bytes"):
            texts(path)
