"""The islands of the term map, with as many names as fit."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from matplotlib.patheffects import withStroke

from sortal.evidence.arrays import Ints
from sortal.model.categories import Categories
from sortal.outputs.figures.lettering import clipped, room_in_points, width_in_ems
from sortal.outputs.islands import COLOURS, lay_out

_LABEL_POINTS, _TERM_POINTS, _MOST_NAMES_TRIED = 8.0, 6.5, 1_500
_LEAST_UNIT = 9  # points between terms, below which the islands' labels stand alone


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
        ax.add_patch(Circle((centre.real, centre.imag), radius, fc=colour, lw=0, alpha=0.13))
    edges = colours[categories.category_of]
    faces = np.where(categories.low_confidence, "#ffffff", edges)
    size = min(0.3 * unit, 4)
    ax.scatter(places.real, places.imag, size**2, faces, edgecolors=edges, linewidths=size / 6)

    page, is_roomy = _Page(ax), unit >= _LEAST_UNIT
    for category in np.argsort(-radii, kind="stable"):
        ems = max(2.4 * radii[category] / _LABEL_POINTS, 8)
        label = clipped(categories.labels[category], ems, bold=True)
        page.write(centres[category] - 1j * radii[category] * is_roomy, label, _LABEL_POINTS, True)
    for term in _by_rank(categories)[: _MOST_NAMES_TRIED * is_roomy]:
        page.write(places[term] + 0.85j * _TERM_POINTS, clipped(names[term], 12), _TERM_POINTS)


def _by_rank(categories: Categories) -> Ints:
    """Every category's most typical term, then every second one, and so on."""
    members = categories.members
    ranks = np.arange(len(members.values)) - members.offsets[members.row_of_value()]
    return members.values[np.argsort(ranks, kind="stable")]


class _Page:
    """Writes a name only where it covers no other."""

    def __init__(self, ax: Axes) -> None:
        self._ax, self._boxes = ax, np.empty((0, 4))

    def write(self, place: complex, text: str, points: float, bold: bool = False) -> None:
        box = [place.real, place.imag, points * (width_in_ems(text, bold) + 0.5) / 2, points * 0.58]
        if (np.abs(self._boxes[:, :2] - box[:2]) < self._boxes[:, 2:] + box[2:]).all(axis=1).any():
            return
        self._boxes = np.vstack([self._boxes, box])
        written = self._ax.text(*box[:2], text, size=points, parse_math=False)
        written.set(ha="center", va="center", color="0.1" if bold else "0.2")
        if bold:
            written.set(weight="bold", path_effects=[withStroke(linewidth=2, foreground="white")])
