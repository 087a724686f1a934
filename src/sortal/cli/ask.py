"""`sortal ask`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sortal.cli import reading
from sortal.cli.options import ModelFile
from sortal.cli.tables import Format, Out, print_table
from sortal.errors import InputError
from sortal.files import check_output
from sortal.keywords import PairKeywords
from sortal.outputs.terminal import console

if TYPE_CHECKING:
    from sortal.queries.ask import Answer


@reading.options(PairKeywords)
def ask(
    model_file: ModelFile,
    thing: Annotated[str | None, Argument(metavar="[OBJECT]", help="A noun or an entity.")] = None,
    predicate: Annotated[
        str | None, Argument(metavar="[PREDICATE]", help="An adjective, a verb or a relation.")
    ] = None,
    pairs: Annotated[
        Path | None,
        Option(metavar="FILE", help="Ask about each row of a table of object and predicate."),
    ] = None,
    format: Format = None,
    out: Out = None,
    **how_to_read: Any,
) -> None:
    """Say whether a predicate can sensibly be said of an object, and why."""
    if (predicate is None) if pairs is None else (thing is not None):
        raise InputError(
            "Give an object and a predicate, or else --pairs FILE. Quote a name of several words."
        )
    if out is not None:
        check_output(out, [model_file, pairs])
    from sortal.model_api import load

    model = load(model_file)
    if thing is not None and predicate is not None:
        _print_answer(model.ask(thing, predicate), format, out)
        return
    assert pairs is not None
    answers = model.ask_pairs(pairs, **how_to_read)
    print_table(answers, format, out)
    if unknown := int(answers["plausibility"].isna().sum()):
        console.err.print(
            f"Rows with a name that the model lacks: {unknown:,} of {len(answers):,}."
        )


def _print_answer(answer: "Answer", format: str | None, out: Path | None) -> None:
    if format is None and out is None:
        from sortal.outputs.terminal.predicability import show_answer

        show_answer(answer)
    else:
        print_table(answer.table(), format, out)
