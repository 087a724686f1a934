from collections import Counter
from itertools import product

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import poisson

import sortal
from sortal.predicability import flat
from sortal.predicability.blocks import UNPLACED


def two_kinds(seed=0):
    kinds = np.kron(np.eye(2), np.ones((30, 20))).astype(bool)
    return kinds, kinds & (np.random.default_rng(seed).random(kinds.shape) < 0.4)


def test_unseen_pairs_within_a_kind_have_more_lift_than_any_across_kinds():
    kinds, seen = two_kinds()
    fitted = sortal.FlatBlocks(4, 4, n_runs=4, random_state=0).fit(seen)
    assert (
        fitted.lift(*np.nonzero(kinds & ~seen)).min() > 1 > fitted.lift(*np.nonzero(~kinds)).max()
    )
    assert not set(fitted.object_clusters_[:30]) & set(fitted.object_clusters_[30:])


def test_a_stray_pair_does_not_vouch_for_itself():
    _, seen = two_kinds()
    seen[0, -1] = True
    fitted = sortal.FlatBlocks(2, 2, n_runs=4, random_state=0).fit(seen)
    stray, unseen = fitted.lift([0, 0], [39, 38])
    assert stray < 2 * unseen < 0.1


def test_objects_are_drawn_from_their_enumerated_posterior_given_the_blocks():
    seen = np.array([[1, 1, 0], [0, 1, 1], [1, 1, 0]])  # two equal rows, drawn independently
    rows, columns = flat.Presence.of(csr_array(seen)).objects, np.array([0, 0, 1])
    run = flat.counted(rows.rows, np.array([0, 1, 1]), columns, (2, 2))
    chance = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    weights = {
        kinds: poisson.pmf(seen, chance * run.block_lifts()[np.ix_(kinds, columns)]).prod()
        * np.array([1.5, 2.5])[list(kinds)].prod()
        for kinds in product(range(2), repeat=3)
    }
    rng, total = np.random.default_rng(0), sum(weights.values())
    drawn = Counter(tuple(flat.draw_objects(rows, run, rng).object_clusters) for _ in range(4000))
    assert max(abs(drawn[kinds] / 4000 - weights[kinds] / total) for kinds in weights) < 0.025


def test_a_warm_start_places_new_names_with_their_kind():
    _, seen = two_kinds()
    table = flat.Presence.of(csr_array(seen))
    objects, predicates = np.repeat([0, 1], 30), np.repeat([0, 1], 20)
    known = [np.where(np.arange(len(side)) % 3, side, UNPLACED) for side in (objects, predicates)]
    start = flat.counted(table.objects.rows, *known, (2, 2))
    run = flat.continue_run(table, start, 2, np.random.default_rng(0))
    assert (run.object_clusters == objects).all()
    assert (run.predicate_clusters == predicates).all()
    assert run.block_counts.sum() == seen.sum()
