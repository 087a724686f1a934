"""How every command gives a table: drawn on a terminal, TSV when piped, or as a file."""

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sortal.errors import InputError
from sortal.files import check_output
from sortal.outputs.terminal.console import draw_rows, draw_table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class TableFormat(StrEnum):
    TSV = "tsv"
    CSV = "csv"
    JSON = "json"
    PARQUET = "parquet"
    XLSX = "xlsx"


Format = Annotated[
    TableFormat | None,
    Option(
        "--format",
        case_sensitive=False,
        help="By default, a table is drawn on a terminal and is TSV when piped.",
    ),
]
Out = Annotated[
    Path | None,
    Option("--out", metavar="FILE", help="Write to this file, in the format of its extension."),
]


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


def print_rows(
    names: Sequence[str], rows: Sequence[Sequence[object]], format: str | None, out: Path | None
) -> None:
    """`print_table` for a short answer, which takes less time than importing pandas."""
    from sortal.outputs.cells import delimited_line

    if format is not None or out is not None:
        import pandas as pd

        print_table(pd.DataFrame(rows, columns=list(names)), format, out)
    elif sys.stdout.isatty():
        draw_rows(names, [not isinstance(value, str) for value in rows[0]], rows)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(delimited_line("\t", row) for row in [names, *rows])


def make_folder(folder: Path, first_file: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    check_output(folder / first_file)


def save_all(folder: Path, tables: dict[str, "pd.DataFrame"], figures: dict[str, "Figure"]) -> None:
    from sortal.outputs.plots.saving import save_figure

    for name, table in tables.items():
        print_table(table, out=folder / f"{name}.tsv")
    for name, figure in figures.items():
        save_figure(figure, folder / f"{name}.png")
