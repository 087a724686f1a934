"""Each move, held against a posterior that is enumerated from the model's definition."""

from collections import Counter
from itertools import product
from math import exp, factorial, lgamma

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import nbinom

from sortal.predicability.tree import likelihood
from sortal.predicability.tree.likelihood import GRID, STRIDE, TRUTH_RATES, Parameters
from sortal.predicability.tree.prior import PSEUDOCOUNTS, Prior
from sortal.predicability.tree.prune import prune
from sortal.predicability.tree.start import Problem, start_chain
from sortal.predicability.trees import Forest, Tree, ancestors, depth_first

COUNTS = np.array([[3, 0], [1, 2], [0, 1]])
PARAMETERS = Parameters(-2.0, np.log(0.15), np.log(0.1), 0.7, np.log(3))
PRIOR = Prior(pseudocount=2, node_cost=1.5)


def chain_at(parents, objects, predicates, kind="counts", counts=COUNTS, crossing=None):
    trees = [Tree(*map(np.array, own)) for own in [(parents, objects, predicates), crossing] if own]
    problem = Problem(csr_array(counts.astype(float)), kind)
    chain = start_chain(problem, Forest(trees), np.random.default_rng(0))
    chain.prior = PRIOR
    chain.objects.buckets[:] = np.resize([7, 5, 4], len(objects))
    chain.predicates.buckets[:] = np.resize([6, 8], len(predicates))
    chain.parameters, chain.tables = PARAMETERS, chain.likelihood.tables(PARAMETERS)
    return chain


def cell_probabilities(chain, object_buckets, predicate_buckets, parameters=PARAMETERS):
    """P0 and P1 of each cell, with no tables."""
    classes, popularities = np.divmod(predicate_buckets, STRIDE)
    steps = np.add.outer(object_buckets, popularities)
    rate = np.exp(parameters.log_scale + chain.likelihood.step * steps)
    noise = np.exp(parameters.log_noise) + np.exp(parameters.log_leak) * rate
    means, shape = np.array([noise, noise + rate]), np.exp(parameters.log_shape)
    if chain.likelihood.kind == "presence":
        (false, true), eta = np.abs((COUNTS > 0) - np.exp(-means)), TRUTH_RATES[classes]
    else:
        false, true = nbinom.pmf(COUNTS, shape, shape / (shape + means))
        eta = parameters.truth_rate
    return false, (1 - eta) * false + eta * true


def assignment_prior(nodes, size, a=PRIOR.pseudocount):
    members = sum(lgamma(list(nodes).count(node) + a) - lgamma(a) for node in range(size))
    return exp(lgamma(size * a) - lgamma(size * a + len(nodes)) + members)


def weight(cells, parents, objects, predicates):
    spanned = ancestors(np.array(parents))[np.ix_(objects, predicates)]
    priors = assignment_prior(objects, len(parents)) * assignment_prior(predicates, len(parents))
    return np.where(spanned, cells[1], cells[0]).prod() * priors


def trees(size, root=0):
    for parents in product(range(-1, size), repeat=size):
        if parents[root] == -1 and parents.count(-1) == 1:  # noqa: SIM102
            if len(depth_first(np.array(parents))) == size:
                yield parents


def assert_draws_follow(weights, move, draws, distance=0.04):
    drawn, total = Counter(move() for _ in range(draws)), sum(weights.values())
    gaps = [
        abs(drawn[state] / draws - weights.get(state, 0) / total) for state in {*drawn, *weights}
    ]
    assert sum(gaps) / 2 < distance


def own_cells(chain):
    return cell_probabilities(chain, chain.objects.buckets, chain.predicates.buckets)


def only(buckets, size):
    """A flat prior over a few buckets."""
    prior = np.full(size, -1e9)
    prior[buckets] = 0
    return prior


def limit_sizes(chain, most):
    unlimited = chain.size_prior
    chain.size_prior = lambda tree: np.append(unlimited(tree)[: most + 1], [-np.inf] * 30)


def forest_weight(cells, shapes, objects, predicates):
    """`objects` has their nodes in each tree. The predicates' are numbered through the trees."""
    spans = np.hstack(
        [ancestors(np.array(own))[list(at)] for own, at in zip(shapes, objects, strict=True)]
    )
    priors = [assignment_prior(at, len(own)) for own, at in zip(shapes, objects, strict=True)]
    priors.append(assignment_prior(predicates, spans.shape[1]))
    return np.where(spans[:, list(predicates)], cells[1], cells[0]).prod() * np.prod(priors)


def test_predicates_move_between_trees_as_the_posterior_has_it():
    shapes, objects, options = [[-1, 0], [-1, 0, 0]], [[1, 1, 0], [1, 2, 2]], [6, 8]
    chain = chain_at(shapes[0], objects[0], [0, 0], crossing=(shapes[1], objects[1], [-1, -1]))
    chain.predicate_prior = only(options, len(chain.predicate_prior))
    weights = Counter()
    for buckets, nodes in product(product(options, repeat=2), product(range(5), repeat=2)):
        cells = cell_probabilities(chain, chain.objects.buckets, buckets)
        weights[nodes] += forest_weight(cells, shapes, objects, nodes)

    def move():
        chain.move_predicates()
        return tuple(Forest(chain.trees).predicate_nodes)

    assert_draws_follow(weights, move, 5000)


def test_objects_move_in_two_trees_with_one_popularity_as_the_posterior_has_it():
    shapes = [[-1, 0], [-1, 0]]
    chain = chain_at(shapes[0], [0, 0, 1], [1, -1], crossing=(shapes[1], [0, 0, 0], [-1, 1]))
    chain.objects.buckets[:], chain.object_prior = 4, only([4, 7], GRID)
    weights = Counter()
    for buckets in product([4, 7], repeat=3):
        cells = cell_probabilities(chain, buckets, chain.predicates.buckets)
        for first, second in product(product(range(2), repeat=3), repeat=2):
            state = first[0], first[2], second[0], second[2], buckets[0]
            weights[state] += forest_weight(cells, shapes, [first, second], [1, 3])

    def move():
        chain.move_objects()
        first, second = (tree.object_nodes for tree in chain.trees)
        return first[0], first[2], second[0], second[2], chain.objects.buckets[0]

    assert_draws_follow(weights, move, 6000, distance=0.05)


def test_a_tree_splits_and_merges_beside_another_as_the_posterior_has_it():
    other, weights = ([-1, 0], [0, 1, 1], [-1, 1]), Counter()
    chain = chain_at([-1], [0, 0, 0], [0, -1], crossing=other)
    limit_sizes(chain, 3)
    cells = own_cells(chain)
    for size in (1, 2, 3):
        prior = exp(-PRIOR.node_cost * size) * size / size ** (size - 1)
        for tree, (*objects, node) in product(trees(size), product(range(size), repeat=4)):
            spanned = ancestors(np.array(tree))[objects, node].tobytes()
            own = forest_weight(cells, [tree, other[0]], [objects, other[1]], [node, size + 1])
            weights[size, spanned] += prior * own

    def move():
        tree = chain.trees[0] = chain.split_and_merged(chain.trees[0])
        return len(tree), tree.predicability()[:, 0].tobytes()

    assert_draws_follow(weights, move, 4000, distance=0.03)


def test_moving_objects_draws_their_nodes_and_popularities_from_the_posterior():
    chain = chain_at([-1, 0], [0, 0, 0], [0, 1])
    chain.objects.buckets[:], chain.object_prior = 4, only([4, 7], GRID)
    chain.object_prior[7] = -0.5
    weights = Counter()
    for buckets in product([4, 7], repeat=3):
        cells = cell_probabilities(chain, buckets, chain.predicates.buckets)
        for nodes in product(range(2), repeat=3):
            prior = np.exp(chain.object_prior[list(buckets)].sum())
            weights[nodes, buckets[0]] += weight(cells, [-1, 0], nodes, [0, 1]) * prior

    def move():
        chain.move_objects()
        return tuple(chain.trees[0].object_nodes), chain.objects.buckets[0]

    assert_draws_follow(weights, move, 8000)


def test_moving_predicates_draws_their_nodes_and_truth_rates_from_the_posterior():
    parents, objects, options = [-1, 0, 1], [2, 1, 0], [3 * STRIDE + 9, 4 * STRIDE + 8]
    chain = chain_at(parents, objects, [0, 0], "presence")
    chain.predicates.buckets[:] = options[0]
    chain.predicate_prior = only(options, len(chain.predicate_prior))
    weights = Counter()
    for buckets in product(options, repeat=2):
        cells = cell_probabilities(chain, chain.objects.buckets, buckets)
        for nodes in product(range(3), repeat=2):
            weights[nodes, buckets[0]] += weight(cells, parents, objects, nodes)

    def move():
        chain.move_predicates()
        return tuple(chain.trees[0].predicate_nodes), chain.predicates.buckets[0]

    assert_draws_follow(weights, move, 10_000)


def test_regrafting_draws_the_shape_from_the_posterior():
    objects, predicates = [1, 2, 3], [1, 3]
    chain = chain_at([-1, 0, 0, 0], objects, predicates)
    weights = {tree: weight(own_cells(chain), tree, objects, predicates) for tree in trees(4)}
    blocks = chain.block_gains(chain.trees[0])

    def move():
        chain.regraft(chain.trees[0], blocks)
        return tuple(chain.trees[0].parents)

    assert_draws_follow(weights, move, 8000)


def test_swapping_draws_the_contents_of_nodes_from_the_posterior():
    chain, weights = chain_at([-1, 0, 0], [0, 1, 1], [0, 1]), {}
    for a, b, c, d in product(range(3), repeat=4):
        if a != b and c != d:
            weights[a, b, b, c, d] = weight(own_cells(chain), [-1, 0, 0], [a, b, b], [c, d])

    def move():
        chain.swap_contents(chain.trees[0], chain.block_gains(chain.trees[0]))
        return *chain.trees[0].object_nodes, *chain.trees[0].predicate_nodes

    assert_draws_follow(weights, move, 8000)


def test_split_and_merge_draw_the_size_and_the_spans_from_the_posterior():
    chain, weights = chain_at([-1], [0, 0, 0], [0, 0]), Counter()
    limit_sizes(chain, 3)
    cells = own_cells(chain)
    for size in (1, 2, 3):
        # Any of the nodes could be the root, out of size ** (size - 1) labelled trees.
        prior = exp(-PRIOR.node_cost * size) * size / size ** (size - 1)
        for tree, nodes in product(trees(size), product(range(size), repeat=5)):
            spanned = Tree(*map(np.array, (tree, nodes[:3], nodes[3:]))).predicability()
            weights[size, spanned.tobytes()] += prior * weight(cells, tree, nodes[:3], nodes[3:])

    def move():
        chain.trees[0] = chain.split_and_merged(chain.trees[0])
        return len(chain.trees[0].parents), chain.trees[0].predicability().tobytes()

    assert_draws_follow(weights, move, 8000, distance=0.03)


def test_split_and_merge_follow_the_prior_when_the_data_say_nothing():
    chain = chain_at([-1], [0, 0, 0], [0, 0])
    chain.prior = Prior(PRIOR.pseudocount, 0.5)
    chain.tables.gain[:] = 0

    def move():
        chain.trees[0] = chain.split_and_merged(chain.trees[0])
        return len(chain.trees[0].parents)

    assert_draws_follow({size: exp(-0.5 * size) for size in range(1, 30)}, move, 8000, 0.03)


def test_the_pseudocount_is_drawn_from_the_posterior():
    objects, predicates = [0] * 6 + [1], [0, 0, 0, 0, 2]
    weights = {
        a: assignment_prior(objects, 3, a) * assignment_prior(predicates, 3, a)
        for a in PSEUDOCOUNTS
    }
    members, rng = [np.array([[6, 1, 0], [4, 0, 1]])], np.random.default_rng(0)
    assert_draws_follow(weights, lambda: PRIOR.redrawn(members, rng).pseudocount, 3000, 0.03)


def test_the_truth_rate_is_drawn_from_the_posterior(monkeypatch):
    chain = chain_at([-1, 0], [0, 1, 1], [0, 1])
    monkeypatch.setattr(likelihood, "LOWEST", PARAMETERS._replace(truth_rate=0))
    monkeypatch.setattr(likelihood, "HIGHEST", PARAMETERS._replace(truth_rate=1))
    weights, tally = Counter(), chain.tally()
    for rate in np.arange(0.005, 1, 0.01):
        buckets = chain.objects.buckets, chain.predicates.buckets
        cells = cell_probabilities(chain, *buckets, PARAMETERS._replace(truth_rate=rate))
        weights[int(rate * 4)] += weight(cells, [-1, 0], [0, 1, 1], [0, 1])

    def move():
        chain.parameters = chain.likelihood.resample(chain.parameters, tally, 30, chain.rng)
        return int(chain.parameters.truth_rate * 4)

    assert_draws_follow(weights, move, 1500, distance=0.05)


@pytest.mark.parametrize("kind", ["counts", "presence"])
def test_the_tally_gives_the_likelihood_of_every_cell(kind):
    chain = chain_at([-1, 0], [0, 1, 1], [0, 1], kind)
    false, true = own_cells(chain)
    expected = np.log(np.where(chain.trees[0].predicability(), true, false)).sum()
    assert np.vdot(chain.tally(), chain.likelihood.log_probabilities(PARAMETERS)) == (
        pytest.approx(expected)
    )


def test_the_log_posterior_of_a_forest_is_that_of_its_definition():
    shapes, objects = [[-1, 0], [-1, 0, 0]], [[1, 1, 0], [1, 2, 2]]
    chain = chain_at(shapes[0], objects[0], [1, -1], crossing=(shapes[1], objects[1], [-1, 2]))
    chain.object_prior[:] = chain.predicate_prior[:] = 0
    of_shapes = factorial(2) / 2 * factorial(3) / 9 * exp(-5 * PRIOR.node_cost)
    expected = of_shapes * forest_weight(own_cells(chain), shapes, objects, [1, 4])
    assert exp(chain.log_posterior()) == pytest.approx(expected)


def test_the_prior_of_sizes_counts_each_unlabelled_tree_once_for_each_labelling():
    terms = PRIOR.of_sizes(3, 2)[3] + PRIOR.of_members(np.array([2, 1, 0, 0, 1, 1])).sum()
    assignments = assignment_prior([0, 0, 1], 3) * assignment_prior([1, 2], 3)
    assert exp(terms) == pytest.approx(factorial(3) / 9 * exp(-3 * PRIOR.node_cost) * assignments)


def test_pruning_joins_the_halves_of_a_kind_and_keeps_the_kinds_apart():
    counts = np.kron(np.eye(2, dtype=int), np.full((8, 8), 2))
    halves = np.repeat([1, 2, 3, 4], 4)
    chain = chain_at([-1, 0, 0, 0, 3], halves, halves, counts=counts)
    before = chain.log_posterior()
    prune(chain)
    assert (chain.trees[0].predicability() == (counts > 0)).all()
    assert len(chain.trees[0].parents) == 3
    assert chain.log_posterior() > before
