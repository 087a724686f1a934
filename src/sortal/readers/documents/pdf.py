"""The text layer of a PDF, without running heads and page numbers."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import pypdfium2

from sortal import limits
from sortal.readers.documents.document import Document
from sortal.readers.documents.plain import clean_pieces
from sortal.readers.sources import Source, UnreadableError, refusing

_LINE_END_HYPHEN = re.compile("[\ufffe\x02]\\s*")  # as PDFium marks it
_MARGIN_LINES = 2

log = logging.getLogger(__name__)


def read_pdf(source: Source) -> Iterator[Document]:
    with (
        refusing(source, "it is damaged, locked with a password, or not a PDF"),
        closing(pypdfium2.PdfDocument(source.whole(limits.DOCUMENT_BYTES))) as file,
    ):
        pages = [_lines(page) for page in file]
    if not any(pages):
        raise UnreadableError(source.name, "it is a scanned PDF, with no text layer")
    if blank := pages.count([]):
        log.warning(f"{source.name}: no text layer on {blank} of its {len(pages)} pages.")
    content = "\n".join(line for page in _without_margins(pages) for line in page)
    for text in clean_pieces([content], source.options.language):
        yield Document(text, source.name, source.stem)


def _lines(page: pypdfium2.PdfPage) -> list[str]:
    with closing(page), closing(page.get_textpage()) as layer:
        text = _LINE_END_HYPHEN.sub("-\n", layer.get_text_range())
    return [line for line in map(str.strip, text.splitlines()) if line]


def _without_margins(pages: list[list[str]]) -> Iterator[list[str]]:
    """Drop the first and last lines that, numbers aside, recur there on many pages."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = Counter(
        edge
        for page in pages
        for edge in set(map(shape, page[:_MARGIN_LINES] + page[-_MARGIN_LINES:]))
    )

    def is_margin(line: str) -> bool:
        # A finished sentence that recurs is still text.
        recurs = edges[shape(line)] >= max(2, 0.4 * len(pages)) and not line.endswith(".")
        return recurs or line.isdecimal()

    for page in pages:
        inner = range(_MARGIN_LINES, len(page) - _MARGIN_LINES)
        yield [line for number, line in enumerate(page) if number in inner or not is_margin(line)]
