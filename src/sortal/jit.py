"""Numba's compiler, with the options that every kernel shares."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Function], Function]:
    """Compile a function on its first call, and cache the result where that is possible."""

    def compile_lazily(function: Function) -> Function:
        compiled = numba.njit(error_model="numpy", nogil=True, **options)(function)
        with suppress(RuntimeError):  # both the install and the home folder are read-only
            compiled.enable_caching()
        return cast(Function, compiled)

    return compile_lazily


class _SayWhenCompiling(event.Listener):
    """A kernel that is found in the cache raises no event."""

    said = False

    def on_start(self, compilation: event.Event) -> None:
        if not self.said and compilation.data["dispatcher"].py_func.__module__.startswith("sortal"):
            self.said = True
            logging.getLogger(__name__).info(
                "Compiling the samplers with Numba. Later runs reuse the result."
            )

    def on_end(self, compilation: event.Event) -> None:
        """Nothing more to say."""


event.register("numba:compile", _SayWhenCompiling())
