"""`sortal demo`."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

from typer import Option

from sortal.cli import console
from sortal.files import check_output

_QUESTIONS = (("banana", "blue"), ("banana", "hour-long"))


def demo(
    out: Annotated[Path, Option(help="The model file to write.")] = Path("demo.sortal"),
) -> None:
    """Learn a bundled, model-written text about 60 everyday things, and show the result."""
    check_output(out)
    from sortal.cli.overview import show_overview
    from sortal.cli.pairs_view import show_answer
    from sortal.pipeline.text import learn

    console.err.print("Learning the demo's text, which is model-written.")
    folder = Path(str(files("sortal") / "demo"))
    model = learn(folder / "text", terms=folder / "terms.txt", jobs=1)
    model.save(out)
    show_overview(model)
    for thing, predicate in _QUESTIONS:
        console.out.print()
        show_answer(model.ask(thing, predicate))
    console.err.print(f"\nSaved {out}. Try: sortal show {out} owl")
