"""The options that say how files are read. Each fills the keyword of its name."""

from collections.abc import Callable
from inspect import Parameter
from typing import Annotated, Any, TypeVar

from typer import Option

from sortal.readers.options import Layout
from sortal.signatures import with_keywords

Command = TypeVar("Command", bound=Callable[..., None])


def _option(help: str, metavar: str | None = "NAME", kind: Any = str, **settings: Any) -> Any:
    settings |= {"rich_help_panel": "Reading", "show_default": False}
    return Annotated[kind | None, Option(help=help, metavar=metavar, **settings)]


_OPTIONS = {
    "where": _option(
        "Read only the documents whose field meets a condition, as in 'year>=1945'. Repeatable.",
        "CONDITION",
        list[str],
    ),
    "speakers": _option(
        "Whose speech in a transcript: codes or roles such as MOT,Father, or all. "
        "By default, all but the target child.",
        "NAMES",
    ),
    "text_column": _option("The column of text, or the field of it in JSON Lines."),
    "term_column": _option("The column of terms."),
    "layout": _option(
        "How to read a table that could be several.", None, Layout, case_sensitive=False
    ),
    "object_column": _option("The column of objects, in pairs or a wide sheet."),
    "predicate_column": _option("The column of predicates, in pairs."),
    "count_column": _option("The column of counts."),
    "head_column": _option("The column of heads, in triples."),
    "relation_column": _option("The column of relations, in triples."),
    "tail_column": _option("The column of tails, in triples."),
    "sheet": _option("A workbook's sheet, by name or number."),
    "encoding": _option("For text that is not Unicode or Windows-1252."),
}
FILE = ("sheet", "encoding")
TEXT = ("where", "speakers", "text_column", *FILE)
PAIRS = ("object_column", "predicate_column", *FILE)
OBSERVATIONS = ("layout", "count_column", "head_column", "relation_column", "tail_column", *PAIRS)


def options(*names: str) -> Callable[[Command], Command]:
    """Give a command these options, which reach it as its `**` keywords."""

    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=option)
        for name, option in _OPTIONS.items()
        if name in names
    ]
    return lambda command: with_keywords(command, added)
