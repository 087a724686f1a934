"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sortal.keywords import MEANINGS

ModelFile = Annotated[Path, Argument(metavar="MODEL", help="A model file.", show_default=False)]
ModelOut = Annotated[
    Path, Option("--out", metavar="FILE", help="The model file to write.", show_default=False)
]
Seed = Annotated[int, Option(min=0, metavar="N", help=MEANINGS["seed"])]
Jobs = Annotated[int | None, Option(min=1, metavar="N", help=MEANINGS["jobs"], show_default=False)]
PinFiles = Annotated[
    list[Path] | None,
    Option(
        "--pins",
        metavar="FILE",
        help="Corrections: an edited glossary, a file that the explorer saved, or a table of "
        "term and label, or of object, predicate and verdict. Repeatable.",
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
Language = Annotated[str, Option(metavar="CODE", help=MEANINGS["language"])]
Stop = Annotated[
    Path | None,
    Option(metavar="FILE", help="Words and patterns to ignore, one a line: xxx, tmp*, /n[0-9]+/."),
]
Tagger = Annotated[str | None, Option(metavar="NAME", help=MEANINGS["tagger"], show_default=False)]
