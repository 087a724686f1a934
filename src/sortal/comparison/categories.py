"""Which categories of two models are the same, which split or merged, and which terms moved."""

from typing import Any

import numpy as np
import pandas as pd

from sortal.categories.alignment import best_matches, overlaps
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.vocabulary import positions_in
from sortal.model.categories import Categories, Terms
from sortal.model.parts import Parts

_SOME = 0.25  # of the larger of two categories, which they must share to be the same
_COLUMNS = ["change", "category_before", "label_before", "category_after", "label_after"]


def category_changes(
    before: Parts, after: Parts, terms: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each link between categories, and a row for each common term."""
    places = [positions_in(model.part(Terms).names, terms) for model in (before, after)]
    old, new = parts = [model.part(Categories) for model in (before, after)]
    was, now = (part.category_of[rows] for part, rows in zip(parts, places, strict=True))
    shared = np.zeros((len(old), len(new)))
    shared[: was.max() + 1, : now.max() + 1] = overlaps(was, now)
    linked = _links(shared)
    rows: list[tuple[Any, ...]] = [
        (_kind(linked, a, b), *_named(old, a), *_named(new, b), _of(terms, (was == a) & (now == b)))
        for a, b in np.argwhere(linked).tolist()
    ]
    for b in np.flatnonzero(~linked.any(axis=0)).tolist():
        rows.append(("new", None, "", *_named(new, b), _members(after, b)))
    for a in np.flatnonzero(~linked.any(axis=1)).tolist():
        rows.append(("gone", *_named(old, a), None, "", _members(before, a)))
    sides = _side(before, places[0], "before") | _side(after, places[1], "after")
    return _table(rows), pd.DataFrame({"term": terms, "moved": ~linked[was, now], **sides})


def _table(rows: list[tuple[Any, ...]]) -> pd.DataFrame:
    table = pd.DataFrame(rows, columns=[*_COLUMNS, "terms"])
    table.insert(len(_COLUMNS), "size", table["terms"].map(len))
    table["terms"] = table["terms"].map("; ".join)
    return table.astype({"category_before": "Int64", "category_after": "Int64"})


def _side(model: Parts, terms: Ints, side: str) -> dict[str, Any]:
    categories = model.part(Categories)
    own = categories.category_of[terms]
    return {
        f"category_{side}": categories.ids[own],
        f"label_{side}": [categories.labels[category] for category in own],
        f"mentions_{side}": model.part(Terms).mentions[terms],
    }


def _links(shared: Floats) -> Bools:
    """Two are linked if they are each other's match, or if most of one is in the other."""
    old, new = shared.sum(axis=1, keepdims=True), shared.sum(axis=0, keepdims=True)
    is_match = np.arange(len(shared))[:, None] == best_matches(shared)
    is_match &= shared >= _SOME * np.maximum(old, new)
    return is_match | ((shared > 1) & (2 * shared > np.minimum(old, new)))


def _kind(linked: Bools, before: int, after: int) -> str:
    if linked[before].sum() > 1:
        return "split"
    return "merged" if linked[:, after].sum() > 1 else "matched"


def _named(categories: Categories, category: int) -> tuple[int, str]:
    return int(categories.ids[category]), categories.labels[category]


def _of(terms: list[str], chosen: Bools | Ints) -> list[str]:
    return list(np.array(terms, object)[chosen])


def _members(model: Parts, category: int) -> list[str]:
    return _of(model.part(Terms).names, model.part(Categories).members[category])
