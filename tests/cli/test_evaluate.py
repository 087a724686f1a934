import pandas as pd
import pytest
from scipy.stats import binom, spearmanr

import sortal


@pytest.fixture
def evaluate(sortal_command, demo_file, tmp_path):
    def run(option, content, name="data.csv"):
        (path := tmp_path / name).write_text(content)
        return sortal_command("evaluate", demo_file, option, path, "--jobs", 1)

    return run


def measures(run):
    header, *rows = (line.split("\t") for line in run.out.splitlines())
    assert header == ["measure", "value", "low", "high"]
    assert all(float(low) <= float(value) <= float(high) for _, value, low, high in rows)
    return {measure: float(value) for measure, value, _, _ in rows}


def test_a_models_own_categories_score_one_and_missing_terms_are_listed(evaluate, demo_model):
    gold = demo_model.categories[["term", "category"]].to_csv(index=False)
    run = evaluate("--gold", gold + "zebra,0\nokapi,0\nunsorted,\n")
    names = ["purity", "collocation", "f1", "homogeneity", "completeness", "v", "ami"]
    assert measures(run) == dict.fromkeys(names, 1) | {"coverage": pytest.approx(60 / 62)}
    assert "Not in the model (2): okapi, zebra" in run.err
    assert "no category, which are left out: 1" in run.err


def test_a_term_in_the_wrong_company_is_named_among_the_confusions(evaluate, demo_model):
    table = demo_model.categories
    first, *others = table["term"][table["category"] == 0]
    gold = f"Concept;Class\n{first.upper()};odd\n" + "".join(f"{term};usual\n" for term in others)
    assert f"odd taken for usual (1): {first.upper()}" in evaluate("--gold", gold).err


def test_a_term_with_several_gold_categories_counts_in_its_most_typical(demo_model):
    own = demo_model.categories[["term", "category"]].assign(typicality=6.5)
    gold = pd.concat([own.assign(category="thing", typicality=2), own], ignore_index=True)
    assert sortal.evaluate(demo_model, gold=gold)["ami"] == pytest.approx(1)


def test_typicality_is_scipys_spearman_with_each_terms_highest_rating(demo_model):
    table = demo_model.categories
    ratings = table[["term"]].assign(category="a", rating=table["mentions"])
    both = pd.concat([ratings, ratings.assign(category="b", rating=0)], ignore_index=True)
    result = sortal.evaluate(demo_model, ratings=both)
    expected = spearmanr(table["mentions"], table["typicality"]).statistic
    assert result["spearman"] == pytest.approx(expected, abs=1e-3)
    assert result["spearman_low"] < result["spearman"] < result["spearman_high"]
    assert 0.1 < result["spearman_high"] - result["spearman_low"] < 0.7


def test_plausibility_is_scored_over_the_pairs_that_the_model_knows(evaluate, demo_model):
    objects = ["banana", "owl", "concert", "hammer", "shirt"]
    pairs = pd.DataFrame({"object": objects * 2, "predicate": ["ripe"] * 5 + ["blue"] * 5})
    pairs["rating"] = -demo_model.ask_pairs(pairs)["plausibility"]
    run = evaluate("--ratings", pairs.to_csv(index=False, float_format="%f") + "quark,ripe,1\n")
    assert measures(run)["spearman"] == pytest.approx(-1)
    assert measures(run)["ratings_coverage"] == pytest.approx(10 / 11, abs=1e-5)
    assert "quark + ripe" in run.err


def test_descriptions_are_ranked_as_guess_ranks_them(evaluate, demo_model):
    guessed = demo_model.guess("ripe and sweet", top=15)["term"]
    rows = "".join(f"{guessed[place]},ripe and sweet\n" for place in (0, 4, 14))
    scores = measures(evaluate("--texts", "term,text\n" + rows))
    assert list(scores.values()) == pytest.approx([1 / 3, 2 / 3, 1, 7], abs=1e-5)


def test_held_out_text_is_scored_without_its_term_or_any_sentence_read_before(
    evaluate, demo_model, demo_folder
):
    read = (demo_folder / "text" / "market-column.md").read_text()
    run = evaluate("--texts", read + "\n\nA ripe hammer is a sweet hammer.\n", "new.md")
    guessed = demo_model.guess("ripe sweet", top=60).set_index("term")
    assert "Scored 2 held-out texts" in run.err
    assert measures(run)["mean_rank"] == guessed["rank"]["hammer"]
    strings = sortal.evaluate(demo_model, texts=["A ripe hammer is a sweet hammer."], jobs=1)
    assert strings == measures(run)
    assert "none is held out" in evaluate("--texts", read, "old.md").err


@pytest.mark.parametrize(
    ("option", "content", "cause"),
    [
        ("--gold", "term,category\nquark,particle\n", "no term in common"),
        ("--gold", "term,category\nowl,bird\nowl,hunter\n", "'owl' is in both 'bird' (line 2)"),
        ("--gold", "term,category\nowl,\ncat,\n", "gives no term a category"),
        ("--gold", "term,colour\nowl,brown\n", "no column 'category'"),
        ("--ratings", "term,rating\nowl,high\n", "data.csv, line 2: the rating 'high' is not"),
        ("--ratings", "term,rating\nowl,1\nquark,2\ncat,NA\n", "has 1 of the 2 items"),
        ("--ratings", "term,rating\nowl,1\ncat,1\ndog,1\n", "the same for every item"),
        ("--texts", "term,text\nquark,small\n", "none of the terms"),
        ("--texts", "id,text\n1,Nothing of interest happened.\n", "No unseen sentence"),
    ],
)
def test_bad_input_gets_its_cause_and_status_2(evaluate, option, content, cause):
    run = evaluate(option, content)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_something_to_score_against_is_needed(sortal_command, demo_file):
    run = sortal_command("evaluate", demo_file)
    assert run.status == 2
    assert "--gold" in run.err


def test_norms_are_read_as_they_are_published(evaluate, demo_model):
    first = demo_model.features.query("term == 'owl'")["feature"].iloc[0]
    rows = f"owl_(bird)\tbeh_-_{first}\nowl_(bird)\tis_Swiss\nyak\thas_fur\n"
    run = evaluate("--norms", "Concept\tFeature\n" + rows, "norms.tsv")
    assert measures(run) == {
        "feature_precision": 0.1,
        "distinctive_precision": 0.1,
        "norms_coverage": 0.5,
    }
    assert "Not in the model (1): yak" in run.err


def test_norms_of_other_concepts_get_a_message(evaluate):
    run = evaluate("--norms", "concept,feature\nyak,has_fur\n")
    assert run.status and "no term in common" in run.err


@pytest.mark.parametrize(
    ("option", "measure", "header", "line"),
    [
        ("--ratings", "spearman", "term,other,rating\n", "{},{},{}\n"),
        ("--similarity", "similarity_spearman", "word1\tword2\tSimLex999\n", "{}\t{}\t{}\n"),
        ("--similarity", "similarity_spearman", "", "{}-n {}-n {}\n"),
    ],
)
def test_rated_pairs_are_scored_by_similarity(evaluate, demo_model, option, measure, header, line):
    pairs = [("owl", "crow"), ("owl", "axe"), ("pear", "apple"), ("bus", "coat"), ("dog", "cat")]
    ratings = [9, 2, 7, 3, 1]
    lines = (line.format(*pair, rating) for pair, rating in zip(pairs, ratings, strict=True))
    expected = spearmanr(ratings, [demo_model.similarity(*pair) for pair in pairs]).statistic
    run = evaluate(option, header + "".join(lines), "pairs.txt")
    assert measures(run)[measure] == pytest.approx(expected)


def test_the_interval_of_a_share_is_the_binomial_one(demo_model):
    gold = demo_model.categories[["term", "category"]]
    gold = pd.concat([gold, gold.assign(term="no " + gold["term"])])
    low, high = sortal.evaluate(demo_model, gold=gold).intervals["coverage"]
    assert (low, high) == pytest.approx(binom.ppf([0.025, 0.975], 120, 0.5) / 120, abs=0.02)


def test_a_researchers_own_headings_are_understood(evaluate):
    rows = "1,owl,crow,6,1\n2,owl,pear,1,2\n3,pear,plum,7,1\n4,car,bus,5,3\n"
    plain = evaluate("--similarity", "id,word1,word2,rating,spread\n" + rows)
    header = "Pair,Word A,Word B,Mean similarity (1-7),Similarity (SD)\n"
    assert measures(evaluate("--similarity", header + rows)) == measures(plain)


def test_every_missing_column_is_named_at_once(evaluate):
    run = evaluate("--similarity", "id,left,right,verdict\n1,owl,crow,6\n")
    assert all(f"'{name}'" in run.err for name in ("term", "other", "rating"))
