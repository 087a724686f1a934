"""The explorer: a model as one page."""

from pathlib import Path

from sortal.files import PathLike, check_output
from sortal.model.categories import Categories
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.outputs.report.facts import facts_of
from sortal.outputs.report.page import check_page_name, write_page
from sortal.outputs.report.pair_data import pair_data
from sortal.outputs.report.reviewing import review_data
from sortal.outputs.report.text_data import text_data
from sortal.progress import step


def write_report(
    model: Parts, path: PathLike, *, sentences: bool = True, title: str | None = None
) -> None:
    check_page_name(path)
    check_output(path)
    with step("Writing the report"):
        again = ["report", *["--no-sentences"] * (not sentences)]
        data = facts_of(model) | {"review": review_data(model, path, again)}
        if model.has(Categories):
            data |= text_data(model, sentences)
        if model.has(Predicability):
            data |= pair_data(model)
        write_page(
            path,
            title or Path(path).stem,
            data,
            "explorer/main.js",
            ["table", "review", "explorer"],
        )
