from itertools import combinations

import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import sortal
from sortal.model.categories import Categories, FeatureTypes
from sortal.outputs.plots.term_map import draw_term_map

FIGURES = ["graph", "associations", "term-map", "tree", "matrix", "traces"]
STARTS = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}


@pytest.mark.parametrize(("figure", "format"), list(zip(FIGURES, [*STARTS] * 2, strict=True)))
def test_every_figure_is_written(sortal_command, demo_file, tmp_path, figure, format):
    path = tmp_path / f"figure.{format}"
    assert sortal_command("plot", demo_file, figure, "--out", path, "--dpi", 50).status == 0
    assert path.read_bytes().startswith(STARTS[format])
    assert pyplot.get_fignums() == []


@pytest.mark.parametrize("name", ["graph", "term_map"])
@pytest.mark.parametrize("inches", [(4, 3), (9, 6)])
def test_names_with_markup_fit_the_callers_axes(marked_up_model, name, inches):
    ax = Figure(figsize=inches).add_subplot()
    assert getattr(sortal.plot, name)(marked_up_model, ax=ax) is ax
    ax.figure.draw_without_rendering()
    boxes = [text.get_window_extent().padded(-1) for text in ax.texts]
    assert len(boxes) > 8
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert all(ax.figure.bbox.contains(*corner) for box in boxes for corner in box.corners())


def test_the_heat_map_shows_the_chosen_categorys_associations(demo_model):
    ax = sortal.plot.associations(demo_model, ax=Figure().add_subplot(), ids=[2])
    types = [int(label.get_text().split()[-1]) for label in ax.get_xticklabels()]
    expected = demo_model.part(FeatureTypes).associations[[2]][:, types]
    np.testing.assert_array_equal(ax.images[0].get_array(), expected)


def test_the_matrix_marks_the_pairs_that_were_seen(demo_model):
    ax = sortal.plot.matrix(demo_model, ax=Figure().add_subplot(), most=9)
    rows, columns = ([t.get_text() for t in axis.get_ticklabels()] for axis in (ax.yaxis, ax.xaxis))
    seen = [[demo_model.ask(row, column).seen > 0 for column in columns] for row in rows]
    assert np.any(seen)
    np.testing.assert_array_equal(ax.images[0].get_array() >= 2, seen)


@pytest.mark.parametrize(
    ("arguments", "name", "message"),
    [
        (["graph"], "a.doc", ".png, .svg or .pdf"),
        (["graph", "--category", 99], "a.png", "no category 99"),
        (["tree", "--category", 1], "a.png", "--category is for"),
        (["traces", "--most", 1], "a.png", "--most is not for"),
    ],
)
def test_bad_options_are_refused(sortal_command, demo_file, tmp_path, arguments, name, message):
    run = sortal_command("plot", demo_file, *arguments, "--out", tmp_path / name)
    assert (run.status, list(tmp_path.iterdir())) == (2, [])
    assert message in run.err


def test_a_figure_of_what_the_model_lacks_says_so(bayescat_model):
    with pytest.raises(sortal.InputError, match="no feature types"):
        sortal.plot.graph(bayescat_model)
    with pytest.raises(sortal.InputError, match="no predicability"):
        sortal.plot.tree(bayescat_model)


def test_a_long_name_moves_aside_on_the_map_rather_than_become_a_dot():
    names, zeros, ones = [*"abcdefghijkl", "a very long name"], np.zeros(13, int), np.ones(13)
    island = Categories("bcf", zeros[:1], ["x"], zeros, zeros - 1, ones, ones, np.eye(13))
    draw_term_map(ax := Figure(figsize=(1.6, 1.6)).add_subplot(), island, names)
    assert set(names) <= {text.get_text() for text in ax.texts}
