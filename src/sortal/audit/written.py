"""Rows as the user wrote them. Names are shared between rows, so millions of rows stay small."""

import numpy as np
import pandas as pd

from sortal.evidence.arrays import Ints
from sortal.evidence.observations import Observations


def as_written(rows: Observations, chosen: Ints) -> pd.DataFrame:
    """Head, relation and tail. The tail is an entity, a literal, a sheet's cell, or empty."""
    tails = rows.tail_texts(chosen)
    columns = {
        "head": named(rows.objects, rows.head_of_row[chosen]),
        "relation": named(rows.relations, rows.relation_of_row[chosen]),
        "tail": pd.Series(tails, dtype=object, copy=False),
    }
    return pd.DataFrame(columns, copy=False)


def named(names: list[str] | tuple[str, ...], positions: Ints) -> pd.Series:
    return pd.Series(np.array(names, object)[positions], dtype=object, copy=False)
