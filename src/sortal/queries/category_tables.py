"""The category tables, as data frames."""

import numpy as np
import pandas as pd

from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.parts import Parts
from sortal.model.pins import EXCLUDED, Pins
from sortal.queries.entry import groups_of


def categories_table(model: Parts) -> pd.DataFrame:
    """By category, the most typical first. Terms with no mention, or excluded, come last."""
    terms, categories = model.part(Terms), model.part(Categories)
    order = categories.members.values
    own, second = categories.category_of[order], categories.second_choice[order]
    placed = pd.DataFrame(
        {
            "term": [terms.names[term] for term in order],
            "category": pd.array(categories.ids[own], "Int64"),
            "label": [categories.labels[category] for category in own],
            "typicality": categories.typicality[order].astype(float).round(4),
            "confidence": categories.confidence[order].astype(float).round(4),
            "mentions": terms.mentions[order],
            "second_choice": pd.Series(categories.ids[second], dtype="Int64").mask(second < 0),
            "note": np.where(categories.low_confidence[order], "low confidence", ""),
        }
    )
    pins = Pins.of(model)
    unplaced = [
        pd.DataFrame(
            {"term": names, "label": label, "confidence": 0.0, "mentions": 0, "note": note}
        )
        for names, label, note in (
            (terms.unmentioned, "", "no mention"),
            (pins.excluded, EXCLUDED, "excluded"),
        )
        if names
    ]
    table = pd.concat([placed, *unplaced], ignore_index=True)
    is_pinned = table["term"].isin([*pins.category_of, *pins.excluded])
    # A category that stands alone is its own group.
    named = [
        group or label for group, label in zip(groups_of(model), categories.labels, strict=True)
    ]
    groups = [named[category] for category in own] + [""] * (len(table) - len(own))
    frequency = pd.Series([] if terms.frequency is None else terms.frequency[order], dtype="Int64")
    frequency = frequency.reindex(table.index).mask(table["note"] == "no mention", 0)
    plain = categories.typicality_without_frequency
    return table.assign(
        pinned=np.where(is_pinned, "yes", ""),
        group=groups,
        frequency=frequency,
        typicality_without_frequency=pd.Series(
            [] if plain is None else plain[order], dtype=float
        ).round(4),
    )


def feature_types_table(model: Parts) -> pd.DataFrame:
    types = model.part(FeatureTypes)
    type_ids = types.top_words.row_of_value()
    return pd.DataFrame(
        {
            "feature_type": type_ids,
            "rank": np.arange(len(type_ids)) - types.top_words.offsets[type_ids] + 1,
            "word": [types.words[word] for word in types.top_words.values],
            "weight": types.word_weights.astype(float).round(6),
            "label": [types.labels[feature_type] for feature_type in type_ids],
        }
    )


def associations_table(model: Parts) -> pd.DataFrame:
    """P(feature type | category), each category's strongest first."""
    weights = model.part(FeatureTypes).associations.astype(float)
    order = np.argsort(-weights, axis=1, kind="stable")
    return pd.DataFrame(
        {
            "category": np.repeat(model.part(Categories).ids, weights.shape[1]),
            "feature_type": order.ravel(),
            "weight": np.take_along_axis(weights, order, axis=1).ravel().round(6),
        }
    )
