"""How alike terms are: their vectors, their neighbours, and the similarity of any two."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.model.categories import Categories, Terms
from sortal.model.descriptions import TermVectors
from sortal.model.parts import Parts
from sortal.queries.names import placed_terms

if TYPE_CHECKING:
    import pandas as pd

_NEIGHBOURS, _BLOCK, _DIGITS = 20, 256, 4


def term_vectors(model: Parts, dtype: type[np.floating] = np.float64) -> Floats:
    """Of length 1. A model of format 1 has only those that its categories were learnt from."""
    part = model.part(TermVectors) if model.has(TermVectors) else model.part(Categories)
    vectors = part.vectors.astype(dtype)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(min=1e-9)[:, None]
    return vectors


def neighbours_of(vectors: Floats, terms: Ints, most: int) -> tuple[Ints, Floats]:
    """For some terms, the most similar others in order, and their similarities."""
    blocks = np.array_split(terms, len(terms) // _BLOCK + 1)
    near, cosines = zip(*(_nearest(vectors, block, most) for block in blocks), strict=True)
    return np.concatenate(near), np.concatenate(cosines)


def _nearest(vectors: Floats, terms: Ints, most: int) -> tuple[Ints, Floats]:
    cosines, most = vectors[terms] @ vectors.T, min(most, len(vectors) - 1)
    cosines[np.arange(len(terms)), terms] = -np.inf
    near = np.sort(np.argpartition(-cosines, most, axis=1)[:, :most], axis=1)
    order = np.argsort(-np.take_along_axis(cosines, near, axis=1), axis=1, kind="stable")
    near = np.take_along_axis(near, order, axis=1)
    return near, np.take_along_axis(cosines, near, axis=1)


def neighbours_table(model: Parts) -> "pd.DataFrame":
    import pandas as pd

    names, vectors = np.array(model.part(Terms).names, object), term_vectors(model)
    near, cosines = neighbours_of(vectors, np.arange(len(names)), _NEIGHBOURS)
    terms, places = np.indices(near.shape).reshape(2, -1)
    columns = {"term": names[terms], "rank": places + 1, "other": names[near.ravel()]}
    return pd.DataFrame(columns | {"similarity": cosines.ravel().round(_DIGITS)})


def vectors_table(model: Parts) -> "pd.DataFrame":
    import pandas as pd

    table = pd.DataFrame(term_vectors(model).round(6)).rename(columns=lambda at: f"d{at + 1}")
    table.insert(0, "term", model.part(Terms).names)
    return table


def similarity(
    model: Parts, terms: str | Iterable[str] | None, others: str | Iterable[str] | None
) -> "float | pd.DataFrame":
    import pandas as pd

    names, vectors = pd.Index(model.part(Terms).names), term_vectors(model)

    def positions(asked: str | Iterable[str] | None) -> Ints:
        if asked is None:
            return np.arange(len(names))
        return placed_terms(model, [asked] if isinstance(asked, str) else asked)

    rows = positions(terms)
    columns = rows if others is None and not isinstance(terms, str) else positions(others)
    cosines = (vectors[rows] @ vectors[columns].T).round(_DIGITS)
    if isinstance(terms, str) and isinstance(others, str):
        return float(cosines.item())
    return pd.DataFrame(cosines, names[rows].rename("term"), names[columns].rename("other"))
