"""`sortal develop`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from sortal.cli.cluster import cluster
from sortal.cli.learn import keywords_of, learn
from sortal.cli.options import Corpus
from sortal.cli.tables import Format, make_folder, print_table, save_all
from sortal.evaluation.development import SEEDS, STEPS
from sortal.outputs.terminal import console
from sortal.signatures import taking_options_of


@taking_options_of(learn, but=["pins"])
def develop(
    corpus: Corpus,
    by: Annotated[
        str,
        Option(
            metavar="FIELD", help="The documents' field of numbers or dates, such as age_months."
        ),
    ],
    gold: Annotated[
        Path | None,
        Option(metavar="FILE", help="A table of term and category, to score each step against."),
    ] = None,
    steps: Annotated[
        int, Option(metavar="N", help="How many steps. Each adds about as much text.")
    ] = STEPS,
    seeds: Annotated[
        int, Option(metavar="N", help="How many runs, with seeds from --seed up.")
    ] = SEEDS,
    particles: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Learn in one pass with this many particles, for bcf, bayescat or nonparametric.",
            show_default="each step learns from all the text so far",
        ),
    ] = None,
    format: Format = None,
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write the plots and all the tables here.")
    ] = None,
    **of_learn: Any,
) -> None:
    """Draw learning curves: learn from more and more of a corpus, in the order of a field."""
    if out is not None:
        make_folder(out, "curves.tsv")
    from sortal.evaluation.development.develop import develop

    with cluster(of_learn["scheduler"]) as executor:
        result = develop(
            corpus,
            by=by,
            gold=gold,
            steps=steps,
            seeds=seeds,
            particles=particles,
            executor=executor,
            skip=[out] if out else [],
            **keywords_of(of_learn),
        )
    print_table(result.curves, format)
    if out is not None:
        save_all(out, result.tables, result.figures)
        console.err.print(f"Wrote the plots and the tables to {out}.")
