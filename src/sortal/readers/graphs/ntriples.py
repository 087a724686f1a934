"""N-Triples and N-Quads, whose usual lines a pattern splits three times as fast as a parser does.

Any other line, such as one with an escape or a mistake, is left to the parser.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, count

import numpy as np
from pyoxigraph import RdfFormat

from sortal.evidence.arrays import Ints
from sortal.evidence.observations import Observations
from sortal.evidence.vocabulary import factorize
from sortal.readers.graphs.parsing import explained, parsed
from sortal.readers.tables.rows import observations_of

_IRI = r"<[^>\\\n<]*+>"
_NODE = rf"{_IRI}|_:[A-Za-z0-9_]++"
_LITERAL = rf'"[^"\\\n]*+"(?:@[a-z]++(?:-[a-z0-9]++)*+|\^\^{_IRI})?'
_LINE = re.compile(
    rf"({_NODE})[ \t]({_IRI})[ \t]({_NODE}|{_LITERAL})(?:[ \t]{_IRI})?[ \t]?\.\n|(.*\n)"
)
_STRING = "http://www.w3.org/2001/XMLSchema#string"
_TAGGED = "http://www.w3.org/1999/02/22-rdf-syntax-ns#langString"


def read_ntriples(blocks: Iterable[str], name: str) -> tuple[Observations, int]:
    """The rows, with their blank nodes as they are written, and the number of lines."""
    terms, relations = (defaultdict[str, int](count().__next__) for _ in range(2))
    columns, unusual = [np.zeros((4, 0), np.int32)], list[str]()
    for block in blocks:
        cells = _LINE.split(block)
        heads, links, tails, others = (cells[group::5] for group in range(1, 5))
        ids = np.full((4, len(others)), -1, np.int32)
        is_usual = np.fromiter(map(bool, heads), bool, len(heads))
        for row, (index, column) in enumerate([(terms, heads), (relations, links), (terms, tails)]):
            ids[row, is_usual] = np.fromiter(map(index.__getitem__, filter(None, column)), np.int32)
        ids[3] = is_usual
        columns.append(ids)
        unusual += filter(None, others)
    *triples, usual = np.hstack(columns)
    lines, other_lines = (np.flatnonzero(usual == is_so).astype(np.int32) + 1 for is_so in (1, 0))
    rows = _rows(name, list(terms), list(relations), [ids[lines - 1] for ids in triples], lines)
    try:
        more = parsed(unusual, RdfFormat.N_QUADS, name)
    except SyntaxError as error:
        line = other_lines[min(error.lineno or 1, len(other_lines)) - 1]
        raise explained(error, name, int(line)) from error
    if len(more):
        more = replace(more, line_of_row=other_lines[more.line_of_row - 1])
        rows = Observations.merge([rows, more])
        rows = rows.take(np.argsort(rows.line_of_row, kind="stable"))
    return rows, len(usual)


def _rows(
    name: str, terms: list[str], relations: list[str], triples: list[Ints], lines: Ints
) -> Observations:
    heads, links, tails = triples
    is_literal = np.array([term[0] == '"' for term in terms], bool)
    node_ids, value_ids = (
        np.where(kept, np.cumsum(kept, dtype=np.int32) - 1, -1)
        for kept in (~is_literal, is_literal)
    )
    literals = [term[1:].partition('"') for term in compress(terms, is_literal.tolist())]
    suffixes, suffix_of = factorize(suffix for _, _, suffix in literals)
    datatypes = [_TAGGED if end[:1] == "@" else end[3:-1] if end else _STRING for end in suffixes]
    return observations_of(
        name,
        [
            term[1:-1] if term[0] == "<" else term
            for term in compress(terms, (~is_literal).tolist())
        ],
        [relation[1:-1] for relation in relations],
        values=[text + end if end[:1] == "@" else text for text, _, end in literals],
        datatypes=datatypes,
        head_of_row=node_ids[heads],
        relation_of_row=links,
        tail_of_row=node_ids[tails],
        value_of_row=value_ids[tails],
        datatype_of_row=np.append(suffix_of, np.int32(-1))[value_ids[tails]],
        line_of_row=lines,
        relation_is_iri=np.ones(len(relations), bool),
    )
