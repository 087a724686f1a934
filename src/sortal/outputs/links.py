"""Which categories draw on which feature types, in an order in which few links cross."""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.model.categories import FeatureTypes

LINKS_A_CATEGORY = 4


class Links(NamedTuple):
    """The two columns of the graph from the top down, and (category, type, weight) links."""

    categories: Ints
    feature_types: Ints
    links: list[tuple[int, int, float]]


def links_of(types: FeatureTypes, categories: Ints, most: int = LINKS_A_CATEGORY) -> Links:
    """Each category is linked to the types that most set it apart."""
    weights = np.zeros(types.associations.shape)
    for category in categories:
        telling = types.telling(types.associations[category], most)
        weights[category, telling] = types.associations[category, telling]
    rows = categories[_like_rows_together(np.sqrt(types.associations[categories]))]
    linked = np.flatnonzero(weights.any(axis=0))
    pulls = weights[np.ix_(rows, linked)] ** 2
    columns = linked[np.argsort(np.arange(len(rows)) @ pulls / pulls.sum(axis=0), kind="stable")]
    links = [(int(c), int(t), float(weights[c, t])) for c, t in np.argwhere(weights)]
    return Links(rows, columns, links)


def _like_rows_together(profiles: Floats) -> Ints:
    from scipy.cluster.hierarchy import leaves_list, linkage  # slow to import

    if len(profiles) < 2:
        return np.arange(len(profiles))
    return leaves_list(linkage(profiles, "average", optimal_ordering=True))
