"""The reproduction's tables in a form that is narrow enough for a terminal."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

_SPREAD = "Mean ± standard deviation over runs, and the paper's value in brackets."


def readable_tables(tables: dict[str, pd.DataFrame]) -> Iterator[tuple[str, str, pd.DataFrame]]:
    """Each table's title, caption and rows."""
    yield "Data", "Ours beside the paper's.", tables["data"]
    if "tuning" in tables:
        chosen = tables["tuning"].query("chosen").drop(columns="chosen")
        yield "Tuned priors", "Those with the best mean rank on the development split.", chosen
    yield "Table 1: categories", _SPREAD, methods_across(tables["table-1"])
    for condition, rows in tables["table-2"].groupby("condition", sort=False):
        yield f"Table 2: guessing the term, {condition}", _SPREAD, methods_across(rows)
    examples = tables["table-3"].copy()
    examples.loc[examples.duplicated(["term", "context"]), ["term", "context"]] = ""
    yield "Table 3: examples", "The first run's five best guesses.", examples
    yield (
        "Significance",
        "Tukey's HSD, on F1 over runs and on rank over test stimuli. The ANOVA is in the file.",
        tables["significance"].drop(columns=["anova_f", "anova_p"]),
    )


def methods_across(rows: pd.DataFrame, digits: int = 2) -> pd.DataFrame:
    """A row for each measure and a column for each method. The paper's values have two digits."""
    cells = rows.assign(cell=[_cell(row, digits) for row in rows.to_dict("records")])
    wide = cells.pivot(index="measure", columns="method", values="cell")
    wide = wide.loc[rows["measure"].unique(), rows["method"].unique()]
    return wide.rename(lambda name: name.replace("precision_", "").replace("_", " ")).reset_index()


def _cell(row: dict, digits: int) -> str:
    def short(value: float, digits: int) -> str:
        is_rank = row["measure"] == "mean_rank"
        return f"{value:.1f}" if is_rank else f"{value:.{digits}f}".removeprefix("0")

    forms = {"mean": ("{}", digits), "sd": ("±{}", digits), "paper": (" ({})", 2)}
    return "".join(
        form.format(short(row[column], own))
        for column, (form, own) in forms.items()
        if not np.isnan(row[column])
    )
