"""Pairs, triples, wide sheets and matrices, as `Observations`."""

import logging
import os
from concurrent.futures import Executor
from dataclasses import replace
from itertools import count, starmap, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.observations import Observations
from sortal.files import PathLike
from sortal.readers.formats import RDF_FORMATS, format_of
from sortal.readers.graphs.rdf import rdf_format_of, read_rdf
from sortal.readers.observation_portions import read_by_workers
from sortal.readers.options import DEFAULT_OPTIONS, Layout, ReadOptions
from sortal.readers.sources import existing, opened, printable
from sortal.readers.tables.cells import are_answers, sightings
from sortal.readers.tables.columns import Column
from sortal.readers.tables.grid import Grid, grid_of_frame
from sortal.readers.tables.joining import joined
from sortal.readers.tables.layouts import ALL_COLUMNS, RDF_TYPE, layout_of, named_rows
from sortal.readers.tables.parquet import parquet_folder_grid
from sortal.readers.tables.places import place
from sortal.readers.tables.rows import (
    numbered,
    observations_of,
    require_unrounded,
    table_observations,
)
from sortal.readers.tables.table import TableSource, grid_of, numbers, read_table, require_filled
from sortal.readers.tables.triples import triples_of, with_denials
from sortal.readers.tables.wide import read_matrix, read_wide
from sortal.wording import local_name, some_of

_TYPE_RELATIONS = {
    *(RDF_TYPE, "rdf:type"),
    *("http://www.wikidata.org/prop/direct/P31", "wdt:P31"),  # Wikidata's "instance of"
}
_ENTITY = Column("entity", ("object", "subject", "head", "instance", "thing", "term", "name"))
_TYPE = Column("type", ("class", "kind", "category"))
_NAME = Column("name", ("id", "iri", "uri", "entity", "item", *_ENTITY.aliases[:3]))
_LABEL = Column("label", ("title", "preflabel", "itemlabel"))

log = logging.getLogger(__name__)


def read_observations(
    sources: Any,
    options: ReadOptions = DEFAULT_OPTIONS,
    types: TableSource | None = None,
    executor: Executor | None = None,
) -> Observations:
    """Read a path, a data frame, a matrix, `(matrix, objects, predicates)`, or a list of them.

    `types` is a table of entity and type, or RDF, of which only the types are used.
    """
    is_one = isinstance(sources, str | os.PathLike) or _is_in_memory(sources)
    given = [sources] if is_one else list(sources)
    if not given:
        raise InputError("There is no table to read.")
    paths = existing(source for source in given if not _is_in_memory(source))
    in_memory, names = list(filter(_is_in_memory, given)), _file_names(paths)
    type_parts = [] if types is None else [_read_types(types, options)]
    read = read_by_workers(paths, names, options, executor) if executor and not in_memory else None
    graphs, tables = read or _read_in_turn([*paths, *in_memory], names, options)
    # A graph is a set of triples, and a table may count a row twice.
    parts = [*map(Observations.without_repeats, graphs), *tables, *type_parts]
    rows = parts[0] if len(parts) == 1 else Observations.merge(parts)
    return rows.typed_by(_TYPE_RELATIONS | _type_column(rows.relations, options.type_column))


def _read_in_turn(
    sources: list[Any], names: list[str], options: ReadOptions
) -> tuple[list[Observations], list[Observations]]:
    """The merged rows of the RDF files and of all else, each if there are any."""
    graphs: list[Observations] = []
    others: list[Observations] = []
    tables = []
    for source, name in zip_longest(sources, names):
        read = _read(source, name, options)
        if isinstance(read, Observations):
            (others if _is_in_memory(source) else graphs).append(read)
        else:
            tables.append((replace(read[0], name=name or read[0].name), read[1]))
        del read
    others += starmap(_read_table, joined(tables))
    graphs, others = ([Observations.merge(parts)] if parts else [] for parts in (graphs, others))
    return graphs, others


def read_labels(source: TableSource, encoding: str | None) -> dict[str, str]:
    table = read_table(source, [_NAME, _LABEL], options=ReadOptions(encoding=encoding))
    table = table[table["label"] != ""]
    names, positions = numbered(table["name"])
    return dict(zip(np.array(names, object)[positions], table["label"], strict=True))


def _type_column(relations: list[str], name: str | None) -> set[str]:
    found = {
        own for own in relations if name and name.lower() in (own.lower(), local_name(own).lower())
    }
    if name and not found:
        raise InputError(f"--type-column: there is no column '{name}' among {some_of(relations)}.")
    return {name} if name in found else found


def _file_names(paths: list[PathLike]) -> list[str]:
    """Longer names, if they are needed to tell a/x.tsv from b/x.tsv."""
    if len({Path(path).name for path in paths}) == len(paths):
        return []
    places = [Path(path).resolve().parts[1:] for path in paths]
    depth = next(n for n in count(2) if len({place[-n:] for place in places}) == len(set(places)))
    return [printable("/".join(place[-depth:])) for place in places]


def _is_in_memory(source: Any) -> bool:
    is_named_matrix = isinstance(source, tuple) and len(source) == 3
    return hasattr(source[0] if is_named_matrix else source, "shape")


def _read(
    source: Any, name: str | None, options: ReadOptions
) -> Observations | tuple[Grid, pd.DataFrame]:
    """A table's rows get their meaning later, beside those of the files that continue it."""
    if isinstance(source, pd.DataFrame):
        return grid_of_frame(source, options).body()
    if _is_in_memory(source):
        return read_matrix(*source) if isinstance(source, tuple) else read_matrix(source)
    if Path(source).is_dir():
        return parquet_folder_grid(source, options).body()
    with opened(source, options) as file:
        if format := rdf_format_of(file):
            return read_rdf(file, format, name or file.name)
        return grid_of(file, ALL_COLUMNS).body()


def _read_table(grid: Grid, rows: pd.DataFrame) -> Observations:
    layout = layout_of(grid, rows)
    if layout is Layout.WIDE:
        return read_wide(grid, rows)
    table = named_rows(grid, rows, layout)
    return _read_pairs(table) if layout is Layout.PAIRS else _read_triples(table)


def _read_pairs(table: pd.DataFrame) -> Observations:
    require_filled(table, "object", "predicate")
    require_unrounded(table, "object")
    objects, object_of_row = numbered(table["object"])
    predicates, predicate_of_row = numbered(table["predicate"])
    return table_observations(
        table,
        objects,
        predicates,
        table["value"].to_numpy() if "value" in table else None,
        head_of_row=object_of_row,
        relation_of_row=predicate_of_row,
        count_of_row=_counts(table, predicate_of_row),
    )


def _read_triples(table: pd.DataFrame) -> Observations:
    rows = triples_of(table)
    try:
        require_unrounded(table, "tail")
    except InputError as doubt:  # a tail may also be a measure, such as a planet's mass
        log.warning(str(doubt))
    return with_denials(replace(rows, count_of_row=_counts(table, rows.relation_of_row)))


def _counts(table: pd.DataFrame, relation_of_row: np.ndarray) -> np.ndarray:
    """A column of values, or of yes and no, is read as the cells of a wide sheet are."""
    counts = np.ones(len(table))
    for name in table.columns.intersection(["count", "value"]):
        cells = table[name].to_numpy()
        if name == "value" or (are_answers(cells) and any(map(str.isalpha, cells))):
            _, found, meaning = sightings(relation_of_row, cells)
            source, heading = table.attrs["source"], table.attrs["headings"][name]
            log.info(f"In {source}, the column '{heading}' says whether a row holds. {meaning}")
        else:
            found = numbers(table, name, are_counts=True)
        if (is_bad := found < 0).any():
            raise InputError(f"{place(table, is_bad)}: the count {cells[is_bad][0]} is negative.")
        counts *= found
    return counts


def _read_types(source: TableSource, options: ReadOptions) -> Observations:
    # The user's column names and sheet are those of the observations, not of this file.
    options = ReadOptions(encoding=options.encoding)
    if not isinstance(source, pd.DataFrame) and format_of(os.fspath(source)) in RDF_FORMATS:
        graph = read_observations(source, options)
        name = graph.files[0]
        entities = np.array(graph.objects, object)[graph.typed_objects]
        kinds = np.array(graph.types, object)[graph.their_types]
    else:
        table = read_table(source, [_ENTITY, _TYPE], options=options)
        table = table[table["type"] != ""]  # a type may be unknown
        require_filled(table, "entity")
        name, entities, kinds = table.attrs["source"], table["entity"], table["type"]
    (objects, typed), (types, their_types) = numbered(entities), numbered(kinds)
    return observations_of(
        name, objects, [], types=types, typed_objects=typed, their_types=their_types
    )
