"""What a model can export. A new table is a property of `Model` and a name here."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from sortal.errors import InputError
from sortal.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

    from sortal.model.parts import Parts

TABLES = (
    "categories",
    "broader",
    "glossary",
    "mentions",
    "features",
    "category-features",
    "senses",
    "neighbours",
    "vectors",
    "feature-types",
    "associations",
    "tree",
    "object-clusters",
    "schema",
)
RDF = ("skos", "owl", "shacl")  # each is `NAME_graph` of the module `sortal.outputs.NAME`
EXPORTS = (*TABLES, *RDF, "tbx")
_MAY_DEFINE = ("skos", "owl")


class Exported(NamedTuple):
    """`write` takes a file or a stream, and a format or None."""

    write: Callable[[PathLike | BinaryIO, str | None], None]
    table: "pd.DataFrame | None" = None


def exported(model: "Parts", what: str, base: str | None, definitions: bool) -> Exported:
    name = _checked(what, base, definitions)
    if name in TABLES:
        from sortal.outputs.tables import write_table

        table = getattr(model, name.replace("-", "_"))
        return Exported(partial(write_table, table), table)
    if name == "tbx":
        from sortal.outputs.tbx import write_tbx

        return Exported(partial(write_tbx, model))
    from sortal.outputs.rdf import Iris, write_rdf

    iris = Iris() if base is None else Iris(base)
    graph_of = getattr(import_module(f"sortal.outputs.{name}"), f"{name}_graph")
    graph = graph_of(model, iris, definitions) if definitions else graph_of(model, iris)
    return Exported(partial(write_rdf, graph))


def _checked(what: str, base: str | None, definitions: bool) -> str:
    """The export's name as it is listed."""
    name = what.lower().replace("_", "-")
    if name not in EXPORTS:
        raise InputError(f"There is no export '{what}'. Choose one of: {', '.join(EXPORTS)}.")
    if base is not None and name not in RDF:
        raise InputError(f"--base is for {', '.join(RDF)}. '{name}' has no IRIs.")
    if definitions and name not in _MAY_DEFINE:
        raise InputError(f"--definitions is for {' and '.join(_MAY_DEFINE)}, not for '{name}'.")
    return name
