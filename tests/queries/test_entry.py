from dataclasses import replace

import numpy as np

from sortal.model.categories import Categories, Terms
from sortal.model.descriptions import Features
from sortal.model.parts import Parts
from sortal.queries.entry import Entries, entry_of
from sortal.wording import counted


def altered(model, kind, **changes):
    return model.amended(Parts([replace(model.part(kind), **changes)], model.summary))


def test_an_entry_reads_like_a_dictionarys(demo_file, sortal_command):
    run = sortal_command("show", demo_file, "Owls")
    assert run.out.startswith("owl (")
    for heading in ("Category", "Neighbours", "Features", "How it differs", "Examples"):
        assert heading in run.out


def test_neighbours_are_the_nearest_other_terms(demo_model):
    similarity, names = demo_model.similarity().to_numpy(), demo_model.part(Terms).names
    for term, entry in enumerate(Entries(demo_model)):
        cosines = similarity[term]
        listed = [cosines[names.index(name)] for name in entry.neighbours]
        np.testing.assert_allclose(listed, np.sort(np.delete(cosines, term))[::-1][:8], atol=1e-5)


def test_a_contrast_names_only_what_the_other_lacks(demo_model):
    def words(name):
        return {feature.word for feature in entry_of(demo_model, name).senses[0].features}

    contrasts = entry_of(demo_model, "owl").contrasts
    assert contrasts
    for neighbour, own, theirs in contrasts:
        assert set(own) <= words("owl") - words(neighbour)
        assert set(theirs) <= words(neighbour) - words("owl")


def test_low_confidence_is_shown_with_the_second_choice(demo_model, tmp_path, sortal_command):
    confidence = np.zeros_like(demo_model.part(Categories).confidence)
    model = altered(demo_model, Categories, confidence=confidence)
    model.save(tmp_path / "m.sortal")
    second, _ = entry_of(model, "owl").second_choice
    shown = sortal_command("show", tmp_path / "m.sortal", "owl").out
    assert f"Low confidence: the second choice is category {second}" in shown


def test_connectors_stand_in_for_bare_words(demo_model):
    connectors = ["_ with feather"] * len(demo_model.part(Features).counts)
    entry = entry_of(altered(demo_model, Features, connectors=connectors), "owl")
    assert set(entry.features[0].words) == {"owl with feather"}


def test_one_of_a_thing_is_singular():
    assert [counted(n, "term") for n in (1, 1200)] == ["1 term", "1,200 terms"]
