"""Pairs, triples, wide sheets and matrices, as `Observations`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.observations import Observations
from sortal.readers.formats import Format, format_of
from sortal.readers.options import DEFAULT_OPTIONS, Layout, ReadOptions
from sortal.readers.sources import existing, opened, printable
from sortal.readers.tables.columns import Column
from sortal.readers.tables.grid import Grid, grid_of_frame
from sortal.readers.tables.layouts import ALL_COLUMNS, RDF_TYPE, layout_of, named_rows
from sortal.readers.tables.rows import numbered, observations_of
from sortal.readers.tables.table import TableSource, grid_of, numbers, read_table, require_filled
from sortal.readers.tables.wide import read_matrix, read_wide

_TYPE_RELATIONS = (RDF_TYPE, f"<{RDF_TYPE}>", "rdf:type")
_ENTITY = Column("entity", ("object", "subject", "head", "instance", "thing", "term", "name"))
_TYPE = Column("type", ("class", "kind", "category"))
_RDF = (Format.NTRIPLES, Format.TURTLE)


def read_observations(
    sources: Any, options: ReadOptions = DEFAULT_OPTIONS, types: TableSource | None = None
) -> Observations:
    """Read a path, a data frame, a matrix, `(matrix, objects, predicates)`, or a list of them.

    `types` is a table of entity and type, or RDF, of which only the `rdf:type` triples are used.
    """
    is_one = isinstance(sources, str | os.PathLike) or _is_in_memory(sources)
    given = [sources] if is_one else list(sources)
    if not given:
        raise InputError("There is no table to read.")
    paths = existing(source for source in given if not _is_in_memory(source))
    type_parts = [] if types is None else [_read_types(types, options)]
    parts = [_read(source, options) for source in [*paths, *filter(_is_in_memory, given)]]
    if len({part.files[0] for part in parts[: len(paths)]}) < len(paths):  # a/x.tsv and b/x.tsv
        for number, path in enumerate(paths):
            name = printable("/".join(Path(path).resolve().parts[-2:]).lstrip("/"))
            parts[number] = replace(parts[number], files=[name])
    return Observations.merge(parts + type_parts)


def _is_in_memory(source: Any) -> bool:
    is_named_matrix = isinstance(source, tuple) and len(source) == 3
    return hasattr(source[0] if is_named_matrix else source, "shape")


def _read(source: Any, options: ReadOptions) -> Observations:
    if isinstance(source, pd.DataFrame):
        return _read_grid(grid_of_frame(source, options))
    if _is_in_memory(source):
        return read_matrix(*source) if isinstance(source, tuple) else read_matrix(source)
    with opened(source, options) as file:
        if file.format in _RDF:
            from sortal.readers.graphs.rdf import read_rdf

            return read_rdf(file)
        return _read_grid(grid_of(file, ALL_COLUMNS))


def _read_grid(grid: Grid) -> Observations:
    grid, rows = grid.body()
    layout = layout_of(grid, rows)
    if layout is Layout.WIDE:
        return read_wide(grid, rows)
    table = named_rows(grid, rows, layout)
    return _read_pairs(table) if layout is Layout.PAIRS else _read_triples(table)


def _read_pairs(table: pd.DataFrame) -> Observations:
    require_filled(table, "object", "predicate")
    objects, object_of_row = numbered(table["object"])
    predicates, predicate_of_row = numbered(table["predicate"])
    return observations_of(
        table.attrs["source"],
        objects,
        predicates,
        [],
        head_of_row=object_of_row,
        relation_of_row=predicate_of_row,
        count_of_row=_counts(table),
        line_of_row=table.index.to_numpy(np.int32),
    )


def _read_triples(table: pd.DataFrame) -> Observations:
    require_filled(table, "head", "relation", "tail")
    is_typing = table["relation"].isin(_TYPE_RELATIONS)
    links, typings = table[~is_typing], table[is_typing]
    objects, ids = numbered(np.concatenate([links["head"], links["tail"], typings["head"]]))
    heads, tails, typed = np.split(ids, [len(links), 2 * len(links)])
    relations, relation_of_row = numbered(links["relation"])
    types, their_types = numbered(typings["tail"])
    return observations_of(
        table.attrs["source"],
        objects,
        relations,
        types,
        head_of_row=heads,
        relation_of_row=relation_of_row,
        tail_of_row=tails,
        count_of_row=_counts(links),
        line_of_row=links.index.to_numpy(np.int32),
        typed_objects=typed,
        their_types=their_types,
    )


def _counts(table: pd.DataFrame) -> np.ndarray:
    if "count" not in table:
        return np.ones(len(table))
    counts = numbers(table, "count", are_counts=True)
    for line, text in table["count"][counts < 0].head(1).items():
        raise InputError(f"{table.attrs['source']}, line {line}: the count {text} is negative.")
    return counts


def _read_types(source: TableSource, options: ReadOptions) -> Observations:
    # The user's column names and sheet are those of the observations, not of this file.
    options = ReadOptions(encoding=options.encoding)
    if not isinstance(source, pd.DataFrame) and format_of(os.fspath(source)) in _RDF:
        graph = _read(source, options)
        name = graph.files[0]
        entities = np.array(graph.objects, object)[graph.typed_objects]
        kinds = np.array(graph.types, object)[graph.their_types]
    else:
        table = read_table(source, [_ENTITY, _TYPE], options=options)
        table = table[table["type"] != ""]  # a type may be unknown
        require_filled(table, "entity")
        name, entities, kinds = table.attrs["source"], table["entity"], table["type"]
    (objects, typed), (types, their_types) = numbered(entities), numbered(kinds)
    return observations_of(name, objects, [], types, typed_objects=typed, their_types=their_types)
