"""Which format a file has: by its extension or, lacking a telling one, by how it starts."""

import re
from enum import Enum
from pathlib import PurePath

_BY_ROW = "records:read_table_documents"


class Format(Enum):
    """What a message calls each format, its extensions, and its readers of documents and tables.

    The first is a function in `readers/documents/` from a `Source` to `Document`s. The second is
    one in `readers/tables/` from a `Source` and the wanted `Column`s to a `Grid`. They are named,
    not imported, so that a format's library is loaded only when a file needs it.
    """

    TEXT = "text", "txt text", "plain:read_plain", "delimited:delimited_grid"
    MARKDOWN = "Markdown", "md markdown mdx mkd mdown rmd qmd", "markdown:read_markdown"
    RESTRUCTURED = "reStructuredText", "rst rest", "restructured:read_restructured"
    HTML = "HTML", "html htm xhtml shtml", "html:read_html"
    DOCX = "a Word document", "docx docm dotx", "word:read_docx"
    PDF = "a PDF", "pdf", "pdf:read_pdf"
    SUBTITLES = "subtitles", "srt vtt", "subtitles:read_subtitles"
    CONLLU = "CoNLL-U", "conllu conll conllup", "conllu:read_conllu"
    CHAT = "a CHAT transcript", "cha", "chat:read_chat"
    ZIP = "a zip archive; unpack it first", "zip", "chat:read_zip"
    JSON = "JSON", "jsonl ndjson json", "records:read_json_documents", "json_lines:json_grid"
    DELIMITED = "a table", "csv tsv tab", _BY_ROW, "delimited:delimited_grid"
    WORKBOOK = "a workbook", "xlsx xlsm xlsb xls ods", _BY_ROW, "workbook:workbook_grid"
    PARQUET = "a Parquet table", "parquet", _BY_ROW, "parquet:parquet_grid"
    NTRIPLES = "N-Triples, for learn-pairs", "nt ntriples nq nquads"
    TURTLE = "Turtle, for learn-pairs", "ttl turtle trig"
    RDF_XML = "RDF/XML, for learn-pairs", "rdf rdfs owl"
    JSON_LD = "JSON-LD, for learn-pairs", "jsonld"
    PICTURE = "a picture", "png jpg jpeg gif webp tif tiff bmp svg heic"
    MODEL = "a Sortal model", "sortal"
    ANNOTATION = "an ELAN, Praat, Transcriber or vertical file", "eaf textgrid trs exb vrt vert"
    OTHER_SUBTITLES = "subtitles in another format than SRT or WebVTT", "ass ssa sub sbv ttml dfxp"
    RTF = "RTF; save it as DOCX", "rtf"
    OTHER_OFFICE = "an office file; save it as DOCX or PDF", "doc odt fodt wpd pages ppt pptx odp"
    BOOK = "an e-book or PostScript; convert it to HTML or PDF", "epub mobi azw3 fb2 djvu ps"
    LATEX = "LaTeX; give the PDF that it makes", "tex latex bib"
    NOTEBOOK = "a Jupyter notebook; export it as Markdown", "ipynb"
    MAIL = "mail or a web archive; save it as text or HTML", "eml mbox msg mht mhtml warc"
    XML = "XML; save its text in a file of its own", "xml tei tmx tbx xlf xliff dita"
    CODE = "code or settings", "py js css yaml yml toml"
    ARCHIVE = "an archive; unpack it first", "tar tgz 7z rar zst"
    UNKNOWN = "in no format that Sortal knows", "", "plain:read_plain", "delimited:delimited_grid"

    def __init__(
        self, description: str, extensions: str, document_reader: str = "", table_reader: str = ""
    ) -> None:
        self.description = description
        self.extensions = extensions.split()
        self.document_reader = document_reader
        self.table_reader = table_reader


RDF_FORMATS = (Format.NTRIPLES, Format.TURTLE, Format.RDF_XML, Format.JSON_LD)
_BY_EXTENSION = {"": Format.TEXT} | {name: known for known in Format for name in known.extensions}
_BY_START = {
    Format.PDF: rb"%PDF-",
    Format.PARQUET: rb"PAR1\x15",
    Format.DOCX: rb"(?s)PK\x03\x04.*word/",
    Format.WORKBOOK: rb"(?s)PK\x03\x04.*(xl/|opendocument\.spreadsheet)",
    Format.ZIP: rb"PK\x03\x04",
    Format.HTML: rb"(?i)(\s|<\?xml[^>]*>|<!--[^>]*>)*+<(!doctype html|html)",
    Format.SUBTITLES: rb"WEBVTT\s|\s*\d+\s+\d+:\d\d:\d\d[,.]\d+ --> ",
    Format.CHAT: rb"(@(UTF8|PID|Font|Window|Color).*\n)*@Begin\s",
    Format.RTF: rb"\{\\rtf",
    Format.LATEX: rb"(%.*\n|\s)*+\\documentclass",
    Format.XML: rb"\s*<(\?xml|TEI)\s",
    Format.JSON: rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:',
    Format.CONLLU: rb"# *global\.columns *=|(#.*\n|\r?\n)*+1(-\d+)?(\t[^\t\n]+){9}\n",
    Format.TURTLE: rb"(#.*\n|\s)*+(@prefix|@base|PREFIX \w*:|BASE <)",
    Format.NTRIPLES: rb"(#.*\n|\s)*+(<[^\s>]+>|_:\S+)[ \t]+<[^\s>]+>[ \t]+.*\.\r?$",
}


def format_of(name: str, head: bytes = b"") -> Format:
    extension = PurePath(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix[1:]
    format = _BY_EXTENSION.get(extension, Format.UNKNOWN)
    if format in (Format.TEXT, Format.UNKNOWN):
        start = head.removeprefix(b"\xef\xbb\xbf")
        for candidate, pattern in _BY_START.items():
            if re.match(pattern, start, re.MULTILINE):
                return candidate
    return format
