from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

import sortal
from sortal.evidence.arrays import Ragged, cell_positions
from sortal.languages.english import stems
from sortal.queries.names import Names

TOTALS = {
    "amod:Polish": 1,
    "amod:boiled": 2,
    "amod:numb": 1,
    "amod:polish": 1,
    "http://example.org/terms#birthPlace": 1,
    "nsubj:boil": 3,
    "obj:boil": 9,
    "obj:carry": 1,
    "obj:number": 1,
    "obj:stop": 1,
    "sea_lion": 1,
}
NAMES = Names(list(TOTALS), np.array(list(TOTALS.values())), stems)


@pytest.mark.parametrize(
    ("asked", "meant"),
    [
        ("nsubj:boil", ["nsubj:boil"]),
        ("Boil", ["obj:boil", "nsubj:boil"]),
        ("boiled", ["obj:boil", "nsubj:boil", "amod:boiled"]),
        ("nsubj:boils", ["nsubj:boil"]),
        ("carries", ["obj:carry"]),
        ("stopping", ["obj:stop"]),
        ("number", ["obj:number"]),
        ("Polish", ["amod:Polish"]),
        ("POLISH", []),
        ("amod:carry", []),
        ("birthplace", ["http://example.org/terms#birthPlace"]),
        (" Sea lion", ["sea_lion"]),
        ("", []),
    ],
)
def test_a_name_is_found_however_it_is_plainly_meant(asked, meant):
    assert [list(TOTALS)[position] for position in NAMES.readings(asked)] == meant


def test_a_misspelt_name_gets_the_nearest_known_ones():
    assert NAMES.nearest("cary") == ["obj:carry"]
    assert NAMES.nearest("xyzzy") == []


@given(arrays(bool, st.tuples(st.integers(1, 5), st.integers(1, 9))).filter(np.any))
def test_each_seen_cell_is_found_and_no_other(table):
    matrix = csr_array(table)
    found = cell_positions(Ragged(matrix.indptr, matrix.indices), *np.indices(table.shape))
    assert (found[table] == np.arange(table.sum())).all()
    assert (found[~table] == -1).all()


@pytest.mark.parametrize(("typed", "is_found"), [("Owls", True), (" OWL ", True), ("owler", False)])
def test_every_command_finds_a_name_alike(demo_file, demo_model, sortal_command, typed, is_found):
    assert (sortal_command("show", demo_file, typed).status == 0) == is_found
    assert (demo_model.ask(typed, "ripe").verdict != "unknown") == is_found
    gold = pd.DataFrame({"term": [typed, "pear"], "category": ["bird", "fruit"]})
    assert (sortal.evaluate(demo_model, gold=gold)["coverage"] == 1) == is_found
    pins = pd.DataFrame({"term": [typed], "pinned": ["yes"]})
    with nullcontext() if is_found else pytest.raises(sortal.InputError, match="no term"):
        table = sortal.update(demo_model, pins=pins, jobs=1).categories
        assert table.loc[table["pinned"] == "yes", "term"].tolist() == ["owl"]
