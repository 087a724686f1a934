"""A web page's own text, without its menus. Nothing that it refers to is fetched."""

import re
import warnings
from collections.abc import Iterator

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag, UnusualUsageWarning
from bs4.dammit import EncodingDetector

from sortal import limits
from sortal.readers.cleaning import normalise
from sortal.readers.documents.document import Document
from sortal.readers.documents.plain import clean_paragraphs
from sortal.readers.sources import Source, UnreadableError, refusing


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_INLINE = _names(
    "a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr q "
    "ruby s samp small span strike strong sub sup time tt u var wbr"
)
_NOT_PROSE = _names(
    "title script style noscript template svg math iframe object nav menu aside footer button "
    "select textarea dialog rt"
)
_MENU_ROLES = _names("navigation menu menubar banner contentinfo complementary search dialog")
_MENU_NAMES = _names(
    "nav navbar navigation navbox menu main-menu sidebar breadcrumb breadcrumbs footer site-footer "
    "site-header toc cookie-banner cookie-notice skip-link sr-only reference mw-editsection"
)
_HIDDEN_STYLE = re.compile(r"display:\s*none")


def read_html(source: Source) -> Iterator[Document]:
    markup = ""
    for block in source.text_blocks(EncodingDetector.find_declared_encoding(source.head, True)):
        markup += block
        limits.DOCUMENT_BYTES.check(len(markup), source.name)
    with refusing(source, "its HTML is too damaged"):
        page = parse_page(markup)
    if page.find("meta", {"name": "generator", "content": re.compile("^Sortal")}):
        raise UnreadableError(source.name, "it is one of Sortal's own reports")
    heading = page.find("title") or page.find("h1")
    title = " ".join(normalise(heading.get_text()).split()) if heading else ""
    content = page.find("main") or page.find(None, {"role": "main"}) or page
    for text in clean_paragraphs(page_paragraphs(content), source.options.language):
        yield Document(text, source.name, title or source.stem)


def parse_page(markup: str) -> BeautifulSoup:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        return BeautifulSoup(markup, "html.parser")


def page_paragraphs(root: Tag) -> Iterator[str]:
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


def _runs(root: Tag) -> Iterator[tuple[str | None, bool]]:
    """Each run of text and whether it is a link, with None between blocks. It does not recurse."""
    stack: list[tuple[PageElement | None, bool]] = [(None, False), (root, False)]
    while stack:
        node, is_link = stack.pop()
        if node is None:
            yield None, False
        elif type(node) is NavigableString:  # its subclasses are comments and the like
            yield str(node), is_link
        elif isinstance(node, Tag) and node.name == "br":
            yield ("\n" if _is_inside_sentence(node) else None), False
        elif isinstance(node, Tag) and (node is root or not _is_furniture(node)):
            if node.name not in _INLINE:
                yield None, False
                stack.append((None, False))
            is_link = is_link or (node.name == "a" and node.has_attr("href"))
            stack.extend((child, is_link) for child in reversed(node.contents))


def _is_inside_sentence(line_break: Tag) -> bool:
    following = line_break.next_element
    return isinstance(following, str) and following.lstrip()[:1].islower()


def _is_furniture(tag: Tag) -> bool:
    if tag.name in _NOT_PROSE or tag.has_attr("hidden") or tag.get("role") in _MENU_ROLES:
        return True
    if tag.name == "header":  # an article's header holds its title, and a site's does not
        return tag.find_parent(["article", "main", "section"]) is None
    names = [*tag.get_attribute_list("class"), tag.get("id")]
    is_menu = any(str(name).lower() in _MENU_NAMES for name in names)
    is_hidden = _HIDDEN_STYLE.search(str(tag.get("style", "")))
    return tag.name not in ("html", "body") and bool(is_menu or is_hidden)
