"""Term lists: one term a line, or a table's term column with optional variants."""

import os
import re
from collections.abc import Iterable

import pandas as pd

from sortal import limits
from sortal.errors import InputError
from sortal.evidence.term import Term
from sortal.readers.cleaning import normalise
from sortal.readers.formats import Format
from sortal.readers.options import DEFAULT_OPTIONS, ReadOptions
from sortal.readers.sources import opened
from sortal.readers.tables.columns import TERM, Column
from sortal.readers.tables.delimited import delimited_grid
from sortal.readers.tables.grid import Grid, cell_text, grid_of_frame, tidy
from sortal.readers.tables.table import TableSource, find_columns, grid_of

_VARIANTS = Column("variants", ("variant", "synonyms", "aliases"))
# The first line of a plain list may well be the term "word" or "name".
_TERM_IN_A_LIST = Column("term", ("terms",))
_Row = tuple[int, str, list[str]]  # line, term, variants


def read_terms(
    source: TableSource | Iterable[str | Term], options: ReadOptions = DEFAULT_OPTIONS
) -> list[Term]:
    """The distinct terms, in the user's order and spelling."""
    if isinstance(source, pd.DataFrame):
        grid = grid_of_frame(source, options)
        return _terms(_rows(grid, TERM), grid.name)
    if not isinstance(source, str | os.PathLike):
        given = [item if isinstance(item, Term) else Term(cell_text(item)) for item in source]
        names = tidy([term.name for term in given])
        rows = [(n, names[n - 1], list(term.variants)) for n, term in enumerate(given, 1)]
        return _terms(rows, "the term list")
    with opened(source, options) as file:
        if file.format in (Format.TEXT, Format.UNKNOWN):
            grid = delimited_grid(file, [_TERM_IN_A_LIST, _VARIANTS], is_list=True)
            return _terms(_rows(grid, TERM if len(grid.header) > 1 else _TERM_IN_A_LIST), file.name)
        return _terms(_rows(grid_of(file, [TERM, _VARIANTS]), TERM), file.name)


def _rows(grid: Grid, term: Column) -> list[_Row]:
    grid, rows = grid.body()
    positions = find_columns(grid, [term, _VARIANTS])
    if "term" not in positions:
        if len(grid.header) > 1:
            raise grid.missing(term)
        positions, rows = {"term": 0}, grid.with_header_as_data(rows)
    if rows.empty:
        return []
    variants = rows[positions["variants"]] if "variants" in positions else [""] * len(rows)
    return [
        (line, name, re.split("[|;]", others))
        for line, name, others in zip(rows.index, rows[positions["term"]], variants, strict=True)
        if not name.startswith(("# ", "```"))
    ]


def _terms(rows: list[_Row], source: str) -> list[Term]:
    variants_of: dict[str, list[str]] = {}
    owners: dict[str, tuple[str, int]] = {}
    for line, written, variants in rows:
        name, *others = (" ".join(text.split()) for text in [written, *variants])
        if not name:
            if any(others):
                raise InputError(f"{source}, line {line}: there are variants, but no term.")
            continue
        for spelling in filter(None, [name, *others]):
            limits.TERM_LENGTH.check(len(spelling), f"{source}, line {line}")
            owner, first_line = owners.setdefault(normalise(spelling), (name, line))
            if normalise(owner) != normalise(name):
                raise InputError(
                    f"{source}: '{spelling}' is listed under both '{owner}' (line {first_line}) "
                    f"and '{name}' (line {line}). Keep it under one."
                )
        variants_of.setdefault(owners[normalise(name)][0], []).extend(others)
        limits.TERMS.check(len(variants_of), source)
    if not variants_of:
        raise InputError(f"There are no terms in {source}.")
    return [
        Term(name, tuple(text for text in dict.fromkeys(variants) if text and text != name))
        for name, variants in variants_of.items()
    ]
