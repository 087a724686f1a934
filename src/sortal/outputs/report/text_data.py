"""What the explorer shows of categories and feature types. They refer by position."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.descriptions import Descriptions, Features
from sortal.model.parts import Parts
from sortal.model.pins import Pins
from sortal.outputs.islands import COLOURS, Islands, centroids, lay_out
from sortal.outputs.links import LINKS_A_CATEGORY, links_of
from sortal.outputs.report.page import Record, columns
from sortal.outputs.report.term_data import TermData
from sortal.queries.entry import groups_of
from sortal.queries.feature_tables import category_features_table

_NEAR_CATEGORIES, _SHARED_WORDS, _CORE_MEMBERS, _TERMS_A_TYPE, _CATEGORIES_A_TYPE = 4, 20, 50, 24, 8


def text_data(model: Parts, sentences: bool) -> Record:
    categories = model.part(Categories)
    islands, terms = lay_out(categories), TermData(model, sentences)
    data = {
        "colours": COLOURS,
        "terms": terms.columns() | columns(map(_place, islands.places)),
        "strings": list(terms.strings),
        "unmentioned": model.part(Terms).unmentioned,
        "pinned": sorted(Pins.of(model).category_of),
        "excluded": Pins.of(model).excluded,
        "categories": columns(_categories(model, islands)),
    }
    if model.has(FeatureTypes):
        types = model.part(FeatureTypes)
        graph = links_of(types, np.arange(len(categories)))
        data["types"] = columns(_types(types, model.part(Terms).mentions))
        data["graph"] = {"left": graph.categories.tolist(), "right": graph.feature_types.tolist()}
    return data


def _features_by_category(model: Parts) -> dict[int, list[list[object]]]:
    if not model.has(Descriptions):
        return {}
    table, kept = category_features_table(model), ["feature", "relation", "share", "defining"]
    return {known: rows[kept].to_numpy().tolist() for known, rows in table.groupby("category")}


def _categories(model: Parts, islands: Islands) -> Iterator[Record]:
    categories, means = model.part(Categories), centroids(model.part(Categories))
    types = model.part(FeatureTypes) if model.has(FeatureTypes) else None
    groups, features = groups_of(model), _features_by_category(model)
    for category, label in enumerate(categories.labels):
        members, near = categories.members[category], np.argsort(-means @ means[category])
        shares = types.associations[category] if types else np.empty(0)
        yield {
            "id": int(categories.ids[category]),
            "label": label,
            "group": groups[category],
            "features": features.get(categories.ids[category], []),
            "members": members.tolist(),
            "types": _weighted(types.telling(shares, LINKS_A_CATEGORY), shares) if types else [],
            "words": _shared_words(model.part(Features), members[:_CORE_MEMBERS]),
            "near": near[near != category][:_NEAR_CATEGORIES].tolist(),
            "colour": int(islands.colours[category]),
            "radius": round(float(islands.radii[category]), 2),
            **_place(islands.centres[category]),
        }


def _shared_words(features: Features, members: Ints) -> list[str]:
    """The words that mark most members."""
    uses = Counter(features.of_term.take(members).values.tolist()).most_common(_SHARED_WORDS)
    return [features.words[word] for word, count in uses if count >= min(len(members), 2)]


def _types(types: FeatureTypes, mentions: Ints) -> Iterator[Record]:
    for position, label in enumerate(types.labels):
        by_category, by_term = types.associations[:, position], types.term_associations[:, position]
        weights = types.word_weights[types.top_words.span(position)].astype(float).round(4)
        yield {
            "label": label,
            "share": round(float(types.shares[position]), 4),
            "words": types.words_of(position, len(weights)),
            "weights": weights.tolist(),
            "categories": _weighted(_strongest(by_category, _CATEGORIES_A_TYPE), by_category),
            "terms": _strongest(by_term * np.log1p(mentions), _TERMS_A_TYPE).tolist(),
        }


def _strongest(scores: Floats, most: int) -> Ints:
    order = np.argsort(-scores, kind="stable")[:most]
    return order[scores[order] > 0.05 * scores.max()]


def _weighted(positions: Ints, weights: Floats) -> list[tuple[int, float]]:
    ordered = sorted(positions.tolist(), key=lambda position: -weights[position])
    return [(position, round(float(weights[position]), 3)) for position in ordered]


def _place(place: complex) -> Record:
    return {"x": round(float(place.real), 2), "y": round(float(place.imag), 2)}
