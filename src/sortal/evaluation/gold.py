"""Gold categories: reading them, and what the model confuses."""

import logging

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints
from sortal.readers.cleaning import label_key
from sortal.readers.options import ReadOptions
from sortal.readers.tables.columns import TERM, Column
from sortal.readers.tables.table import TableSource, numbers, read_table, require_filled

logger = logging.getLogger(__name__)

CATEGORY = Column("category", ("categories", "class", "label", "gold", "group", "superordinate"))
_TYPICALITY = Column("typicality", ("rating", "score"), is_measure=True)
_NOT_RATED = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan")


def read_gold(source: TableSource, options: ReadOptions) -> pd.DataFrame:
    """Term and category, sorted, with each term in its most typical category."""
    table = read_table(source, [TERM, CATEGORY], [_TYPICALITY], options)
    require_filled(table, "term")
    name, blank = table.attrs["source"], table["category"] == ""
    if blank.all():
        raise InputError(f"{name} gives no term a category.")
    if blank.any():
        logger.warning("%s: rows with no category, which are left out: %d.", name, blank.sum())
    table = table[~blank].copy()
    table["term"] = table["term"].str.split().str.join(" ")
    table["category"] = table.groupby(table["category"].map(label_key))["category"].transform("min")
    if "typicality" in table:
        table["typicality"] = -ratings_in(table, "typicality")
        table = table.sort_values(["typicality", "category"])
    else:
        _require_one_category(table.drop_duplicates(), name)
    gold = table.drop_duplicates("term").sort_values("term")[["term", "category"]]
    gold.attrs["source"] = name
    return gold


def ratings_in(table: pd.DataFrame, name: str) -> Floats:
    """A column as numbers, with NaN where it is blank or has a mark for that."""
    return numbers(table.replace({name: dict.fromkeys(_NOT_RATED, "")}), name, blank=np.nan)


def _require_one_category(table: pd.DataFrame, source: str) -> None:
    if len(repeated := table[table.duplicated("term")]):
        term = repeated["term"].iloc[0]
        rows = table[table["term"] == term]["category"]
        places = " and ".join(f"'{name}' (line {line})" for line, name in rows[:2].items())
        raise InputError(
            f"{source}: '{term}' is in both {places}. Keep one, or add a column 'typicality' "
            "that says in which it is the more typical."
        )


def confusions(gold: pd.DataFrame, learnt: Ints) -> pd.DataFrame:
    """The terms that are in a learnt category which another gold category leads; most first."""
    table = gold.assign(learnt=learnt)
    table["taken_for"] = table.groupby("learnt")["category"].transform(lambda c: c.mode().iloc[0])
    strays = table[table["category"] != table["taken_for"]].groupby(["category", "taken_for"])
    rows = strays["term"].agg(count="size", terms=", ".join).reset_index()
    return rows.sort_values("count", ascending=False, kind="stable", ignore_index=True)


def no_common_term(source: str, theirs: list[str], own: list[str]) -> InputError:
    return InputError(
        f"{source} has no term in common with the model. Its terms begin "
        f"{', '.join(theirs[:3])}; the model's begin {', '.join(own[:3])}."
    )
