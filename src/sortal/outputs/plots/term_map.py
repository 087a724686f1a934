"""The islands of the term map, with as many names as fit."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from matplotlib.patheffects import withStroke

from sortal.evidence.arrays import rank_in_group
from sortal.model.categories import Categories
from sortal.outputs.islands import COLOURS, lay_out
from sortal.outputs.plots.lettering import clipped, room_in_points, width_in_ems

_LABEL_POINTS, _HALO = 8.0, [withStroke(linewidth=2, foreground="white")]
_LEAST_UNIT = 9  # points between terms, below which the islands' labels stand alone
_NUDGES = np.array([0, -0.3, 0.3, -0.6, 0.6])  # sideways, where a long name is next to another


def draw_term_map(ax: Axes, categories: Categories, names: Sequence[str]) -> None:
    islands, room = lay_out(categories), room_in_points(ax)
    sides = np.array([islands.centres.real, islands.centres.imag])
    low, high = (sides - islands.radii).min(axis=1), (sides + islands.radii).max(axis=1)
    unit = min(room / (high - low + 2))
    # From here on, places are in points from the axes' corner.
    shift = complex(*(room - unit * (high + low)) / 2)
    centres, places = islands.centres * unit + shift, islands.places * unit + shift
    radii, colours = islands.radii * unit, np.array(COLOURS)[islands.colours]
    ax.set(xlim=(0, room[0]), ylim=(room[1], 0), aspect="equal")
    ax.set_axis_off()
    for centre, radius, colour in zip(centres, radii, colours, strict=True):
        ax.add_patch(Circle((centre.real, centre.imag), radius, fc=colour, lw=0, alpha=0.16))

    page, is_roomy = _Page(ax), unit >= _LEAST_UNIT
    for category in np.argsort(-radii, kind="stable"):
        ems = max(2.2 * radii[category] / _LABEL_POINTS, 6)
        label = clipped(categories.labels[category], ems, bold=True)
        place = centres[category] - 1j * (radii[category] - 1) * is_roomy
        page.write(place, label, _LABEL_POINTS, weight="bold", path_effects=_HALO)
    points, doubtful = float(np.clip(0.4 * unit, 6, 9)), categories.low_confidence
    is_dot = np.ones(len(names), bool)
    if is_roomy:
        members = categories.members
        for term in members.values[
            np.argsort(rank_in_group(members.row_of_value()), kind="stable")
        ]:
            style = {"style": "italic", "color": "0.4"} if doubtful[term] else {"color": "0.1"}
            name, near = clipped(names[term], 12), places[term] + unit * _NUDGES
            tries = product((points, 0.8 * points), near)
            is_dot[term] = not any(page.write(at, name, size, **style) for size, at in tries)
        is_dot &= [page.is_free(place, 4, 4) for place in places]
    dots, size = places[is_dot], min(0.45 * unit, 2.5)
    ax.scatter(dots.real, dots.imag, size**2, colours[categories.category_of[is_dot]], lw=0)


class _Page:
    """Writes a name only where it covers no other."""

    def __init__(self, ax: Axes) -> None:
        self._ax, self._boxes = ax, np.empty((0, 4))

    def is_free(self, place: complex, *half_size: float) -> bool:
        distances = np.abs(self._boxes[:, :2] - [place.real, place.imag])
        return not (distances < self._boxes[:, 2:] + half_size).all(axis=1).any()

    def write(self, place: complex, text: str, points: float, **style: object) -> bool:
        half_size = points * (width_in_ems(text, "weight" in style) + 0.4) / 2, points * 0.53
        if fits := self.is_free(place, *half_size):
            self._boxes = np.vstack([self._boxes, [place.real, place.imag, *half_size]])
            written = self._ax.text(place.real, place.imag, text, size=points, parse_math=False)
            written.set(ha="center", va="center", **style)
        return fits
