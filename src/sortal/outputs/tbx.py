"""The glossary as TBX-Basic, in the form of ISO 30042:2008, which translation tools import."""

import os
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sortal.errors import InputError
from sortal.files import PathLike, replacing
from sortal.model.broader import PINNED
from sortal.model.corpus import Reading
from sortal.model.parts import Parts
from sortal.queries.entry import Entries, Entry
from sortal.wording import xml_text

_PROLOGUE = b"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">
"""


def write_tbx(model: Parts, destination: PathLike | BinaryIO, format: str | None) -> None:
    if format and format.lower() not in ("tbx", "xml"):
        raise InputError(f"TBX is XML, and cannot be written as '{format}'. Leave out --format.")
    content = _PROLOGUE + tostring(_document(model), "unicode").encode() + b"\n"
    if isinstance(destination, str | os.PathLike):
        with replacing(destination) as stream:
            stream.write(content)
    else:
        destination.write(content)


def _document(model: Parts) -> Element:
    language = {"xml:lang": model.part(Reading).settings.text.language.replace("_", "-")}
    root = Element("martif", {"type": "TBX-Basic", **language})
    header = SubElement(root, "martifHeader")
    _add(SubElement(SubElement(header, "fileDesc"), "sourceDesc"), "p", "Terms learnt by Sortal")
    _add(SubElement(header, "encodingDesc"), "p", "TBXBasicXCSV02.xcs", type="XCSURI")
    body, entries = SubElement(SubElement(root, "text"), "body"), list(Entries(model))
    ids = {entry.term: f"c{number}" for number, entry in enumerate(entries, 1)}
    for entry in entries:
        concept = SubElement(body, "termEntry", id=ids[entry.term])
        _add(concept, "descrip", entry.label, type="subjectField")
        for link in entry.broader:
            text = f"Broader term: {link.term}"
            _add(concept, "ref", text, type="crossReference", target=ids[link.term])
        _add_terms(SubElement(concept, "langSet", language), entry)
    indent(root)
    return root


def _add_terms(section: Element, entry: Entry) -> None:
    if entry.definition:
        _quote(section, "definition", entry.definition, entry.definition_source)
    for name in (entry.term, *entry.variants):
        group, status = (
            SubElement(section, "tig"),
            "preferred" if name == entry.term else "admitted",
        )
        _add(group, "term", name)
        _add(group, "termNote", "properNoun" if entry.is_instance else "noun", type="partOfSpeech")
        _add(group, "termNote", f"{status}Term-admn-sts", type="administrativeStatus")
        if name == entry.term and entry.examples:
            before, mention, after, source, _ = entry.examples[0]
            _quote(group, "context", before + mention + after, source)


def _quote(parent: Element, kind: str, sentence: str, source: str) -> None:
    group = SubElement(parent, "descripGrp")
    _add(group, "descrip", sentence, type=kind)
    if source != PINNED:
        _add(group, "admin", source, type="source")


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(parent, tag, attributes).text = xml_text(text)
