"""Results go to standard output; progress and notes go to standard error."""

import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

from sortal import progress

# Users' text is printed as it is: it is never read as markup or as an emoji code.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)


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
