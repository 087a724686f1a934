"""`develop`, on the demo's model-written text with made-up ages."""

import io

import numpy as np
import pandas as pd
import pytest

import sortal
from sortal.evaluation.development.history import appearing_steps, settling_steps
from sortal.readers.documents.corpus import read_documents
from sortal.readers.documents.ordering import Ordering

GOLD = pd.DataFrame(
    [(term, "bird") for term in ("robins", "sparrow", "crow", "owl", "penguin")]
    + [(term, "fruit") for term in ("apple", "pear", "plum", "lemon")]
    + [(term, "tool") for term in ("hammer", "saw", "chisel")],
    columns=["term", "category"],
)


@pytest.fixture(scope="module")
def corpus(demo_folder):
    """Not in order of age. The youngest child hears almost nothing, which an older hears again."""
    texts = [path.read_text() for path in sorted((demo_folder / "text").iterdir())]
    rows = [(text + "\n\nThe owl hoots.", (30, 9, 18.5)[n % 3]) for n, text in enumerate(texts)]
    return pd.DataFrame([*rows, ("The owl hoots.", 2)], columns=["text", "age"])


@pytest.fixture(scope="module")
def options(demo_folder):
    return {"terms": demo_folder / "terms.txt", "jobs": 1, "only": "categories"}


def test_the_last_step_is_what_learn_finds_and_earlier_ones_know_less(corpus, options):
    result = sortal.develop(corpus, by="Age", gold=GOLD, seeds=2, **options)
    assert result.until == [2, 9, 18.5, 30]
    runs = result.runs.query("seed == 0").pivot(index="until", columns="measure", values="value")
    scores = sortal.evaluate(sortal.learn(corpus, **options), gold=GOLD)
    assert runs.loc[30, list(scores)].to_dict() == pytest.approx(dict(scores))
    assert runs.loc[2].dropna().to_dict() == {"sentences": 1, "terms": 1}
    young = sortal.learn(corpus, where="age<=9", **options).categories.set_index("term")["mentions"]
    assert dict(zip(result.names, result.mentions[1], strict=True))["pear"] == young["pear"]
    assert result.terms.set_index("term").loc["owl", "first_heard"] == 2
    curves = result.curves
    assert (curves["low"] <= curves["mean"]).all() and (curves["mean"] <= curves["high"]).all()
    assert (curves["low"] < curves["high"]).any()


def test_the_command_writes_a_table_and_plots(sortal_command, corpus, options, tmp_path):
    dated = corpus.assign(age=corpus["age"].map(lambda age: f"{int(age)}/1/2020"))
    dated.to_json(tmp_path / "talk.jsonl", orient="records", lines=True)
    GOLD.to_csv(tmp_path / "gold.csv", index=False)
    run = sortal_command(
        *("develop", tmp_path / "talk.jsonl", "--by", "age", "--gold", tmp_path / "gold.csv"),
        *("--terms", options["terms"], "--method", "nonparametric", "--particles", 3),
        *("--steps", 2, "--seeds", 1, "--jobs", 1, "--out", tmp_path / "out"),
    )
    table = pd.read_csv(io.StringIO(run.out), sep="\t")
    assert list(table) == ["step", "until", "measure", "mean", "low", "high"]
    assert table["until"].unique().tolist() == ["2020-01-18", "2020-01-30"]
    assert {"ami", "categories", "feature_types", "settled", "tree_nodes"} <= set(table["measure"])
    plots = {path.stem for path in (tmp_path / "out").glob("*.png")}
    assert plots == {"curves", "flow", "appearance", "trees"}


def test_a_category_appears_and_a_term_settles_only_for_good():
    history = np.array(
        [
            [0, 0, 0, -1, -1, -1, -1, -1],
            [3, 3, 1, 1, 0, 2, 4, 5],
            [1, 1, 1, 0, 0, 0, 0, -1],
            [0, 0, 0, 1, 1, 1, 1, 1],
        ]
    )
    assert appearing_steps(history, history[-1]).tolist() == [0, 2]
    assert settling_steps(history).tolist() == [0, 0, 2, 2, 2, 2, 2, 3]


def times_of(values, field="when"):
    ordering = Ordering(field)
    list(ordering.noted(read_documents(pd.DataFrame({"text": "Owls hunt.", "when": values}))))
    return ordering.times()


def test_documents_are_ordered_by_value_and_those_without_one_are_left_out(caplog):
    times = times_of(["10", "9", "", "10.0"])
    assert (times.values, times.of_document.tolist()) == ([9, 10], [1, 0, 1])
    assert "Left out 1 document with no when" in caplog.text
    assert times_of(["June 2020", "2019"]).values == ["2019-01-01", "2020-06-01"]


@pytest.mark.parametrize(
    ("values", "field", "message"),
    [
        (["3", "early"], "when", r"row \d, the when 'early' is neither"),
        (["2020-01-02", "7"], "when", r"row \d, the when '7' is not a date"),
        (["1/2/2020", "2/1/2020"], "when", "day or month first"),
        (["3"], "age", "no field 'age'"),
    ],
)
def test_a_field_that_cannot_be_ordered_is_refused(values, field, message):
    with pytest.raises(sortal.InputError, match=message):
        times_of(values, field)


def test_options_that_do_not_apply_are_refused(corpus):
    with pytest.raises(TypeError, match=r"^develop\(\) .* 'pins'"):
        sortal.develop(corpus, by="age", pins={})
    with pytest.raises(sortal.InputError, match="needs one of the methods"):
        sortal.develop(corpus, by="age", particles=5)
