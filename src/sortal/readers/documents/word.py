"""DOCX, Strict or Transitional: the body as it prints with changes accepted."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from sortal import limits
from sortal.readers.cleaning import raised
from sortal.readers.documents.document import Document
from sortal.readers.documents.plain import clean_pieces
from sortal.readers.sources import Source, refusing

_MARKS = {"br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Deleted text, second copies, pronunciation guides, formulas, and the settings of a paragraph.
_NOT_SHOWN = frozenset(["del", "moveFrom", "Fallback", "rt", "oMath", "pPr", "rPr"])
_NOTHING = Element("nothing")
_CONTENTS_STYLE = re.compile(r"toc \d|table of figures", re.IGNORECASE)
_OWN_LINE_STYLE = re.compile(r"heading \d|(?:sub)?title|caption|list.*", re.IGNORECASE)


def read_docx(source: Source) -> Iterator[Document]:
    with (
        refusing(source, "it is damaged, locked with a password, or not a DOCX file"),
        ZipFile(source.whole_zip(limits.DOCUMENT_BYTES)) as file,
    ):
        (body,) = _part(file, r"word/document\d*\.xml").iter("body")
        content = "".join(_Body(_part(file, r"word/styles\d*\.xml")).paragraphs(body))
        title = _part(file, r"docProps/core\.xml").findtext("title")
    # Text pasted from elsewhere can have a paragraph for each hard-wrapped line.
    for text in clean_pieces([content], source.options.language):
        yield Document(text, source.name, title or source.stem)


def _part(file: ZipFile, pattern: str) -> Element:
    """Without namespaces, which are all that sets a Strict file apart."""
    name = next(filter(re.compile(pattern).fullmatch, file.namelist()), None)
    root = fromstring(file.read(name)) if name else _NOTHING
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root


def _attribute(node: Element | None, name: str = "val") -> str:
    items = [] if node is None else node.items()
    return next((value for key, value in items if key.endswith(f"}}{name}")), "")


def _settings(owner: Element, tag: str) -> Element:
    return _NOTHING if (settings := owner.find(tag)) is None else settings


class _Body:
    """Reads paragraphs in the light of a file's styles."""

    def __init__(self, styles: Element) -> None:
        self._styles = {_attribute(style, "styleId"): style for style in styles.iter("style")}

    def paragraphs(self, parent: Element) -> Iterator[str]:
        for node in parent:
            if node.tag == "p":
                yield from self._paragraph(node)
            elif node.tag not in _NOT_SHOWN:
                yield from self.paragraphs(node)
                yield "\n" * (node.tag == "tc")  # no sentence runs from one cell to the next

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        """Its text, and then that of the boxes anchored in it."""
        settings = _settings(paragraph, "pPr")
        styles = self._style_chain(settings.find("pStyle"))
        style_name = _attribute(styles[0].find("name")) if styles else ""
        if _CONTENTS_STYLE.fullmatch(style_name):
            return
        boxes: list[Element] = []
        text = "".join(self._runs(paragraph, styles, boxes))
        is_apart = _OWN_LINE_STYLE.fullmatch(style_name) or settings.find("numPr") is not None
        yield f"\n{text}\n\n" if is_apart else f"{text}\n"
        for box in boxes:
            yield from ["\n", *self.paragraphs(box), "\n"]

    def _runs(self, parent: Element, styles: list[Element], boxes: list[Element]) -> Iterator[str]:
        for node in parent:
            if node.tag == "t":
                yield node.text or ""
            elif node.tag in _MARKS:
                yield _MARKS[node.tag]
            elif node.tag == "txbxContent":
                boxes.append(node)
            elif node.tag not in _NOT_SHOWN:
                look = self._look(node, styles) if node.tag == "r" else {}
                if look.get("vanish", "0") in ("0", "false", "off"):
                    text = "".join(self._runs(node, styles, boxes))
                    yield raised(text) if look.get("vertAlign") == "superscript" else text

    def _look(self, run: Element, paragraph_styles: list[Element]) -> dict[str, str]:
        """Whether a run is hidden or raised. Its own settings overrule its styles'."""
        owners = [run, *self._style_chain(_settings(run, "rPr").find("rStyle")), *paragraph_styles]
        return {
            setting.tag: _attribute(setting)
            for owner in reversed(owners)
            for setting in _settings(owner, "rPr")
            if setting.tag in ("vanish", "vertAlign")
        }

    def _style_chain(self, reference: Element | None) -> list[Element]:
        """A style, then the style that it is based on, and so on."""
        chain: list[Element] = []
        while reference is not None:
            if (style := self._styles.get(_attribute(reference))) is None or style in chain:
                break
            chain.append(style)
            reference = style.find("basedOn")
        return chain
