"""What changed between two models, as a page."""

import json

import pandas as pd

from sortal.files import PathLike
from sortal.model.comparison import Changes
from sortal.outputs.report.page import check_page_name, write_page


def write_changes(changes: Changes, path: PathLike, title: str) -> None:
    check_page_name(path)
    data = {
        "notes": changes.notes,
        "changed": json.loads(changes.changed.to_json(orient="records")),
        "categories": _table(changes.categories),
        "moved": _table(changes.moved.replace({"flagged": {True: "yes", False: "no"}})),
    }
    write_page(path, title, data, ["table.css", "changes.css", "table.js", "changes.js"])


def _table(frame: pd.DataFrame) -> dict[str, list]:
    return {"columns": list(frame.columns), "rows": json.loads(frame.to_json(orient="values"))}
