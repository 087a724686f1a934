from itertools import combinations

import numpy as np
import pytest
from matplotlib.figure import Figure

from sortal.outputs.plots.tree import draw_tree, tree_inches


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("scale", [1, 0.6])
def test_boxes_neither_overlap_nor_leave_the_axes(sideways, scale):
    rng = np.random.default_rng(0)
    parents = np.array([-1, *rng.integers(np.arange(1, 20))])
    labels = ["\n".join(["Wide " * rng.integers(1, 5)] * rng.integers(1, 4)) for _ in parents]
    labels[3], labels[4] = r"$\costs{$", ""
    figure = Figure(np.multiply(scale, tree_inches(parents, labels, sideways=sideways)), dpi=200)
    ax = figure.add_axes((0, 0, 1, 1))
    draw_tree(ax, parents, labels, sideways=sideways)
    figure.draw_without_rendering()
    boxes = [text.get_bbox_patch().get_window_extent() for text in ax.texts]
    assert len(boxes) == len(parents)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(ax.bbox.contains(*corner) for box in boxes for corner in box.corners())
