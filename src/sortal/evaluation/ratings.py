"""People's ratings of typicality, plausibility or similarity, beside a model's own figures."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evaluation.bootstrap import Scorer
from sortal.evaluation.gold import CATEGORY, ratings_in
from sortal.evidence.arrays import Floats, Ints
from sortal.files import PathLike
from sortal.model.categories import Categories
from sortal.model_api import Model
from sortal.queries.names import term_positions
from sortal.queries.similarity import term_vectors
from sortal.readers.options import ReadOptions
from sortal.readers.tables.columns import OBJECT, PREDICATE, TERM, Column
from sortal.readers.tables.table import TableSource, read_table, require_filled

_PAIRED = [f"{name}{gap}" for name in ("word", "term", "concept", "item", "w") for gap in ("", " ")]
_RATED = Column("term", (*TERM.aliases, OBJECT.name, *OBJECT.aliases))
_RATING = Column(
    "rating", ("ratings", "typicality", "plausibility", "acceptability", "score"), is_measure=True
)
_FIRST = Column("term", (*TERM.aliases, *(name + mark for name in _PAIRED for mark in "1a")))
_OTHER = Column("other", tuple(name + mark for name in _PAIRED for mark in "2b"))
_LIKENESS = Column(
    "rating",
    (*_RATING.aliases, "similarity", "sim", "relatedness", "simlex999", "human (mean)"),
    is_measure=True,
)
_WORD_CLASS = r"-[nvj]$"  # as MEN writes it: sun-n
_FEWEST = 3


def rated_items(model: Model, source: TableSource, options: ReadOptions) -> pd.DataFrame:
    """Item, rating, and the model's value, which is missing for an item that it lacks.

    With a predicate column the ratings are of plausibility, with a second term's of similarity,
    and else of typicality. Several ratings of one item count as their mean.
    """
    table = read_table(source, [_RATED, _RATING], [PREDICATE, CATEGORY, _OTHER], options)
    return _items(model, table)


def rated_pairs(model: Model, source: TableSource, options: ReadOptions) -> pd.DataFrame:
    """The same for similarity alone, so that the table needs no header."""
    try:
        table = read_table(source, [_FIRST, _OTHER, _LIKENESS], options=options)
    except InputError as error:
        if isinstance(source, pd.DataFrame):
            raise
        table = _parted_by_spaces(source, error)
    return _items(model, table)


def _parted_by_spaces(source: PathLike, otherwise: InputError) -> pd.DataFrame:
    """Lines of two words and a number, as MEN is published."""
    try:
        rows = pd.read_csv(
            Path(source), sep=" ", header=None, keep_default_na=False, dtype={2: float}
        )
        table = rows.set_axis(["term", "other", "rating"], axis="columns").astype(str)
    except (OSError, ValueError):
        raise otherwise from None
    table.attrs["source"] = Path(source).name
    return table


def _items(model: Model, table: pd.DataFrame) -> pd.DataFrame:
    require_filled(table, "term")
    table["rating"] = ratings_in(table, "rating")
    rated = (
        _plausibility if "predicate" in table else _similarity if "other" in table else _typicality
    )
    items = rated(model, table.dropna())
    items.attrs["source"] = table.attrs["source"]
    return items


def _similarity(model: Model, table: pd.DataFrame) -> pd.DataFrame:
    """The order of a pair's terms does not matter."""
    pairs = np.sort(
        table[["term", "other"]].replace(_WORD_CLASS, "", regex=True).to_numpy(), axis=1
    )
    means = table.assign(term=pairs[:, 0], other=pairs[:, 1]).groupby(["term", "other"])["rating"]
    items, vectors = means.mean().reset_index(), term_vectors(model)
    terms, others = (term_positions(model, items[name]) for name in ("term", "other"))
    cosines = np.where(
        (terms >= 0) & (others >= 0), (vectors[terms] * vectors[others]).sum(axis=1), np.nan
    )
    return items[["rating"]].assign(item=items["term"] + " + " + items["other"], value=cosines)


def _plausibility(model: Model, table: pd.DataFrame) -> pd.DataFrame:
    pairs = table.groupby(["term", "predicate"])["rating"].mean().reset_index()
    answers = model.ask_pairs(pairs.rename(columns={"term": "object"}))
    names = pairs["term"] + " + " + pairs["predicate"]
    return pairs[["rating"]].assign(item=names, value=answers["plausibility"])


def _typicality(model: Model, table: pd.DataFrame) -> pd.DataFrame:
    """A model has a term in one category, so the term counts with its highest rating."""
    means = table.groupby([name for name in ("term", "category") if name in table])["rating"].mean()
    items = means.groupby("term").max().rename_axis("item").reset_index()
    terms = term_positions(model, items["item"])
    return items.assign(value=np.append(model.part(Categories).typicality, np.nan)[terms])


def correlation(items: pd.DataFrame, name: str) -> Scorer:
    """Spearman's ρ over the items that the model has, as a measure of that name."""
    known, source = items.dropna(), items.attrs["source"]
    if len(known) < _FEWEST:
        raise InputError(
            f"The model has {len(known)} of the {len(items):,} items rated in {source}, and a "
            f"correlation needs at least {_FEWEST}."
        )
    for column, whose in (("rating", f"The ratings in {source}"), ("value", "The model's values")):
        if known[column].nunique() == 1:
            raise InputError(f"{whose} are the same for every item, so nothing can correlate.")
    return Scorer(len(known), partial(_spearman, name, known[["rating", "value"]].to_numpy(float)))


def _spearman(name: str, columns: Floats, rows: Ints) -> dict[str, float]:
    ranks = pd.DataFrame(columns[rows]).rank().to_numpy()  # scipy.stats is slow to import
    with np.errstate(invalid="ignore"):  # a resample of a few items may be constant
        return {name: float(np.corrcoef(ranks.T)[0, 1])}
