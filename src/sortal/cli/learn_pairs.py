"""`sortal learn-pairs`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sortal.cli import reading
from sortal.cli.cluster import cluster
from sortal.cli.options import Jobs, ModelOut, PinFiles, Scheduler, Seed
from sortal.files import check_output
from sortal.keywords import TableKeywords
from sortal.outputs.terminal import console
from sortal.settings import MAX_TREES


class Structure(StrEnum):
    AUTO = "auto"
    TREE = "tree"
    FLAT = "flat"


@reading.options(TableKeywords)
def learn_pairs(
    tables: Annotated[
        list[Path],
        Argument(
            metavar="TABLE...",
            help="Triples, RDF, pairs or wide sheets.",
        ),
    ],
    out: ModelOut,
    structure: Annotated[
        Structure,
        Option(
            help="The model that answers. auto takes the one that predicts held-out pairs best."
        ),
    ] = Structure.AUTO,
    max_trees: Annotated[
        int,
        Option(min=1, metavar="N", help="The most trees, for predicates that do not fit into one."),
    ] = MAX_TREES,
    types: Annotated[
        Path | None, Option(metavar="FILE", help="A table of entity and type.")
    ] = None,
    type_column: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="The column or relation that gives types, or '' for none.",
            show_default="one that evidently does",
        ),
    ] = None,
    labels: Annotated[
        Path | None, Option(metavar="FILE", help="A table of name and label.")
    ] = None,
    pins: PinFiles = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    **how_to_read: Any,
) -> None:
    """Learn a schema, and what can sensibly be said of what, from tables or graphs."""
    check_output(out, [*tables, *(pins or ()), types, labels])
    from sortal.outputs.terminal.predicability import describe
    from sortal.pipeline import pairs

    with cluster(scheduler) as executor:
        model = pairs.learn_pairs(
            tables,
            structure=structure.value,
            max_trees=max_trees,
            types=types,
            type_column=type_column,
            labels=labels,
            pins=pins,
            seed=seed,
            jobs=jobs,
            executor=executor,
            **how_to_read,
        )
    model.save(out)
    console.err.print(describe(model))
    console.err.print(f"Saved {out}. Try `sortal show` and `sortal ask` on it.")
