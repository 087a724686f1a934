"""`sortal show`."""

from typing import Annotated

from typer import Argument, Option

from sortal.cli.options import ModelFile
from sortal.errors import InputError


def show(
    model_file: ModelFile,
    term: Annotated[str | None, Argument(help="A term or object.", show_default=False)] = None,
    against: Annotated[
        str | None, Option(metavar="TERM", help="Show what sets the term apart from this one.")
    ] = None,
    feature: Annotated[
        str | None, Option(metavar="WORD", help="Show the sentences behind one of its features.")
    ] = None,
) -> None:
    """Show the model at a glance, or one term's entry."""
    from sortal.model_api import load

    if against is not None or feature is not None:
        from sortal.outputs.terminal.descriptions import show_contrast, show_feature

        if term is None:
            raise InputError("--against and --feature need a term: sortal show MODEL TERM.")
        if against is not None:
            show_contrast(load(model_file), term, against)
        if feature is not None:
            show_feature(load(model_file), term, feature)
    elif term is None:
        from sortal.outputs.terminal.overview import show_overview

        show_overview(load(model_file))
    else:
        from sortal.outputs.terminal.entry import show_entry

        show_entry(load(model_file), term)
