"""Where a row is in the user's files.

Rows are indexed by line. In a table joined from several files, each file's lines start at a
multiple of `LINES_A_FILE`.
"""

import pandas as pd

from sortal.evidence.arrays import Bools

LINES_A_FILE = 2**32


def place(table: pd.DataFrame, is_meant: Bools) -> str:
    """The file and line of the first row that is meant, for a message."""
    file, line = divmod(table.index[is_meant][0], LINES_A_FILE)
    files = table.attrs.get("files") or [table.attrs.get("source", "The table")]
    return f"{files[file]}, line {line}"
