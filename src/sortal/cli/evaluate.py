"""`sortal evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from sortal.cli import reading
from sortal.cli.options import Jobs, ModelFile, Seed
from sortal.cli.tables import Format, Out, print_table
from sortal.files import check_output
from sortal.keywords import TextAndTermKeywords
from sortal.outputs.terminal import console
from sortal.outputs.terminal.console import shown
from sortal.outputs.terminal.prose import some
from sortal.wording import counted

if TYPE_CHECKING:
    from sortal.evaluation.evaluate import Evaluation

_WORST_CONFUSIONS = 8
_ITEMS = {
    "gold": "gold term",
    "ratings": "rated item",
    "norms": "concept",
    "similarity": "rated pair",
    "texts": "held-out text",
}


def _file(help: str) -> Any:
    return Option(metavar="FILE", help=help, show_default=False)


@reading.options(TextAndTermKeywords)
def evaluate(
    model_file: ModelFile,
    gold: Annotated[
        Path | None, _file("A table of term and category, and perhaps typicality.")
    ] = None,
    ratings: Annotated[
        Path | None, _file("A table of term and typicality, or of object, predicate and rating.")
    ] = None,
    norms: Annotated[Path | None, _file("A table of concept and feature.")] = None,
    similarity: Annotated[
        Path | None, _file("A table of two terms and their rated similarity.")
    ] = None,
    texts: Annotated[Path | None, _file("Held-out text, or a table of term and text.")] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    format: Format = None,
    out: Out = None,
    **how_to_read: Any,
) -> None:
    """Score a model against human categories, ratings and feature norms, or held-out text."""
    if out is not None:
        check_output(out, [model_file, gold, ratings, norms, similarity, texts])
    from sortal.evaluation import evaluate as evaluation
    from sortal.model_api import load

    result = evaluation.evaluate(
        load(model_file),
        gold=gold,
        ratings=ratings,
        norms=norms,
        similarity=similarity,
        texts=texts,
        seed=seed,
        jobs=jobs,
        **how_to_read,
    )
    print_table(result.measures.round(6), format, out)
    _print_notes(result)


def _print_notes(result: "Evaluation") -> None:
    for source, count in result.counts.items():
        console.err.print(f"Scored {counted(count, _ITEMS[source])}.")
        if missing := result.missing[source]:
            names = some(missing, len(missing)) if source == "gold" else some(missing)
            console.err.print(f"Not in the model ({len(missing):,}): {names}")
    if len(result.confusions):
        console.err.print("The worst confusions:")
    for category, taken_for, count, terms in result.confusions[:_WORST_CONFUSIONS].to_numpy():
        console.err.print(shown(f"  {category} taken for {taken_for} ({count}): {terms}"))
