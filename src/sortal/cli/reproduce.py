"""`sortal reproduce`: the papers' tables and plots."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, Typer

from sortal.cli import reading
from sortal.cli.cluster import cluster
from sortal.cli.options import Corpus, Jobs, Language, Scheduler, Seed
from sortal.cli.tables import make_folder, print_table, save_all
from sortal.evaluation.bcf_paper.settings import QUICK, Effort
from sortal.keywords import TextAndTermKeywords
from sortal.outputs.terminal import console
from sortal.outputs.terminal.console import draw_table
from sortal.settings import TextSettings

if TYPE_CHECKING:
    import pandas as pd

app = Typer(help="Run a paper's experiments, beside its published results.", no_args_is_help=True)


class TextFormat(StrEnum):
    """The formats in which one table can follow another."""

    TSV = "tsv"
    CSV = "csv"
    JSON = "json"


Format = Annotated[
    TextFormat | None, Option(case_sensitive=False, help="Print the tables as plain data.")
]
Folder = Annotated[
    Path, Option("--out", metavar="FOLDER", help="Where to write the tables and plots.")
]

_QUICK_DATA_SETS = 2


def _size(help: str, default: object) -> Any:
    return Option(min=1, metavar="N", help=help, show_default=str(default))


@app.command()
@reading.options(TextAndTermKeywords)
def categories(
    corpus: Corpus,
    gold: Annotated[Path, Option(metavar="FILE", help="A table of term and category.")],
    out: Folder = Path("reproduced-categories"),
    age_of_acquisition: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="A table of word and age. Only words learnt by 10 count as context.",
        ),
    ] = None,
    categories: Annotated[
        int | None, _size("How many categories.", "40; fewer for few terms")
    ] = None,
    runs: Annotated[int | None, _size("Runs of each method.", Effort.runs)] = None,
    sweeps: Annotated[int | None, _size("Sweeps of BCF and BayesCat.", Effort.sweeps)] = None,
    stimuli: Annotated[
        int, _size("Mentions sampled before the split.", Effort.stimuli)
    ] = Effort.stimuli,
    tune: Annotated[
        bool, Option("--tune", help="Pick the priors on the development split.")
    ] = False,
    quick: Annotated[
        bool, Option("--quick", help=f"Only {QUICK.runs} runs of {QUICK.sweeps} sweeps.")
    ] = False,
    language: Language = TextSettings.language,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    format: Format = None,
    **how_to_read: Any,
) -> None:
    """Redo Tables 1 to 3 and Figures 3 to 5 of Frermann and Lapata (2015)."""
    from sortal.evaluation.bcf_paper.readable import readable_tables
    from sortal.evaluation.bcf_paper.reproduce import reproduce_categories

    make_folder(out, "table-1.tsv")
    effort = QUICK if quick else Effort()
    with cluster(scheduler) as executor:
        result = reproduce_categories(
            corpus,
            gold,
            age_of_acquisition=age_of_acquisition,
            categories=categories,
            runs=runs or effort.runs,
            sweeps=sweeps or effort.sweeps,
            stimuli=stimuli,
            tune=tune,
            language=language,
            seed=seed,
            jobs=jobs,
            executor=executor,
            **how_to_read,
            skip=(out,),
        )
    save_all(out, result.tables, result.figures)
    for name, model in result.models.items():
        model.save(out / f"{name}.sortal")
    if format is None and sys.stdout.isatty():
        _draw_each(readable_tables(result.tables))
    else:
        _print_each(result.tables.values(), format)
    console.err.print(f"Wrote {len(result.figures)} plots, the tables and the models to {out}.")


@app.command()
def predicability(
    out: Folder = Path("reproduced-predicability"),
    data_sets: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Data sets for each condition.", show_default="30"),
    ] = None,
    quick: Annotated[
        bool, Option("--quick", help="Two data sets for each condition, as in the paper.")
    ] = False,
    seed: Seed = 0,
    jobs: Jobs = None,
    format: Format = None,
) -> None:
    """Redo Tables 1 and 2 and Figures 2 to 4 of Schmidt, Kemp and Tenenbaum (2006)."""
    from sortal.evaluation.m_constraint_paper.reproduce import reproduce_predicability
    from sortal.evaluation.m_constraint_paper.trials import Repeats

    make_folder(out, "table-1.tsv")
    data_sets = data_sets or (_QUICK_DATA_SETS if quick else Repeats.data_sets)
    result = reproduce_predicability(data_sets=data_sets, seed=seed, jobs=jobs)
    save_all(out, result.tables, result.figures)
    if format is None and sys.stdout.isatty():
        _draw_each(result.readable_tables())
    else:
        _print_each(result.tables.values(), format)
    console.err.print(f"Wrote {len(result.figures)} plots and the tables to {out}.")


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
