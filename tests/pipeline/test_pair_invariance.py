"""What must not matter to a model of pairs. The tables are drawn from a seed."""

import zipfile

import numpy as np
import pandas as pd
import pytest

import sortal
from sortal.readers import sources
from sortal.readers.tables import delimited


@pytest.fixture(scope="module", params=range(2))
def table(request):
    """Three kinds of things, with stray pairs and repeated rows."""
    rng = np.random.default_rng(request.param)
    objects = rng.integers(18, size=150)
    kinds = np.where(rng.random(150) < 0.05, rng.integers(3, size=150), objects % 3)
    predicates = kinds + 3 * rng.integers(4, size=150)
    columns = {"object": [f"o{n}" for n in objects], "predicate": [f"p{n}" for n in predicates]}
    return pd.DataFrame(columns).assign(count=rng.integers(1, 5, size=150))


@pytest.fixture(scope="module")
def model(table):
    return sortal.learn_pairs(table, jobs=1)


def learnt_bytes(model, path):
    model.save(path)
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if name.startswith("predicability/")]
        assert names
        return {name: archive.read(name) for name in names}


def test_row_order_file_order_and_block_size_change_nothing(table, model, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "_BLOCK_BYTES", 50)
    monkeypatch.setattr(sources, "_HEAD_BYTES", 64)
    monkeypatch.setattr(delimited, "_BLOCK_LENGTH", 100)
    rng = np.random.default_rng(0)
    paths = []
    for number, rows in table.sample(frac=1, random_state=rng).groupby(rng.integers(4, size=150)):
        paths.insert(0, tmp_path / f"{number}.csv")
        rows.to_csv(paths[0], index=False)
    again = sortal.learn_pairs(paths, jobs=1)
    assert learnt_bytes(again, tmp_path / "again") == learnt_bytes(model, tmp_path / "first")


def test_renaming_in_the_same_order_only_renames_the_result(table, model):
    rng = np.random.default_rng(0)
    old = sorted({*table["object"], *table["predicate"]})
    new = sorted("".join(rng.choice(list("abcxyzAZé09"), 8)) for _ in old)
    names = dict(zip(old, new, strict=True))
    renamed = sortal.learn_pairs(table.replace(names), jobs=1)
    every_pair = table[["object"]].merge(table[["predicate"]], how="cross").drop_duplicates()
    answers = model.ask_pairs(every_pair)
    assert answers["verdict"].nunique() > 1
    assert renamed.ask_pairs(every_pair.replace(names)).equals(answers.replace(names))
    assert renamed.tree.equals(model.tree.replace(names))
    assert renamed.object_clusters.equals(model.object_clusters.replace(names))
