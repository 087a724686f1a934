"""The term map's layout: each category is an island, near the categories that it resembles.

An island's terms stand on rings, the most typical in the middle, and each on the side that faces
the other categories that it is most like. Neighbouring terms are about one unit apart.
"""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.model.blocks import softmax
from sortal.model.categories import Categories

# Okabe and Ito's colours, which the colour-blind can tell apart. Labels name the islands, and
# colour only sets neighbours off from each other.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")

_SHORE, _STRAIT = 0.7, 0.8  # around an island's outer ring, and between two islands
_ASPECT, _STEPS, _TEMPERATURE = 1.6, 300, 0.1


class Islands(NamedTuple):
    """Places are x + iy."""

    centres: np.ndarray
    radii: Floats
    colours: Ints  # positions in COLOURS
    places: np.ndarray  # of the terms


def lay_out(categories: Categories) -> Islands:
    vectors, members = categories.vectors, categories.members
    means = np.array([vectors[members[c]].sum(axis=0) for c in range(len(categories))])
    means /= np.maximum(np.linalg.norm(means, axis=1, keepdims=True), 1e-9)
    rings = [_rings(size) for size in members.lengths]
    radii = np.array([ring.max(initial=0) + _SHORE for ring in rings])
    centres = _pack(_scaled(means), radii + max(_STRAIT, 0.15 * radii.mean()) / 2)
    places = np.zeros(len(vectors), complex)
    for category, ring in enumerate(rings):
        likeness = vectors[members[category]] @ means.T
        likeness[:, category] = -1
        bearings = np.angle(softmax(likeness / _TEMPERATURE) @ _unit(centres - centres[category]))
        places[members[category]] = centres[category] + _on_rings(ring, bearings)
    return Islands(centres, radii, _colour(centres, radii), places)


def _rings(size: int) -> Floats:
    """The radius at which each member stands, from the most typical. Every ring is full."""
    count = max(round(np.sqrt(size / np.pi)), 1)
    outer_edges = np.round(size * (np.arange(1, count + 1) / count) ** 2)
    radii = np.searchsorted(outer_edges, np.arange(size), side="right") + 0.5
    return radii * max(np.sqrt(size / np.pi) / count, 1) * (size > 1)


def _on_rings(radii: Floats, bearings: Floats) -> np.ndarray:
    """Spread each ring's terms evenly, in the order of their bearings and as near as they go."""
    places = np.zeros(len(radii), complex)
    for radius in np.unique(radii):
        ring = np.flatnonzero(radii == radius)
        ring = ring[np.argsort(bearings[ring], kind="stable")]
        even = np.exp(2j * np.pi * np.arange(len(ring)) / len(ring))
        turn = np.angle(np.sum(np.exp(1j * bearings[ring]) / even))
        places[ring] = radius * even * np.exp(1j * turn)
    return places


def _scaled(means: Floats) -> np.ndarray:
    """Places in the plane for the categories: Sammon's mapping, which keeps near ones near."""
    wanted = np.maximum(1 - means @ means.T, 1e-3).astype(float)
    axes, sizes, _ = np.linalg.svd(means - means.mean(axis=0), full_matrices=False)
    principal = (axes * sizes)[:, :2]
    apart = 1e-3 * np.exp(2.4j * np.arange(len(means)))  # equal places could never part
    places = principal @ np.array([1, 1j])[: principal.shape[1]] + apart
    weights = wanted**-4
    np.fill_diagonal(weights, 1e-9)
    for _ in range(_STEPS):
        targets = places + wanted * _unit(places[:, None] - places)
        places = (places + (weights * targets).sum(axis=1) / weights.sum(axis=1)) / 2
    places -= places.mean()
    return places * np.exp(-0.5j * np.angle(np.sum(places**2)))  # the long side lies level


def _pack(places: np.ndarray, radii: Floats) -> np.ndarray:
    """Draw the islands together into a landscape, pushing apart those that overlap."""
    extent = 0.6 * np.sqrt(np.sum(radii**2))
    across, down = (side / max(side.std(), 1e-9) for side in (places.real, places.imag))
    places = extent * (across * _ASPECT**0.5 + 1j * down / _ASPECT**0.5)
    needed = radii[:, None] + radii
    for step in range(_STEPS):
        pull = 0.03 * max(1 - step / (0.8 * _STEPS), 0)
        places = places - pull * (places.real / _ASPECT + 1j * places.imag * _ASPECT)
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
