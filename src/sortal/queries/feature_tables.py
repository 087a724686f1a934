"""The tables of features and senses, as data frames."""

import numpy as np
import pandas as pd

from sortal.model.categories import Categories, Terms
from sortal.model.descriptions import RELATIONS, Descriptions
from sortal.model.parts import Parts
from sortal.queries.features import Quote, SenseReader, apart, quoted
from sortal.queries.names import placed_terms

_FEATURES_A_CATEGORY, _FEATURES_A_SENSE = 20, 10
_NEARLY_ALL, _FEWEST_SEEN = 0.8, 3  # of the members; members whose own sentences say it


def features_table(model: Parts) -> pd.DataFrame:
    """The features of each term's main sense."""
    table = _features_of(model, model.part(Descriptions).senses.main)
    table.insert(0, "term", np.array(model.part(Terms).names, object)[table.pop("row")])
    return table


def _features_of(model: Parts, senses: np.ndarray) -> pd.DataFrame:
    features, kept = model.part(Descriptions).features, SenseReader(model).feature_rows(senses)
    rows, owners = kept.values, kept.row_of_value()
    types = pd.Series(features.feature_types[rows], dtype="Int64")
    columns = {
        "row": owners,
        "rank": np.arange(len(rows)) - kept.offsets[owners] + 1,
        "feature": np.array(features.words, object)[features.of_sense.values[rows]],
        "relation": np.array(RELATIONS, object)[features.relations[rows]],
        "weight": features.weights[rows].astype(float).round(4),
        "mentions": features.mentions[rows].astype(np.int64),
        "feature_type": types.mask(types < 0),
        "evidence": np.where(features.mentions[rows] > 0, "seen", "inherited"),
        "certainty": features.certainty[rows].astype(float).round(2),
    }
    return pd.DataFrame(columns)


def category_features_table(model: Parts) -> pd.DataFrame:
    """`share` of the members have a feature, and the text says it of a share `seen`."""
    categories, table = (
        model.part(Categories),
        _features_of(model, model.part(Descriptions).senses.main),
    )
    table = table.assign(own=categories.category_of[table["row"]], seen=table["mentions"] > 0)
    totals = {"share": ("row", "size"), "seen": ("seen", "sum"), "weight": ("weight", "sum")}
    found = table.groupby(["own", "feature"]).agg(**totals)
    votes = (
        table.groupby(["own", "feature", "relation"])["certainty"].sum().sort_values(kind="stable")
    )
    found["relation"] = votes.reset_index("relation").groupby(["own", "feature"])["relation"].last()
    found = found.reset_index().query("seen > 0")
    found = found.sort_values(["own", "share", "weight"], ascending=[True, False, False])
    found = found.groupby("own").head(_FEATURES_A_CATEGORY).reset_index(drop=True)
    sizes = categories.members.lengths[found["own"]]
    is_defining = (found["share"] >= _NEARLY_ALL * sizes) & (found["seen"] >= _FEWEST_SEEN)
    columns = {
        "category": categories.ids[found["own"]],
        "rank": found.groupby("own").cumcount() + 1,
        "feature": found["feature"],
        "relation": found["relation"],
        "share": (found["share"] / sizes).round(4),
        "defining": is_defining,
        "seen": (found["seen"] / sizes).round(4),
        "label": np.array(categories.labels, object)[found["own"]],
    }
    return pd.DataFrame(columns)


def senses_table(model: Parts) -> pd.DataFrame:
    senses, categories = model.part(Descriptions).senses, model.part(Categories)
    own, features = senses.category_of, _features_of(model, senses.of_term.values)
    listed = features[features["rank"] <= _FEATURES_A_SENSE].groupby("row")["feature"]
    columns = {
        "term": np.array(model.part(Terms).names, object)[senses.of_term.row_of_value()],
        "sense": senses.numbers,
        "share": senses.shares.astype(float).round(4),
        "category": pd.Series(categories.ids[own], dtype="Int64").mask(own < 0),
        "words": list(map(", ".join, senses.words)),
        "label": np.array([*categories.labels, ""], object)[own],
        "features": listed.agg(", ".join).reindex(range(len(own)), fill_value=""),
    }
    return pd.DataFrame(columns)


def contrast_table(model: Parts, term: str, other: str) -> pd.DataFrame:
    terms, names = placed_terms(model, [term, other]), model.part(Terms).names
    first, second = (senses[0].features for senses in SenseReader(model).senses(terms))
    rows = [
        (
            names[own],
            rank,
            feature.word,
            feature.relation,
            round(feature.weight, 4),
            feature.mentions,
        )
        for own, features in zip(terms, (apart(first, second), apart(second, first)), strict=True)
        for rank, feature in enumerate(features, 1)
    ]
    return pd.DataFrame(rows, columns=["term", "rank", "feature", "relation", "weight", "mentions"])


def feature_sentences_table(model: Parts, term: str) -> pd.DataFrame:
    (senses,) = SenseReader(model).senses(placed_terms(model, [term]))
    found = [(s.number, f, row) for s in senses for f in s.features for row in f.examples]
    quotes = quoted(model, [row for *_, row in found])
    rows = [
        (sense, feature.word, feature.relation, "seen" if feature.mentions else "inherited", *quote)
        for (sense, feature, _), quote in zip(found, quotes, strict=True)
    ]
    return pd.DataFrame(rows, columns=["sense", "feature", "relation", "evidence", *Quote._fields])
