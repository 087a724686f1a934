"""The options that say how files are read. Each fills the `ReadOptions` field of its name."""

from dataclasses import fields
from typing import Annotated, Any

from typer import Option

from sortal.readers.options import Layout, ReadOptions


def chosen(arguments: dict[str, Any]) -> dict[str, Any]:
    """Those of a command's arguments that are options from this module."""
    names = {field.name for field in fields(ReadOptions)} - {"ignore", "language"}
    return {name: value for name, value in arguments.items() if name in names}


def _option(flag: str, help: str, **settings: Any) -> Any:
    return Option(flag, help=help, rich_help_panel="Reading", show_default=False, **settings)


def _column(role: str, holding: str) -> Any:
    return _option(f"--{role}-column", f"The column of {holding}.", metavar="NAME")


Encoding = Annotated[
    str | None,
    _option("--encoding", "For text that is not Unicode or Windows-1252.", metavar="NAME"),
]
Sheet = Annotated[
    str | None, _option("--sheet", "A workbook's sheet, by name or number.", metavar="NAME")
]
Where = Annotated[
    list[str] | None,
    _option(
        "--where",
        "Read only the documents whose field meets a condition, as in 'year>=1945'. Repeatable.",
        metavar="CONDITION",
    ),
]
TableLayout = Annotated[
    Layout | None,
    _option("--layout", "How to read a table that could be several.", case_sensitive=False),
]
TextColumn = Annotated[str | None, _column("text", "text, or the field of it in JSON Lines")]
TermColumn = Annotated[str | None, _column("term", "terms")]
ObjectColumn = Annotated[str | None, _column("object", "objects, in pairs or a wide sheet")]
PredicateColumn = Annotated[str | None, _column("predicate", "predicates, in pairs")]
CountColumn = Annotated[str | None, _column("count", "counts")]
HeadColumn = Annotated[str | None, _column("head", "heads, in triples")]
RelationColumn = Annotated[str | None, _column("relation", "relations, in triples")]
TailColumn = Annotated[str | None, _column("tail", "tails, in triples")]
