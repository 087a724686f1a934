"""`sortal export`."""

import sys
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from sortal.cli.options import ModelFile
from sortal.cli.tables import Out, print_table
from sortal.files import check_output
from sortal.outputs.exports import EXPORTS, TABLES, checked_export, table_named, write_export

Export = StrEnum("Export", {name: name for name in EXPORTS})  # type: ignore[misc]


def export(
    model_file: ModelFile,
    what: Annotated[
        Export, Argument(metavar="WHAT", case_sensitive=False, help=f"One of {', '.join(EXPORTS)}.")
    ],
    format: Annotated[
        str | None,
        Option(
            "--format",
            metavar="FORMAT",
            help="For a table: tsv, csv, json, parquet or xlsx. "
            "For RDF: ttl (the default), nt, rdf or jsonld.",
        ),
    ] = None,
    out: Out = None,
    base: Annotated[
        str | None,
        Option(metavar="IRI", help="For RDF, the start of the IRIs of names that have none."),
    ] = None,
    definitions: Annotated[
        bool, Option("--definitions", help="In SKOS and OWL, quote definitions from the corpus.")
    ] = False,
) -> None:
    """Write one of the model's tables, or the model as SKOS, OWL, SHACL or TBX."""
    if out is not None:
        check_output(out, [model_file])
    from sortal.model_api import load

    name, model = checked_export(what, base, definitions), load(model_file)
    if name in TABLES:
        print_table(table_named(model, name), format and format.lower(), out)
    else:
        to_file = out is not None and str(out) != "-"
        destination = str(out) if to_file else sys.stdout.buffer
        write_export(model, name, destination, format, base, definitions)
