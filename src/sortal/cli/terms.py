"""`sortal terms`."""

from typing import Annotated

from typer import Option

from sortal.cli import reading
from sortal.cli.learn import Corpus, Language, Tagger
from sortal.cli.options import Jobs
from sortal.cli.tables import Format, Out, print_table
from sortal.files import check_output
from sortal.outputs.terminal import console
from sortal.settings import TextSettings


def terms(
    corpus: Corpus,
    top: Annotated[
        int | None,
        Option(min=1, metavar="N", help="How many terms.", show_default="as many as learn takes"),
    ] = None,
    language: Language = TextSettings.language,
    tagger: Tagger = None,
    format: Format = None,
    out: Out = None,
    jobs: Jobs = None,
    where: reading.Where = None,
    text_column: reading.TextColumn = None,
    sheet: reading.Sheet = None,
    encoding: reading.Encoding = None,
) -> None:
    """The terms that learn would find, as a table to edit and pass to --terms."""
    if out is not None:
        check_output(out, corpus)
    from sortal.pipeline.terms import find_terms

    found = find_terms(
        corpus,
        top=top,
        language=language,
        tagger=tagger,
        jobs=jobs,
        where=where,
        text_column=text_column,
        sheet=sheet,
        encoding=encoding,
        ignore=() if out is None else (out,),
    )
    print_table(found, format, out)
    if top and len(found) < top:
        console.err.print(f"The corpus has no more than these {len(found):,} terms.")
    if out is not None and str(out) != "-":
        console.err.print(f"Saved {out}. Edit it, and pass it to `sortal learn` with --terms.")
