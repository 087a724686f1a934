"""Every response here is simulated."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_ind

import sortal
from sortal.evaluation.study import OPTIONS
from sortal.model.categories import FeatureTypes

ACCURACY = {"consensus": 0.8, "strudel": 0.4}


@pytest.fixture(scope="module")
def models(demo_file, demo_folder):
    given = {"terms": demo_folder / "terms.txt", "only": "categories", "jobs": 1}
    strudel = sortal.learn(demo_folder / "text", method="strudel", **given)
    return {"consensus": sortal.load(demo_file), "strudel": strudel}


@pytest.fixture(scope="module")
def study(models):
    return sortal.make_study(models)


def simulated(key, participants):
    """Each picks the intruder with the model's accuracy, and else any other option."""
    rng = np.random.default_rng(0)
    rows = key.loc[key.index.repeat(participants)].reset_index(drop=True)
    wrong = rng.random(len(rows)) > rows["model"].map(ACCURACY)
    rows["response"] = (rows["answer"] - 1 + wrong * rng.integers(1, 6, len(rows))) % 6 + 1
    return rows.assign(participant=[f"p{n}" for n in range(participants)] * len(key))


def test_the_sheet_is_blind_and_shuffled(study):
    assert list(study.sheet) == ["item", "task", "question", "category", *OPTIONS]
    assert set(study.key["answer"]) == set(range(1, 7))
    words = study.key[study.key["task"] == "word"]["model"]
    assert (words != words.shift()).sum() > 4
    assert (study.sheet[OPTIONS].nunique(axis=1) == 6).all()


def test_the_key_points_at_the_one_option_that_does_not_belong(study, models):
    assert study.key.groupby(["task", "model"]).ngroups == 4
    for row in study.key.to_dict("records"):
        types, options = models[row["model"]].part(FeatureTypes), [row[name] for name in OPTIONS]
        intruder = options.pop(row["answer"] - 1)
        if row["task"] == "word":
            assert set(options) == set(types.words_of(row["subject"], 5))
            assert intruder not in types.words_of(row["subject"], 30)
        else:
            strongest = np.argsort(-types.associations[row["subject"]], kind="stable")[:5]
            assert set(options) == {", ".join(types.words_of(top, 5)) for top in strongest}
            assert not set(intruder.split(", ")) & set(", ".join(options).split(", "))


def test_a_feature_type_that_no_category_draws_on_gives_no_item(models):
    model = models["consensus"]
    types = model.part(FeatureTypes)
    faint = types.associations * np.where(np.arange(len(types)) < 3, 1e-3, 1).astype(np.float32)
    changed = model.amended(sortal.Model([replace(types, associations=faint)], {}))
    subjects = sortal.make_study({"faint": changed}, task="word").key["subject"]
    assert subjects.min() == 3


def test_scores_recover_the_simulated_accuracy_and_the_difference(study):
    rows = simulated(study.key, 100)
    table = sortal.score_study(rows[["participant", "item", "response"]], study.key)
    accuracy = table["model"].map(ACCURACY).to_numpy()
    assert table["precision"].to_numpy() == pytest.approx(accuracy, abs=0.05)
    assert (table["kappa_p"] < 0.001).all()
    word = table[table["task"] == "word"].set_index("model")
    agreeing = 0.4**2 + 0.6**2 / 5
    assert word["kappa"]["strudel"] == pytest.approx((agreeing - 1 / 6) / (5 / 6), abs=0.02)
    rows = rows[rows["task"] == "word"]
    hits = (rows["response"] == rows["answer"]).groupby([rows["model"], rows["item"]]).mean()
    expected = ttest_ind(hits["consensus"], hits["strudel"], equal_var=False).pvalue
    assert word["p_vs_strudel"]["consensus"] == pytest.approx(expected, rel=1e-6, abs=0)


def test_a_survey_tools_export_scores_as_the_plain_list_does(sortal_command, demo_file, tmp_path):
    sheet, key = tmp_path / "sheet.csv", tmp_path / "sheet-key.csv"
    assert sortal_command("study", "make", demo_file, "--out", sheet, "--items", 4).status == 0
    rows = simulated(pd.read_csv(key).assign(model="consensus"), 5)[1:]
    rows["text"] = [row[f"option_{row['response']}"].upper() for _, row in rows.iterrows()]
    rows[["item", "response"]].to_csv(tmp_path / "long.csv", index=False)
    wide = rows.pivot(index="participant", columns="item", values="text")
    wide.add_suffix(". Which does not belong?").to_csv(tmp_path / "wide.csv")
    long, wide = (
        sortal_command("study", "score", tmp_path / name, "--key", key).out
        for name in ("long.csv", "wide.csv")
    )
    assert long == wide
    assert pd.read_csv(io.StringIO(long), sep="\t")["responses"].tolist() == [19, 20]


def test_a_seed_repeats_a_study_and_another_studys_key_is_refused(study, models):
    assert sortal.make_study(dict(reversed(models.items()))).key.equals(study.key)
    responses = simulated(study.key, 2)[["item", "response"]]
    with pytest.raises(sortal.InputError, match="the key has no item"):
        sortal.score_study(responses, sortal.make_study(models, seed=1).key)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("p,{item},7", "line 2: '7' is not an option"),
        ("p,{item},1\np,{item},2", "line 3: 'p' answers the item"),
        ("p,12,1", "line 2: the key has no item '12'"),
        ("p,{item},", "every one is blank"),
    ],
)
def test_responses_that_do_not_match_get_the_cause(sortal_command, study, tmp_path, rows, cause):
    study.key.to_csv(key := tmp_path / "key.csv", index=False)
    content = "participant,item,response\n" + rows.format(item=study.key["item"][0])
    (responses := tmp_path / "responses.csv").write_text(content)
    run = sortal_command("study", "score", responses, "--key", key)
    assert run.status == 2
    assert cause in run.err


def test_the_key_cannot_be_the_sheet(sortal_command, demo_file, tmp_path):
    path = tmp_path / "sheet.csv"
    assert sortal_command("study", "make", demo_file, "--out", path, "--key", path).status == 2
    assert not path.exists()


def test_a_model_without_feature_types_is_named():
    with pytest.raises(sortal.InputError, match="bare: This model has no feature types"):
        sortal.make_study({"bare": sortal.Model([], {})})
