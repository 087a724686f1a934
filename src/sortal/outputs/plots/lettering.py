"""Measuring text, so that labels can be fitted before they are drawn."""

import re
from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from sortal.evidence.arrays import Floats

_LAST_EXAMPLE = re.compile("[,:] [^,:]*$")
_GAPS = re.compile(r"[\s\0-\x1f\x7f-\x9f\ufffe\uffff]+")  # no font has controls, and SVG bars them


def width_in_ems(line: str, bold: bool = False) -> float:
    font = FontProperties(size=1, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(line, font, False)[0]


def room_in_points(ax: Axes) -> Floats:
    return np.array(ax.bbox.size) * 72 / ax.figure.dpi


def clipped(text: str, ems: float, bold: bool = False) -> str:
    """The text on one line. If it is wider, it loses its last examples, and then letters."""
    text = _GAPS.sub(" ", text).strip()
    while width_in_ems(text, bold) > ems and _LAST_EXAMPLE.search(text):
        text = _LAST_EXAMPLE.sub("", text)
    while len(text) > 1 and (width := width_in_ems(text, bold)) > ems:
        text = text[: max(min(int(len(text) * ems / width), len(text) - 2), 0)].rstrip() + "…"
    return text


def listed(names: Iterable[str], ems: float) -> str:
    """As many of the names as fit."""
    line = ""
    for name in names:
        longer = f"{line}, {_GAPS.sub(' ', name)}" if line else clipped(name, ems)
        if line and width_in_ems(longer) > ems:
            break
        line = longer
    return line
