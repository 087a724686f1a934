"""Plain text, and the last steps that every format's text goes through."""

from collections.abc import Iterable, Iterator

from sortal.readers.cleaning import normalise, without_tags
from sortal.readers.documents.document import Document
from sortal.readers.documents.wrapping import join_soft_breaks, unwrap
from sortal.readers.sources import Source

PIECE_LENGTH = 2**20
_SEPARATOR = "\x1e"  # between paragraphs, so that they are normalised in one call
_PLACES_TO_CUT = ("\n\n", ".\n", "\n", ". ", " ")  # the best first


def read_plain(source: Source) -> Iterator[Document]:
    return plain_documents(source.name, source.stem, source.options.language, source.text_blocks())


def plain_documents(
    name: str, title: str, language: str, blocks: Iterable[str]
) -> Iterator[Document]:
    return (Document(text, name, title) for text in clean_pieces(blocks, language))


def clean_pieces(blocks: Iterable[str], language: str) -> Iterator[str]:
    """Text that may be hard-wrapped, cleaned, in pieces of bounded length."""
    for piece in pieces(blocks):
        if text := unwrap(normalise(without_tags(piece), keep_note_numbers=False), language):
            yield text


def clean_paragraphs(paragraphs: Iterable[str], language: str) -> Iterator[str]:
    """The same for paragraphs whose bounds are known, so that any newline in one is soft."""
    cleaned = normalise(_SEPARATOR.join(paragraphs), keep_note_numbers=False).split(_SEPARATOR)
    lines = (map(str.strip, paragraph.split("\n")) for paragraph in cleaned)
    text = "\n".join(filter(None, ("\r".join(filter(None, parts)) for parts in lines)))
    text = join_soft_breaks(text, language)
    return filter(None, map(str.strip, pieces([text])))


def pieces(blocks: Iterable[str]) -> Iterator[str]:
    """Cut text at breaks. The cuts do not depend on how it arrives in blocks."""
    rest = ""
    for block in blocks:
        text, start = rest + block, 0
        while len(text) - start > PIECE_LENGTH:
            end = _cut(text, start + PIECE_LENGTH // 2, start + PIECE_LENGTH)
            yield text[start:end]
            start = end
        rest = text[start:]
    yield rest


def _cut(text: str, earliest: int, latest: int) -> int:
    for mark in _PLACES_TO_CUT:
        if (position := text.rfind(mark, earliest, latest)) >= 0:
            return position + len(mark)
    return latest
