import io
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

import sortal
from sortal.evaluation.bcf_paper.readable import readable_tables

KINDS = {
    "bird": "crow finch heron owl pigeon robin sparrow swan",
    "clothing": "coat dress hat jacket scarf shirt skirt sweater",
    "fruit": "apple banana cherry lemon peach pear plum durian",
}
GOLD = pd.DataFrame(
    [(term, kind) for kind, terms in KINDS.items() for term in terms.split()],
    columns=["term", "category"],
)
SMALL = {"categories": 3, "runs": 2, "sweeps": 20}


@pytest.fixture(scope="module")
def result(demo_folder):
    with ThreadPoolExecutor(1) as executor:
        return sortal.reproduce_categories(demo_folder / "text", GOLD, executor=executor, **SMALL)


def test_the_tables_set_every_method_beside_the_papers_figures(result):
    first = result.tables["table-1"].set_index(["method", "measure"])
    second = result.tables["table-2"].set_index(["method", "condition", "measure"])
    assert (len(first), len(second)) == (4 * 7, 4 * 2 * 4)
    assert first["paper"]["BCF", "f1"] == 0.55
    assert second["paper"]["BayesCat", "no-tgt", "mean_rank"] == 52.4
    assert first["paper"]["default"].isna().all()
    assert first["mean"]["default", "ami"] > 0.5
    assert second["mean"]["default", "no-tgt", "mean_rank"] < 10  # chance is 12
    assert second["sd"]["BCF", "full", "mean_rank"] > 0


def test_the_significance_test_compares_the_ranks_of_table_2(result):
    ranks = result.tables["table-2"].query("measure == 'mean_rank' and condition == 'full'")
    ranks = ranks.set_index("method")["mean"]
    tests = result.tables["significance"].query("measure == 'rank, full'")
    gaps = ranks[tests["method"]].to_numpy() - ranks[tests["versus"]].to_numpy()
    assert len(tests) == 6
    assert tests["difference"].to_numpy() == pytest.approx(gaps, abs=1e-3)


def test_a_terminal_gets_mean_spread_and_the_papers_figure_in_one_cell(result):
    tables = {title: table for title, _, table in readable_tables(result.tables)}
    cell = tables["Table 1: categories"].set_index("measure")["BCF"]["f1"]
    assert "±" in cell
    assert cell.endswith(" (.55)")


def test_the_command_writes_the_same_tables_with_figures_and_models(
    result, sortal_command, demo_folder, tmp_path
):
    GOLD.to_csv(gold := tmp_path / "gold.csv", index=False)
    options = [f"--{name}={value}" for name, value in SMALL.items()]
    out, text = tmp_path / "out", demo_folder / "text"
    run = sortal_command(
        "reproduce", "categories", text, "--gold", gold, "--out", out, "--jobs=1", *options
    )
    assert "no training mention (1): durian" in run.err
    printed = pd.read_csv(io.StringIO(run.out.split("\n\n")[1]), sep="\t")
    pd.testing.assert_frame_equal(printed, result.tables["table-1"], check_dtype=False)
    assert (out / "table-2.tsv").read_text() in run.out
    assert len(list(out.glob("figure-*.png"))) == 5
    assert "BayesCat" in sortal_command("export", out / "bayescat.sortal", "feature-types").err
    assert sortal_command("show", out / "bcf.sortal", "owl").status == 0


def test_tuning_picks_the_priors_with_the_best_development_rank_and_uses_them(result, demo_folder):
    tuned = sortal.reproduce_categories(demo_folder / "text", GOLD, tune=True, jobs=1, **SMALL)
    tuning = tuned.tables["tuning"]
    best = tuning.groupby("method")["mean_rank"].min()
    assert tuning.query("chosen").set_index("method")["mean_rank"].to_dict() == best.to_dict()
    changed = tuned.tables["table-2"]["mean"] != result.tables["table-2"]["mean"]
    papers_own = tuning.drop_duplicates("method")  # each method's grid starts with the paper's
    with_new_priors = set(papers_own["method"][~papers_own["chosen"]])
    assert set(tuned.tables["table-2"]["method"][changed]) == with_new_priors != set()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Nothing at all happened.", "mentions no term"), ("An owl hoots.", "too small")],
)
def test_a_corpus_that_cannot_be_split_is_refused(tmp_path, text, cause):
    (corpus := tmp_path / "corpus.txt").write_text(text)
    with pytest.raises(sortal.InputError, match=cause):
        sortal.reproduce_categories(corpus, GOLD, jobs=1)
