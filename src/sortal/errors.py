"""The errors that users are meant to read."""

import importlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import ModuleType

# A flag, or a flag and its value in backticks. After a quote or a letter it is the user's own text.
_FLAG = re.compile(r"""`--([a-z][a-z-]*) ([^`]+)`|(?<![^\s(`])`?--([a-z][a-z-]*)`?""")
_on_command_line = ContextVar("on_command_line", default=False)


class InputError(ValueError):
    """Bad input, with a message that names the cause. It is a `ValueError`."""

    def __str__(self) -> str:
        """Messages are written with flags, which a Python caller gets as keywords."""
        message = super().__str__()
        return message if _on_command_line.get() else _FLAG.sub(_as_keyword, message)


class MissingPartError(InputError, AttributeError):
    """The model lacks what was asked for, so `hasattr` can tell which tables it has."""


@contextmanager
def naming_flags() -> Iterator[None]:
    """Inside this block, errors name the command line's flags."""
    token = _on_command_line.set(True)
    try:
        yield
    finally:
        _on_command_line.reset(token)


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"This needs Sortal's '{extra}' extra. In Sortal's folder, run: "
            f'pip install ".[{extra}]"'
        ) from error


def _as_keyword(flag: re.Match[str]) -> str:
    keyword = (flag[1] or flag[3]).replace("-", "_")
    return f'`{keyword}="{flag[2]}"`' if flag[2] else f"`{keyword}`"
