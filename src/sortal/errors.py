"""The error that users are meant to read."""

import importlib
from types import ModuleType


class InputError(ValueError):
    """Bad input. The message names the cause; the command line prints it and exits with 2."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise InputError(
            f"This needs Sortal's '{extra}' extra. In Sortal's folder, run: "
            f'pip install ".[{extra}]"'
        ) from error
