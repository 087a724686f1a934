"""`sortal guess`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sortal.cli import reading
from sortal.cli.options import ModelFile
from sortal.cli.tables import Format, Out, print_rows, print_table
from sortal.errors import InputError
from sortal.files import check_output
from sortal.keywords import FileKeywords
from sortal.outputs.terminal import console


@reading.options(FileKeywords, but=("sheet",))
def guess(
    model_file: ModelFile,
    text: Annotated[str | None, Argument(help="A description.", show_default=False)] = None,
    texts: Annotated[
        Path | None, Option(metavar="FILE", help="Descriptions, one a line; - for standard input.")
    ] = None,
    top: Annotated[int, Option(min=1, metavar="N", help="How many terms for each text.")] = 10,
    format: Format = None,
    out: Out = None,
    **how_to_read: Any,
) -> None:
    """List the terms that a text may describe."""
    if (text is None) == (texts is None):
        raise InputError("Give one description in quotes, or else --texts FILE.")
    if out is not None:
        check_output(out, [model_file, texts])
    from sortal.model_api import load
    from sortal.queries.guess import Guess, Guesser

    model = load(model_file)
    if texts is None:
        rows = [guess[1:] for guess in Guesser(model).one(str(text), top)]
        print_rows(Guess._fields[1:], rows, format, out)
        return
    from sortal.readers.options import ReadOptions
    from sortal.readers.sources import read_lines

    lines = read_lines(texts, ReadOptions(**how_to_read))
    guesses = model.guess_texts(lines, top)
    print_table(guesses, format, out)
    answered = set(guesses["line"])
    unknown = [str(n) for n, line in enumerate(lines, 1) if line.strip() and n not in answered]
    if unknown:
        more = ", ..." * (len(unknown) > 20)
        listed = ", ".join(unknown[:20])
        console.err.print(f"No known word, so nothing is ranked, in line {listed}{more}")
