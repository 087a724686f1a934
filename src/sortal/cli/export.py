"""`sortal export`."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from sortal.cli.options import ModelFile
from sortal.cli.tables import Out, print_table
from sortal.errors import InputError
from sortal.files import check_output

# A table is the model's attribute of that name. The others are `sortal.outputs.NAME.NAME_graph`.
Export = Literal[
    "categories",
    "broader",
    "feature-types",
    "associations",
    "tree",
    "object-clusters",
    "skos",
    "owl",
    "shacl",
]
_RDF = ("skos", "owl", "shacl")


def export(
    model_file: ModelFile,
    what: Annotated[Export, Argument(case_sensitive=False, show_default=False)],
    format: Annotated[
        str | None,
        Option(
            "--format",
            help="For a table: tsv, csv, json, parquet or xlsx. "
            "For RDF: ttl (the default), nt, rdf or jsonld.",
        ),
    ] = None,
    out: Out = None,
    base: Annotated[
        str | None, Option(metavar="IRI", help="For RDF: names get IRIs under this one.")
    ] = None,
) -> None:
    """Write one of the model's tables, or the model as SKOS, OWL or SHACL."""
    if out is not None:
        check_output(out, [model_file])
    if what in _RDF:
        _export_rdf(model_file, what, format, None if str(out) == "-" else out, base)
        return
    if base is not None:
        raise InputError(f"--base is for {', '.join(_RDF)}. The table '{what}' has no IRIs.")
    from sortal.model_api import load

    table = getattr(load(model_file), what.replace("-", "_"))
    print_table(table, format and format.lower(), out)


def _export_rdf(
    model_file: Path, what: str, format: str | None, out: Path | None, base: str | None
) -> None:
    from sortal.model_api import load
    from sortal.outputs.rdf import Iris, rdf_format, write_rdf

    chosen, iris = rdf_format(out or "", format), Iris() if base is None else Iris(base)
    graph_of = getattr(import_module(f"sortal.outputs.{what}"), f"{what}_graph")
    write_rdf(graph_of(load(model_file), iris), out or sys.stdout.buffer, chosen)
