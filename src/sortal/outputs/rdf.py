"""What the RDF exports share: IRIs for names, literals, and writing a graph."""

import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from rdflib import RDFS, Graph, Literal, URIRef

from sortal.errors import InputError
from sortal.files import PathLike, replacing
from sortal.wording import xml_text

DEFAULT_BASE = "https://example.org/sortal/"

_FORMATS = {
    **dict.fromkeys(["turtle", "ttl"], "turtle"),
    **dict.fromkeys(["ntriples", "nt"], "nt"),
    **dict.fromkeys(["xml", "rdf", "owl"], "xml"),
    **dict.fromkeys(["json-ld", "jsonld"], "json-ld"),
}
_ABSOLUTE_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|\\^`]+')


@dataclass(frozen=True)
class Iris:
    """Names become IRIs under a base, as BASE + kind + "/" + name. Distinct names stay distinct."""

    base: str = DEFAULT_BASE

    def __post_init__(self) -> None:
        if not _ABSOLUTE_IRI.fullmatch(self.base):
            raise InputError(
                f"--base must be an absolute IRI with no spaces, such as {DEFAULT_BASE}; "
                f"'{self.base}' is not."
            )

    @property
    def root(self) -> URIRef:
        """The base, ending in a separator. It names the scheme or the ontology as a whole."""
        return URIRef(self.base if self.base.endswith(("/", "#", ":")) else self.base + "/")

    def of(self, kind: str, name: object, is_iri: bool = False) -> URIRef:
        """`is_iri` says that the input gave the name as an IRI, which is then kept."""
        if is_iri and _ABSOLUTE_IRI.fullmatch(str(name)):
            return URIRef(str(name))
        local = quote(str(name), safe="")
        if not local.strip("."):  # a parser would resolve "." and ".." as steps of a path
            local = local.replace(".", "%2E")
        return URIRef(f"{self.root}{kind}/{local}")

    def graph(self, *kinds: str) -> Graph:
        """An empty graph, with a prefix for each kind of name."""
        graph = Graph()
        for kind in kinds:
            graph.bind(kind, f"{self.root}{kind}/")
        return graph


def named(graph: Graph, iris: Iris, kind: str, name: str, is_iri: bool) -> URIRef:
    """An IRI that is made here gets the name as its label. The input's own are left as they are."""
    iri = iris.of(kind, name, is_iri)
    if str(iri) != name:
        graph.add((iri, RDFS.label, text_literal(name)))
    return iri


def is_public_term(name: str) -> bool:
    """Whether it is a term of a public vocabulary, which no other ontology should redefine."""
    return "://" in name and name.partition("://")[2].startswith(_public_namespaces())


@cache
def _public_namespaces() -> tuple[str, ...]:
    known = (
        str(iri).partition("://")[2] for _, iri in Graph(bind_namespaces="rdflib").namespaces()
    )
    return "www.w3.org/", "www.wikidata.org/", *known


def bind_prefixes(graph: Graph, prefixes: dict[str, str]) -> None:
    """Those of the user's own files."""
    for namespace, prefix in prefixes.items():
        if prefix or namespace.endswith("#"):
            graph.bind(prefix.removesuffix(":"), namespace, replace=False)


def text_literal(text: str, language: str | None = None) -> Literal:
    return Literal(xml_text(text), lang=language)


def rdf_format(path: PathLike, format: str | None = None) -> str:
    """rdflib's name for the format that will be written. Call it early to refuse an unknown one."""
    chosen = (format or Path(path).suffix[1:] or "turtle").lower()
    if chosen not in _FORMATS:
        raise InputError(
            f"Cannot write RDF as '{chosen}'. End the file's name in, or give as --format, "
            "one of: ttl, nt, rdf, owl, jsonld."
        )
    return _FORMATS[chosen]


def write_rdf(graph: Graph, destination: PathLike | BinaryIO, format: str | None = None) -> None:
    """Write to a path, whose extension gives the format, or to a stream, as Turtle by default."""
    if isinstance(destination, str | os.PathLike):
        chosen = rdf_format(destination, format)
        with replacing(destination) as stream:
            write_rdf(graph, stream, chosen)
    else:
        destination.write(graph.serialize(format=rdf_format("", format), encoding="utf-8"))
