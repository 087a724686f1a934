"""Markdown, without its markup, code blocks and pictures. Front matter gives the fields."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sortal.readers.cleaning import normalise
from sortal.readers.documents.document import Document
from sortal.readers.documents.html import page_paragraphs, parse_page
from sortal.readers.documents.plain import clean_paragraphs, pieces
from sortal.readers.sources import Source

# Indented text is far more often prose than code, which nowadays is fenced.
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
_FRONT_MATTER = re.compile(r"\s*---+ *\n((?:[\w-]+:|#).*?\n)(?:---+|\.\.\.) *\n", re.DOTALL)
_FIELD = re.compile(r"^([\w-]+): +(.+)$", re.MULTILINE)


def read_markdown(source: Source) -> Iterator[Document]:
    fields: dict[str, str] = {}
    title = ""
    for number, piece in enumerate(pieces(source.text_blocks())):
        if number == 0 and (front := _FRONT_MATTER.match(piece)):
            found = _FIELD.findall(normalise(front[1]))
            fields = {name: value.strip(" \"'") for name, value in found}
            piece = piece[front.end() :]
        tokens = _PARSER.parse(piece.replace("\xa0", " "))
        title = title or fields.get("title") or _first_heading(tokens) or source.stem
        for text in clean_paragraphs(_paragraphs(tokens), source.options.language):
            yield Document(text, source.name, title, fields)


def _first_heading(tokens: list[Token]) -> str:
    return normalise(_inline_text(tokens[1])) if tokens and tokens[0].tag == "h1" else ""


def _paragraphs(tokens: list[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type == "inline":
            yield _inline_text(token)
        elif token.type == "html_block":
            yield from page_paragraphs(parse_page(token.content))


def _inline_text(token: Token) -> str:
    return "".join(map(_text_of, token.children or []))


def _text_of(token: Token) -> str:
    if token.type in ("text", "code_inline"):
        return re.sub(r"\[\^\w+\]:?", "", token.content)  # a footnote's mark
    is_break = token.type.endswith("break") or token.content.lower().startswith("<br")
    return "\n" if is_break else ""
