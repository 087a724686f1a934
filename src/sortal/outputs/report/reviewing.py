"""What a page needs to keep a reviewer's decisions, and to save them for the commands."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from sortal.files import PathLike
from sortal.model.categories import Terms
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.outputs.report.page import Record
from sortal.readers.review import DECISIONS, REVIEW_COLUMNS, Decision, sample_of


def review_data(
    model: Parts, page: PathLike, again: Sequence[str], earlier: Sequence[Decision] = ()
) -> Record:
    """`again` is the command that makes the page, less the model's name.

    A page of findings passes the saved file to `--ignore` as well. No model keeps its marks, so it
    starts with the `earlier` ones, and each file that it saves holds them all.
    """
    name, saved = model.file_name or "MODEL", f"{Path(page).stem}-review.csv"
    command, *arguments = again
    ignoring = ["--ignore", saved] * (command == "audit")
    commands = [
        ["update", name, "--pins", saved, "--out", name],
        [command, name, *arguments, *ignoring, "--out", Path(page).name],
    ]
    has_terms = model.has(Terms)
    names = model.part(Terms).names if has_terms else model.part(Predicability).counts.predicates
    return {
        "model": name,
        "file": saved,
        "sample": sample_of(names),
        "earlier": [{c.name: getattr(row, c.name) for c in REVIEW_COLUMNS} for row in earlier],
        "decisions": DECISIONS,
        "commands": [shlex.join(["sortal", *words]) for words in commands],
    }
