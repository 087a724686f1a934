"""pyoxigraph's parser, fed so that each triple's line is known."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from urllib.parse import quote

import numpy as np
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from sortal.errors import InputError
from sortal.evidence.observations import Observations
from sortal.readers.tables.rows import observations_of

# Relative IRIs need a base, and the file's own path must stay out of the model.
_FOLDER = "urn:x-relative:/"
_LEADING_PUNCTUATION = re.compile(rb"\s*[;,.\]]\s").match


def parsed(blocks: Iterable[str], syntax: RdfFormat, name: str) -> Observations:
    """The rows, with their blank nodes as the parser labels them. It may raise a SyntaxError."""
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
    heads, links, tails, value_ids, datatype_ids, lines = np.asarray(columns).reshape(-1, 6).T
    namespaces = {iri: f"{prefix}:" if prefix else "" for prefix, iri in parser.prefixes.items()}
    if (base := parser.base_iri or "").endswith(("/", "#")):
        namespaces.setdefault(base, "")
    return observations_of(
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
        relation_is_iri=np.array([not iri.startswith(_FOLDER) for iri in relations], bool),
        prefixes={iri: short for iri, short in namespaces.items() if not iri.startswith(_FOLDER)},
    )


def explained(error: SyntaxError, name: str, line: int | None) -> InputError:
    cause = re.sub(r"^Parser error .*?: ", "", error.msg)
    if "LoadDocumentCallback" in cause:
        cause = "its @context is a URL, and Sortal makes no request. Put it in the file"
    return InputError(f"{name}, line {line}: {cause}" if line else f"{name}: {cause}")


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
