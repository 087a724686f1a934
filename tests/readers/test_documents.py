"""What each format's reader makes of the things that people put in such files."""

import textwrap
from zipfile import ZipFile

import pytest

from sortal.readers.documents.corpus import read_documents

PROSE = "Owls hunt small mice over the wet fields at night."


@pytest.fixture
def text_of(file):
    def read(name, content):
        return "\n".join(document.text for document in read_documents(file(name, content)))

    return read


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('<div id="menu"><h3>The menu</h3><p>Soup.</div>', "The menu\nSoup."),
        ('<section id="footer"><p>It bears the wall.</section>', "It bears the wall."),
        ('<article><div class="sidebar">Owls see well.</div></article>', "Owls see well."),
        ('<h2 id="toc">TOC</h2><p id="navigation">By stars.', "TOC\nBy stars."),
        ('<p>Open <span class="menu">File</span> now.', "Open File now."),
        ('<p>See <a class="reference" href="#p">pears</a>.', "See pears."),
        ('<h2><a href="#d">Diet</a><a href="#d">¶</a></h2>', "Diet"),
        ('<dl><dt><a href="o">Owl</a><dd>A bird.<dt>Ash<dd>Wood.</dl>', "Owl\nA bird.\nAsh\nWood."),
        ('<ul><li class="nav"><a href="/">Home</a><li>Pears<li>Plums</ul>', "Pears\nPlums"),
        ('<div class="nav-panel">Next: <a href="p">Pears and plums</a></div>', ""),
        ('<div class="sidebar"><h3>About</h3>I like birds.</div><aside>Buy now.</aside>', ""),
        ('<p hidden style="display:none">A<b hidden>b</b><p style="Visibility: hidden">C', ""),
        ('<pre><code>x = 1</code></pre><pre class="screen">$ ls</pre>', ""),
        ('<p>Mice<a href="#n"><sup>a</sup></a>, rats<a href="#n">[2]</a> run.', "Mice, rats run."),
        ("<p>Mice<sup>1, 2</sup> run.<sup>3–5</sup> Rats<sup>*</sup> too.", "Mice run. Rats too."),
        ("<p>10<sup>3</sup> m<sup>2</sup>, 1<sup>st</sup> CO<sub>2</sub>", "10³ m², 1st CO2"),
        ("<p>One<br>\nline<br>Two <my-term>words</my-term>", "One line\nTwo words"),
        ("<font>" * 3000 + "Deep.</body></html><p>After.", "Deep.\nAfter."),
    ],
    ids=range(18),
)
def test_a_page_keeps_its_own_words_and_no_others(text_of, markup, shown):
    assert text_of("a.html", f"<p>{PROSE}</p>{markup}") == f"{PROSE}\n{shown}".strip()


def test_a_wrapper_named_for_its_menu_is_kept(text_of):
    links = '<a href="a">Another page</a>' * 20
    assert text_of("a.html", f'<div class="nav"><div>{links}</div><p>{PROSE}</div>') == PROSE


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("us-ascii", "windows-1252", "A café – 5 €."),
        ("windows-1251", "windows-1251", "Сова летит."),
        ("windows-1251", "utf-8", "Сова летит."),
        ("shift_jis", "cp932", "梟は①飛ぶ。"),
        ("utf-16", "utf-8", "A café."),
        ("runic", "utf-8", "A café."),
    ],
)
def test_a_pages_label_is_taken_as_a_browser_takes_it(text_of, label, encoding, text):
    assert text_of("a.html", f'<meta charset="{label}"><p>{text}'.encode(encoding)) == text


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        ("Crème ".encode() + b"\xa3" + " brûlée.".encode(), "Crème £ brûlée."),
        ("Crème.\n\n".encode() + "Brûlée.".encode("windows-1252"), "Crème.\nBrûlée."),
        (b"\xef\xbb\xbf" + "Crème ".encode() + b"\x81", "Crème \ufffd"),
        ("Der „Fuß“, «\xa0un café\xa0».".encode("windows-1252"), 'Der "Fuß", « un café ».'),
        ("The CAFÉ’S crêpes.".encode("windows-1252"), "The CAFÉ'S crêpes."),
        ("Mice¹ and voles.² In m², too.".encode(), "Mice and voles. In m², too."),
        (b"\x1b[1;32mOwls\x1b[0m hunt.", "Owls hunt."),
    ],
    ids=range(7),
)
def test_plain_text_loses_only_what_is_not_text(text_of, content, shown):
    assert text_of("a.txt", content) == shown


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('A {{< tip\ntext="barn owl" term_id="owl" >}} flies.', "A barn owl flies."),
        ('An {{< tip term_id="owl" >}} flies.', "An owl flies."),
        ('{{< definition term_id="owl" length="all" >}}', ""),
        ('## {{% heading "next" %}}\n{{< note >}}\nOwls fly.\n{{< /note >}}', "Owls fly."),
        ('{{< tab name="A" codelang="sh" >}}\nls -l\n{{< /tab >}}', ""),
        ('{{< code file="a" >}}\nOwls fly.\n{{< code >}}\nx\n{{< /code >}}', "Owls fly."),
        ('See [owls]({{< ref "a.md" >}}) and [ash][a].\n\n[a]: {{ url }}', "See owls and ash."),
        ("{% highlight c %}\nx;\n{% endhighlight %}{%- comment -%}No.{%- endcomment -%}", ""),
        ("{% if a > 1 %}Owls {{ site.b | upcase }} fly.{% endif %}{# no #}", "Owls fly."),
        ("## Owls {#owls}\nThey fly.\n{: .note }", "Owls\nThey fly."),
        (':::tip[A]\nOwls fly.\n:::\n\n!!! note "A"\n    Go *on*.', "Owls fly.\nGo on."),
        ("> [!NOTE]\n> [[Owl|Owls]] fly[^a] [@doe99] $$x^2$$ far.", "Owls fly far."),
        ("Owl\n: A bird.\n\nPear\n:   A fruit.", "Owl\nA bird.\nPear\nA fruit."),
        ("Mice<sup>1</sup> run <!-- no -->to <https://a.example/b> us.", "Mice run to us."),
        ("Run:\n\n    ls -l\n    cd ..\n\nor\n\n    - owls\n    - pears", "Run:\nor\nowls\npears"),
        ("Use `{{ name }}` and `List<String>` here.", "Use {{ name }} and List<String> here."),
        ("<table>\n\n<tr><td>owl</td><td>pear</td></tr>\n\n</table>", "owl\npear"),
        ("We pay\nimport duty on {owls, pears}.", "We pay import duty on {owls, pears}."),
    ],
    ids=range(18),
)  # fmt: skip
def test_markdown_loses_what_site_generators_add(text_of, markup, shown):
    assert text_of("a.md", markup) == shown


def test_mdx_loses_its_code_and_keeps_its_components_text(text_of):
    content = """import Tabs from '@theme/Tabs';\nimport {\n  Tip,\n} from "./tip"\n
export const meta = {\n  title: 'Owls',\n}\n\n{/* a note */}
<Tabs values={[{label: 'A', value: 'a'}]} onChange={(a) => a > 1}>
  <TabItem value="a">\n    An *owl* nests in a <Tip id="b">barn</Tip> {props.where} today.
  </TabItem>\n</Tabs>\n\n<Figure\n  src="owl.png"\n/>"""
    assert text_of("a.mdx", content) == "An owl nests in a barn today."


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: Owls: a guide\nyear: 1990\n---",
        "---\n\ntags:\n- bird\ntitle: >-\n  Owls:\n  a guide\nyear: '1990'\n...",
        '+++\ntitle = "Owls: a guide"\nyear = 1990\n+++',
    ],
)
def test_front_matter_gives_fields(file, front):
    (document,) = read_documents(file("a.md", f"{front}\n{PROSE}"))
    assert (document.text, document.title) == (PROSE, "Owls: a guide")
    assert document.fields["year"] == "1990"


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


BOX = f"<w:txbxContent><w:p>{run('A box')}</w:p></w:txbxContent>"
STYLES = """<w:style w:styleId="A"><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>
    <w:style w:styleId="C"><w:name w:val="toc 1"/></w:style>"""


@pytest.mark.parametrize(
    "namespace",
    [
        "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
        "http://purl.oclc.org/ooxml/wordprocessingml/main",
    ],
    ids=["transitional", "strict"],
)
def test_a_docx_is_read_as_it_prints(tmp_path, namespace):
    body = [
        '<w:pPr><w:pStyle w:val="C"/></w:pPr>' + run("Contents 3"),
        '<w:pPr><w:pStyle w:val="B"/></w:pPr>' + run("A hidden paragraph."),
        "<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>"
        + run("Owls ", '<w:vanish w:val="0"/>')
        + run("secretly ", '<w:rStyle w:val="B"/>')
        + f"<w:r><m:Choice>{BOX}</m:Choice><m:Fallback>{BOX}</m:Fallback></w:r>"
        + f"<w:del><w:r><w:br/></w:r></w:del><w:ins>{run('hunt mice')}</w:ins>"
        + run("1", '<w:vertAlign w:val="superscript"/>')
        + run("."),
    ]
    start = f'<w:root xmlns:w="{namespace}" xmlns:m="compatibility">'
    with ZipFile(tmp_path / "a.docx", "w") as archive:
        paragraphs = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in body)
        archive.writestr("word/document.xml", f"{start}<w:body>{paragraphs}</w:body></w:root>")
        archive.writestr("word/styles.xml", f"{start}{STYLES}</w:root>")
    (document,) = read_documents(tmp_path / "a.docx")
    assert document.text == "Owls hunt mice.\nA box"


COLUMNS = [
    "The barn owl hunts small mice over the wet fields of Norfolk at night and sleeps by day.",
    "A ripe pear falls from the tall tree in the orchard and bruises on the hard ground below.",
    "A steel hammer drives long nails into the oak beams of the roof and never bends them.",
]


def pdf(pieces):
    """One page, with each (x, y, size, text) drawn in the order given."""
    drawn = "".join(f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n" for x, y, size, text in pieces)
    return f"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Count 1 /Kids [3 0 R]>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
4 0 obj <</Length {len(drawn)}>> stream\n{drawn}endstream endobj
trailer <</Root 1 0 R>>"""


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("slip", [0, 5], ids=["level", "uneven"])
@pytest.mark.parametrize(
    "order",
    [lambda x, y: (-y, x), lambda x, y: (x, -y), lambda x, y: (-x, -y)],
    ids=["by rows", "by columns", "last column first"],
)
def test_columns_are_read_one_after_another_below_their_title(text_of, count, slip, order):
    title, summary = "Notes from a farm in the east", " ".join([PROSE] * 4)
    across = [(50, 720 - 12 * n, 10, line) for n, line in enumerate(textwrap.wrap(summary, 95))]
    lines = [
        (50 + 170 * column, 660 - 12 * row - slip * column, 10, line)
        for column in range(count)
        for row, line in enumerate(textwrap.wrap(COLUMNS[column], 30))
    ]
    lines.sort(key=lambda line: order(*line[:2]))
    text = text_of("a.pdf", pdf([(120, 750, 18, title), *across, *lines, (290, 40, 10, "7")]))
    assert text.replace(".\n", ". ") == f"{title}\n{summary} {' '.join(COLUMNS[:count])}"


@pytest.mark.parametrize(
    "rows",
    [
        [("The barn owl", PROSE), ("The ripe pear", COLUMNS[1][:52] + ".")],
        [("owl --hunt-at-night", "Makes it hunt."), ("owl --sleep-by-day", "Makes it sleep.")],
    ],
)
def test_a_pdfs_table_keeps_its_rows(text_of, rows):
    cells = [(50 + 150 * x, 700 - 14 * y, 10, rows[y][x]) for y in (0, 1) for x in (0, 1)]
    assert text_of("a.pdf", pdf(cells)) == "\n".join(map(" ".join, rows))


def test_a_pdf_loses_the_numbers_of_its_notes(text_of):
    pieces = [(50, 700, 10, "The bzip2 owls hunt mice"), (162, 704, 6, "1"), (169, 700, 10, "now.")]
    assert text_of("a.pdf", pdf(pieces)) == "The bzip2 owls hunt mice now."


def cues(*texts):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:09,000\n{t}\n\n" for n, t in enumerate(texts, 1))


@pytest.mark.parametrize(
    ("name", "content", "shown"),
    [
        (
            "a.srt",
            cues("{\\an8}The <i>owl</i>\nhunts in", "Kent.", "1990"),
            "The owl hunts in Kent.\n1990",
        ),
        (
            "a.srt",
            cues("[owl hoots]", "- Who\n- ANN: An owl...", "...that hunts."),
            "Who\nAn owl that hunts.",
        ),
        ("a.txt", cues("Owls hunt.").replace("\n", "\r\n"), "Owls hunt."),
        (
            "a.srt",
            cues("Owls hunt.", "Pears ripen.").replace("\n\n", "\n"),
            "Owls hunt.\nPears ripen.",
        ),
        ("a.srt", cues("owls hunt", "owls hunt\npears ripen"), "owls hunt\npears ripen"),
        (
            "a.vtt",
            "WEBVTT\n\nNOTE no\n\nSTYLE\n::cue {}\n\nfirst\n00:01.000 --> 00:02.000 line:0\n"
            "<v Ann>Owls &amp; <00:01.500>crows.",
            "Owls & crows.",
        ),
    ],
    ids=range(6),
)
def test_subtitles_give_what_is_said(text_of, name, content, shown):
    assert text_of(name, content) == shown


RESTRUCTURED = """.. _owls:

====
Owls
====

.. |bird| replace:: barn owl
.. |logo| image:: owl.png
.. toctree::
   :maxdepth: 2

   nests

A |bird| |logo| hunts **small** :term:`voles <vole>` [1]_ with :py:func:`~hunt`, as
`this page <https://example.org>`_ and :ref:`the guide <guide>` say::

    hunt(voles)

.. note:: Owls fly
    in ``silence``.

.. code-block:: python

   import owls

.. include:: secret.txt
.. a comment

.. glossary::
   :sorted:

   pellet
      What an owl cannot digest.

=====  ======
Wren   Robin
=====  ======
"""


def test_restructured_text_loses_its_markup_and_runs_no_directive(file, monkeypatch):
    monkeypatch.chdir(file("secret.txt", "A secret.").parent)
    (document,) = read_documents(file("a.rst", RESTRUCTURED))
    assert document.title == "Owls"
    assert document.text.split("\n") == [
        "Owls",
        "A barn owl hunts small voles with hunt, as this page and the guide say:",
        "Owls fly in silence.",
        "pellet",
        "What an owl cannot digest.",
        "Wren",
        "Robin",
    ]
