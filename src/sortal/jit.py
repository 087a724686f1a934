"""Numba's compiler, with the options that every kernel shares."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Function], Function]:
    """Compile a function on its first call, and cache the result where that is possible."""

    def compile_lazily(function: Function) -> Function:
        compiled = numba.njit(error_model="numpy", nogil=True, **options)(function)
        with suppress(RuntimeError):  # both the install and the home folder are read-only
            compiled.enable_caching()
        return cast(Function, compiled)

    return compile_lazily
