import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sortal.predicability.trees import Tree, ancestors, depth_first


@st.composite
def trees(draw):
    size = draw(st.integers(1, 8))
    label = np.array(draw(st.permutations(range(size))))
    parents = np.full(size, -1)
    for node in range(1, size):
        parents[label[node]] = label[draw(st.integers(0, node - 1))]
    nodes = st.lists(st.integers(0, size - 1), min_size=1, max_size=8).map(np.array)
    return Tree(parents, draw(nodes), draw(nodes))


def test_a_node_counts_among_its_own_ancestors():
    assert ancestors(np.array([2, 2, -1])).tolist() == [[1, 0, 1], [0, 1, 1], [0, 0, 1]]


def test_depth_first_finishes_a_subtree_before_its_sibling():
    assert depth_first(np.array([-1, 0, 0, 1, 1, 3])).tolist() == [0, 1, 3, 5, 4, 2]


@given(trees())
def test_collapsing_keeps_predicability_with_one_node_a_span(tree):
    collapsed, predicability = tree.collapsed(), tree.predicability()
    spans = {tuple(span) for span in predicability.T} | {(True,) * len(predicability)}
    assert np.array_equal(collapsed.predicability(), predicability)
    assert len(collapsed) == len(spans)


@given(trees())
def test_collapsing_forgets_how_nodes_were_numbered(tree):
    last = len(tree) - 1
    parents = np.where(tree.parents < 0, -1, last - tree.parents)[::-1]
    one = tree.collapsed()
    other = Tree(parents, last - tree.object_nodes, last - tree.predicate_nodes).collapsed()
    assert np.array_equal(one.parents, other.parents)
    assert np.array_equal(one.object_nodes, other.object_nodes)
