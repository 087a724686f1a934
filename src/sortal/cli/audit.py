"""`sortal audit`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from sortal.cli import reading
from sortal.cli.options import ModelFile
from sortal.cli.tables import Format, print_table
from sortal.errors import InputError
from sortal.files import check_output
from sortal.outputs.terminal import console
from sortal.outputs.terminal.console import shown
from sortal.outputs.terminal.prose import some
from sortal.wording import counted, local_name

if TYPE_CHECKING:
    import pandas as pd

_DRAWN = 20


@reading.options(*reading.OBSERVATIONS)
def audit(
    model_file: ModelFile,
    tables: Annotated[
        list[Path], Argument(metavar="TABLE...", help="Triples, RDF, pairs or wide sheets.")
    ],
    blanks: Annotated[
        bool, Option("--blanks", help="List the blanks that are worth filling instead.")
    ] = False,
    ignore: Annotated[
        list[str] | None,
        Option(
            metavar="RELATION|FILE",
            help="Pass over a relation, or the rows in a table, such as an earlier audit. "
            "Repeatable.",
        ),
    ] = None,
    strict: Annotated[
        bool, Option("--strict", help="Exit with status 1 if any row is nonsense.")
    ] = False,
    types: Annotated[
        Path | None, Option(help="A table of entity and type, beyond those in the model.")
    ] = None,
    top: Annotated[
        int | None,
        Option(
            min=1,
            metavar="N",
            help="List only the first N.",
            show_default=f"{_DRAWN} on a terminal, otherwise all",
        ),
    ] = None,
    format: Format = None,
    out: Annotated[
        Path | None,
        Option(help="Write to this file, in the format of its extension; .html gives a page."),
    ] = None,
    **how_to_read: Any,
) -> None:
    """List the rows that make no sense, worst first."""
    if blanks and strict:
        raise InputError("--strict fails on rows that are nonsense, so it cannot go with --blanks.")
    from sortal.model_api import load
    from sortal.outputs.report.findings import write_findings
    from sortal.outputs.report.page import is_page
    from sortal.outputs.tables import table_format

    as_page = format is None and out is not None and is_page(out)
    if out is not None:
        check_output(out, [model_file, *tables, types, *(ignore or [])])
        table_format("" if as_page else out, format)
    model = load(model_file)
    find = model.blanks if blanks else model.audit
    findings = find(tables, types=types, ignore=ignore, **how_to_read)
    notes = _notes_on_blanks(findings) if blanks else _notes_on_rows(findings)
    if format is None and out is None and sys.stdout.isatty():
        worth_reading = findings[findings["verdict"] != ("nonsense" if blanks else "sensible")]
        _draw(worth_reading.head(top or _DRAWN))
        if len(worth_reading) > (top or _DRAWN):
            notes.append("For more, give --top N or --out FILE, or pipe the output.")
    elif as_page and out is not None:
        title = f"{'Blanks in' if blanks else 'Audit of'} {some([t.name for t in tables], 3)}"
        write_findings(findings.iloc[:top], out, title, notes)
    else:
        print_table(findings.iloc[:top], format, out)
    console.err.print("\n".join(notes))
    if strict and (findings["verdict"] == "nonsense").any():
        raise Exit(1)


def _draw(findings: "pd.DataFrame") -> None:
    """Two lines a finding, as a table this wide would fold into a maze. The suspect end is bold."""
    from rich.text import Text

    for row in findings.to_dict("records"):
        thing = local_name(row["object"])
        line = Text(f"{row['verdict']:9}", "red" if row["verdict"] == "nonsense" else "yellow")
        line = Text.assemble(line, (f"{shown(row['file'])}:{row['line']}", "dim"))
        for column in ("head", "relation", "tail") if "head" in row else ("object", "predicate"):
            name = shown(local_name(row[column]))
            line.append(f"  {name}", "bold" if row[column] == row["object"] else None)
        console.out.print(line, soft_wrap=True)
        console.out.print(shown(f"{'':9}{thing}: {row['reason']}"), soft_wrap=True)


def _notes_on_rows(findings: "pd.DataFrame") -> list[str]:
    verdicts, totals = findings["verdict"].value_counts(), findings.attrs
    tally = ", ".join(
        f"{verdicts.get(verdict, 0):,} {verdict}" for verdict in ("nonsense", "unsure", "sensible")
    )
    notes = [f"{counted(totals['rows'], 'row')}: {tally}."]
    if "unsure" in verdicts:
        notes.append(
            "An unsure row is odd, but may only be rare, or clash with a row that is wrong."
        )
    if totals["ignored"]:
        notes.append(f"{totals['ignored']:,} ignored.")
    if totals["unjudged"]:
        notes.append(
            f"{totals['unjudged']:,} could not be judged: nothing else is known of the entity, "
            "or the model knows no other use of the relation."
        )
    return notes


def _notes_on_blanks(findings: "pd.DataFrame") -> list[str]:
    verdicts, totals = findings["verdict"].value_counts(), findings.attrs
    notes = [
        f"{counted(totals['blanks'], 'blank')}; of the {len(findings):,} listed, "
        f"{verdicts.get('sensible', 0):,} are probably missing (sensible), "
        f"{verdicts.get('unsure', 0):,} unsure, "
        f"{verdicts.get('nonsense', 0):,} not applicable (nonsense)."
    ]
    if totals["unjudged"]:
        notes.append(f"{totals['unjudged']:,} could not be judged: too little is known.")
    return notes
