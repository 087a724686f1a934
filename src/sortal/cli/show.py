"""`sortal show`."""

from typing import Annotated

from typer import Argument

from sortal.cli.options import ModelFile


def show(
    model_file: ModelFile,
    term: Annotated[str | None, Argument(help="A term or object.", show_default=False)] = None,
) -> None:
    """The model at a glance, or one term."""
    from sortal.model_api import load

    if term is None:
        from sortal.outputs.terminal.overview import show_overview

        show_overview(load(model_file))
    else:
        from sortal.outputs.terminal.entry import show_entry

        show_entry(load(model_file), term)
