"""Progress of long steps. The library reports it; an interface decides whether to draw it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[float], None]
Display = Callable[[str, float | None], AbstractContextManager[Advance]]

_display: ContextVar[Display | None] = ContextVar("display", default=None)


def step(description: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """Enter a step of `total` units. Call what it yields with each amount that gets done."""
    display = _display.get()
    return display(description, total) if display else nullcontext(lambda amount: None)


@contextmanager
def shown_by(display: Display | None) -> Iterator[None]:
    """Draw the steps that run inside this block with `display`."""
    token = _display.set(display)
    try:
        yield
    finally:
        _display.reset(token)


def hidden() -> AbstractContextManager[None]:
    """For a block that repeats the same steps many times, under one step of its own."""
    return shown_by(None)
