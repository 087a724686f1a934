"""Results go to standard output; progress and notes go to standard error."""

import io
import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

from sortal import progress

if TYPE_CHECKING:
    import pandas as pd

_MOST_ROWS_DRAWN = 2_000
# A terminal would obey these, so they are shown as spaces.
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")
_CONTROLS_IN_LINES = _CONTROLS | {ord("\n"): "\n"}


class _Console(Console):
    """The only control codes that reach the terminal are Rich's own."""

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterator[Segment]:
        for text, style, control in super().render(renderable, options):
            yield Segment(text if control else text.translate(_CONTROLS_IN_LINES), style, control)


# Users' text is printed as it is: it is never read as markup or as an emoji code.
out = _Console(markup=False, emoji=False, highlight=False)
err = _Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


@contextmanager
def reporting_to_terminal() -> Iterator[None]:
    """Show the library's progress, and the notes that it logs."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack a term's letters
    logger, handler = logging.getLogger("sortal"), _Notes()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        with progress.shown_by(_progress_bar if sys.stderr.isatty() else _progress_line):
            yield
    finally:
        logger.removeHandler(handler)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        err.print(record.getMessage(), style="yellow" if record.levelno > logging.INFO else None)


@contextmanager
def _progress_bar(description: str, total: float | None) -> Iterator[progress.Advance]:
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(*columns, console=err, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)


@contextmanager
def _progress_line(description: str, total: float | None) -> Iterator[progress.Advance]:
    err.print(f"{description}...")
    yield lambda amount: None


def draw_rows(
    names: Sequence[str], are_numbers: Sequence[bool], rows: Iterable[Sequence[object]]
) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for name, is_number in zip(names, are_numbers, strict=True):
        table.add_column(Text(str(name)), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(shown(value)) for value in row))
    out.print(table)


def draw_table(frame: "pd.DataFrame") -> None:
    """Draw a table for people to read, whether or not the output is a terminal."""
    from pandas.api.types import is_numeric_dtype

    frame = frame.drop(columns="stamp", errors="ignore")  # it is for `update` to read
    rows = frame.head(_MOST_ROWS_DRAWN).to_numpy(object, na_value="").tolist()
    draw_rows(list(frame), list(map(is_numeric_dtype, frame.dtypes)), rows)
    if len(frame) > _MOST_ROWS_DRAWN:
        err.print(
            f"The first {_MOST_ROWS_DRAWN:,} of {len(frame):,} rows. "
            "Pipe the output, or give --format or --out, for all."
        )


def shown(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value).translate(_CONTROLS)
