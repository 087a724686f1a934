"""A table of findings as a page, to filter and sort."""

import io
import json
from collections.abc import Sequence

import pandas as pd

from sortal.files import PathLike
from sortal.outputs.report.page import write_page
from sortal.outputs.tables import write_table

MOST_ROWS = 20_000


def write_findings(
    frame: pd.DataFrame, path: PathLike, title: str, notes: Sequence[str] = ()
) -> None:
    """The frame's first rows, which should be its most important. `notes` go above them."""
    if len(frame) > MOST_ROWS:
        cut = f"This page holds the first {MOST_ROWS:,} of {len(frame):,} rows; a table holds all."
        notes = [*notes, cut]
    table = io.BytesIO()
    write_table(frame.head(MOST_ROWS), table, "json")
    data = {
        "notes": list(notes),
        "columns": list(map(str, frame.columns)),
        "rows": [list(row.values()) for row in json.loads(table.getvalue())],
    }
    write_page(path, title, data, ["table.css", "table.js", "findings.js"])
