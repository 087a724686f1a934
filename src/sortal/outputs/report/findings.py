"""An audit's findings as a page, on which to filter them and to mark them as fine or wrong."""

from collections.abc import Sequence

import pandas as pd

from sortal.audit.blanks import keys_of_blanks
from sortal.evidence.vocabulary import positions_in
from sortal.files import PathLike
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.outputs.report.page import Record, frame_columns, write_page
from sortal.outputs.report.reviewing import review_data
from sortal.queries.display import DisplayNames
from sortal.queries.phrasing import Phrasing

MOST_ROWS = 30_000
_FACETS = ("verdict", "relation", "check", "pattern")
_NAMES = ("object", "head", "relation", "tail", "suggestion")


def write_findings(
    model: Parts,
    frame: pd.DataFrame,
    path: PathLike,
    title: str,
    notes: Sequence[str],
    arguments: Sequence[str],
) -> None:
    """The frame's first rows, which are its worst. `arguments` are the audit's, after the model."""
    of_blanks = "head" not in frame
    whole = frame.join(keys_of_blanks(frame)).assign(tail="") if of_blanks else frame
    rows, rest = whole.iloc[:MOST_ROWS], whole.iloc[MOST_ROWS:]
    omitted = rest.groupby([name for name in _FACETS if name in rest]).size()
    named = {name for column in _NAMES if column in rows for name in rows[column].dropna()}
    display = DisplayNames.of(model)
    shown = ((name, display(name)) for name in sorted(named | set(rest["relation"].unique())))
    data = {
        "notes": [note for note in notes if not note.startswith(" ")],  # patterns have a view
        "columns": list(frame.columns),
        "rows": _coded(rows.assign(phrase=_pinnable_phrases(model, rows))),
        "omitted": frame_columns(omitted.reset_index(name="count")),
        "shown": [(name, short) for name, short in shown if short != name],
        "ofBlanks": of_blanks,
        "ofFacts": "--facts" in arguments,
        "harmless": "nonsense" if of_blanks else "sensible",
        "review": review_data(model, path, ["audit", *arguments], frame.attrs.get("marks", ())),
    }
    write_page(path, title, data, "findings.js", ["table", "review"])


def _pinnable_phrases(model: Parts, rows: pd.DataFrame) -> list[str]:
    """Each row's predicate in words, if the model knows both names and so can pin the pair."""
    counts, say = model.part(Predicability).counts, Phrasing.of(model)
    objects, predicates = (rows[name].tolist() for name in ("object", "predicate"))
    phrases = {name: say(name) for name in set(predicates) & set(counts.predicates)}
    places = positions_in(counts.objects, objects).tolist()
    return [phrases.get(name, "") * (at >= 0) for name, at in zip(predicates, places, strict=True)]


def _coded(rows: pd.DataFrame) -> Record:
    """Each column as its distinct values, and the position of each row's among them."""
    coded = {}
    for name, cells in frame_columns(rows).items():
        distinct: dict[object, int] = {}
        codes = [distinct.setdefault(cell, len(distinct)) for cell in cells]
        coded[name] = (list(distinct), codes)
    return coded
