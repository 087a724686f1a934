"""`sortal audit`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from sortal.cli import reading
from sortal.cli.options import ModelFile
from sortal.cli.tables import Format, print_table
from sortal.errors import InputError
from sortal.files import check_output
from sortal.keywords import TableKeywords
from sortal.outputs.terminal import console
from sortal.outputs.terminal.console import shown
from sortal.outputs.terminal.prose import some


@reading.options(TableKeywords)
def audit(
    model_file: ModelFile,
    tables: Annotated[
        list[Path], Argument(metavar="TABLE...", help="Triples, RDF, pairs or wide sheets.")
    ],
    blanks: Annotated[
        bool, Option("--blanks", help="List the blanks instead, likely gaps first.")
    ] = False,
    facts: Annotated[
        bool, Option("--facts", help="List the triples that are least likely to be true first.")
    ] = False,
    ignore: Annotated[
        list[str] | None,
        Option(
            metavar="CHECK|RELATION|FILE",
            help="Pass over a check, a relation, or the rows and patterns in a table, such as an "
            "earlier audit. Repeatable.",
        ),
    ] = None,
    strict: Annotated[
        bool,
        Option(
            "--strict",
            help="Exit with status 1 if a row is nonsense or has an unknown name, or if no row "
            "could be judged.",
        ),
    ] = False,
    unjudged: Annotated[
        bool, Option("--unjudged", help="List the rows that could not be judged instead, and why.")
    ] = False,
    types: Annotated[
        Path | None,
        Option(metavar="FILE", help="A table of entity and type, beyond those in the model."),
    ] = None,
    type_column: Annotated[
        str | None, Option(metavar="NAME", help="The column of types, if it is not the model's.")
    ] = None,
    top: Annotated[
        int | None,
        Option(
            min=1,
            metavar="N",
            help="List only the first N.",
            show_default="a few of each pattern on a terminal, otherwise all",
        ),
    ] = None,
    format: Format = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Write to this file, in the format of its extension; .html gives a page.",
        ),
    ] = None,
    **how_to_read: Any,
) -> None:
    """List the rows that break the schema or make no sense, worst first."""
    if blanks and (strict or unjudged or facts):
        option = "--strict" if strict else "--facts" if facts else "--unjudged"
        raise InputError(f"{option} is about rows, so it cannot go with --blanks.")
    if strict and (unjudged or facts):
        option = "--unjudged" if unjudged else "--facts"
        raise InputError(f"--strict fails on findings, so it cannot go with {option}.")
    from sortal.model_api import load
    from sortal.outputs.report.findings import write_findings
    from sortal.outputs.report.page import is_page
    from sortal.outputs.tables import table_format
    from sortal.outputs.terminal import findings as terminal
    from sortal.queries.display import DisplayNames

    as_page = format is None and out is not None and is_page(out)
    if out is not None:
        check_output(out, [model_file, *tables, types, *(ignore or [])])
        table_format("" if as_page else out, format)
    model = load(model_file)
    how_to_read |= {"types": types, "ignore": ignore, "type_column": type_column}
    if blanks:
        findings = model.blanks(tables, **how_to_read)
        notes = terminal.notes_on_blanks(findings)
    else:
        findings = model.audit(tables, unjudged=unjudged, facts=facts, **how_to_read)
        notes = (
            terminal.notes_on_unjudged(findings) if unjudged else terminal.notes_on_rows(findings)
        )
    if format is None and out is None and sys.stdout.isatty():
        worth_reading = findings[findings["verdict"] != ("nonsense" if blanks else "sensible")]
        worth_reading = findings if facts else worth_reading
        if terminal.draw(worth_reading, top, DisplayNames.of(model), facts) < len(worth_reading):
            notes.append("For more, give --top N or --out FILE, or pipe the output.")
    elif as_page and out is not None:
        title = f"{'Blanks in' if blanks else 'Audit of'} {some([t.name for t in tables], 3)}"
        # The page carries the marks of the reviews among these, and saves them again itself.
        reviews = {Path(mark.file).name for mark in findings.attrs.get("marks", ())}
        others = [given for given in ignore or () if Path(given).name not in reviews]
        options = how_to_read | {
            "ignore": others,
            "blanks": blanks,
            "unjudged": unjudged,
            "facts": facts,
        }
        again = [*map(_as_word, tables), *_as_words(options)]
        write_findings(model, findings.iloc[:top], out, title, notes, again)
    else:
        print_table(findings.iloc[:top], format, out)
    console.err.print("\n".join(map(shown, notes)), soft_wrap=True)
    is_blind = findings.empty and findings.attrs["unjudged"]
    if strict and (is_blind or findings["verdict"].isin(["nonsense", "unknown"]).any()):
        raise Exit(1)


def _as_words(options: dict[str, object]) -> Iterator[str]:
    """The options that were given, as they would be typed again."""
    for name, given in options.items():
        for value in filter(None, given if isinstance(given, list) else [given]):
            yield f"--{name.replace('_', '-')}"
            if value is not True:
                yield _as_word(value)


def _as_word(value: object) -> str:
    """A page names no folder of the machine that made it."""
    return Path(str(value)).name if Path(str(value)).is_absolute() else str(value)
