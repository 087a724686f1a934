"""The reading order of a page in columns, from where its pieces of text lie."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

# Distances are in heights of a line's letters, each about the width of two.
_GUTTER = 0.9  # wider than a space between words
_INDENT = 2.5
_MARGIN = 5  # between the text and a running head or a page's number
_NARROWEST_COLUMN, _WIDER_THAN_A_LABEL = 6, 14
_WORD = re.compile(r"(?<!\S)[^\W\d_]+[,.]?(?!\S)|[\u3040-\u9fff]{2}")
_FULL_STOP = re.compile(r"\w[.!?](?!\S)|。")
_WORDS_IN_A_LINE = 5

Rectangle = tuple[float, float, float, float]  # left, bottom, right, top


class _Box(NamedTuple):
    """A stretch of one line. `order` is its place in the file."""

    left: float
    bottom: float
    right: float
    top: float
    order: int


_Row = list[_Box]


def reordered_lines(
    rectangles: list[Rectangle],
    text_in: Callable[[float, float, float, float], str],
    right_to_left: bool,
) -> list[str]:
    """The lines, column by column, with an empty one below a title that runs across the columns.

    There are none if the file has that order already, as most have, for then it knows best.
    """
    if not rectangles:
        return []
    height = median([top - bottom for _, bottom, _, top in rectangles]) or 1
    as_drawn = boxes = _joined(rectangles, _GUTTER * height)
    if right_to_left:
        boxes = [box._replace(left=-box.right, right=-box.left) for box in boxes]
    long = (box for box in boxes if box.right - box.left > _NARROWEST_COLUMN * height)
    if not any(later.right < earlier.left for earlier, later in pairwise(long)):
        return []  # it never goes back to an earlier column

    def text_of(row: _Row) -> str:
        return " ".join(text_in(*as_drawn[box.order][:4]).strip() for box in row)

    layout = _Layout(height, text_of)
    rows = layout.lines(boxes)
    return [] if layout.is_in_order else list(map(text_of, rows))


def _joined(rectangles: list[Rectangle], gutter: float) -> list[_Box]:
    """Join neighbours on a line, which a change of font or a space parts."""
    boxes: list[_Box] = []
    x0, y0, x1, y1 = rectangles[0]
    for left, bottom, right, top in rectangles[1:]:
        if x0 <= left < x1 + gutter and bottom < y1 and top > y0:
            # This runs for nearly every word, and `min` and `max` cost twice as much.
            x1 = right if right > x1 else x1
            y0 = bottom if bottom < y0 else y0
            y1 = top if top > y1 else y1
        else:
            boxes.append(_Box(x0, y0, x1, y1, len(boxes)))
            x0, y0, x1, y1 = left, bottom, right, top
    return [*boxes, _Box(x0, y0, x1, y1, len(boxes))]


class _Layout:
    """Cuts a page into bands at the lines that cross a gutter, a band at the gutter, and so on."""

    def __init__(self, height: float, text_of: Callable[[_Row], str]) -> None:
        self._height, self._text_of = height, text_of
        self.is_in_order = True

    def lines(self, boxes: list[_Box]) -> list[_Row]:
        rows = list(_rows(boxes))
        for edge in self._column_edges(boxes):
            bands = [(band, self._columns(band, edge)) for band in self._bands(rows, edge)]
            if any(sides for _, sides in bands):
                lines: list[_Row] = []
                for band, sides in bands:
                    lines += [[]] if sides and lines else []
                    for part in sides or [[box for row in band for box in row]]:
                        lines += self.lines(part)
                return lines
        return rows

    def _column_edges(self, boxes: list[_Box]) -> list[float]:
        """Just before where several long lines start, with room for a column on the other side."""
        width = _NARROWEST_COLUMN * self._height
        starts = Counter(box.left // self._height for box in boxes if box.right - box.left > width)
        margin = min(starts, default=0) + _NARROWEST_COLUMN
        shared = (start for start in starts if starts[start] + starts[start + 1] > 1)
        return [start * self._height - 0.01 for start in sorted(shared) if start >= margin]

    def _bands(self, rows: list[_Row], edge: float) -> Iterator[list[_Row]]:
        band = rows[:1]
        for row in rows[1:]:
            is_apart = band[-1][0].bottom - row[0].top > _MARGIN * self._height
            if is_apart or _crosses(row, edge) != _crosses(band[0], edge):
                yield band
                band = []
            band.append(row)
        yield band

    def _columns(self, band: list[_Row], edge: float) -> list[list[_Box]]:
        """The two sides, if both are running text. Formulas and tables stay as they are."""
        before = [box for row in band for box in row if box.left <= edge]
        rows_after = [rest for row in band if (rest := [box for box in row if box.left > edge])]
        if min(len(before), len(rows_after)) < 2 or _crosses(band[0], edge):
            return []
        after = [box for row in rows_after for box in row]
        indent = median(row[0].left - edge for row in rows_after) / self._height
        narrow, wide = sorted(
            median(box.right - box.left for box in side) / self._height for side in (before, after)
        )
        if indent > _INDENT or narrow < max(_NARROWEST_COLUMN, min(_WIDER_THAN_A_LABEL, wide / 2)):
            return []
        # A table is drawn cell by cell, and columns either whole or a line of each in turn.
        sides = [box.left > edge for box in sorted(before + after, key=lambda box: box.order)]
        turns = sum(side != following for side, following in pairwise(sides))
        if 2 < turns <= min(len(before), len(rows_after)):
            return []
        if sides != sorted(sides):
            if not all(map(self._is_prose, (before, after))):
                return []
            self.is_in_order = False
        return [before, after]

    def _is_prose(self, boxes: list[_Box]) -> bool:
        """Whether it is sentences, or long lines of words, and not the cells of a table."""
        text = self._text_of(boxes)
        words = len(_WORD.findall(text)) / len(boxes)
        return words >= _WORDS_IN_A_LINE or (words >= 2 and bool(_FULL_STOP.search(text)))


def _rows(boxes: list[_Box]) -> Iterator[_Row]:
    row: _Row = []
    for box in sorted(boxes, key=lambda box: -box.top):
        if row and (box.top + box.bottom) / 2 < row[0].bottom:
            yield sorted(row)
            row = []
        row.append(box)
    yield sorted(row)


def _crosses(row: _Row, edge: float) -> bool:
    return any(box.left <= edge < box.right - 1 for box in row)
