import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sortal
from sortal.model.pins import Pins
from tests.pipeline.planted import FIRST, column, groups, learn, terms_of, texts, update


@pytest.fixture(scope="module")
def model():
    return learn(texts(0))


def edited(model, terms, **cells):
    table = model.categories.astype({"category": object})
    for name, value in cells.items():
        table.loc[table["term"].isin(terms), name] = value
    return table


@pytest.mark.parametrize("name", ["c.tsv", "c.csv", "c.xlsx", "c.json"])
def test_an_exported_table_that_is_not_edited_changes_nothing(
    sortal_command, model, tmp_path, name
):
    saved, table = tmp_path / "m.sortal", tmp_path / name
    update(model, pins={"owl": "odd", "axe": "exclude"}).save(saved)
    sortal_command("export", saved, "categories", "--out", table)
    assert "unchanged" in sortal_command("update", saved, "--pins", table, "--out", saved).out


@pytest.mark.parametrize("cell", ["category", "label"])
def test_a_term_is_moved_by_either_cell_and_stays_there(model, cell):
    table = edited(model, ["owl"], **{cell: column(model, cell)["axe"]})
    moved = update(model, pins=table)
    assert update(moved, pins=table) is moved
    later = update(moved, texts=texts(1))
    assert column(later) == column(model) | {"owl": column(model)["axe"]}
    assert later.categories.query("pinned == 'yes'")["term"].tolist() == ["owl"]


def test_a_pin_can_be_taken_away(model):
    moved = update(model, pins={"owl": column(model, "label")["axe"]})
    freed = update(moved, texts=texts(1), pins=edited(moved, ["owl"], pinned="no"))
    assert column(freed) == column(model)


def test_a_marked_row_is_pinned_where_it_is():
    old = learn(texts(0, documents=6))
    held = update(old, pins=edited(old, ["owl"], pinned="x"))
    later = update(held, texts=texts(1, documents=40, speaking_as={"owl": "tools"}))
    assert column(later) == column(old)


def test_a_renamed_category_keeps_its_id_and_then_its_name(model):
    renamed = update(model, pins=edited(model, terms_of("birds"), label="Fowl"))
    later = update(renamed, texts=texts(1))
    assert column(later) == column(model)
    assert column(later, "label")["owl"] == "Fowl"
    assert not Pins.of(later).category_of


def test_two_categories_can_swap_names_or_be_merged(model):
    labels = column(model, "label")
    table = edited(model, terms_of("birds"), label=labels["axe"])
    assert column(update(model, pins=table))["owl"] == column(model)["axe"]
    table.loc[table["term"].isin(terms_of("tools")), "label"] = labels["owl"]
    swapped = update(model, pins=table)
    assert (column(swapped), column(swapped, "label")["owl"]) == (column(model), labels["axe"])


@pytest.mark.parametrize(("cells", "new_id"), [({"label": "odd"}, 3), ({"category": 40}, 40)])
def test_a_new_label_or_id_starts_a_category(model, cells, new_id):
    new = update(update(model, pins=edited(model, ["owl", "axe"], **cells)), texts=texts(1))
    assert column(new) == column(model) | {"owl": new_id, "axe": new_id}


def test_other_terms_follow_pins_into_a_new_category():
    coarse = learn(texts(0), categories=2)
    kind = [term for term in terms_of(*FIRST) if term in max(groups(coarse), key=len)][:6]
    new = update(coarse, pins=dict.fromkeys(kind[:2], "apart"))
    assert [term for term in terms_of(*FIRST) if column(new, "label")[term] == "apart"] == kind


def test_an_excluded_term_stays_out_until_it_is_given_a_label(model, tmp_path):
    update(model, pins=edited(model, ["owl"], label="exclude")).save(tmp_path / "m.sortal")
    later = update(tmp_path / "m.sortal", texts=texts(1))
    assert "owl" not in column(later)
    back = update(later, pins=edited(later, ["owl"], pinned="no"))
    assert (column(back), column(back, "mentions")["owl"]) == (column(model), 40)


def test_a_pinned_term_with_no_mention_waits_for_one():
    old = learn(texts(0), terms=[*terms_of(*FIRST), "canoe"], pins={"canoe": "boats"})
    assert column(update(old, texts=texts(1, ["boats"])), "label")["canoe"] == "boats"


@pytest.mark.parametrize("method", ["consensus", "bcf"])
def test_learning_holds_a_plain_table_and_names_the_categories_by_it(method):
    pins = {"owl": "A", "crow": "A", "pear": "A", "plum": "B", "mango": "B", "axe": "C"}
    new = update(learn(texts(0), pins=pins, method=method, sweeps=60), texts=texts(1, documents=2))
    assert column(new, "label").items() >= pins.items()
    assert method == "bcf" or column(new, "label")["hammer"] == "C"


def test_a_scheme_of_ones_own_names_the_categories_that_there_are(model):
    new = update(model, pins={"owl": "birds", "axe": "tools", "pear": "fruit"})
    assert column(new) == column(model)
    assert column(new, "label")["swan"] == "birds"


@settings(max_examples=8)
@given(st.dictionaries(st.sampled_from(terms_of(*FIRST)), st.sampled_from("ABCD"), min_size=1))
def test_any_pins_hold_exactly(model, pins):
    for pinned in (update(model, pins=pins), learn(texts(0, documents=5), pins=pins)):
        assert column(pinned, "label").items() >= pins.items()


def test_faults_are_listed_by_row(model):
    ids, labels = column(model), column(model, "label")
    rows = [
        ("owl", "", "A", ""),
        ("owl", "", "B", ""),
        ("sparow", "", "A", ""),
        ("crow", ids["axe"], labels["pear"], ""),
        ("swan", "", "", "perhaps"),
    ]
    with pytest.raises(sortal.InputError) as refusal:
        update(model, pins=pd.DataFrame(rows, columns=["term", "category", "label", "pinned"]))
    assert all(f"line {line}:" in str(refusal.value) for line in (2, 3, 4, 5))
    assert "Did you mean 'sparrow'?" in str(refusal.value)


def test_what_cannot_take_pins_says_so(model):
    with pytest.raises(sortal.InputError, match="consensus or bcf"):
        learn(texts(0), method="bayescat", pins={"owl": "birds"})
    with pytest.raises(sortal.InputError, match="term and label"):
        update(model, pins=pd.DataFrame({"a": ["owl"], "b": ["birds"]}))
