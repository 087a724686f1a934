import io

import pandas as pd
import pytest
from matplotlib.image import imread

from sortal.evaluation.m_constraint_paper import recovery as predicability_recovery
from sortal.evaluation.m_constraint_paper.reproduce import Reproduction


def test_it_prints_the_tables_and_draws_the_figures(sortal_command, tmp_path, monkeypatch):
    # Two of Table 1's twelve rows take the same path, in a sixth of the time.
    rows = {cell: predicability_recovery._PAPER[cell] for cell in [(0.3, 1000), (0.9, 10_000)]}
    monkeypatch.setattr(predicability_recovery, "_PAPER", rows)
    folder = tmp_path / "new" / "folder"
    run = sortal_command(
        "reproduce", "predicability", "--data-sets", 1, "--jobs", 1, "--out", folder
    )
    assert run.status == 0
    blocks = dict(zip(("table-1", "table-2", "development"), run.out.split("\n\n"), strict=True))
    tables = {name: pd.read_table(io.StringIO(block)) for name, block in blocks.items()}
    for name, table in tables.items():
        assert table.equals(pd.read_table(folder / f"{name}.tsv"))

    recovery, selection = tables["table-1"], tables["table-2"]
    assert recovery["generator"].value_counts().to_dict() == {"stated": 2, "clean": 2}
    clean = recovery[recovery["generator"] == "clean"]
    assert (clean["default"] > clean["threshold"]).all()
    assert (clean["m_constraint"] > clean["threshold"]).all()
    assert clean["threshold"].tolist() == pytest.approx(clean["paper_threshold"].tolist(), abs=0.06)
    assert selection["flat_wins"].tolist() == [0, 1]
    for name in ("2-stated", "2-clean", "3", "4"):
        assert imread(folder / f"figure-{name}.png")[..., :3].std() > 0.1

    readable = [table for *_, table in Reproduction(1, tables, {}).readable_tables()]
    assert readable[0]["M con."].iloc[0].endswith("(.58)")
    assert readable[2]["tree"].iloc[0] == "-94726.2 (-94726)"


def test_a_file_in_place_of_the_folder_is_refused_and_kept(sortal_command, tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    run = sortal_command("reproduce", "predicability", "--out", notes)
    assert run.status == 2
    assert "Cannot make the folder" in run.err
    assert notes.read_text() == "mine"
