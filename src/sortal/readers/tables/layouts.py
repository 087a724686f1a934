"""Telling whether a table holds pairs, triples or a wide sheet, and which column is which."""

import logging

import pandas as pd

from sortal.errors import InputError
from sortal.readers.options import Layout
from sortal.readers.tables.cells import are_answers, is_gap
from sortal.readers.tables.columns import COUNT, OBJECT, PREDICATE, Column
from sortal.readers.tables.grid import Grid
from sortal.readers.tables.numerals import NUMBER
from sortal.readers.tables.table import find_columns, name_unused, select, starts_with_data

RDF_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"

_PAIR = [OBJECT, PREDICATE]
_TRIPLE = [
    Column("head", ("subject", "s", "h")),
    Column("relation", ("predicate", "property", "rel", "p", "r")),
    Column("tail", ("object", "o", "t")),
]
_EDGE = [Column("head", ("source", "from")), _TRIPLE[1], Column("tail", ("target", "to"))]
_VALUE = Column("value", ("weight", "present", "observed", "seen", "applies", "answer", "truth"))
_REQUIRED = {Layout.PAIRS: _PAIR, Layout.TRIPLES: _TRIPLE}
ALL_COLUMNS = [*_PAIR, *_TRIPLE, COUNT]
SAMPLED_ROWS = 10_000  # by which a layout is told

log = logging.getLogger(__name__)


def layout_of(grid: Grid, rows: pd.DataFrame) -> Layout:
    if len(grid.header) < 2:
        raise InputError(
            f"{grid.name} has only one column. Pairs need two, object and predicate, "
            "parted by tabs, commas or semicolons."
        )
    if grid.options.layout is not None:
        if grid.options.layout not in list(Layout):
            raise InputError(f"There is no layout '{grid.options.layout}': {', '.join(Layout)}.")
        return Layout(grid.options.layout)
    if any(column.chosen(grid.options) for column in _TRIPLE):
        return Layout.TRIPLES
    if PREDICATE.chosen(grid.options):
        return Layout.PAIRS
    fitting = _layouts_by_header(grid, rows) or _layouts_by_content(grid, rows)
    if len(fitting) == 1:
        return fitting[0]
    headings = ", ".join(f"'{cell[:40]}'" for cell in grid.header[:8])
    raise InputError(
        f"Cannot tell whether {grid.name}, whose first row is {headings}, holds pairs, triples or "
        "a wide sheet. Head its columns object, predicate and count, or head, relation and tail, "
        "or give --layout pairs, triples or wide."
    )


def named_rows(grid: Grid, rows: pd.DataFrame, layout: Layout) -> pd.DataFrame:
    """Pairs or triples under their columns' own names. Unknown columns are taken in order."""
    required = _REQUIRED[layout]
    columns = [*required, COUNT]
    positions = named_positions(grid, layout)
    is_unnamed = not any(column.name in positions for column in required)
    if is_unnamed and len(required) <= len(grid.header) <= len(columns):
        positions = {column.name: p for p, column in enumerate(columns[: len(grid.header)])}
        guess = ", ".join(positions)
        log.info(f"Read {grid.name} as {layout}, with the columns {guess}. --layout changes that.")
        if starts_with_data(grid, rows):
            rows = grid.with_header_as_data(rows)
        elif grid.header_line:
            log.warning(f"Took the first row of {grid.name} as a header: {', '.join(grid.header)}.")
    if not COUNT.chosen(grid.options):
        positions |= _value_position(grid, rows, positions, layout)
    table = select(grid, rows, positions, required)
    table.attrs["headings"] = {name: grid.header[p] for name, p in positions.items()}
    name_unused(grid, positions.values())
    return table


def _value_position(
    grid: Grid, rows: pd.DataFrame, positions: dict[str, int], layout: Layout
) -> dict[str, int]:
    """The column that says whether a row holds: by its name, or as the only one of yes and no."""
    spare = [p for p in rows if p not in positions.values() and grid.header[p] and any(rows[p])]
    answers = [p for p in spare if are_answers(rows[p].unique())]
    takes_any_value = layout is Layout.PAIRS and "count" not in positions
    named = _VALUE.matches(grid.header, grid.options)
    found = [p for p in (spare if takes_any_value else answers) if p in named]
    if not found and "count" not in positions:
        found = [p for p in answers if any(map(is_gap, set(rows[p]) - {""}))]
    if len(found) > 1:
        rivals = " or ".join(f"'{grid.header[p]}'" for p in found)
        raise InputError(
            f"In {grid.name}, {rivals} could say whether a row holds. Name the one that does with "
            "--count-column, or remove them."
        )
    return {"value": found[0]} if found else {}


def named_positions(grid: Grid, layout: Layout) -> dict[str, int]:
    choices = [_PAIR] if layout is Layout.PAIRS else [_TRIPLE, _EDGE]
    return max((find_columns(grid, [*columns, COUNT]) for columns in choices), key=len)


def _layouts_by_header(grid: Grid, rows: pd.DataFrame) -> list[Layout]:
    is_narrow = len(grid.header) <= 4 or rows.empty

    def found(columns: list[Column]) -> set[int]:
        # A column that is mostly blank is a wide sheet's attribute, whatever it is called.
        firsts = {p for column in columns for p in column.matches(grid.header, grid.options)[:1]}
        return {p for p in firsts if is_narrow or (rows[p].head(1000) != "").mean() > 0.5}

    pairs, triples = found(_PAIR), found(_TRIPLE)
    is_edge_list = len(found(_EDGE)) == 3
    if len(triples) == 3 or is_edge_list:
        has_other_pair = len(pairs) == 2 and not pairs <= triples
        return [Layout.TRIPLES, Layout.PAIRS] if has_other_pair else [Layout.TRIPLES]
    return [Layout.PAIRS] if len(pairs) == 2 else []


def _layouts_by_content(grid: Grid, rows: pd.DataFrame) -> list[Layout]:
    """A wide sheet has gaps. A table with no gaps and no header has pairs or triples."""
    width, sample = len(grid.header), rows.head(SAMPLED_ROWS)
    headed = [position for position, heading in enumerate(grid.header) if heading and position]
    distinct = [sample[position].unique().tolist() for position in range(width)]
    gappy = sum(any(map(is_gap, distinct[position])) for position in headed)
    answers = [position for position, cells in enumerate(distinct) if are_answers(cells)]
    numeric = [all(NUMBER.fullmatch(cell) or is_gap(cell) for cell in cells) for cells in distinct]
    is_headless = starts_with_data(grid, rows)
    is_matrix = width > 2 and not numeric[0] and all(numeric[1:]) and sample[0].is_unique
    # A matrix's headings may be numbers, such as years.
    if is_matrix and gappy > (1 if grid.header[0] and is_headless else 0):
        return [Layout.WIDE]
    if width > 3 or not is_headless:
        is_wide = gappy > 1 or (gappy and width > 4) or len(answers) >= width - 1
        return [Layout.WIDE] if is_wide else []
    if width == 2:
        return [Layout.PAIRS]
    if numeric[2] or 2 in answers:  # counts or, if there are other numbers, perhaps ids
        return [] if numeric[0] or numeric[1] else [Layout.PAIRS]
    heads, relations, tails = map(len, distinct)
    return [Layout.TRIPLES] if relations <= min(heads, tails) else []
