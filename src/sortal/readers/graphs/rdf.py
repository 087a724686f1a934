"""N-Triples and Turtle, streamed. A triple's `line` is its number in the file."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

import numpy as np
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Ragged
from sortal.evidence.observations import Observations
from sortal.readers.formats import Format
from sortal.readers.sources import Source
from sortal.readers.tables.layouts import RDF_TYPE
from sortal.readers.tables.rows import observations_of

# Relative IRIs need a base, and the file's own path must stay out of the model.
_BASE = "urn:x-relative:/"
_MADE_UP_LABEL = re.compile("[0-9a-f]{24,32}")


def read_rdf(source: Source) -> Observations:
    objects, relations, types = (defaultdict[str, int](count().__next__) for _ in range(3))
    heads, links, tails, lines, typed, their_types = (array("i") for _ in range(6))
    literals, literal_ends = bytearray(), array("q", [0])
    name_of_blank = _BlankNames(source.stem)
    for line, (head, relation, tail, _) in enumerate(_triples(source), 1):
        kind, link = type(tail), relation.value
        head_id = objects[head.value if type(head) is NamedNode else name_of_blank(head)]
        if kind is NamedNode and link == RDF_TYPE:
            typed.append(head_id)
            their_types.append(types[tail.value])
            continue
        if kind is NamedNode:
            tails.append(objects[tail.value])
        elif kind is BlankNode:
            tails.append(objects[name_of_blank(tail)])
        else:  # a literal, or a quoted triple
            tails.append(-1)
            literals += _written(tail).encode()
        heads.append(head_id)
        links.append(relations[link])
        lines.append(line)
        literal_ends.append(len(literals))
    if not objects:
        raise InputError(f"{source.name} has no triples.")
    object_names, relation_names, type_names = (
        [name.removeprefix(_BASE) for name in names] for names in (objects, relations, types)
    )
    return observations_of(
        source.name,
        object_names,
        relation_names,
        type_names,
        head_of_row=np.asarray(heads),
        relation_of_row=np.asarray(links),
        tail_of_row=np.asarray(tails),
        line_of_row=np.asarray(lines),
        values=Ragged(np.asarray(literal_ends), np.frombuffer(literals, np.uint8)),
        typed_objects=np.asarray(typed),
        their_types=np.asarray(their_types),
        object_is_iri=_are_absolute(objects),
        relation_is_iri=_are_absolute(relations),
        type_is_iri=_are_absolute(types),
    )


def _written(value: Any) -> str:
    """A literal's text with its language tag, as in Wien@de."""
    if type(value) is not Literal:
        return str(value)
    language = value.language
    return f"{value.value}@{language}" if language else value.value


def _are_absolute(names: Iterable[str]) -> Bools:
    return np.array([not name.startswith(("_:", _BASE)) for name in names], bool)


def _triples(source: Source) -> Iterator[Quad]:
    syntax = RdfFormat.N_TRIPLES if source.format is Format.NTRIPLES else RdfFormat.TURTLE
    try:
        # Lenient, because real dumps hold IRIs with characters that the standard forbids.
        yield from parse(_AsUtf8(source), syntax, base_iri=_BASE, lenient=True)  # type: ignore[arg-type]
    except SyntaxError as error:
        cause = re.sub(r"^Parser error .*?: ", "", error.msg)
        raise InputError(f"{source.name}, line {error.lineno}: {cause}") from error


class _AsUtf8:
    """The parser takes only UTF-8 with no byte-order mark, and editors save more than that."""

    def __init__(self, source: Source) -> None:
        self._blocks, self._block, self._position = source.text_blocks(), b"", 0

    def read(self, size: int) -> bytes:
        if self._position >= len(self._block):
            self._block, self._position = next(self._blocks, "").encode(), 0
        self._position += size
        return self._block[self._position - size : self._position]


class _BlankNames:
    """A blank node's label holds within its file. One with no label is numbered, not random."""

    def __init__(self, file_stem: str) -> None:
        self._prefix = "_:" + re.sub(r"\W", "_", file_stem) + "."
        self._numbers = defaultdict[str, int](count(1).__next__)

    def __call__(self, node: BlankNode) -> str:
        label = node.value
        return self._prefix + (
            f"anonymous{self._numbers[label]}" if _MADE_UP_LABEL.fullmatch(label) else label
        )
