"""reStructuredText, with Sphinx's additions, without its markup, code blocks and pictures.

No directive is run, so none can open a file or an address.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from docutils import nodes
from docutils.frontend import get_default_settings
from docutils.parsers.rst import Parser
from docutils.utils import new_document

from sortal.readers.cleaning import normalise
from sortal.readers.documents.document import Document
from sortal.readers.documents.plain import PIECE_LENGTH, clean_paragraphs, pieces
from sortal.readers.documents.site_markup import without_addresses
from sortal.readers.sources import Source, refusing

_DIRECTIVE = re.compile(
    r"(?<!\S)\.\. +(?P<substitution>\|[^|\n]+\| +)?(?P<name>[\w.:+-]+?) ?::(?!\S)(?P<argument>.*)"
    r"(?:\n[ \t]+:[\w-]+:(?!\S).*)*"  # its options
)
_NOT_PROSE = re.compile(
    r"code.*|.*code|.*include|test.*|doctest|ipython|jupyter.*|parsed-literal|productionlist|math"
    r"|raw|graphviz|(di)?graph|mermaid|uml|plot|image|toctree|index|meta|autosummary|csv-table"
).fullmatch
# After any other directive's name comes a signature, a path or a label.
_OPENS_WITH_PROSE = re.compile(
    r"admonition|attention|caution|danger|error|hint|important|note|tip|warning|seealso|rubric"
    r"|topic|sidebar"
).fullmatch
_ROLE = re.compile(r":(?P<role>[\w.:+-]+):`[~!.]*(?P<text>[^`]*?)(?P<target><[^<>]*>)?`")
_ROLES_OF_LABELS = ("ref", "doc", "numref", "eq", "download", "cite", "cite:p", "cite:t")
_UNREAD = (
    *(nodes.system_message, nodes.comment, nodes.substitution_definition, nodes.field_name),
    *(nodes.literal_block, nodes.doctest_block, nodes.math, nodes.label),
    *(nodes.footnote_reference, nodes.citation_reference),
)


def read_restructured(source: Source) -> Iterator[Document]:
    title = ""
    for piece in pieces(source.text_blocks()):
        with refusing(source, "it is not valid reStructuredText"):
            tree = _parsed(piece)
            heading, known = tree.next_node(nodes.title), tree.substitution_defs
            title = title or (normalise(_text_of(heading, known)) if heading else source.stem)
            paragraphs = list(map(without_addresses, _paragraphs(tree, known)))
        for text in clean_paragraphs(paragraphs, source.options.language):
            yield Document(text, source.name, title)


def _parsed(text: str) -> nodes.document:
    settings = get_default_settings(Parser)
    settings.report_level = settings.halt_level = 5  # a slip costs only the words that it touches
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.line_length_limit = 8 * PIECE_LENGTH
    tree = new_document("", settings)
    Parser().parse(_DIRECTIVE.sub(_as_field_or_comment, text), tree)
    return tree


def _as_field_or_comment(directive: re.Match[str]) -> str:
    """Both have a directive's layout, and only a field's body is read."""
    name = directive["name"].lower()
    if directive["substitution"] and name in ("replace", "unicode"):
        return directive[0]
    if directive["substitution"] or _NOT_PROSE(name):
        return ".. unread"
    return ":field:" + (directive["argument"] if _OPENS_WITH_PROSE(name) else "")


def _paragraphs(node: Any, substitutions: Mapping[str, Any]) -> Iterator[str]:
    if isinstance(node, nodes.TextElement):
        yield _text_of(node, substitutions)
    elif not isinstance(node, _UNREAD):
        for child in node.children:
            yield from _paragraphs(child, substitutions)


def _text_of(node: Any, substitutions: Mapping[str, Any]) -> str:
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.problematic) and (role := _ROLE.fullmatch(node.rawsource)):
        is_label = role["role"] in _ROLES_OF_LABELS and not role["target"]
        return "" if is_label else role["text"].strip()
    if isinstance(node, _UNREAD):
        return ""
    if isinstance(node, nodes.substitution_reference):  # one deep, since one may name itself
        return "".join(_text_of(child, {}) for child in substitutions.get(node["refname"], ()))
    return "".join(_text_of(child, substitutions) for child in node.children)
