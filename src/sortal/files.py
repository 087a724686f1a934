"""Writing a file so that a failed run, or a second one, leaves it whole."""

import os
import re
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sortal.errors import InputError

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Open a hidden file beside `path`, which takes its place if the block ends well."""
    target = Path(path)
    if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
        with target.open("wb") as stream:
            yield stream
        return
    target = target.resolve()
    draft = target.with_name(f".sortal-{secrets.token_hex(8)}.part")
    try:
        with naming(path), draft.open("xb") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def sole_writer(path: PathLike) -> Iterator[None]:
    """Refuse a second run that would read and rewrite this file, and so undo the first's work."""
    target = Path(path)
    if sys.platform == "win32" or not target.is_file():  # Windows cannot replace an open file
        yield
        return
    import fcntl

    with target.open("r+b") as held:
        try:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_busy = not os.path.samestat(os.fstat(held.fileno()), target.stat())
        except OSError as error:  # some network drives have no locks
            is_busy = isinstance(error, BlockingIOError)
        if is_busy:
            raise InputError(f"Another run is updating {path}. Try again when it has ended.")
        yield


@contextmanager
def naming(path: PathLike) -> Iterator[None]:
    """Say which file an error of the system is about: a failed write does not."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


def file_and_sheet(path: PathLike) -> tuple[PathLike, str | None]:
    """`book.xlsx#Pins` names a sheet, unless a file has that very name."""
    found = re.fullmatch(r"(?i)(.+?\.(?:xls[xmb]?|ods))#(.+)", os.fspath(path))
    return (found[1], found[2]) if found and not os.path.lexists(path) else (path, None)


def check_output(path: PathLike, inputs: Iterable[PathLike | None] = ()) -> None:
    """Refuse, before any work, an output that cannot be written or that would replace an input."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"The output {path} is a folder. Give a file name.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {target.parent}.")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"Cannot write {path}: permission denied.")
    for source, _ in map(file_and_sheet, filter(None, inputs)):
        if target.exists() and Path(source).exists() and target.samefile(source):
            raise InputError(f"The output {path} is also an input. Choose another name.")
