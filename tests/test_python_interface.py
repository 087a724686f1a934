"""What a Python programmer expects of the public names."""

import copy
import inspect
import pickle

import pandas as pd
import pytest
from rdflib import SKOS, Graph

import sortal

FUNCTIONS = [name for name in sortal.__all__ if name.islower() and name != "plot"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_types_and_describes_each_parameter(name):
    function = getattr(sortal, name)
    for parameter in inspect.signature(function).parameters.values():
        assert parameter.annotation is not parameter.empty
        assert "typing.Any" not in str(parameter.annotation)
        assert f"{parameter.name}: " in function.__doc__


@pytest.mark.parametrize(
    ("name", "keyword"),
    [("learn", "n_categories"), ("learn_pairs", "where"), ("update", "colour")],
)
def test_an_unknown_keyword_is_named_with_its_function(name, keyword):
    with pytest.raises(TypeError, match=rf"^{name}\(\) .* '{keyword}'"):
        getattr(sortal, name)("anything", **{keyword: 5})


def test_an_error_names_the_keyword_in_python_and_the_flag_in_a_command(sortal_command, tmp_path):
    with pytest.raises(sortal.InputError, match=r"^`feature_types` takes a whole number"):
        sortal.learn(tmp_path, feature_types=0)
    run = sortal_command("learn", tmp_path, "--feature-types", 0, "--out", tmp_path / "m.sortal")
    assert "--feature-types takes a whole number" in run.err


def test_a_users_own_text_is_not_taken_for_a_flag():
    message = "No term '--force' in a--b.txt. Try `--only categories`."
    expected = "No term '--force' in a--b.txt. Try `only=\"categories\"`."
    assert str(sortal.InputError(message)) == expected


def test_sentences_in_place_of_paths_get_a_hint():
    with pytest.raises(sortal.InputError, match="texts="):
        sortal.learn(["The owl hunts at night.", "A pear is sweet."], jobs=1)


def test_a_loaded_model_is_pickled_without_its_file(demo_model, tmp_path):
    demo_model.save(path := tmp_path / "gone.sortal")
    model = sortal.load(path)
    answer = model.ask("banana", "red")
    pickled = pickle.dumps(model)
    path.unlink()
    for other in (pickle.loads(pickled), copy.deepcopy(model)):
        assert other.ask("banana", "red") == answer
        assert other.categories.equals(demo_model.categories)


def test_a_model_says_what_it_has(demo_model):
    table = pd.DataFrame({"object": ["owl", "pear"], "predicate": ["hoots", "ripe"]})
    pairs = sortal.learn_pairs(table, jobs=1)
    assert repr(pairs) == "<sortal.Model: predicability of 2 objects by 2 predicates>"
    assert repr(demo_model).startswith("<sortal.Model: 60 terms in ")
    assert hasattr(demo_model, "categories")
    assert not hasattr(pairs, "categories")
    with pytest.raises(sortal.InputError, match="no categories"):
        _ = pairs.categories


def test_one_string_is_one_text(demo_model):
    assert demo_model.guess_texts("ripe and sweet").equals(
        demo_model.guess_texts(["ripe and sweet"])
    )


def test_a_models_file_serves_for_the_model(demo_file):
    gold = pd.DataFrame({"term": ["owl", "crow", "pear", "plum"], "category": list("bbff")})
    assert sortal.evaluate(demo_file, gold=gold)["purity"] == 1


def test_export_writes_what_the_command_writes(demo_file, demo_model, sortal_command, tmp_path):
    demo_model.export("feature_types", tmp_path / "types.tsv")
    printed = sortal_command("export", demo_file, "feature-types").out
    assert (tmp_path / "types.tsv").read_text() == printed
    demo_model.export("skos", tmp_path / "scheme.ttl", base="https://example.com/x/")
    assert (None, SKOS.prefLabel, None) in Graph().parse(tmp_path / "scheme.ttl")
    with pytest.raises(sortal.InputError, match="Choose one of: categories"):
        demo_model.export("everything", tmp_path / "x.tsv")
