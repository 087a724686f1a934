import numpy as np
from matplotlib.figure import Figure

from sortal.outputs.plots.matrix import draw_matrix


def test_neighbours_of_one_name_share_a_label_and_names_stay_text():
    figure = Figure()
    ax = figure.subplots()
    draw_matrix(ax, np.eye(3), rows=["bird", "bird", r"$\fish{$"])
    figure.draw_without_rendering()
    assert ax.get_yticks().tolist() == [0.5, 2]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["bird", r"$\fish{$"]
    assert not len(ax.get_xticks())
