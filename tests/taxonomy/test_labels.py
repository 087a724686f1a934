from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sortal.taxonomy.labels import _all_different, _Naming, category_labels, group_names


def test_a_category_is_called_what_the_text_calls_its_members(demo_model):
    label_of = demo_model.categories.set_index("term")["label"]
    for term, noun in (("sparrow", "bird"), ("pear", "fruit"), ("hammer", "tool")):
        assert label_of[term].partition(":")[0] == noun


def test_every_category_and_feature_type_has_its_own_label(demo_model):
    for table, key in (
        (demo_model.categories, "category"),
        (demo_model.feature_types, "feature_type"),
    ):
        assert table["label"].nunique() == table[key].nunique()
        assert table["label"].str.len().min() > 0


@given(st.lists(st.tuples(st.sampled_from(["", "a"]), st.lists(st.sampled_from("ab"), max_size=4))))
def test_labels_differ_however_alike_the_groups(groups):
    namings = [_Naming(noun, members) for noun, members in groups]
    labels = _all_different([""] * len(groups), namings)
    assert len(set(labels) - {""}) == len(groups)


def test_a_label_names_a_kind_only_if_most_members_are_one(taxonomy_of):
    text = """The owl is a bird. The crow is a bird. The cat is a mammal. The dog is a mammal.
        A bird is an animal. A mammal is an animal. The axe is a tool. The saw is a tool.
        We lost a cup, a hat and a rope.""".replace("\n", " ")
    sets = ["crow, owl", "cat, dog", "axe, cup, hat, rope, saw", "animal, bird, mammal, tool"]
    kinds = {"cup": [], "hat": [], "rope": []}
    taxonomy, categories = taxonomy_of(text, sets, pinned=kinds)
    mentions = np.ones(len(categories.category_of))
    assert category_labels(taxonomy, categories, mentions)[:3] == [
        "bird",
        "mammal",
        "axe, cup, hat",
    ]
    groups = group_names(taxonomy, categories)
    assert groups[0] == groups[1] == "animal" != groups[2]


def test_a_group_of_no_one_kind_is_named_by_its_categories(taxonomy_of):
    text = "We saw a crow, an owl, a swan, a cup and a hat."
    taxonomy, categories = taxonomy_of(text, ["cup, hat", "crow, owl, swan"])
    names = group_names(taxonomy, replace(categories, labels=["cup, hat", "bird"]))
    assert names == ["bird + cup…"] * 2
