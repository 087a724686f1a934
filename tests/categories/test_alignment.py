import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sortal.categories.alignment import largest_first, numbered_like, with_old_ids

groupings = st.lists(st.integers(0, 5), min_size=1, max_size=30).map(np.array)


@given(groupings)
def test_the_same_groups_under_other_numbers_get_their_ids_back(ids):
    assert np.array_equal(with_old_ids(largest_first(ids), 7 * ids, 100), 7 * ids)


def test_the_larger_part_of_a_split_keeps_the_id():
    ids = with_old_ids(np.array([0, 1, 1, 2, 2]), np.array([4, 4, 4, -1, -1]), next_id=9)
    assert ids.tolist() == [10, 4, 4, 9, 9]


@given(groupings, st.randoms())
def test_renumbering_keeps_the_groups_and_leaves_no_gap(groups, random):
    groups, before = largest_first(groups), np.array([random.randint(-1, 8) for _ in groups])
    numbers = numbered_like(groups, before)
    assert np.array_equal(largest_first(numbers), groups)
    assert set(numbers) == set(groups)
