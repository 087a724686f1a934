"""`sortal study`: intrusion studies."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option, Typer

from sortal.cli import reading
from sortal.cli.options import Seed
from sortal.cli.tables import Format, Out, print_table
from sortal.errors import InputError
from sortal.files import check_output
from sortal.keywords import FileKeywords
from sortal.outputs.terminal import console

app = Typer(help="Make an intrusion study, and score its responses.", no_args_is_help=True)


@app.command()
def make(
    models: Annotated[list[Path], Argument(metavar="MODEL...", help="The models to compare.")],
    out: Annotated[Path, Option(metavar="FILE", help="The sheet, for participants.")],
    key: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="The key, which participants must not see.",
            show_default="the sheet's name + -key",
        ),
    ] = None,
    task: Annotated[
        Literal["word", "feature-type"] | None, Option(help="Just one task.", show_default="both")
    ] = None,
    items: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Items for each model and task.", show_default="all"),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Write word-intrusion and feature-type-intrusion items, shuffled and blind, and their key."""
    from sortal.evaluation.study import make_study
    from sortal.model_api import load
    from sortal.outputs.tables import table_format, write_table

    check_output(out, models)
    key = key or out.with_stem(f"{out.stem}-key")
    check_output(key, models)
    if key.resolve() == out.resolve():
        raise InputError("The sheet and the key need two files: participants must not see the key.")
    sheet_format, key_format = table_format(out), table_format(key)
    named = {name: load(path) for name, path in zip(_names(models), models, strict=True)}
    study = make_study(named, task=task, items=items, seed=seed)
    write_table(study.key, key, key_format)
    write_table(study.sheet, out, sheet_format)
    print_table(study.key.groupby(["task", "model"]).size().reset_index(name="items"))
    console.err.print(f"Wrote {len(study.sheet):,} items to {out}, and their key to {key}.")


@app.command()
@reading.options(FileKeywords)
def score(
    responses: Annotated[
        Path, Argument(help="A table of item and response, or one with a column for each item.")
    ],
    key: Annotated[Path, Option(metavar="FILE", help="The key that was made with the sheet.")],
    format: Format = None,
    out: Out = None,
    **how_to_read: Any,
) -> None:
    """Score the responses: precision, Fleiss' kappa, and a t-test between the models."""
    if out is not None:
        check_output(out, [responses, key])
    from sortal.evaluation.study_scores import score_study

    print_table(score_study(responses, key, **how_to_read), format, out)


def _names(models: list[Path]) -> list[str]:
    """Each file's stem, or its path where two have one stem."""
    stems = [path.stem for path in models]
    return [str(path) if stems.count(path.stem) > 1 else path.stem for path in models]
