"""How a command ends: one message, and a status that says what went wrong."""

import errno
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import NoReturn

from sortal.errors import InputError
from sortal.outputs.terminal.console import err, shown

FAULT, BAD_INPUT = 1, 2
_BY_SIGNAL = 128
_SIGPIPE = 13


@contextmanager
def ending_cleanly() -> Iterator[None]:
    """Every way out is an exception, so that workers stop and temporary files go."""
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handled = [stop for stop in stops if signal.getsignal(stop) == signal.SIG_DFL]  # not nohup's
    for stop in handled:
        signal.signal(stop, lambda number, _: sys.exit(_BY_SIGNAL + number))
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (SystemExit, BrokenPipeError) as end:
        # Typer and Rich turn a closed pipe into status 1, which here means a fault.
        if isinstance(end, BrokenPipeError) or isinstance(end.__context__, BrokenPipeError):
            _discard_output()
            sys.exit(_BY_SIGNAL + _SIGPIPE)
        raise
    except KeyboardInterrupt:
        sys.exit(_BY_SIGNAL + signal.SIGINT)
    except InputError as error:
        _fail(str(error), BAD_INPUT)
    except BrokenExecutor:
        _fail("A worker process was killed, perhaps for lack of memory. Try fewer --jobs.", FAULT)
    except MemoryError:
        _fail("There is not enough memory. Try fewer --jobs, or less input.", FAULT)
    except OSError as error:
        if error.errno == errno.ENOSPC and not error.filename:
            _discard_output()
        cause = error.strerror or str(error)
        _fail(f"{error.filename}: {cause}." if error.filename else cause, FAULT)
    finally:
        for stop in handled:
            signal.signal(stop, signal.SIG_DFL)


def _fail(message: str, status: int) -> NoReturn:
    err.print(f"Error: {shown(message)}", style="red")
    sys.exit(status)


def _discard_output() -> None:
    """Or Python would try to write the rest as it exits, and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
