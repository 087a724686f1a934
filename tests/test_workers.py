from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from sortal.workers import begun, run_and_merge, streamed


def bracketed(parts):
    return f"({' '.join(parts)})"


@pytest.mark.parametrize("size", [0, 1, 16, 17, 129])
def test_the_tree_of_merges_is_the_same_wherever_it_runs(size, tmp_path):
    tasks = [(number,) for number in range(size)]
    alone = run_and_merge(None, str, tasks, bracketed)
    assert alone.replace("(", "").replace(")", "").split() == list(map(str, range(size)))
    with ThreadPoolExecutor(1) as pool:
        assert run_and_merge(pool, str, tasks, bracketed) == alone
        assert run_and_merge(pool, str, tasks, bracketed, tmp_path) == alone


def test_a_stream_gives_its_items_in_order_or_its_error(tmp_path):
    with ThreadPoolExecutor(1) as pool:
        items = streamed(pool, partial(map, int, "123"), tmp_path)
        assert [item.load() for item in items] == [1, 2, 3]
        with pytest.raises(ValueError, match="'x'"):
            list(streamed(pool, partial(map, int, "12x"), tmp_path))


def test_a_begun_task_sees_its_arguments_as_they_were():
    gate, growing = Event(), {"first": 1}
    with ThreadPoolExecutor(1) as pool:
        pool.submit(gate.wait)
        result = begun(pool, len, growing)
        growing["cached"] = 2
        gate.set()
        assert result() == 1
