import numpy as np
import pandas as pd
import pytest

import sortal
from sortal.model.corpus import Corpus
from sortal.model.parts import Parts

WORDS = {
    "birds": "nest feather marsh wing egg beak reed flock chick plumage",
    "machines": "steel cable engine dock cargo winch diesel girder piston chassis",
}
TERMS = {"birds": ["heron", "stork", "swan"], "machines": ["digger", "tractor", "truck"]}


@pytest.fixture(scope="module")
def model():
    """The crane is a bird in most of its sentences, and a machine in the rest."""
    rng = np.random.default_rng(0)
    uses = [(term, kind, 70) for kind, terms in TERMS.items() for term in terms]
    texts = [
        "The {} has a {} near the {}, the {} and some {}.".format(
            term, *rng.choice(WORDS[kind].split(), 4, replace=False)
        )
        for term, kind, count in [*uses, ("crane", "birds", 90), ("crane", "machines", 50)]
        for _ in range(count)
    ]
    terms = ["crane", *TERMS["birds"], *TERMS["machines"]]
    return sortal.learn(texts=texts, terms=terms, categories=2, only="categories", jobs=1)


def test_only_a_term_with_two_uses_is_split_and_each_sense_has_its_category(model):
    senses, category = model.senses, model.categories.set_index("term")["category"]
    assert senses.query("sense > 1")["term"].tolist() == ["crane"]
    crane = senses.query("term == 'crane'")
    assert crane["category"].tolist() == [category["heron"], category["truck"]]
    counted = model.mentions.query("term == 'crane'")["sense"].value_counts(normalize=True)
    assert crane["share"].tolist() == pytest.approx(counted.sort_index().tolist(), abs=1e-4)
    for features, kind in zip(crane["features"], WORDS, strict=True):
        assert set(features.split(", ")) <= set(WORDS[kind].split())


def test_the_concordance_gives_each_mention_its_sense(model):
    crane = model.mentions.query("term == 'crane'")
    is_machine = crane["after"].str.contains(WORDS["machines"].replace(" ", "|"))
    assert (crane["sense"] == 1 + is_machine).all()


@pytest.mark.parametrize("by", ["number", "word"])
def test_a_pin_chooses_the_main_sense(model, by):
    sense = 2 if by == "number" else model.senses.query("sense == 2")["words"].item().split(", ")[0]
    with pytest.raises(sortal.InputError, match="line 1: '3' does not name one sense"):
        sortal.update(model, pins=pd.DataFrame({"term": ["crane"], "sense": [3]}), jobs=1)
    pinned = sortal.update(model, pins=pd.DataFrame({"term": ["crane"], "sense": [sense]}), jobs=1)
    features, category = pinned.features, pinned.categories.set_index("term")["category"]
    assert category["crane"] == category["truck"]
    seen = features.query("term == 'crane' and evidence == 'seen'")["feature"]
    assert set(seen) == set(WORDS["machines"].split())


def test_each_sense_is_shown_with_a_sentence_without_reading_the_corpus(
    model, tmp_path, sortal_command
):
    model.amended(Parts([], {}), without=[Corpus]).save(tmp_path / "light.sortal")
    shown = sortal_command("show", tmp_path / "light.sortal", "crane").out
    senses = shown.partition("Senses")[2].partition("Features")[0].split("The crane has a ")
    assert len(senses) == 3
    assert senses[1].split()[0] in WORDS["birds"] and senses[2].split()[0] in WORDS["machines"]
