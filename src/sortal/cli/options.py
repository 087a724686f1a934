"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ModelFile = Annotated[Path, Argument(metavar="MODEL", help="A model file.", show_default=False)]
ModelOut = Annotated[Path, Option("--out", help="The model file to write.", show_default=False)]
Seed = Annotated[int, Option(min=0, help="The same input and seed give the same model.")]
Jobs = Annotated[int | None, Option(min=1, help="Worker processes.", show_default="one a core")]
PinFiles = Annotated[
    list[Path] | None,
    Option(
        "--pins",
        metavar="FILE",
        help="Corrections: a table of term and label, or of object, predicate and verdict.",
        show_default=False,
    ),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
]
Corpus = Annotated[
    list[Path],
    Argument(metavar="CORPUS...", help="Files or folders of text, or - for standard input."),
]
Language = Annotated[str, Option(metavar="CODE", help="The language of the text, such as de.")]
Stop = Annotated[
    Path | None,
    Option(metavar="FILE", help="Words and patterns to ignore, one a line: xxx, tmp*, /n[0-9]+/."),
]
Tagger = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="fast, lemmas, spacy or spacy:PIPELINE.",
        show_default="fast for English, else lemmas",
    ),
]
