"""`sortal terms`."""

from typing import Annotated, Any

from typer import Option

from sortal.cli import reading
from sortal.cli.options import Corpus, Jobs, Language, Stop, Tagger
from sortal.cli.tables import Format, Out, print_table
from sortal.files import check_output
from sortal.keywords import TextKeywords
from sortal.outputs.terminal import console
from sortal.settings import TextSettings


@reading.options(TextKeywords)
def terms(
    corpus: Corpus,
    top: Annotated[
        int | None,
        Option(min=1, metavar="N", help="How many terms.", show_default="as many as learn takes"),
    ] = None,
    whole: Annotated[
        bool,
        Option("--all", help="The whole vocabulary, with rare terms, adjectives and verbs."),
    ] = False,
    stop: Stop = None,
    language: Language = TextSettings.language,
    tagger: Tagger = None,
    format: Format = None,
    out: Out = None,
    jobs: Jobs = None,
    **how_to_read: Any,
) -> None:
    """List the terms that learn would find, as a table to edit and pass to --terms."""
    if out is not None:
        check_output(out, [*corpus, stop])
    from sortal.pipeline.terms import find_terms

    found = find_terms(
        corpus,
        top=top,
        all=whole,
        stop=stop,
        language=language,
        tagger=tagger,
        jobs=jobs,
        **how_to_read,
        skip=() if out is None else (out,),
    )
    print_table(found, format, out)
    if top and len(found) < top:
        console.err.print(f"The corpus has no more than these {len(found):,} terms.")
    if out is not None and str(out) != "-":
        console.err.print(f"Saved {out}. Edit it, and pass it to `sortal learn` with --terms.")
