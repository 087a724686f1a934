import pandas as pd
import pytest

import sortal

FRUIT = ["amod:round", "amod:curved", "amod:ripe", "obj:peel"]
ROAD = ["obj:round", "obj:curve", "amod:long", "obj:pave"]


@pytest.fixture(scope="module")
def model():
    rows = [(f"fruit{n}", said, 5) for n in range(30) for said in FRUIT]
    rows += [(f"road{n}", said, 9) for n in range(30) for said in ROAD]
    table = pd.DataFrame(rows, columns=["object", "predicate", "count"])
    return sortal.learn_pairs(table, structure="tree", jobs=1)


def test_readings_that_read_alike_give_one_answer(model):
    assert model.ask("fruit0", "obj:curve").verdict == "nonsense"
    (answer,) = model.ask("fruit0", "curved").readings
    assert (answer.predicate, answer.verdict) == ("amod:curved", "sensible")


def test_a_word_is_nonsense_only_if_every_reading_is(model):
    asked = [("fruit0", "round"), ("road0", "round"), ("fruit0", "paved"), ("moon", "round")]
    answers = model.ask_pairs(pd.DataFrame(asked, columns=["object", "predicate"]))
    assert answers["read_as"].tolist() == ["amod:round", "obj:round", "obj:pave", "obj:round"]
    assert answers["verdict"].tolist() == ["sensible", "sensible", "nonsense", "unknown"]
    assert [model.ask(*pair).verdict for pair in asked] == answers["verdict"].tolist()
    assert [answer.verdict for answer in model.ask(*asked[0]).other_readings] == ["nonsense"]
