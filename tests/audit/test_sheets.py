"""A catalogue whose columns belong to its categories."""

import random

import pandas as pd
import pytest

import sortal


@pytest.fixture(scope="module")
def catalogue():
    chance = random.Random(0)
    columns = {
        "lamp": lambda: {
            "watts": chance.randrange(5, 100),
            "socket": chance.choice(["E14", "E27"]),
        },
        "chair": lambda: {
            "wood": chance.choice(["oak", "ash"]),
            "folds": chance.choice(["yes", "no"]),
        },
        "rug": lambda: {
            "width": chance.randrange(100, 400) / 100,
            "weave": chance.choice(["flat", "pile"]),
        },
    }
    rows = [
        {"sku": f"{kind}{n}", "range": kind, "price": chance.choice(["", 10 + n]), **cells()}
        for kind, cells in columns.items()
        for n in range(60)
    ]
    return pd.DataFrame(rows, dtype=object).fillna("").astype(str)


@pytest.fixture(scope="module")
def model(catalogue):
    return sortal.learn_pairs(catalogue, structure="flat", jobs=1)


def edited(catalogue, *changes):
    sheet = catalogue.set_index("sku")
    for sku, column, value in changes:
        sheet.loc[sku, column] = value
    return sheet.reset_index()


def test_each_spoilt_cell_is_one_finding(model, catalogue):
    changes = {
        ("lamp1", "wood", "oak"): "head-kind",
        ("lamp2", "range", "rug"): "wrong-class",
        ("chair3", "folds", ""): "missing",
        ("rug4", "weave", "E27"): "unlisted-value",
        ("lamp5", "watts", "lots"): "datatype",
        ("rug6", "width", "250"): "out-of-range",
    }
    sheet = edited(catalogue, *changes, ("lamp7", "watts", "60"))
    findings = (
        model.audit(sheet).query("verdict != 'sensible'").set_index(["head", "relation", "tail"])
    )
    assert findings["check"].to_dict() == changes
    assert findings.loc[("lamp2", "range", "rug"), ["line", "suggestion"]].tolist() == [3, "lamp"]


def test_a_sheet_saved_with_decimal_commas_is_read_alike(model, catalogue, tmp_path):
    sheet = edited(catalogue, ("rug6", "width", "250.5"))
    sheet.assign(width=sheet["width"].str.replace(".", ",")).to_csv(
        tmp_path / "s.csv", sep=";", index=False
    )
    assert list(model.audit(tmp_path / "s.csv").query("verdict != 'sensible'")["tail"]) == ["250,5"]


def test_a_no_is_filled_and_what_a_kind_always_has_is_the_first_blank(model, catalogue):
    blanks = model.blanks(edited(catalogue, ("chair3", "folds", ""), ("lamp2", "range", "rug")))
    first = {tuple(row) for row in blanks[["object", "predicate"]][:3].to_numpy()}
    assert first == {("chair3", "folds"), ("lamp2", "width"), ("lamp2", "weave")}
    assert set(blanks[3:].query("verdict == 'sensible'")["predicate"]) == {"price"}


def test_the_type_column_is_found_unasked_or_named_or_turned_off(model, catalogue):
    assert set(model.schema["kind"]) == {"lamp", "chair", "rug"}
    few = catalogue[::12]
    named, off = (
        sortal.learn_pairs(few, type_column=name, structure="flat", jobs=1)
        for name in ("Range", "")
    )
    assert set(named.schema["kind"]) == {"lamp", "chair", "rug"}
    assert not named.schema["least"].any()  # five of a kind are too few for a rule
    assert "range" in set(off.schema["relation"])
    with pytest.raises(sortal.InputError, match="no column 'sort'"):
        sortal.learn_pairs(few, type_column="sort")


def test_a_sheet_with_no_blanks_says_why_it_has_no_kinds(sortal_command, catalogue, tmp_path):
    catalogue[["sku", "watts", "socket"]][:60].to_csv(tmp_path / "s.csv", index=False)
    run = sortal_command(
        "learn-pairs",
        tmp_path / "s.csv",
        "--layout",
        "wide",
        "--out",
        tmp_path / "m.sortal",
        "--jobs",
        1,
    )
    assert "Every thing has every column" in run.err


def test_na_and_no_are_values_among_many_codes_and_nowhere_else():
    codes = [first + second for first in "ABCDE" for second in "lmrst"]
    sheet = pd.DataFrame({"name": range(27), "symbol": [*codes, "Na", "No"], "use": "fuel"})
    sheet.loc[:1, "use"] = "Na", "No"
    model = sortal.learn_pairs(sheet, layout="wide", structure="flat", jobs=1)
    schema = model.schema.set_index("relation")
    assert schema["support"].to_dict() == {"symbol": 27, "use": 26}
    assert set(schema["kind"]) == {"things"}
