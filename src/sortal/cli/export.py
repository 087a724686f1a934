"""`sortal export`."""

import sys
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from sortal.cli.options import ModelFile
from sortal.cli.tables import Out, print_table
from sortal.files import check_output
from sortal.outputs.exports import EXPORTS, exported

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

    result = exported(load(model_file), what, base, definitions)
    if result.table is not None:
        print_table(result.table, format and format.lower(), out)
    else:
        result.write(out if out is not None and str(out) != "-" else sys.stdout.buffer, format)
