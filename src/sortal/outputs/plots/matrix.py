"""A matrix as a grid of shaded cells."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import Colormap
from matplotlib.image import AxesImage

from sortal.evidence.arrays import Bools, Floats, Ints


def draw_matrix(
    ax: Axes,
    values: Bools | Ints | Floats,
    rows: Sequence[str] = (),
    columns: Sequence[str] = (),
    colours: str | Colormap = "Greys",
    most: float | None = None,
) -> AxesImage:
    """Shade cells from 0 to `most` (the largest value by default).

    Neighbouring rows or columns with the same name are labelled once, as a group.
    """
    most = most or float(values.max()) or 1.0
    image = ax.imshow(values, cmap=colours, vmin=0, vmax=most, interpolation="nearest")
    _label(ax.yaxis, rows, rotation=0)
    _label(ax.xaxis, columns, rotation=90 if any(len(name) > 2 for name in columns) else 0)
    ax.tick_params(length=0, labelsize=8)
    ax.spines[:].set_color("0.6")
    return image


def _label(axis: Axis, names: Sequence[str], rotation: float) -> None:
    starts = [at for at, name in enumerate(names) if at == 0 or name != names[at - 1]]
    stops = [*starts[1:], len(names)]
    middles = [(start + stop - 1) / 2 for start, stop in zip(starts, stops, strict=False)]
    axis.set_ticks(middles, [names[at] for at in starts], rotation=rotation, parse_math=False)
