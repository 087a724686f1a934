"""The `sortal` command. A command imports what it needs when it runs, so help is instant."""

import gc
import sys
from collections.abc import Iterable
from importlib import import_module

import typer

from sortal import __version__
from sortal.cli.exits import ending_cleanly
from sortal.errors import naming_flags
from sortal.outputs.terminal.console import reporting_to_terminal

# Each is the function of its name, or for a group the `app`, in the module of its name.
COMMANDS = (
    *("demo", "learn", "terms", "learn-pairs", "show", "ask", "guess", "audit", "export"),
    *("report", "plot", "update", "compare", "evaluate", "develop", "study", "reproduce"),
)


def app_with(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="Learn what kinds of things there are, what describes each kind, "
        "and what can sensibly be said of what.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback(invoke_without_command=True)(_options)
    for command in commands:
        module = import_module(f"sortal.cli.{(name := command.replace('-', '_'))}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=command)
        else:
            app.command(command)(getattr(module, name))
    return app


def _options(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
    if version:
        print(f"sortal {__version__}")
        raise typer.Exit


def main(arguments: list[str] | None = None) -> None:
    first = (sys.argv[1:] if arguments is None else arguments)[:1]
    app = app_with(set(first) & set(COMMANDS) or COMMANDS)  # declaring them all takes time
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
