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
    rows = categories[_chain(np.sqrt(types.associations[categories]))]
    linked = np.flatnonzero(weights.any(axis=0))
    pulls = weights[np.ix_(rows, linked)] ** 2
    columns = linked[np.argsort(np.arange(len(rows)) @ pulls / pulls.sum(axis=0), kind="stable")]
    links = [(int(c), int(t), float(weights[c, t])) for c, t in np.argwhere(weights)]
    return Links(rows, columns, links)


def _chain(profiles: Floats) -> Ints:
    """An order with like rows together: join the two most alike chains, nearest ends first."""
    likeness = profiles @ profiles.T
    between, chains = likeness.astype(float), {row: [row] for row in range(len(profiles))}
    np.fill_diagonal(between, -np.inf)
    while len(chains) > 1:
        kept, gone = map(int, np.unravel_index(between.argmax(), between.shape))
        first, second = chains[kept], chains.pop(gone)
        joins = [(a, b) for a in (first, first[::-1]) for b in (second, second[::-1])]
        upper, lower = max(joins, key=lambda join: likeness[join[0][-1], join[1][0]])
        chains[kept] = upper + lower
        mean = (len(first) * between[kept] + len(second) * between[gone]) / len(chains[kept])
        between[kept] = between[:, kept] = mean
        between[gone] = between[:, gone] = -np.inf
    return np.array(chains.popitem()[1])
