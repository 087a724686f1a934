"""Every RDF syntax, streamed. Reading makes no request."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from urllib.parse import quote

import numpy as np
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from sortal import limits
from sortal.errors import InputError
from sortal.evidence.arrays import Ints, rank_in_group
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.observations import Observations
from sortal.readers.formats import Format
from sortal.readers.sources import Source
from sortal.readers.tables.rows import observations_of

_SYNTAXES = {
    Format.NTRIPLES: RdfFormat.N_QUADS,  # which holds N-Triples
    Format.TURTLE: RdfFormat.TRIG,  # which holds Turtle
    Format.RDF_XML: RdfFormat.RDF_XML,
    Format.JSON_LD: RdfFormat.STREAMING_JSON_LD,
}
# Relative IRIs need a base, and the file's own path must stay out of the model.
_FOLDER = "urn:x-relative:/"
_MADE_UP_LABEL = re.compile("_:[0-9a-f]{24,32}")
_LEADING_PUNCTUATION = re.compile(rb"\s*[;,.\]]\s").match
_DECLARED_ENCODING = re.compile(r"""\A(<\?xml[^>]*?)\s+encoding=["'][^"']*["']""")


def rdf_format_of(source: Source) -> Format | None:
    """RDF is also saved as .xml and .json, and Turtle as .owl."""
    if source.format is Format.XML and b"22-rdf-syntax-ns#" in source.head:
        return Format.RDF_XML
    if source.format is Format.JSON and re.search(rb'"@(context|graph|id)"\s*:', source.head):
        return Format.JSON_LD
    if source.format is Format.RDF_XML and b"xmlns" not in source.head.replace(b"\0", b""):
        return Format.TURTLE
    return source.format if source.format in _SYNTAXES else None


def read_rdf(source: Source, format: Format, name: str) -> Observations:
    """`name` tells the file from the others that are read with it. Named graphs are joined."""
    blocks = source.line_blocks()
    try:
        if format is Format.JSON_LD:
            return _read_json_ld(blocks, name)
        if format is Format.RDF_XML:  # it has been decoded, whatever it declares
            blocks = (_DECLARED_ENCODING.sub(r"\1", block) for block in blocks)
        return _read(blocks, _SYNTAXES[format], name)
    except SyntaxError as error:
        cause = re.sub(r"^Parser error .*?: ", "", error.msg)
        if "LoadDocumentCallback" in cause:
            cause = "its @context is a URL, and Sortal makes no request. Put it in the file"
        place = f"{name}, line {error.lineno}" if error.lineno else name
        raise InputError(f"{place}: {cause}") from error


def _read_json_ld(blocks: Iterable[str], name: str) -> Observations:
    """Only with its keys in streaming order is each triple told at once, and so at its own line."""
    kept, size = [], 0
    for block in blocks:
        kept.append(block)
        limits.TABLE_BYTES.check(size := size + len(block), name)
    try:
        return _read(kept, RdfFormat.STREAMING_JSON_LD, name)
    except SyntaxError:
        return _read(kept, RdfFormat.JSON_LD, name)


def _read(blocks: Iterable[str], syntax: RdfFormat, name: str) -> Observations:
    nodes, relations, values, datatypes = (
        defaultdict[str, int](count().__next__) for _ in range(4)
    )
    columns, feed = array("i"), _LineFeed(blocks)
    # Lenient, because real dumps hold IRIs with characters that the standard forbids.
    parser = parse(feed, syntax, base_iri=_FOLDER + quote(name), lenient=True)  # type: ignore[arg-type]
    quad: Quad
    for quad in parser:
        head, tail = quad.subject, quad.object
        if type(tail) is NamedNode:
            ends = nodes[tail.value], -1, -1
        elif type(tail) is Literal:
            text = f"{tail.value}@{language}" if (language := tail.language) else tail.value
            ends = -1, values[text], datatypes[tail.datatype.value]
        elif type(tail) is BlankNode:
            ends = nodes[str(tail)], -1, -1
        else:  # a quoted triple
            ends = -1, values[str(tail)], -1
        head_id = nodes[head.value if type(head) is NamedNode else str(head)]
        columns.extend((head_id, relations[quad.predicate.value], *ends, feed.line))
    if not columns:
        raise InputError(f"{name} has no triples.")
    heads, links, tails, value_ids, datatype_ids, lines = np.asarray(columns).reshape(-1, 6).T
    namespaces = {iri: f"{prefix}:" if prefix else "" for prefix, iri in parser.prefixes.items()}
    if (base := parser.base_iri or "").endswith(("/", "#")):
        namespaces.setdefault(base, "")
    rows = observations_of(
        name,
        [node.removeprefix(_FOLDER) for node in nodes],
        [relation.removeprefix(_FOLDER) for relation in relations],
        values=list(values),
        datatypes=list(datatypes),
        head_of_row=heads,
        relation_of_row=links,
        tail_of_row=tails,
        value_of_row=value_ids,
        datatype_of_row=datatype_ids,
        line_of_row=lines,
        relation_is_iri=np.array([not iri.startswith(_FOLDER) for iri in relations]),
        prefixes={iri: short for iri, short in namespaces.items() if not iri.startswith(_FOLDER)},
    )
    _name_blank_nodes(rows, name)
    return rows


class _LineFeed:
    """Gives the parser a line at a time, so that `line` is where its latest triple ends."""

    def __init__(self, blocks: Iterable[str]) -> None:
        self.line, self._rest, self._pieces = 0, b"", self._split(blocks)

    def read(self, size: int) -> bytes:
        piece = self._rest or next(self._pieces, b"")
        if self._rest or len(piece) > size:
            view = memoryview(piece)  # so that a very long line is not copied again and again
            piece, self._rest = bytes(view[:size]), view[size:]  # type: ignore[assignment]
        return piece

    def _split(self, blocks: Iterable[str]) -> Iterator[bytes]:
        lines = (line for block in blocks for line in block.encode().splitlines(keepends=True))
        for number, line in enumerate(lines, 1):
            # The parser looks one token past a literal, and that may begin a later line.
            if mark := _LEADING_PUNCTUATION(line):
                yield mark.group()
                line = line[mark.end() :]
            if not line.isspace():
                self.line = number
            if line:
                yield line


def _name_blank_nodes(rows: Observations, file: str) -> None:
    """A label holds within its file. A node with none is named by what is said of it.

    So it keeps its name when the file is edited elsewhere, as an update or a list of accepted
    findings needs.
    """
    stem = re.sub(r"(?i)(\.\w+)?(\.(gz|bz2|xz))?$", "", file)
    prefix, names = "_:" + re.sub(r"\W", "_", stem) + ".", rows.objects
    blank = [place for place, name in enumerate(names) if name.startswith("_:")]
    unlabelled = np.array([place for place in blank if _MADE_UP_LABEL.fullmatch(names[place])], int)
    for place in blank:
        names[place] = prefix + names[place][2:]
    if len(unlabelled):
        for place, label in zip(unlabelled, _content_labels(rows, unlabelled), strict=True):
            names[place] = prefix + label


def _content_labels(rows: Observations, nodes: Ints) -> list[str]:
    """A hash of each node's triples. Nodes that are alike are told apart by their order."""
    none = np.zeros(1, np.uint64)
    objects, values = (np.append(hash_names(names), none) for names in (rows.objects, rows.values))
    objects[nodes] = 0
    relations = hash_names(rows.relations)[rows.relation_of_row]
    sums = np.zeros_like(objects)
    ends = objects[rows.tail_of_row] + values[rows.value_of_row]
    np.add.at(sums, rows.head_of_row, combine(relations, ends))
    np.add.at(sums, rows.tail_of_row, combine(objects[rows.head_of_row], relations))
    order = np.argsort(sums[nodes], kind="stable")
    ranks = np.empty(len(nodes), int)
    ranks[order] = rank_in_group(sums[nodes][order])
    return [f"{label >> 8:014x}" for label in combine(sums[nodes], ranks).tolist()]
