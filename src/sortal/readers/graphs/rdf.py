"""Every RDF syntax, streamed. Reading makes no request."""

import re
from collections.abc import Iterable

import numpy as np
from pyoxigraph import RdfFormat
from scipy.sparse.csgraph import connected_components

from sortal import limits
from sortal.errors import InputError
from sortal.evidence.arrays import Ints, indicator, rank_in_group
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.observations import Observations
from sortal.readers.formats import RDF_FORMATS, Format
from sortal.readers.graphs.ntriples import read_ntriples
from sortal.readers.graphs.parsing import explained, parsed
from sortal.readers.shared_files import NeedsOneReaderError
from sortal.readers.sources import Source

_MADE_UP_LABEL = re.compile("_:[0-9a-f]{24,32}")
_DECLARED_ENCODING = re.compile(r"""\A(<\?xml[^>]*?)\s+encoding=["'][^"']*["']""")


def rdf_format_of(source: Source) -> Format | None:
    """RDF is also saved as .xml and .json, and Turtle as .owl."""
    if source.format is Format.XML and b"22-rdf-syntax-ns#" in source.head:
        return Format.RDF_XML
    if source.format is Format.JSON and re.search(rb'"@(context|graph|id)"\s*:', source.head):
        return Format.JSON_LD
    if source.format is Format.RDF_XML and b"xmlns" not in source.head.replace(b"\0", b""):
        return Format.TURTLE
    return source.format if source.format in RDF_FORMATS else None


def read_rdf(source: Source, format: Format, name: str) -> Observations:
    """`name` tells the file from the others that are read with it. Named graphs are joined."""
    blocks = source.line_blocks()
    try:
        if format is Format.NTRIPLES:
            rows, _ = read_ntriples(blocks, name)
        elif format is Format.JSON_LD:
            rows = _read_json_ld(blocks, name)
        elif format is Format.RDF_XML:  # it has been decoded, whatever it declares
            blocks = (_DECLARED_ENCODING.sub(r"\1", block) for block in blocks)
            rows = parsed(blocks, RdfFormat.RDF_XML, name)
        else:
            rows = parsed(blocks, RdfFormat.TRIG, name)  # which holds Turtle
    except SyntaxError as error:
        raise explained(error, name, error.lineno) from error
    if not len(rows):
        raise InputError(f"{name} has no triples.")
    _name_blank_nodes(rows, name)
    return rows


def read_rdf_lines(source: Source, name: str) -> tuple[Observations, int]:
    """The rows of some lines of N-Triples, and the number of those lines."""
    rows, lines = read_ntriples(source.line_blocks(), name)
    if _name_blank_nodes(rows, name):
        raise NeedsOneReaderError(name)
    return rows, lines


def _read_json_ld(blocks: Iterable[str], name: str) -> Observations:
    """Only with its keys in streaming order is each triple told at once, and so at its own line."""
    kept, size = [], 0
    for block in blocks:
        kept.append(block)
        limits.TABLE_BYTES.check(size := size + len(block), name)
    try:
        return parsed(kept, RdfFormat.STREAMING_JSON_LD, name)
    except SyntaxError:
        return parsed(kept, RdfFormat.JSON_LD, name)


def _name_blank_nodes(rows: Observations, file: str) -> bool:
    """A label holds within its file. Says whether a node has none, and so needs all its rows.

    Such a node is named by what is said of it. So it keeps its name when the file is renamed or
    edited elsewhere, as an update or a list of accepted findings needs.
    """
    stem = re.sub(r"(?i)(\.\w+)?(\.(gz|bz2|xz))?$", "", file)
    prefix, names = "_:" + re.sub(r"\W", "_", stem) + ".", rows.objects
    blank = [place for place, name in enumerate(names) if name.startswith("_:")]
    unlabelled = np.array([place for place in blank if _MADE_UP_LABEL.fullmatch(names[place])], int)
    for place in blank:
        names[place] = prefix + names[place][2:]
    if len(unlabelled):
        for place, label in zip(unlabelled, _content_labels(rows, unlabelled), strict=True):
            names[place] = "_:" + label
    return bool(len(unlabelled))


def _content_labels(rows: Observations, nodes: Ints) -> list[str]:
    """A hash of each node's triples, and of those of the nodes that it is nested with.

    Nodes that are still alike are told apart by their order.
    """
    none = np.zeros(1, np.uint64)
    objects, values = (np.append(hash_names(names), none) for names in (rows.objects, rows.values))
    objects[nodes] = 0
    relations = hash_names(rows.relations)[rows.relation_of_row]
    sums = np.zeros_like(objects)
    ends = objects[rows.tail_of_row] + values[rows.value_of_row]
    np.add.at(sums, rows.head_of_row, combine(relations, ends))
    np.add.at(sums, rows.tail_of_row, combine(objects[rows.head_of_row], relations))
    is_link = np.isin(rows.head_of_row, nodes) & np.isin(rows.tail_of_row, nodes)
    links = indicator(rows.head_of_row[is_link], rows.tail_of_row[is_link], (len(sums), len(sums)))
    nests = connected_components(links, directed=False)[1][nodes]
    of_nests = np.zeros_like(sums)
    np.add.at(of_nests, nests, combine(sums[nodes], sums[nodes]))
    hashes = combine(sums[nodes], of_nests[nests])
    order = np.argsort(hashes, kind="stable")
    ranks = np.empty(len(nodes), int)
    ranks[order] = rank_in_group(hashes[order])
    return [f"{label >> 8:014x}" for label in combine(hashes, ranks).tolist()]
