from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sortal
from sortal.errors import InputError
from sortal.model.descriptions import PREDICATE_PREFIXES, RELATIONS

OLD = Path(__file__).parents[1] / "model" / "formats" / "v1-consensus.sortal"


def test_features_have_relations_and_are_not_fellow_members(demo_model):
    features, category = demo_model.features, demo_model.categories.set_index("term")["category"]
    assert set(features["relation"]) <= set(RELATIONS) - {""}
    assert ("owl", "does", "fly") in set(
        features[["term", "relation", "feature"]].itertuples(False)
    )
    assert (features["feature"].map(category) == features["term"].map(category)).mean() < 0.01
    assert (features.groupby("term")["weight"].diff().dropna() <= 0).all()


def test_a_seen_feature_quotes_the_term_and_an_inherited_one_its_neighbours(demo_model):
    sentences = demo_model.feature_sentences("owl")
    assert set(sentences["feature"]) == set(demo_model.features.query("term == 'owl'")["feature"])
    is_own = sentences["mention"].str.lower().str.startswith("owl")
    assert (is_own == (sentences["evidence"] == "seen")).all()
    assert not is_own.all()


def test_an_inherited_feature_that_is_nonsense_is_left_out(demo_model):
    row = demo_model.features.query("evidence == 'inherited' and relation == 'looks'").iloc[0]
    predicate = f"{PREDICATE_PREFIXES[row.relation]}:{row.feature}"
    pin = pd.DataFrame({"object": [row.term], "predicate": predicate, "verdict": "nonsense"})
    features = sortal.update(demo_model, pins=pin, jobs=1).features.query("term == @row.term")
    assert row.feature not in set(features["feature"])
    assert features["rank"].tolist() == list(range(1, len(features) + 1))


def test_a_defining_feature_holds_for_nearly_every_member(demo_model):
    members = demo_model.categories.groupby("category")["term"].agg(set)
    holders = demo_model.features.groupby("feature")["term"].agg(set)
    table = demo_model.category_features
    for row in table.itertuples():
        own = members[row.category]
        assert row.share == pytest.approx(len(own & holders[row.feature]) / len(own), abs=1e-4)
    assert table["share"][table["defining"]].min() >= 0.8
    assert "wear" in set(table["feature"][table["defining"]])


def test_similarity_neighbours_and_vectors_agree(demo_model):
    vectors, matrix = demo_model.vectors.set_index("term"), demo_model.similarity()
    np.testing.assert_allclose(matrix, vectors @ vectors.T, atol=1e-4)
    nearest = demo_model.neighbours.query("term == 'owl'").set_index("other")["similarity"]
    assert nearest.tolist() == matrix["owl"].drop("owl").nlargest(20).tolist()
    assert demo_model.similarity("Owls", "crow") == matrix["owl"]["crow"] > matrix["owl"]["axe"]
    assert demo_model.similarity(["owl", "axe"], ["crow"]).shape == (2, 1)


def test_a_term_that_the_model_lacks_gets_the_nearest_names(demo_model):
    with pytest.raises(InputError, match="The nearest: sparrow"):
        demo_model.similarity("owl", "sparow")


def test_any_two_terms_can_be_contrasted(demo_model, demo_file, sortal_command):
    own = demo_model.features.groupby("term")["feature"].agg(set)
    apart = demo_model.contrast("owl", "axe").groupby("term")["feature"].agg(set)
    assert "fly" in apart["owl"] <= own["owl"] - own["axe"]
    assert "sharp" in apart["axe"] <= own["axe"] - own["owl"]
    run = sortal_command("show", demo_file, "owl", "--against", "axe", "--feature", "fly")
    assert "Marks axe, and not owl" in run.out
    assert "Owls fly without any sound" in run.out


def test_a_model_of_format_1_has_neighbours_and_an_update_adds_the_rest():
    old = sortal.load(OLD)
    assert len(old.neighbours)
    with pytest.raises(sortal.errors.MissingPartError, match="update"):
        _ = old.features
    new = sortal.update(old, jobs=1)
    assert len(new.features)
    assert new.categories["category"].equals(old.categories["category"])
