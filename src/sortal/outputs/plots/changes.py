"""Terms down the middle, each between the words that it lost and those that it gained."""

from typing import NamedTuple

from matplotlib.axes import Axes

from sortal.outputs.plots.lettering import clipped, listed, room_in_points

_FONT_POINTS, _WIDTH_INCHES, _ROW = 8.0, 7.5, 1.9  # a row's height is in ems
_SIDE, _GAP = 0.37, 0.015  # of the width


class Change(NamedTuple):
    term: str
    size: float
    lost: list[str]
    gained: list[str]


def changes_inches(rows: int) -> tuple[float, float]:
    return _WIDTH_INCHES, (max(rows, 1) + 1) * _ROW * _FONT_POINTS / 72


def draw_changes(ax: Axes, changes: list[Change], colours: tuple[str, str]) -> None:
    """The bar behind a term shows how much it changed, out of the width of its column."""
    width, height = room_in_points(ax)
    rows, middle = max(len(changes), 1) + 1, 1 - 2 * _SIDE
    points = min(_FONT_POINTS, height / rows / _ROW)
    ems = (_SIDE - _GAP) * width / points

    def write(x: float, row: int, text: str, **style: object) -> None:
        ax.text(x, row, text, size=points, va="center", parse_math=False).set(**style)

    def write_sides(row: int, lost: str, gained: str, **style: object) -> None:
        write(_SIDE - _GAP, row, lost, ha="right", color=colours[0], **style)
        write(1 - _SIDE + _GAP, row, gained, color=colours[1], **style)

    write_sides(0, "Words lost", "Words gained", weight="bold")
    write(0.5, 0, "Change, from 0 to 1", ha="center", color="0.4")
    for row, change in enumerate(changes, 1):
        ax.barh(row, [middle, middle * change.size], 0.8, _SIDE, color=["0.96", "0.82"])
        name = clipped(change.term, 0.8 * middle * width / points, bold=True)
        write(_SIDE + _GAP / 2, row, name, weight="bold")
        write(1 - _SIDE - _GAP / 2, row, f"{change.size:.2f}", ha="right", color="0.4")
        write_sides(row, listed(change.lost, ems), listed(change.gained, ems))
    if not changes:
        write(0.5, 1, "No term changed by more than chance.", ha="center")
    ax.set(xlim=(0, 1), ylim=(rows - 0.5, -0.5))
    ax.set_axis_off()
