"""`sortal plot`."""

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from typer import Argument, Option

from sortal.cli.options import ModelFile
from sortal.errors import InputError
from sortal.files import check_output
from sortal.outputs.terminal import console

Plot = Literal["graph", "associations", "term-map", "tree", "matrix", "traces"]


def plot(
    model_file: ModelFile,
    name: Annotated[
        Plot,
        Argument(metavar="PLOT", case_sensitive=False, help=f"One of {', '.join(get_args(Plot))}."),
    ],
    out: Annotated[
        Path, Option(metavar="FILE", help="A .png, .svg or .pdf file.", show_default=False)
    ],
    most: Annotated[
        int | None, Option(min=1, metavar="N", help="The most categories, nodes or rows to draw.")
    ] = None,
    category: Annotated[
        list[int] | None,
        Option(metavar="ID", help="In graph or associations, only this category. Repeatable."),
    ] = None,
    dpi: Annotated[
        int, Option(min=30, max=1200, metavar="N", help="The resolution of a PNG.")
    ] = 200,
) -> None:
    """Draw a plot of the model."""
    if category and name not in ("graph", "associations"):
        raise InputError(f"--category is for graph and associations, not for {name}.")
    if most and name in ("term-map", "traces"):
        raise InputError(f"--most is not for {name}, which shows everything.")
    check_output(out, [model_file])
    from matplotlib import pyplot

    from sortal import plot as plots
    from sortal.model_api import load
    from sortal.outputs.plots.saving import figure_format, save_figure

    figure_format(out)
    pyplot.switch_backend("agg")
    choices: dict[str, Any] = {"most": most, "ids": category}
    draw = getattr(plots, name.replace("-", "_"))
    drawn = draw(load(model_file), **{key: value for key, value in choices.items() if value})
    save_figure(drawn.figure, out, dpi)
    pyplot.close(drawn.figure)
    console.err.print(f"Saved {out}.")
