"""`sortal learn-pairs` and `sortal ask`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sortal.cli import reading
from sortal.cli.cluster import cluster
from sortal.cli.options import Jobs, ModelFile, ModelOut, PinFiles, Scheduler, Seed
from sortal.cli.tables import Format, Out, print_table
from sortal.errors import InputError
from sortal.files import check_output
from sortal.outputs.terminal import console

if TYPE_CHECKING:
    from sortal.queries.ask import Answer


class Structure(StrEnum):
    AUTO = "auto"
    TREE = "tree"
    FLAT = "flat"


def learn_pairs(
    tables: Annotated[
        list[Path],
        Argument(
            metavar="TABLE...",
            help="Tables of object, predicate and an optional count; triples; or wide sheets.",
        ),
    ],
    out: ModelOut,
    structure: Annotated[
        Structure,
        Option(help="Which answers. auto: the one that predicts held-out pairs best."),
    ] = Structure.AUTO,
    types: Annotated[Path | None, Option(help="A table of entity and type.")] = None,
    pins: PinFiles = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    layout: reading.TableLayout = None,
    object_column: reading.ObjectColumn = None,
    predicate_column: reading.PredicateColumn = None,
    count_column: reading.CountColumn = None,
    head_column: reading.HeadColumn = None,
    relation_column: reading.RelationColumn = None,
    tail_column: reading.TailColumn = None,
    sheet: reading.Sheet = None,
    encoding: reading.Encoding = None,
) -> None:
    """Learn what can sensibly be said of what from a table of observations."""
    check_output(out, [*tables, *(pins or ()), types])
    from sortal.outputs.terminal.predicability import describe
    from sortal.pipeline import pairs

    with cluster(scheduler) as executor:
        model = pairs.learn_pairs(
            tables,
            structure=structure.value,
            types=types,
            pins=pins,
            seed=seed,
            jobs=jobs,
            executor=executor,
            layout=layout,
            object_column=object_column,
            predicate_column=predicate_column,
            count_column=count_column,
            head_column=head_column,
            relation_column=relation_column,
            tail_column=tail_column,
            sheet=sheet,
            encoding=encoding,
        )
    model.save(out)
    console.err.print(describe(model))
    console.err.print(f"Saved {out}. Try `sortal show` and `sortal ask` on it.")


def ask(
    model_file: ModelFile,
    thing: Annotated[str | None, Argument(metavar="[OBJECT]", show_default=False)] = None,
    predicate: Annotated[str | None, Argument(metavar="[PREDICATE]", show_default=False)] = None,
    pairs: Annotated[
        Path | None, Option(help="A table of object and predicate: ask about every row.")
    ] = None,
    format: Format = None,
    out: Out = None,
    object_column: reading.ObjectColumn = None,
    predicate_column: reading.PredicateColumn = None,
    sheet: reading.Sheet = None,
    encoding: reading.Encoding = None,
) -> None:
    """Can this predicate sensibly be said of this object, and why?"""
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
    columns = {"object_column": object_column, "predicate_column": predicate_column}
    answers = model.ask_pairs(pairs, sheet=sheet, encoding=encoding, **columns)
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
