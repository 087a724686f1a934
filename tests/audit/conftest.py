import numpy as np
import pandas as pd
import pytest

import sortal

SCHEMA = {
    "bornIn": ("person", "city"),
    "livesIn": ("person", "city"),
    "worksFor": ("person", "firm"),
    "basedIn": ("firm", "city"),
    "sells": ("firm", "product"),
    "makes": ("firm", "product"),
    "designedBy": ("product", "person"),
    "replaces": ("product", "product"),
    "twinnedWith": ("city", "city"),
}
SIZE = 80


def simulated_graph(seed, rows_a_relation=130):
    rng = np.random.default_rng(seed)
    rows = [
        (f"{domain}{head}", relation, f"{range_}{tail}")
        for relation, (domain, range_) in SCHEMA.items()
        for head, tail in rng.integers(SIZE, size=(rows_a_relation, 2))
    ]
    return pd.DataFrame(rows, columns=["head", "relation", "tail"])


@pytest.fixture(scope="session")
def simulate():
    return simulated_graph


@pytest.fixture(scope="session")
def clean():
    return simulated_graph(0)


@pytest.fixture(scope="session")
def with_rows(clean):
    """The clean graph and some more rows, which start at line `len(clean) + 1` of the frame."""
    return lambda *rows: pd.concat(
        [clean, pd.DataFrame(rows, columns=clean.columns)], ignore_index=True
    )


@pytest.fixture(scope="session")
def types():
    kinds = sorted({kind for ends in SCHEMA.values() for kind in ends})
    rows = [(f"{kind}{number}", kind.title()) for kind in kinds for number in range(SIZE)]
    return pd.DataFrame(rows, columns=["entity", "type"])


@pytest.fixture(scope="session")
def clean_model(clean):
    return sortal.learn_pairs(clean, structure="flat", jobs=1)


@pytest.fixture(scope="session")
def dirty(with_rows):
    """Its last three rows are wrong, and the last two are one row said twice."""
    copied = ("person2", "bornIn", "product2")
    return with_rows(("city1", "worksFor", "firm1"), copied, copied)


@pytest.fixture(scope="session")
def dirty_model(dirty):
    return sortal.learn_pairs(dirty, jobs=1)


@pytest.fixture(scope="session")
def typed_model(dirty, types):
    """The type of person5 is wrong."""
    types = types.assign(type=types["type"].mask(types["entity"] == "person5", "City"))
    return sortal.learn_pairs(dirty, types=types, structure="flat", jobs=1)
