"""`sortal reproduce`: the papers' tables and figures."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from sortal.cli import console
from sortal.cli.options import Jobs, Seed
from sortal.cli.tables import draw_table, print_table
from sortal.errors import InputError
from sortal.files import check_output

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

app = Typer(help="Run a paper's experiments, beside its published figures.", no_args_is_help=True)


class TextFormat(StrEnum):
    """The formats in which one table can follow another."""

    TSV = "tsv"
    CSV = "csv"
    JSON = "json"


Format = Annotated[
    TextFormat | None, Option(case_sensitive=False, help="Print the tables as plain data.")
]
Folder = Annotated[Path, Option("--out", help="The folder for the figures and tables.")]

_QUICK_DATA_SETS = 2


@app.command()
def predicability(
    out: Folder = Path("reproduced-predicability"),
    data_sets: Annotated[
        int | None, Option(min=1, help="Data sets for each condition.", show_default="30")
    ] = None,
    quick: Annotated[
        bool, Option("--quick", help="Two data sets for each condition, as in the paper.")
    ] = False,
    seed: Seed = 0,
    jobs: Jobs = None,
    format: Format = None,
) -> None:
    """Tables 1 and 2 and Figures 2 to 4 of Schmidt, Kemp and Tenenbaum (2006)."""
    from sortal.evaluation.predicability_paper import reproduce
    from sortal.evaluation.predicability_trials import Repeats
    from sortal.workers import local_workers

    _make_folder(out)
    data_sets = data_sets or (_QUICK_DATA_SETS if quick else Repeats.data_sets)
    with local_workers(jobs) as executor:
        result = reproduce(Repeats(data_sets, seed, executor))
    _save(out, result.tables, result.figures)
    if format is None and sys.stdout.isatty():
        _draw_each(result.readable_tables())
    else:
        _print_each(result.tables.values(), format)
    console.err.print(f"Wrote {len(result.figures)} figures and the tables to {out}.")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error
    check_output(folder / "table-1.tsv")


def _save(folder: Path, tables: dict[str, "pd.DataFrame"], figures: dict[str, "Figure"]) -> None:
    from sortal.outputs.figures.saving import save_figure

    for name, table in tables.items():
        print_table(table, out=folder / f"{name}.tsv")
    for name, figure in figures.items():
        save_figure(figure, folder / f"{name}.png")


def _draw_each(tables: Iterable[tuple[str, str, "pd.DataFrame"]]) -> None:
    for title, caption, table in tables:
        console.out.print(title, style="bold")
        console.out.print(caption)
        draw_table(table)
        console.out.print()


def _print_each(tables: Iterable["pd.DataFrame"], format: str | None) -> None:
    for number, table in enumerate(tables):
        if number:
            print()
        print_table(table, format)
