"""Which format a file has: by its extension or, lacking a telling one, by how it starts."""

import re
from enum import Enum
from pathlib import PurePath


class Format(Enum):
    """Each format with its extensions."""

    TEXT = ("txt", "text", "rst", "")
    MARKDOWN = ("md", "markdown", "mdx", "rmd", "qmd")
    HTML = ("html", "htm", "xhtml")
    DOCX = ("docx",)
    PDF = ("pdf",)
    CONLLU = ("conllu", "conll")
    JSON = ("jsonl", "ndjson", "json")
    DELIMITED = ("csv", "tsv", "tab")
    WORKBOOK = ("xlsx", "xlsm", "xlsb", "xls", "ods")
    PARQUET = ("parquet",)
    NTRIPLES = ("nt", "ntriples")
    TURTLE = ("ttl", "turtle")
    PICTURE = ("png", "jpg", "jpeg", "gif", "webp", "tif", "tiff", "bmp", "svg", "heic")
    MODEL = ("sortal",)
    FOREIGN = ("doc", "odt", "rtf", "epub", "pptx", "zip", "tar", "tgz", "xml", "rdf", "owl")
    UNKNOWN = ()


_BY_EXTENSION = {extension: format for format in Format for extension in format.value}
_BY_START = {
    Format.PDF: rb"%PDF-",
    Format.PARQUET: rb"PAR1\x15",
    Format.DOCX: rb"(?s)PK\x03\x04.*word/",
    Format.WORKBOOK: rb"(?s)PK\x03\x04.*(xl/|opendocument\.spreadsheet)",
    Format.HTML: rb"(?i)\s*<(!doctype html|html)",
    Format.JSON: rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:',
    Format.CONLLU: rb"(#.*\n|\r?\n)*+1(-\d+)?(\t[^\t\n]+){9}\n",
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
