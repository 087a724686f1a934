"""`sortal compare`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from sortal.cli.options import Seed
from sortal.cli.tables import Format, print_table
from sortal.files import check_output
from sortal.outputs.terminal import console

if TYPE_CHECKING:
    from sortal.comparison.compare import Comparison


def compare(
    before: Annotated[Path, Argument(help="The earlier model.", show_default=False)],
    after: Annotated[Path, Argument(help="The later model.", show_default=False)],
    table: Annotated[
        Literal["terms", "categories", "moved"] | None,
        Option(case_sensitive=False, help="Give one table in place of the summary."),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write a table, a page (.html) or a plot (.png, .svg, .pdf)."),
    ] = None,
    format: Format = None,
    top: Annotated[
        int, Option(min=1, metavar="N", help="How many terms the summary or the plot shows.")
    ] = 10,
    fdr: Annotated[
        float, Option(metavar="SHARE", help="The false discovery rate of the flagged terms.")
    ] = 0.05,
    seed: Seed = 0,
) -> None:
    """Show what changed between two models: categories, moved terms, and words gained and lost."""
    from sortal.comparison.compare import compare as compared
    from sortal.outputs.report.page import is_page
    from sortal.outputs.tables import table_format

    is_plot = out is not None and out.suffix.lower() in (".png", ".svg", ".pdf")
    if out is not None:
        check_output(out, [before, after])
        if not is_plot and not is_page(out):
            table_format(out, format)
    found = compared(before, after, fdr=fdr, seed=seed)
    if table is None and out is None and format is None and sys.stdout.isatty():
        from sortal.outputs.terminal.changes import show_comparison

        show_comparison(found, top)
        return
    if out is not None and is_plot:
        _save_plot(found, out, top)
    elif out is not None and is_page(out):
        found.report(out, title=f"From {before.stem} to {after.stem}")
    else:
        print_table(getattr(found, table or "terms"), format, out)
    console.err.print("\n".join(found.notes + [f"Saved {out}."] * (out is not None)))


def _save_plot(found: "Comparison", out: Path, most: int) -> None:
    from matplotlib import pyplot

    from sortal.outputs.plots.saving import save_figure

    pyplot.switch_backend("agg")
    figure = found.plot(most=most).figure
    assert isinstance(figure, pyplot.Figure)
    save_figure(figure, out, 200)
    pyplot.close(figure)
