"""The `sortal` command. A command imports what it needs when it runs, so help is instant."""

import gc

import typer

from sortal import __version__
from sortal.cli import (
    ask,
    audit,
    compare,
    demo,
    develop,
    evaluate,
    export,
    guess,
    learn,
    learn_pairs,
    plot,
    report,
    reproduce,
    show,
    study,
    terms,
    update,
)
from sortal.cli.exits import ending_cleanly
from sortal.errors import naming_flags
from sortal.outputs.terminal.console import reporting_to_terminal

app = typer.Typer(
    help="Learn what kinds of things there are, what describes each kind, "
    "and what can sensibly be said of what.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
app.command()(learn.learn)
app.command()(terms.terms)
app.command("learn-pairs")(learn_pairs.learn_pairs)
app.command()(show.show)
app.command()(ask.ask)
app.command()(guess.guess)
app.command()(audit.audit)
app.command()(export.export)
app.command()(report.report)
app.command()(plot.plot)
app.command()(update.update)
app.command()(compare.compare)
app.command()(evaluate.evaluate)
app.command()(develop.develop)
app.add_typer(study.app, name="study")
app.add_typer(reproduce.app, name="reproduce")


@app.callback(invoke_without_command=True)
def _options(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
    if version:
        print(f"sortal {__version__}")
        raise typer.Exit


def main(arguments: list[str] | None = None) -> None:
    with naming_flags(), ending_cleanly(), reporting_to_terminal():
        app(arguments, prog_name="sortal")


def run() -> None:
    """`main` as a whole process. A tenth of a question's time would go to collecting garbage."""
    gc.set_threshold(100_000)
    # Once glibc has freed a block this large, it reuses the memory of smaller arrays. Otherwise it
    # hands each back to the system, and the next array pays for fresh pages.
    bytes(30 * 2**20)
    try:
        main()
    finally:
        gc.freeze()
