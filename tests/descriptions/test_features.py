import sortal

BIRDS = ["crow", "finch", "heron", "owl", "robin", "swan"]


def test_neighbours_do_not_make_it_certain_that_a_term_is_of_their_kind():
    fliers, tools = [*BIRDS, "bat"], ["axe", "drill", "hammer", "knife", "rake", "spade"]
    sizes, places = (
        ("small", "shy", "wild", "big", "rare", "grey"),
        ("tree", "lake", "hill", "town"),
    )
    texts = [f"The {term} is a {size} bird." for term in BIRDS for size in sizes]
    texts += [f"The {term} flies over the {place}." for term in fliers for place in places]
    texts += [f"The {size} {term} flies among birds." for term in fliers for size in sizes]
    texts += [f"A worker sharpens the {term} in the {place}." for term in tools for place in places]
    model = sortal.learn(texts=texts, terms=fliers + tools, categories=2, only="categories", jobs=1)
    rows = model.features.query("feature == 'bird' and relation == 'is a'").set_index("term")
    assert rows["certainty"]["bat"] < 0.5 <= rows["certainty"]["owl"]
