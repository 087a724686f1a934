"""The options that say how files are read. Each fills the keyword of its name."""

from collections.abc import Callable
from inspect import Parameter
from typing import Annotated, Any

from typer import Option

from sortal.keywords import MEANINGS
from sortal.readers.options import Layout
from sortal.signatures import Function, with_keywords

_TYPES: dict[str, Any] = {"where": list[str], "layout": Layout}
_METAVARS = {"where": "CONDITION", "speakers": "NAMES", "layout": "LAYOUT"}


def options(*groups: type, but: tuple[str, ...] = ()) -> Callable[[Function], Function]:
    """Give a command the keywords of these groups as options, which reach it as its `**`."""
    names = {name for group in groups for name in group.__annotations__} - {"skip", *but}
    added = [_parameter(name) for name in MEANINGS if name in names]
    return lambda command: with_keywords(command, added)


def _parameter(name: str) -> Parameter:
    option = Option(
        help=MEANINGS[name],
        metavar=_METAVARS.get(name, "NAME"),
        case_sensitive=False,
        rich_help_panel="Reading",
        show_default=False,
    )
    annotation = Annotated[_TYPES.get(name, str) | None, option]  # type: ignore[valid-type]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
