import numpy as np
import pandas as pd
import pytest

import sortal
from sortal.model.predicability import Predicability
from tests.pipeline.planted import update


def events(seed, rows, objects=60):
    """Three kinds of object, each with its own predicates."""
    rng = np.random.default_rng(seed)
    items = rng.integers(objects, size=rows)
    said = 3 * rng.integers(15, size=rows) + items % 3
    return pd.DataFrame({"object": [f"o{n}" for n in items], "predicate": [f"p{n}" for n in said]})


def counts(model):
    table = model.part(Predicability).counts
    return pd.DataFrame(table.matrix().toarray(), table.objects, table.predicates)


def pins(*rows, **columns):
    return pd.DataFrame(rows, columns=["object", "predicate", "verdict"]).assign(**columns)


@pytest.fixture(scope="module")
def model():
    return sortal.learn_pairs(events(0, 2000), structure="flat", jobs=1)


def test_counts_add_up_and_a_new_object_is_placed(model, tmp_path):
    more = pd.concat([events(1, 100), events(2, 10, objects=1).assign(object="new")])
    update(model, more).save(tmp_path / "m.sortal")
    new, both = sortal.load(tmp_path / "m.sortal"), pd.concat([events(0, 2000), more])
    assert np.array_equal(counts(new), pd.crosstab(both["object"], both["predicate"]))
    assert new.ask("new", "p1").verdict == "nonsense"
    assert new.part(Predicability).choices == model.part(Predicability).choices


def test_a_table_seen_before_changes_nothing_in_any_order(model):
    assert update(model, events(0, 2000)[::-1]) is model
    once = update(model, events(1, 50))
    assert update(once, events(1, 50)) is once


def test_only_the_new_end_of_a_longer_log_counts(model):
    new = update(model, pd.concat([events(0, 2000), events(1, 30)]))
    assert counts(new).to_numpy().sum() == 2030


def test_a_triple_counts_once_whatever_file_it_comes_in():
    def triples(*numbers):
        rows = [(f"a{n}", "knows", f"b{n}") for n in numbers]
        return pd.DataFrame(rows, columns=["head", "relation", "tail"])

    new = update(sortal.learn_pairs(triples(1, 2, 3), jobs=1), triples(4, 2))
    assert counts(new)["knows"].sum() == 4


def test_pinned_pairs_hold_in_ask_and_audit_and_outlive_an_update(model, tmp_path):
    seen = model.ask("o0", "p0").seen
    assert (model.ask("o0", "p0").verdict, model.ask("o0", "p1").verdict) == (
        "sensible",
        "nonsense",
    )
    pinned = update(model, pins=pins(("o0", "p0", "nonsense"), ("o0", "p1", "Sensible")))
    asked = pd.DataFrame({"object": "o0", "predicate": ["p0", "p1"]})
    update(pinned, asked[:1]).save(tmp_path / "m.sortal")
    later = sortal.load(tmp_path / "m.sortal")
    answers = later.ask_pairs(asked)
    assert answers["verdict"].tolist() == ["nonsense", "sensible"]
    assert answers["seen"].tolist() == [seen + 1, 0]
    assert "Pinned" in later.ask("o0", "p1").reason
    assert later.audit(asked)["verdict"].tolist() == ["nonsense", "sensible"]
    freed = update(later, pins=pins(("o0", "p0", ""), pinned="no"))
    assert (freed.ask("o0", "p0").verdict, freed.ask("o0", "p0").seen) == ("sensible", seen + 1)


def test_pinned_pairs_guide_the_rest(model):
    marked = pins(*((f"o{n}", "p1", "sensible") for n in range(3, 60, 3)))
    assert update(model, pins=marked).ask("o0", "p1").verdict != model.ask("o0", "p1").verdict


def test_unedited_answers_and_audits_pin_nothing(model):
    asked = pd.DataFrame({"object": "o0", "predicate": ["p0", "p1"]})
    assert update(model, pins=[model.ask_pairs(asked), model.audit(asked)]) is model


def test_learning_takes_pins_and_lists_their_faults_by_row(sortal_command, tmp_path):
    table, marks, out = tmp_path / "log.csv", tmp_path / "pins.csv", tmp_path / "m.sortal"
    events(0, 100, objects=6).to_csv(table, index=False)
    arguments = "learn-pairs", table, "--pins", marks, "--jobs", 1, "--out", out
    rows = [("o0", "p1", "sensible"), ("o0", "p1", "nonsense"), ("zz", "p1", "nonsense")]
    pins(*rows, ("o1", "p1", "fine")).to_csv(marks, index=False)
    run = sortal_command(*arguments)
    assert run.status == 2
    assert all(f"pins.csv, line {line}:" in run.err for line in (3, 4, 5))
    pins(rows[0]).to_csv(marks, index=False)
    sortal_command(*arguments)
    assert sortal.load(out).ask("o0", "p1").verdict == "sensible"
    assert "unchanged" in sortal_command("update", out, table, "--jobs", 1, "--out", out).out


def test_what_is_meant_for_text_is_refused(model):
    for given in ({"where": "year>1"}, {"terms": ["o1"]}, {"pins": {"o1": "a"}}, {"seed": 3}):
        with pytest.raises(sortal.InputError):
            update(model, events(1, 10), **given)
