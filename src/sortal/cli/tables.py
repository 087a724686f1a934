"""How every command gives a table: drawn on a terminal, TSV when piped, or as a file."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sortal.cli import console
from sortal.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


class TableFormat(StrEnum):
    TSV = "tsv"
    CSV = "csv"
    JSON = "json"
    PARQUET = "parquet"
    XLSX = "xlsx"


Format = Annotated[
    TableFormat | None,
    Option("--format", case_sensitive=False, help="By default: drawn, or TSV when piped."),
]
Out = Annotated[
    Path | None, Option("--out", help="Write to this file, in the format of its extension.")
]

_MOST_ROWS_DRAWN = 2_000
# A terminal would obey these, so they are shown as spaces.
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def print_table(frame: "pd.DataFrame", format: str | None = None, out: Path | None = None) -> None:
    from sortal.outputs.tables import write_table

    if out is not None and str(out) != "-":
        write_table(frame, out, format)
    elif format is None and sys.stdout.isatty():
        draw_table(frame)
    elif format in (TableFormat.PARQUET, TableFormat.XLSX) and sys.stdout.isatty():
        raise InputError(f"A terminal cannot show {format}. Name a file with --out.")
    else:
        sys.stdout.flush()
        write_table(frame, sys.stdout.buffer, format)
        sys.stdout.buffer.flush()


def draw_table(frame: "pd.DataFrame", title: str | None = None) -> None:
    """Draw a table for people to read, whether or not the output is a terminal."""
    from pandas.api.types import is_numeric_dtype
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False)
    for name, column in frame.items():
        is_number = is_numeric_dtype(column)
        table.add_column(Text(str(name)), justify="right" if is_number else "left", overflow="fold")
    for row in frame.head(_MOST_ROWS_DRAWN).to_numpy(object, na_value="").tolist():
        table.add_row(*(Text(shown(value)) for value in row))
    console.out.print(table)
    if len(frame) > _MOST_ROWS_DRAWN:
        console.err.print(
            f"The first {_MOST_ROWS_DRAWN:,} of {len(frame):,} rows. "
            "Pipe the output, or give --format or --out, for all."
        )


def shown(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value).translate(_CONTROLS)
