"""The text layer of a PDF, in reading order, without running heads and page numbers."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from functools import partial

from pypdfium2 import PdfDocument, PdfPage, PdfTextPage, raw

from sortal import limits
from sortal.readers.cleaning import raised
from sortal.readers.documents.document import Document
from sortal.readers.documents.page_layout import Rectangle, reordered_lines
from sortal.readers.documents.plain import clean_paragraphs
from sortal.readers.documents.wrapping import HEADING_END, typeset_paragraphs
from sortal.readers.sources import Source, UnreadableError, refusing

_LINE_END_HYPHEN = re.compile("[\ufffe\x02]\\s*")  # as PDFium marks it
_RIGHT_TO_LEFT = re.compile("[\u0590-\u07bf\ufb1d-\ufdff\ufe70-\ufefc]")
# Where the type itself must be looked at: a number stuck to a word, and a line that may be a title.
_IN_DOUBT = re.compile(
    r"[0-9\r](?:(?:(?<=[a-z]{3}\d)|(?<=[a-z][.,;:)]\d))[0-9,–]*(?<=\d)\b|(?<=\w\r)(?=\n[^\Wa-z]))"
)
_LARGER = 1.15
_MARGIN_LINES = 2

log = logging.getLogger(__name__)


def read_pdf(source: Source) -> Iterator[Document]:
    with (
        refusing(source, "it is damaged, locked with a password, or not a PDF"),
        closing(PdfDocument(source.whole(limits.DOCUMENT_BYTES))) as file,
    ):
        pages = [_lines(page) for page in file]
    if not any(pages):
        raise UnreadableError(source.name, "it is a scanned PDF, with no text layer")
    if blank := pages.count([]):
        log.warning(f"{source.name}: no text layer on {blank} of its {len(pages)} pages.")
    paragraphs = typeset_paragraphs([line for page in _without_margins(pages) for line in page])
    for text in clean_paragraphs(paragraphs, source.options.language):
        yield Document(text, source.name, source.stem)


def _lines(page: PdfPage) -> list[str]:
    with closing(page), closing(page.get_textpage()) as layer:
        text = layer.get_text_range()
        is_right_to_left = 2 * len(_RIGHT_TO_LEFT.findall(sample := text[::10])) > len(sample)
        rectangles = list(_rectangles(layer))
        if lines := reordered_lines(rectangles, layer.get_text_bounded, is_right_to_left):
            text = "\n".join(lines).replace("\n\n", f"{HEADING_END}\n")
        else:
            text = _IN_DOUBT.sub(partial(_as_printed, layer), text)
    lines = _LINE_END_HYPHEN.sub("-\n", text).splitlines()
    return [line for line in map(str.strip, lines) if line.strip(HEADING_END)]


def _rectangles(layer: PdfTextPage) -> Iterator[Rectangle]:
    """As `get_rect` gives them, in half the time."""
    left, bottom, right, top = c_double(), c_double(), c_double(), c_double()
    handle = layer.raw
    for index in range(layer.count_rects()):
        raw.FPDFText_GetRect(handle, index, left, top, right, bottom)
        yield left.value, bottom.value, right.value, top.value


def _as_printed(layer: PdfTextPage, found: re.Match[str]) -> str:
    is_line_end = found[0] == "\r"
    places = found.start() - 1, found.start() + 2 * is_line_end
    indices = [raw.FPDFText_GetCharIndexFromTextIndex(layer.raw, place) for place in places]
    if min(indices) < 0:
        return found[0]
    (_, bottom, _, top), (_, next_bottom, _, next_top) = (
        layer.get_charbox(index, loose=True) for index in indices
    )
    if is_line_end:
        return HEADING_END * (top - bottom > _LARGER * (next_top - next_bottom)) + "\r"
    return raised(found[0]) if next_bottom > bottom + (top - bottom) / 5 else found[0]


def _without_margins(pages: list[list[str]]) -> Iterator[list[str]]:
    """Drop the first and last lines that, numbers aside, recur there on many pages."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line.rstrip(HEADING_END))

    edges = Counter(
        edge
        for page in pages
        for edge in set(map(shape, page[:_MARGIN_LINES] + page[-_MARGIN_LINES:]))
    )
    many = max(2, 0.4 * len(pages))

    def is_margin(line: str) -> bool:
        # A chapter's running head has the page's number, and is on few pages of a book.
        least = min(many, 3) if line.endswith(" 0") or line.startswith("0 ") else many
        # A finished sentence that recurs is still text.
        return line == "0" or (edges[line] >= least and not line.endswith("."))

    for page in pages:
        inner = range(_MARGIN_LINES, len(page) - _MARGIN_LINES)
        yield [line for n, line in enumerate(page) if n in inner or not is_margin(shape(line))]
