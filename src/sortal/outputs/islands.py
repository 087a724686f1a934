"""The term map's layout: each category is an island, near the categories that it resembles.

An island's most typical terms stand in its middle, and each term is on the side that faces the
other categories that it is most like. Neighbouring terms are about one unit apart.
"""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.model.categories import Categories
from sortal.predicability.blocks import softmax

# Okabe and Ito's colours, which the colour-blind can tell apart. Labels name the islands, and
# colour only sets neighbours off from each other.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")

_SHORE, _STRAIT = 0.8, 0.7  # around an island's outer terms, and between two islands
_ASPECT, _STEPS, _TEMPERATURE, _GRAVITY, _ATTRACTION = 1.6, 300, 0.1, 0.03, 0.1


class Islands(NamedTuple):
    """Places are x + iy."""

    centres: np.ndarray
    radii: Floats
    colours: Ints  # positions in COLOURS
    places: np.ndarray  # of the terms


def lay_out(categories: Categories) -> Islands:
    vectors, members, means = categories.vectors, categories.members, centroids(categories)
    plots = _plots(int(members.lengths.max()))
    grounds = [plots[:size] - plots[:size].mean() for size in members.lengths]
    radii = np.array([np.abs(ground).max() + _SHORE for ground in grounds])
    distances = _distances(means)
    centres = _pack(
        _scaled(means, distances), distances, radii + max(_STRAIT, 0.15 * radii.mean()) / 2
    )
    places = np.zeros(len(vectors), complex)
    for category, ground in enumerate(grounds):
        likeness = vectors[members[category]] @ means.T
        likeness[:, category] = -1
        bearings = np.angle(softmax(likeness / _TEMPERATURE) @ _unit(centres - centres[category]))
        places[members[category]] = centres[category] + _settle(ground, bearings)
    return Islands(centres, radii, _colour(centres, radii), places)


def centroids(categories: Categories) -> Floats:
    """The direction of each category's mean vector."""
    sums = np.zeros((len(categories), categories.vectors.shape[1]), np.float32)
    np.add.at(sums, categories.category_of, categories.vectors)
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)


def _plots(count: int) -> np.ndarray:
    """Places from the middle outwards, laid like bricks of 2 by 0.5, which a name fits into."""
    reach = int(np.sqrt(count)) + 2
    rows, columns = np.mgrid[-2 * reach : 2 * reach + 1, -reach : reach + 1]
    plots = (columns + 0.5j * rows)[(rows + columns) % 2 == 0]
    return plots[np.argsort(np.abs(plots), kind="stable")[:count]]


def _settle(ground: np.ndarray, bearings: Floats) -> np.ndarray:
    """Fill ring after ring, each with its terms in the order of their bearings."""
    places, rings = ground.copy(), np.round(np.sqrt(np.arange(len(ground)) / np.pi))
    for ring in np.unique(rings):
        among = np.flatnonzero(rings == ring)
        plots = ground[among[np.argsort(np.angle(ground[among]), kind="stable")]]
        terms = among[np.argsort(bearings[among], kind="stable")]
        turn = np.angle(np.sum(np.exp(1j * bearings[terms]) * _unit(plots).conj()))
        places[terms] = np.roll(plots, -round(turn / (2 * np.pi) * len(plots)))
    return places


def _distances(means: Floats) -> Floats:
    """From ranks of likeness: in a plane, the r-th nearest point is about the root of r away."""
    ranks = np.argsort(np.argsort(-means @ means.T, axis=1, kind="stable"), axis=1)
    return np.sqrt(ranks + ranks.T + 1.0)


def _scaled(means: Floats, wanted: Floats) -> np.ndarray:
    """Places at about the wanted distances, by stress majorisation from the principal axes."""
    axes, sizes, _ = np.linalg.svd(means - means.mean(axis=0), full_matrices=False)
    principal = (axes * sizes)[:, :2]
    apart = 1e-3 * np.exp(2.4j * np.arange(len(means)))  # equal places could never part
    places = principal @ np.array([1, 1j])[: principal.shape[1]] + apart
    weights = wanted**-2
    for _ in range(_STEPS):
        targets = places + wanted * _unit(places[:, None] - places)
        places = (weights * targets).sum(axis=1) / weights.sum(axis=1)
    places -= places.mean()
    return places * np.exp(-0.5j * np.angle(np.sum(places**2)))  # the long side lies level


def _pack(places: np.ndarray, wanted: Floats, radii: Floats) -> np.ndarray:
    """Draw the islands into a landscape, and like ones together; part those that overlap."""
    extent = 0.9 * np.sqrt(np.sum(radii**2))
    across, down = (side / max(side.std(), 1e-9) for side in (places.real, places.imag))
    places = extent * (across * _ASPECT**0.5 + 1j * down / _ASPECT**0.5)
    needed = radii[:, None] + radii
    ties = wanted**-6 * ~np.eye(len(places), dtype=bool)
    ties /= np.maximum(ties.sum(axis=1, keepdims=True), 1e-12)
    for step in range(2 * _STEPS):  # the pulls fade out in the first half
        inwards = -(places.real / _ASPECT + 1j * places.imag * _ASPECT)
        pulls = _GRAVITY * inwards + _ATTRACTION * (ties @ places - places)
        places = places + pulls * max(1 - step / _STEPS, 0)
        offsets = places[:, None] - places
        overlaps = np.maximum(needed - np.abs(offsets), 0)
        places = places + (overlaps * radii / needed * _unit(offsets)).sum(axis=1)
    distances = np.abs(places[:, None] - places) + np.diag(needed.diagonal())
    return places * (needed / np.maximum(distances, 1e-9)).max()


def _colour(centres: np.ndarray, radii: Floats) -> Ints:
    """Each island in turn takes the colour whose nearest use is furthest away."""
    gaps = np.abs(centres[:, None] - centres) - radii[:, None] - radii
    colours, nearest = np.zeros(len(centres), int), np.full((len(COLOURS), len(centres)), np.inf)
    for island in range(len(centres)):
        colours[island] = colour = nearest[:, island].argmax()
        nearest[colour] = np.minimum(nearest[colour], gaps[island])
    return colours


def _unit(offsets: np.ndarray) -> np.ndarray:
    return offsets / np.maximum(np.abs(offsets), 1e-12)
