"""A web page's own text, without its menus. Nothing that it refers to is fetched."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode
from w3lib.encoding import html_body_declared_encoding

from sortal import limits
from sortal.readers.cleaning import normalise, raised
from sortal.readers.documents.document import Document
from sortal.readers.documents.menus import remove_menus
from sortal.readers.documents.plain import clean_paragraphs
from sortal.readers.sources import Source, UnreadableError

_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6", "dt"])
_BLOCK_TAG = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|dir|div|fieldset|footer"
    "|figcaption|figure|form|h[1-6r]|header|hgroup|legend|li|main|[ou]l|p|pre|section|summary"
    "|table|t[dhr]"
)
_LISTINGS = ("code", "example", "highlight", "lang", "listing", "screen", "source", "synopsis")
_NOT_PROSE = ", ".join(
    [
        "title, script, style, noscript, noframes, template, svg, math, iframe, object, video",
        "audio, canvas, select, datalist, textarea, dialog, rt, rp, del, [role=doc-noteref]",
        "[hidden]:not([hidden=until-found]), :is(i, span)[aria-hidden=true]",
        "pre > code, .highlight pre, .listingblock pre",
        *(f"pre[class*={name}]" for name in _LISTINGS),
    ]
)
_HIDDEN_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden", re.IGNORECASE)
_LINKED_MARK = re.compile(r"\[\w{1,3}\]|\W*")  # of a note, a way back or a heading's own link


def read_html(source: Source) -> Iterator[Document]:
    markup = ""
    for block in source.text_blocks(_declared_encoding(source.head)):
        markup += block
        limits.DOCUMENT_BYTES.check(len(markup), source.name)
    page = LexborHTMLParser(markup)
    if page.css_first("meta[name=generator][content^=Sortal]"):
        raise UnreadableError(source.name, "it is one of Sortal's own reports")
    heading = page.css_first("head > title") or page.css_first("h1")
    title = " ".join(normalise(heading.text()).split()) if heading else ""
    if (body := _visible_body(page)) is None:  # a set of frames
        return
    content = body.css_first("main, [role=main]") or body
    remove_menus(content)
    for text in clean_paragraphs(_blocks(content), source.options.language):
        yield Document(text, source.name, title or source.stem)


def html_paragraphs(markup: str) -> Iterator[str]:
    """The same for a piece of HTML inside another format."""
    if re.match(r"\s*</?t[dhr]\b", markup):  # outside a table, its cells would run together
        markup = f"<table>{markup}"
    if (body := _visible_body(LexborHTMLParser(markup))) is not None:
        yield from _blocks(body)


def _declared_encoding(head: bytes) -> str | None:
    """The label as browsers take it. A page saved again as UTF-8 often keeps its old label."""
    is_utf_8 = not head.isascii() and "\ufffd" not in head.decode(errors="replace")[:-1]
    label = html_body_declared_encoding(head) or ""
    return None if is_utf_8 or label.startswith(("utf", "cp1252")) else label


def _visible_body(page: LexborHTMLParser) -> LexborNode | None:
    if (body := page.body) is not None:
        styled = body.css("body [style]")
        hidden = [node for node in styled if _HIDDEN_STYLE.search(node.attrs["style"] or "")]
        for node in hidden + body.css(f"body :is({_NOT_PROSE})"):
            node.decompose(recursive=False)
    return body


def _blocks(root: LexborNode) -> Iterator[str]:
    """The text of each block, unless it is nothing but links."""
    parts: list[str] = []
    has_own_words = False
    for text, is_link in _runs(root):
        if text is not None:
            parts.append(text)
            has_own_words = has_own_words or (not is_link and any(map(str.isalnum, text)))
            continue
        if has_own_words:
            yield "".join(parts)
        parts, has_own_words = [], False


def _runs(root: LexborNode) -> Iterator[tuple[str | None, bool]]:
    """Each run of text and whether it is a link, with None between blocks. It does not recurse."""
    # A heading often links to itself, so inside one no link counts: there `is_link` is None.
    stack: list[tuple[LexborNode | None, bool | None]] = [(None, False), (root, False)]
    while stack:
        node, is_link = stack.pop()
        if node is None:
            yield None, False
        elif (tag := node.tag or "") == "-text":
            yield node.text_content or "", bool(is_link)
        elif tag == "br":
            following = node.next.text().lstrip() if node.next else ""
            yield ("\n" if following[:1].islower() else None), False
        elif tag == "sup":
            yield ("" if is_link or node.css_first("a[href]") else raised(node.text())), True
        else:
            if tag == "a" and (target := node.attrs.get("href")) is not None:
                if "#" in target and _LINKED_MARK.fullmatch(node.text()):
                    continue
                is_link = None if is_link is None else True
            elif _BLOCK_TAG.fullmatch(tag):
                yield None, False
                stack.append((None, False))
                is_link = None if tag in _HEADINGS else is_link
            stack.extend((child, is_link) for child in [*node.iter(include_text=True)][::-1])
