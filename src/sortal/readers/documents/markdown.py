"""Markdown, without its markup, code blocks and pictures. Front matter gives the fields."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sortal.readers.cleaning import normalise
from sortal.readers.documents.document import Document
from sortal.readers.documents.html import html_paragraphs
from sortal.readers.documents.plain import clean_paragraphs, pieces
from sortal.readers.documents.site_markup import plain_markdown, without_addresses
from sortal.readers.sources import Source


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:  # noqa: N802 (the library's name)
        return url  # addresses are dropped, so escaping them would only cost time


_PARSER = _Parser().enable(["table", "strikethrough"])
_INDENTED_PARSER = _Parser().enable(["table", "strikethrough"]).disable("code")
# Indented text is code by the standard, but people also indent lists, notes and quotations.
_LOOKS_LIKE_PROSE = re.compile(r"\A\s*(?:[-*+]|\d+\.) |^[^#\n]* [^\s.]+[.!?:]$|。", re.MULTILINE)
# YAML or TOML, read loosely: a strict parser refuses "title: Owls: a guide", which people write.
_FRONT_MATTER = re.compile(
    r"\s*(?:---+|\+\+\+) *\n+((?:[\w-]+ *[:=]|[#\[]).*?\n)(?:---+|\+\+\+|\.\.\.) *(?:\n|\Z)", re.S
)
_FIELD = re.compile(r"^([\w-]+) *[:=](?: +[>|]-?$)?(.*(?:\n[ -].*)*)", re.MULTILINE)


def read_markdown(source: Source) -> Iterator[Document]:
    fields: dict[str, str] = {}
    title = ""
    for number, piece in enumerate(pieces(source.text_blocks())):
        if number == 0 and (front := _FRONT_MATTER.match(piece)):
            found = _FIELD.findall(normalise(front[1]))
            fields = {name: " ".join(value.split()).strip("\"'") for name, value in found}
            piece = piece[front.end() :]
        is_mdx = ".mdx" in source.name.lower()
        tokens = _PARSER.parse(plain_markdown(piece.replace("\xa0", " "), is_mdx))
        title = title or fields.get("title") or _first_heading(tokens) or source.stem
        paragraphs = (without_addresses(text) for token in tokens for text in _paragraphs(token))
        for text in clean_paragraphs(paragraphs, source.options.language):
            yield Document(text, source.name, title, fields)


def _first_heading(tokens: list[Token]) -> str:
    is_heading = tokens and tokens[0].tag == "h1"
    return normalise(" ".join(_paragraphs(tokens[1]))).strip() if is_heading else ""


def _paragraphs(token: Token) -> Iterator[str]:
    children = token.children or []
    if token.type == "html_block":
        yield from html_paragraphs(token.content)
    elif token.type == "code_block" and _LOOKS_LIKE_PROSE.search(token.content):
        for inner in _INDENTED_PARSER.parse(token.content):
            yield from _paragraphs(inner)
    elif any(child.type in ("html_inline", "hardbreak") for child in children):
        yield from html_paragraphs(_PARSER.renderer.render([token], _PARSER.options, {}))
    elif children:
        yield "".join(map(_text_of, children))


def _text_of(token: Token) -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    return "\n" if token.type == "softbreak" else ""
