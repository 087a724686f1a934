"""`sortal update`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sortal.cli import reading
from sortal.cli.cluster import cluster
from sortal.cli.options import Jobs, ModelFile, ModelOut, PinFiles, Scheduler
from sortal.files import check_output, sole_writer
from sortal.keywords import TableKeywords, TextAndTermKeywords
from sortal.outputs.terminal import console

_OWN = ("model_file", "inputs", "out", "scheduler", "whole_sentences", "how_to_read")


def _same(*flags: str, **settings: Any) -> Any:
    """An option of `learn`. It is taken, so that a change can be refused by name."""
    return Option(*flags, hidden=True, **settings)


@reading.options(TextAndTermKeywords, TableKeywords)
def update(
    model_file: ModelFile,
    out: ModelOut,
    inputs: Annotated[
        list[Path] | None,
        Argument(metavar="[INPUT]...", help="More text, or more tables.", show_default=False),
    ] = None,
    pins: PinFiles = None,
    terms: Annotated[Path | None, Option(metavar="FILE", help="Terms to add.")] = None,
    types: Annotated[
        Path | None, Option(metavar="FILE", help="More rows of entity and type.")
    ] = None,
    categories: Annotated[
        int | None, Option(metavar="N", help="A new number of categories.")
    ] = None,
    feature_types: Annotated[
        int | None, Option(metavar="N", help="A new number of feature types.")
    ] = None,
    tagger: Annotated[
        str | None, Option(metavar="spacy:FOLDER", help="The model's tagger, if that is a folder.")
    ] = None,
    encoder: Annotated[
        str | None, Option(metavar="FOLDER", help="The model's encoder, if that is a folder.")
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    language: Annotated[str | None, _same()] = None,
    method: Annotated[str | None, _same()] = None,
    only: Annotated[str | None, _same()] = None,
    structure: Annotated[str | None, _same()] = None,
    seed: Annotated[int | None, _same()] = None,
    sweeps: Annotated[int | None, _same()] = None,
    chains: Annotated[int | None, _same()] = None,
    window: Annotated[int | None, _same()] = None,
    max_mentions: Annotated[int | None, _same()] = None,
    age_of_acquisition: Annotated[Path | None, _same()] = None,
    max_age: Annotated[float | None, _same()] = None,
    whole_sentences: Annotated[bool, _same("--whole-sentences")] = False,
    own_articles: Annotated[bool | None, _same("--own-articles")] = None,
    keep_duplicates: Annotated[bool | None, _same("--keep-duplicates")] = None,
    keep_repeats: Annotated[bool | None, _same("--keep-repeats")] = None,
    only_nouns_verbs_adjectives: Annotated[
        bool | None, _same("--only-nouns-verbs-adjectives")
    ] = None,
    **how_to_read: Any,
) -> None:
    """Learn from more input or from corrections, keeping the ids. --out may be the model."""
    given = {name: value for name, value in locals().items() if value is not None}
    options = {name: value for name, value in given.items() if name not in _OWN} | how_to_read
    check_output(out, [*(inputs or ()), *(pins or ()), terms, types])
    from sortal.model_api import load
    from sortal.outputs.terminal.changes import show_update
    from sortal.pipeline.update.update import update as updated

    options |= {"window": None} if whole_sentences else {}
    with sole_writer(out):
        old = load(model_file)
        with cluster(scheduler) as executor:
            new = updated(old, inputs or None, executor=executor, skip=(model_file, out), **options)
        if new is not old or not (out.exists() and out.samefile(model_file)):
            new.save(out)
    show_update(old, new)
    console.err.print(f"Saved {out}.")
