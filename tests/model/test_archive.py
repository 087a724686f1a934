import io
import json
import pickle
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import sortal
from sortal import limits
from sortal.evidence.arrays import Axes, Floats, Ragged
from sortal.model.categories import Categories
from sortal.model.parts import Part, Parts


@dataclass(frozen=True)
class Sample(Part):
    NAME, ABSENT = "sample", "There is no sample."

    names: Annotated[list[str], Axes("names")]
    rows: Annotated[Ragged, Axes("rows", into="names")]
    weights: Annotated[Floats | None, Axes("names")]


@dataclass(frozen=True)
class Lines(Part):
    NAME, ABSENT = "lines", "There are no lines."

    lines: Annotated[Sequence[str], Axes("lines")]


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, folder, changes):
    with zipfile.ZipFile(folder / "changed.sortal", "w") as archive:
        for name, data in (members_of(path) | changes).items():
            if data is not None:
                archive.writestr(name, data)
    return folder / "changed.sortal"


def npy(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


@given(st.lists(st.text(), min_size=1), st.data(), st.booleans())
def test_a_part_comes_back_as_it_was_saved(tmp_path_factory, names, data, weighted):
    rows = data.draw(st.lists(st.lists(st.integers(0, len(names) - 1))))
    weights = np.linspace(0, 1, len(names)) if weighted else None
    path = tmp_path_factory.getbasetemp() / "round-trip.sortal"
    Parts([Sample(names, Ragged.of_rows(rows), weights)], {"seed": 3}).save(path)
    loaded = Parts.load(path)
    sample = loaded.part(Sample)
    assert (sample.names, loaded.summary) == (names, {"seed": 3})
    assert [sample.rows[row].tolist() for row in range(len(sample.rows))] == rows
    np.testing.assert_equal(sample.weights, weights)


@pytest.mark.parametrize("length", [0, 2048, 2049, 5000])
def test_a_long_list_comes_back_from_its_pages(tmp_path, length):
    lines = list(map(str, range(length)))
    Parts([Lines(lines)], {}).save(tmp_path / "lines.sortal")
    model = Parts.load(tmp_path / "lines.sortal")
    read = model.part(Lines).lines
    assert (len(read), list(read), read[2040:2050]) == (length, lines, lines[2040:2050])
    assert pickle.loads(pickle.dumps(model)).part(Lines).lines == lines
    model.save(tmp_path / "again.sortal")
    assert members_of(tmp_path / "again.sortal") == members_of(tmp_path / "lines.sortal")


def test_a_page_is_read_and_checked_only_when_it_is_needed(tmp_path):
    Parts([Lines(list(map(str, range(5000))))], {}).save(tmp_path / "lines.sortal")
    changed = rewritten(tmp_path / "lines.sortal", tmp_path, {"lines/lines.1.json": b'["a"]'})
    lines = Parts.load(changed).part(Lines).lines
    assert (lines[0], lines[-1]) == ("0", "4999")
    with pytest.raises(sortal.InputError, match="damaged"):
        lines[2048]


def test_saving_a_loaded_model_gives_the_same_bytes(demo_file, demo_model, tmp_path):
    assert len(demo_model.categories) == 60
    demo_model.save(tmp_path / "copy.sortal")
    assert (tmp_path / "copy.sortal").read_bytes() == demo_file.read_bytes()


@pytest.mark.parametrize("large", [0, 2**30])
def test_an_open_model_outlives_its_file(demo_file, tmp_path, monkeypatch, large):
    monkeypatch.setattr("sortal.model.archive._LARGE_FILE", large)
    path = tmp_path / "copy.sortal"
    path.write_bytes(demo_file.read_bytes())
    model = sortal.load(path)
    model.save(path)
    path.unlink()
    assert len(model.categories) == 60


def test_a_model_holds_no_pickle_and_no_absolute_path(demo_file, demo_folder):
    for name, data in members_of(demo_file).items():
        assert name.endswith((".json", ".npy"))
        assert str(demo_folder.parent).encode() not in data


@pytest.mark.parametrize(
    ("member", "data", "cause"),
    [
        ("category_of.npy", npy(np.full(60, 99)), "out of range"),
        ("category_of.npy", npy(np.zeros(59, int)), "wrong shape"),
        ("category_of.npy", npy(np.array([print], object)), "wrong type"),
        ("confidence.npy", npy(np.full(60, np.nan)), "not finite"),
        ("confidence.npy", npy(np.full(60, -np.inf, np.float16)), "not finite"),
        ("confidence.npy", npy(np.zeros(60))[:-8], "damaged"),
        ("labels.json", b"[1]", "damaged"),
        ("labels.json", None, "damaged"),
        ("category_of.npy", npy(np.zeros(60, np.uint64)), "wrong type"),
        ("confidence.npy", npy(np.zeros(60, ">f8")), "wrong type"),
    ],
    ids=range(10),
)
def test_a_damaged_part_is_refused_when_it_is_read(demo_file, tmp_path, member, data, cause):
    model = sortal.load(rewritten(demo_file, tmp_path, {f"categories/{member}": data}))
    with pytest.raises(sortal.InputError, match=cause):
        model.part(Categories)


@pytest.mark.parametrize("lost", ["part", "size"])
def test_a_shared_axis_needs_both_its_part_and_its_size(demo_file, tmp_path, sortal_command, lost):
    members = members_of(demo_file)
    manifest = json.loads(members["manifest.json"])
    del manifest["sizes"]["feature_types"]
    changes = {
        "part": {name: None for name in members if name.startswith("feature_types/")},
        "size": {"manifest.json": json.dumps(manifest)},
    }
    run = sortal_command("show", rewritten(demo_file, tmp_path, changes[lost]), "owl")
    assert run.status == 2
    assert "damaged" in run.err


def test_a_model_of_no_sentences_is_damaged(demo_file, tmp_path, sortal_command):
    run = sortal_command("show", rewritten(demo_file, tmp_path, {"reading/sentences.json": b"0"}))
    assert run.status == 2
    assert "damaged" in run.err


def test_a_newer_file_says_to_upgrade(demo_file, tmp_path, sortal_command):
    newer = {"manifest.json": json.dumps({"format_version": 99})}
    run = sortal_command("show", rewritten(demo_file, tmp_path, newer))
    assert run.status == 2
    assert "newer Sortal" in run.err


@pytest.mark.parametrize("kept", [0, 1, 100, -100])
def test_a_cut_file_is_called_damaged(demo_file, tmp_path, sortal_command, kept):
    (tmp_path / "cut.sortal").write_bytes(demo_file.read_bytes()[:kept])
    run = sortal_command("show", tmp_path / "cut.sortal")
    assert run.status == 2
    assert "damaged" in run.err


def test_a_file_that_unpacks_past_the_limit_is_refused(demo_file, monkeypatch):
    monkeypatch.setattr(limits, "MODEL_BYTES", limits.Limit(1000, "unpacked bytes"))
    with pytest.raises(sortal.InputError, match="limit of 1,000 unpacked bytes"):
        sortal.load(demo_file)
