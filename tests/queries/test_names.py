import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from sortal.evidence.arrays import Ragged, cell_positions
from sortal.queries.names import Names, english_stems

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
NAMES = Names(list(TOTALS), np.array(list(TOTALS.values())), english_stems)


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
