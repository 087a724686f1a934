import pytest

import sortal

TEXTS = [
    "We saw an elephant with a trunk.",
    "They drew an elephant with a trunk.",
    "She painted an elephant with a trunk.",
    "The trunk of the elephant was grey.",
    "A tiger with stripes slept.",
    "The tiger has claws.",
    "The hammer has a handle.",
    "He sharpened the axe.",
]


@pytest.fixture(scope="module")
def model():
    terms = ["elephant", "tiger", "hammer", "axe"]
    return sortal.learn(texts=TEXTS, terms=terms, method="strudel", only="categories", jobs=1)


def test_a_connector_counts_once_however_often_it_is_used(model):
    counts = sortal.connector_counts_of(model)
    cell = counts.objects.index("elephant"), counts.predicates.index("trunk")
    assert counts.matrix()[cell] == 2


def test_a_saved_model_shows_connectors_guesses_and_exports(model, tmp_path, sortal_command):
    model.save(path := tmp_path / "strudel.sortal")
    assert "elephant with trunk" in " ".join(sortal_command("show", path, "elephant").out.split())
    assert sortal_command("guess", path, "claws").out.splitlines()[1].split("\t")[1] == "tiger"
    assert "\ttrunk\t" in sortal_command("export", path, "feature-types").out


def test_text_with_no_pattern_is_refused():
    with pytest.raises(sortal.InputError, match="No pattern links"):
        sortal.learn(texts=["Owls, trees.", "Cats, milk."], terms=["owl", "cat"], method="strudel")
