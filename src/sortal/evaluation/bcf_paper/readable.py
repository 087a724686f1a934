"""The reproduction's tables in a form that is narrow enough for a terminal."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

_SPREAD = "Mean ± standard deviation over runs, and the paper's figure in brackets."


def readable_tables(tables: dict[str, pd.DataFrame]) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Each table's title, caption and rows."""
    yield "Data", "Ours beside the paper's.", tables["data"]
    if "tuning" in tables:
        chosen = tables["tuning"].query("chosen").drop(columns="chosen")
        yield "Tuned priors", "Those with the best mean rank on the development split.", chosen
    yield "Table 1: categories", _SPREAD, _methods_across(tables["table-1"])
    for condition, rows in tables["table-2"].groupby("condition", sort=False):
        yield f"Table 2: guessing the term, {condition}", _SPREAD, _methods_across(rows)
    examples = tables["table-3"].copy()
    examples.loc[examples.duplicated(["term", "context"]), ["term", "context"]] = ""
    yield "Table 3: examples", "The first run's five best guesses.", examples
    yield (
        "Significance",
        "Tukey's HSD, on F1 over runs and on rank over test stimuli. The ANOVA is in the file.",
        tables["significance"].drop(columns=["anova_f", "anova_p"]),
    )


def _methods_across(rows: pd.DataFrame) -> pd.DataFrame:
    cells = rows.assign(cell=[_cell(row) for row in rows.to_dict("records")])
    wide = cells.pivot(index="measure", columns="method", values="cell")
    wide = wide.loc[rows["measure"].unique(), rows["method"].unique()]
    return wide.rename(lambda name: name.replace("precision_", "").replace("_", " ")).reset_index()


def _cell(row: dict) -> str:
    digits = 1 if row["measure"] == "mean_rank" else 2
    forms = {"mean": "{}", "sd": "±{}", "paper": " ({})"}
    return "".join(
        form.format(f"{row[column]:.{digits}f}".removeprefix("0" * (digits > 1)))
        for column, form in forms.items()
        if not np.isnan(row[column])
    )
