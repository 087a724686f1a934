"""What a model can export. A new table is a property of `Model` and a name here."""

from importlib import import_module
from typing import TYPE_CHECKING

from sortal.errors import InputError
from sortal.files import PathLike

if TYPE_CHECKING:
    from typing import BinaryIO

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


def checked_export(what: str, base: str | None, definitions: bool) -> str:
    """The export's name as it is listed."""
    name = what.lower().replace("_", "-")
    if name not in EXPORTS:
        raise InputError(f"There is no export '{what}'. Choose one of: {', '.join(EXPORTS)}.")
    if base is not None and name not in RDF:
        raise InputError(f"--base is for {', '.join(RDF)}. '{name}' has no IRIs.")
    if definitions and name not in _MAY_DEFINE:
        raise InputError(f"--definitions is for {' and '.join(_MAY_DEFINE)}, not for '{name}'.")
    return name


def table_named(model: "Parts", name: str) -> "pd.DataFrame":
    return getattr(model, name.replace("-", "_"))


def write_export(
    model: "Parts",
    name: str,
    out: "PathLike | BinaryIO",
    format: str | None,
    base: str | None,
    definitions: bool,
) -> None:
    if name in TABLES:
        from sortal.outputs.tables import write_table

        write_table(table_named(model, name), out, format)
        return
    if name == "tbx":
        from sortal.outputs.tbx import write_tbx

        write_tbx(model, out, format)
        return
    from sortal.outputs.rdf import Iris, write_rdf

    iris = Iris() if base is None else Iris(base)
    graph_of = getattr(import_module(f"sortal.outputs.{name}"), f"{name}_graph")
    graph = graph_of(model, iris, definitions) if definitions else graph_of(model, iris)
    write_rdf(graph, out, format)
