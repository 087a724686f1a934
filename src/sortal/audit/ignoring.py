"""The relations and rows that an audit is to pass over."""

import logging
import os
from typing import Any

import numpy as np
import pandas as pd

from sortal.audit.written import as_written
from sortal.errors import InputError
from sortal.evidence.arrays import Bools
from sortal.evidence.observations import INVERSE, Observations
from sortal.evidence.vocabulary import positions_in
from sortal.readers.formats import RDF_FORMATS, Format, format_of
from sortal.readers.observations import read_observations
from sortal.readers.sources import read_lines
from sortal.readers.tables.columns import OBJECT, PREDICATE, Column
from sortal.readers.tables.rows import numbered
from sortal.readers.tables.table import read_table
from sortal.wording import local_name

_RELATION = Column("relation", ("predicate", *PREDICATE.aliases))
_ENDS = [Column("head", ("subject",)), Column("tail"), OBJECT]

log = logging.getLogger(__name__)


def ignored_rows(rows: Observations, ignore: Any) -> Bools:
    """`ignore` is a relation, a text file of relations, a table or graph of rows, or several."""
    names, tables = _read(rows, ignore)
    ignored = _named_relations(rows.relations, names)[rows.relation_of_row]
    for table in tables:
        ignored |= _among(rows, table)
    return ignored


def ignored_relations(rows: Observations, ignore: Any) -> Bools:
    names, tables = _read(rows, ignore)
    if tables:
        raise InputError("With --blanks, --ignore takes relations, and not a table of rows.")
    return _named_relations(rows.relations, names)


def _read(rows: Observations, ignore: Any) -> tuple[list[str], list[pd.DataFrame]]:
    is_one = isinstance(ignore, str | os.PathLike | pd.DataFrame)
    names, tables = [], []
    for given in [ignore] if is_one else ignore or []:
        if isinstance(given, str) and not _is_file(given, rows):
            names.append(given)
        elif isinstance(given, pd.DataFrame) or format_of(os.fspath(given)) is not Format.TEXT:
            tables.append(_listed_rows(given))
        else:
            names.extend(filter(None, map(str.strip, read_lines(given))))
    return names, tables


def _is_file(name: str, rows: Observations) -> bool:
    """A name such as accepted.tsv is a file even if it is missing, so that the user is told."""
    is_table = format_of(name) not in (Format.TEXT, Format.UNKNOWN) and "://" not in name
    return name not in rows.relations and (is_table or os.path.isfile(name))  # noqa: PTH113


def _named_relations(relations: list[str], names: list[str]) -> Bools:
    """Which relations have one of these names: whole, as `prefix:name`, or an IRI's last part."""
    chosen = np.zeros(len(relations), bool)
    whole, local = np.array(relations, object), np.array([*map(local_name, relations)], object)
    for name in names:
        bare = name.strip("<>").removesuffix(INVERSE)
        found = (whole == name) | (whole == bare)
        if not found.any():
            found = local == bare.split(":")[-1]
        if not found.any():
            log.warning(f"There is no relation or file '{name}' to ignore.")
        chosen |= found
    return chosen


def _listed_rows(source: Any) -> pd.DataFrame:
    """Head, relation and tail. A blank head or tail stands for any."""
    is_frame = isinstance(source, pd.DataFrame)
    if not is_frame and format_of(os.fspath(source)) in RDF_FORMATS:
        graph = read_observations(source)
        return as_written(graph, np.arange(len(graph)))
    table = read_table(source, [_RELATION], _ENDS)
    table = table.rename(columns={"object": "tail" if "head" in table else "head"})
    table = table.loc[:, ~table.columns.duplicated()]
    return table.reindex(columns=["head", "relation", "tail"], fill_value="")


def _among(rows: Observations, listed: pd.DataFrame) -> Bools:
    heads, relations, tails = (
        np.array(names, object)[positions] for names, positions in map(numbered, listed.T.values)
    )
    wanted = set(zip(heads, relations, tails, strict=True))
    candidates = np.isin(rows.relation_of_row, positions_in(rows.relations, relations))
    if "" not in heads:
        candidates &= np.isin(rows.head_of_row, positions_in(rows.objects, heads))
    chosen = np.flatnonzero(candidates)
    candidates[chosen] = [
        not wanted.isdisjoint((one, relation, other) for one in (head, "") for other in (tail, ""))
        for head, relation, tail in as_written(rows, chosen).to_numpy().tolist()
    ]
    return candidates
