from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

import sortal
from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.model.predicability import Predicability
from sortal.predicability import selection
from sortal.predicability.trees import Tree, forest_of
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, judge
from sortal.queries.suggestions import sketches
from sortal.queries.tree_outline import describe

TREE = Tree(np.array([-1, 0, 0, 1, 1, 2]), np.arange(240) % 6, np.arange(90) % 6).predicability()
# Each kind of object shares predicates with the next, round a ring: no tree has such spans.
RING = np.subtract.outer(np.arange(240), np.arange(96)) % 6 < 2


def observed(actual, spread):
    rng = np.random.default_rng(0)
    rates = np.outer(*(rng.lognormal(0, spread, size) for size in actual.shape))
    return rng.poisson(0.8 * rates * actual)


def learn(counts, **options):
    names = [[f"{n:03}" for n in range(size)] for size in counts.shape]
    return sortal.learn_pairs((csr_array(counts), *names), jobs=1, **options)


def judged(model):
    part = model.part(Predicability)
    shape = len(part.counts.objects), len(part.counts.predicates)
    judgement = judge(part, *np.indices(shape).reshape(2, -1))
    return judgement.verdicts.reshape(shape), judgement.plausibility.reshape(shape)


def test_the_tree_answers_for_data_from_a_tree_though_chosen_on_a_sample(monkeypatch):
    monkeypatch.setattr(selection, "MOST_TRIAL_OBJECTS", 200)
    model = learn(observed(TREE, 0.7))
    assert model.part(Predicability).structure == "tree"
    assert model.tree["node"].nunique() == 6
    assert f_measure(judged(model)[0] == SENSIBLE, TREE) > 0.98


def test_two_crossing_trees_are_both_found_and_stored(tmp_path):
    actual = np.hstack([TREE[:, :36], TREE[np.arange(240) // 6, :36]])
    learn(observed(actual, 0.5)).save(tmp_path / "model")
    model = sortal.load(tmp_path / "model")
    assert f_measure(judged(model)[0] == SENSIBLE, actual) > 0.95
    forest = forest_of(model.part(Predicability))
    assert f_measure(forest.spans(*np.indices(actual.shape)), actual) > 0.95
    trees = model.tree.query("kind == 'predicate' and parent.notna()").set_index("name")["tree"]
    trees = trees[trees.index.astype(int) % 6 > 0]  # the others span everything, in either tree
    assert set(trees) == {0, 1}
    assert abs(np.corrcoef(trees, trees.index < "036")[0, 1]) > 0.9
    assert (model.tree["kind"] == "object").sum() == 2 * 240


@pytest.mark.parametrize("spread", [0, 0.7])
def test_the_flat_model_answers_where_spans_cross_and_one_tree_is_asked_for(spread):
    counts = observed(RING, spread)
    model = learn(counts, max_trees=1)
    assert not model.tree["tree"].any()
    verdicts, unseen = judged(model)[0], counts == 0
    assert model.part(Predicability).structure == "flat"
    assert (verdicts[RING & unseen] == NONSENSE).mean() < 0.04
    assert (verdicts[~RING] == NONSENSE).mean() > 0.9


def test_one_sighting_does_not_make_a_pair_sensible_but_very_many_do():
    counts = observed(RING, 0.4)
    counts[0, 2], counts[1, 3] = 1, 9
    model = learn(counts, structure="flat")
    assert model.ask("000", "002").verdict == "nonsense"
    assert model.ask("001", "003").verdict == "sensible"
    assert "too often to be a slip" in model.ask("001", "003").reason


def test_little_evidence_gives_unsure_and_no_suggestion():
    rare = np.zeros((240, 1), int)
    rare[[0, 6]] = 1
    model = learn(np.hstack([observed(RING, 0.7), rare]), structure="flat", max_trees=1)
    assert {model.ask(name, "096").verdict for name in ("012", "003")} == {"unsure"}
    assert "Too few other things" in model.ask("012", "096").reason
    outlines = sketches(model.part(Predicability), np.arange(240), 5)
    assert len(outlines[12].likeliest) == 5
    assert not any(96 in outline.likeliest for outline in outlines)


def test_workers_change_nothing_in_the_saved_file(monkeypatch, tmp_path):
    monkeypatch.setattr(selection, "FEWEST_CELLS_FOR_WORKERS", 0)
    learn(observed(RING, 0.4), seed=5).save(tmp_path / "alone")
    with ThreadPoolExecutor(2) as pool:
        learn(observed(RING, 0.4), seed=5, executor=pool).save(tmp_path / "shared")
    assert (tmp_path / "alone").read_bytes() == (tmp_path / "shared").read_bytes()


@settings(max_examples=6)
@given(
    arrays(float, st.tuples(*[st.integers(1, 4)] * 2), elements=st.sampled_from([0, 0.2, 1, 1e12])),
    st.sampled_from(["auto", "flat"]),
)
def test_any_tiny_table_gives_plausibilities_from_0_to_1(counts, structure):
    counts[0, 0] += 1
    model = learn(counts, structure=structure)
    plausibility = judged(model)[1]
    assert ((plausibility >= 0) & (plausibility <= 1)).all()
    assert len(model.tree) == sum(counts.shape)
    assert model.ask("000", "000").reason


@pytest.mark.parametrize("structure", ["flat", "tree"])
def test_no_pair_is_nonsense_where_every_predicate_goes_with_every_object(structure, tmp_path):
    counts = np.random.default_rng(1).binomial(observed(np.ones((300, 150)), 1), 0.1)
    learn(counts, structure=structure).save(tmp_path / "model")
    model = sortal.load(tmp_path / "model")
    assert model.part(Predicability).choices.held_out
    assert not (judged(model)[0] == NONSENSE).any()
    assert "to call any pair nonsense" in describe(model.part(Predicability))
