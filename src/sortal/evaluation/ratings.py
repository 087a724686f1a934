"""People's ratings of typicality or plausibility, beside a model's own figures."""

import warnings

import numpy as np
import pandas as pd
from scipy.stats import bootstrap, pearsonr, rankdata

from sortal.errors import InputError
from sortal.evaluation.gold import CATEGORY, ratings_in
from sortal.evidence.arrays import Floats
from sortal.model.categories import Categories
from sortal.model_api import Model
from sortal.queries.names import term_positions
from sortal.readers.options import ReadOptions
from sortal.readers.tables.columns import OBJECT, PREDICATE, TERM, Column
from sortal.readers.tables.table import TableSource, read_table, require_filled

_RATED = Column("term", (*TERM.aliases, OBJECT.name, *OBJECT.aliases))
_RATING = Column("rating", ("ratings", "typicality", "plausibility", "acceptability", "score"))
_RESAMPLES, _BATCH = 1000, 50
_FEWEST = 3


def rated_items(model: Model, source: TableSource, options: ReadOptions) -> pd.DataFrame:
    """Item, rating, and the model's value, which is missing for an item that it lacks.

    With a predicate column the ratings are of plausibility, and else of typicality. Several
    ratings of one item count as their mean.
    """
    table = read_table(source, [_RATED, _RATING], [PREDICATE, CATEGORY], options)
    require_filled(table, "term")
    table["rating"] = ratings_in(table, "rating")
    items = (_plausibility if "predicate" in table else _typicality)(model, table.dropna())
    items.attrs["source"] = table.attrs["source"]
    return items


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


def spearman_interval(items: pd.DataFrame, seed: int) -> tuple[float, float, float]:
    """Spearman's ρ over the items that the model has, and its 95% percentile bootstrap interval."""
    known, source = items.dropna(), items.attrs["source"]
    if len(known) < _FEWEST:
        raise InputError(
            f"The model has {len(known)} of the {len(items):,} items rated in {source}, and a "
            f"correlation needs at least {_FEWEST}."
        )
    for column, whose in (("rating", f"The ratings in {source}"), ("value", "The model's values")):
        if known[column].nunique() == 1:
            raise InputError(f"{whose} are the same for every item, so nothing can correlate.")
    columns = known["rating"].to_numpy(), known["value"].to_numpy()
    with warnings.catch_warnings():  # a resample of a few items may be constant, and is left out
        warnings.simplefilter("ignore")
        resampled = bootstrap(
            columns,
            _spearman,
            n_resamples=_RESAMPLES,
            batch=_BATCH,
            paired=True,
            method="percentile",
            random_state=np.random.default_rng(seed),
        ).bootstrap_distribution
    low, high = np.nanpercentile(resampled, [2.5, 97.5])
    return float(_spearman(*columns)), float(low), float(high)


def _spearman(ratings: Floats, values: Floats, axis: int = -1) -> Floats:
    """Unlike `scipy.stats.spearmanr`, this takes a batch of resamples."""
    return pearsonr(rankdata(ratings, axis=axis), rankdata(values, axis=axis), axis=axis).statistic
