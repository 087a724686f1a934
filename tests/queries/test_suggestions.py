import numpy as np
import pandas as pd
import pytest

import sortal
from sortal.model.predicability import Predicability
from sortal.predicability.scores import scorer_of
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, judge
from sortal.queries.suggestions import sketch, sketches


@pytest.fixture(scope="module", params=["tree", "flat"])
def part(request):
    random = np.random.default_rng(0)
    allowed = np.arange(90)[:, None] % 3 == np.arange(30) % 3
    counts = random.poisson(allowed * random.uniform(0.5, 3, 30))
    return sortal.learn_pairs(counts, structure=request.param, jobs=1).part(Predicability)


def test_a_grid_scores_an_objects_predicates_as_the_judge_does(part):
    objects, predicates, scorer = np.array([7, 2, 40]), np.arange(30), scorer_of(part)
    (grid,) = scorer.of_grids([objects], predicates)
    for item, *row in zip(objects, *grid, strict=True):
        unseen = np.setdiff1d(predicates, part.counts.seen[item])
        alone = scorer.of_pairs(np.full(len(unseen), item), unseen)
        np.testing.assert_allclose(np.array(row)[:, unseen], alone, atol=1e-3)


def test_sketches_list_unseen_predicates_by_their_verdicts(part):
    items = np.arange(len(part.counts.objects))
    outlines = sketches(part, items, 3)
    for field, verdict in (("likeliest", SENSIBLE), ("least_sensible", NONSENSE)):
        rows = [getattr(outline, field) for outline in outlines]
        judged = judge(part, np.repeat(items, list(map(len, rows))), np.concatenate(rows))
        assert len(judged.seen) > len(items) / 2
        assert not judged.seen.any()
        assert set(judged.verdicts) == {verdict}
    for alone, among_all in zip(sketch(part, 11, 3), outlines[11], strict=True):
        np.testing.assert_array_equal(alone, among_all)


def test_what_was_often_seen_comes_before_a_single_oddity():
    rows = [(f"thing{n}", f"said{k}", 3) for n in range(30) for k in range(8)]
    rows += [(f"thing{n}", "played", 40) for n in range(6)]
    rows += [("trumpet", "played", 9), ("trumpet", "flame-throwing", 1), ("trumpet", "said0", 1)]
    table = pd.DataFrame(rows, columns=["object", "predicate", "count"])
    part = sortal.learn_pairs(table, structure="flat", jobs=1).part(Predicability)
    seen = sketch(part, part.counts.objects.index("trumpet"), 3).seen
    assert [part.counts.predicates[at] for at in seen] == ["played", "flame-throwing", "said0"]


def test_many_pairs_score_as_they_do_a_few_at_a_time(part):
    objects, predicates = np.indices((90, 30)).reshape(2, -1)
    parts = zip(np.split(objects, 30), np.split(predicates, 30), strict=True)
    apart = np.hstack([scorer_of(part).of_pairs(*some) for some in parts])
    np.testing.assert_allclose(scorer_of(part).of_pairs(objects, predicates), apart, atol=1e-3)
