"""`sortal demo`."""

import shutil
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from typer import Option

from sortal.errors import InputError
from sortal.files import check_output
from sortal.outputs.terminal import console

_QUESTIONS = (("banana", "red"), ("banana", "hour-long"))


def demo(
    out: Annotated[
        Path, Option(metavar="FILE", help="The model file. The explorer is written beside it.")
    ] = Path("demo.sortal"),
    files_folder: Annotated[
        Path | None,
        Option("--files", metavar="FOLDER", help="Only copy the text and its terms to a folder."),
    ] = None,
) -> None:
    """Learn a bundled, model-written text about 60 everyday things, and show the result."""
    folder = Path(str(files("sortal") / "demo"))
    if files_folder:
        _copy(folder, files_folder)
        return
    report = out.with_suffix(".html")
    if report == out:
        raise InputError("--out names the model. The explorer is written beside it, as .html.")
    check_output(out)
    check_output(report)
    from sortal.outputs.terminal.overview import show_overview
    from sortal.outputs.terminal.predicability import show_answer
    from sortal.pipeline.text import learn

    console.err.print("Learning the demo's text, which is model-written.")
    model = learn(folder / "text", terms=folder / "terms.txt", jobs=1)
    model.save(out)
    model.report(report)
    show_overview(model)
    for thing, predicate in _QUESTIONS:
        console.out.print()
        show_answer(model.ask(thing, predicate))
    console.err.print(f"\nSaved {out} and {report}. Open that, or try: sortal show {out} owl")


def _copy(folder: Path, target: Path) -> None:
    copies = {
        target / source.relative_to(folder): source
        for source in sorted(folder.rglob("*"))
        if source.is_file()
    }
    for copy, source in copies.items():
        if copy.exists() and copy.read_bytes() != source.read_bytes():
            raise InputError(f"{copy} exists, and is not the demo's. Choose another folder.")
    for copy, source in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    console.err.print(f"Copied the demo's model-written text and its terms to {target}.")
