"""`sortal report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sortal.cli.options import ModelFile
from sortal.files import check_output
from sortal.outputs.terminal import console


def report(
    model_file: ModelFile,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="The page to write.", show_default="the model's name, .html"),
    ] = None,
    sentences: Annotated[
        bool, Option(help="Show sentences of the corpus, and their sources, as evidence.")
    ] = True,
    title: Annotated[
        str | None,
        Option(metavar="TEXT", help="The page's title.", show_default="the model's name"),
    ] = None,
) -> None:
    """Write the explorer: one HTML file that opens in a browser with no network."""
    from sortal.model_api import load

    model = load(model_file)
    out = out or model_file.with_suffix(".html")
    check_output(out, [model_file])
    model.report(out, sentences=sentences, title=title or model_file.stem)
    console.err.print(f"Saved {out}. Open it in a browser.")
