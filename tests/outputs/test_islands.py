import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sortal.model.categories import Categories
from sortal.outputs.islands import lay_out


def categories_of(category_of, vectors):
    size, count = len(category_of), category_of.max() + 1
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return Categories(
        method="consensus",
        ids=np.arange(count),
        labels=[""] * count,
        category_of=category_of,
        second_choice=np.full(size, -1),
        typicality=np.linspace(1, 0, size),
        confidence=np.ones(size),
        vectors=vectors,
    )


def gaps(places):
    return np.abs(places[:, None] - places) + np.diag(np.full(len(places), np.inf))


@given(st.lists(st.integers(1, 60), min_size=1, max_size=12), st.integers(1, 5), st.booleans())
def test_islands_and_terms_keep_apart_and_each_term_is_on_its_island(sizes, dimensions, all_alike):
    category_of = np.repeat(np.arange(len(sizes)), sizes)
    vectors = np.random.default_rng(0).normal(size=(len(category_of), dimensions))
    islands = lay_out(categories_of(category_of, np.ones_like(vectors) if all_alike else vectors))
    assert (gaps(islands.centres) >= islands.radii[:, None] + islands.radii).all()
    assert gaps(islands.places).min() > 0.99
    assert (abs(islands.places - islands.centres[category_of]) < islands.radii[category_of]).all()
    assert np.abs(islands.centres).max() < 3 * islands.radii.sum()


def test_like_categories_lie_together_and_typical_terms_in_the_middle():
    random = np.random.default_rng(0)
    family, category_of = np.arange(12) % 3, np.repeat(np.arange(12), 30)
    means = random.normal(size=(3, 40))[family] + 0.5 * random.normal(size=(12, 40))
    islands = lay_out(
        categories_of(category_of, means[category_of] + random.normal(size=(360, 40)))
    )
    assert np.mean(family[gaps(islands.centres).argsort(axis=1)[:, :2]] == family[:, None]) > 0.6
    from_middle = np.abs(islands.places - islands.centres[category_of]).reshape(12, 30)
    assert from_middle[:, :5].max() < from_middle[:, -5:].min()
