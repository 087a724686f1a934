"""All the experiments of Schmidt, Kemp and Tenenbaum (2006), as tables and figures."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure

from sortal.arguments import check_count
from sortal.evaluation.m_constraint_paper.development import development_table, run_development
from sortal.evaluation.m_constraint_paper.figures import (
    development_figure,
    recovery_figure,
    selection_figure,
)
from sortal.evaluation.m_constraint_paper.recovery import (
    PAPER_METHODS,
    recovery_table,
    run_recovery,
)
from sortal.evaluation.m_constraint_paper.selection import run_selection, selection_table
from sortal.evaluation.m_constraint_paper.trials import Repeats
from sortal.predicability.paper.simulation import GENERATORS
from sortal.signatures import taking
from sortal.workers import workers

_HEADINGS = dict(zip(PAPER_METHODS, ("M con.", "H. clus.", "thresh."), strict=True))
_GENERATOR_NOTES = {
    "stated": "uneven popularities and 1% noise",
    "clean": "equal popularities and no noise",
}


@dataclass(frozen=True)
class Reproduction:
    """Tables and figures by name."""

    data_sets: int
    tables: dict[str, pd.DataFrame]
    figures: dict[str, Figure]

    def readable_tables(self) -> Iterator[tuple[str, str, pd.DataFrame]]:
        """Each table's title and caption, and a form of it that is narrow enough for a terminal."""
        for generator, rows in self.tables["table-1"].groupby("generator", sort=False):
            yield (
                f"Table 1, {generator} generator: {_GENERATOR_NOTES[str(generator)]}",
                f"Mean F of R, the paper's in brackets. Data sets a row: {self.data_sets}. "
                "SPT: samples per true pair. Default: Sortal's sampled tree. Truth: F of the T "
                "that the M constraint model finds (the paper: at least .967).",
                _readable_recovery(rows),
            )
        yield (
            "Table 2: tree or flat",
            "Mean log posterior, the paper's in brackets. The crossing data are drawn at random "
            "and are not the paper's own, so there compare only the gap.",
            _readable_selection(self.tables["table-2"]),
        )
        yield (
            "Figure 3: development",
            "The mean number of nodes (actual: 7) and F of R, by the number of times that each "
            "true pair is seen.",
            self.tables["development"],
        )


@taking()
def reproduce_predicability(
    *,
    data_sets: int = Repeats.data_sets,
    seed: int = Repeats.seed,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Reproduction:
    """Run the M constraint paper's experiments on simulated data, beside its published results.

    Args:
        data_sets: Data sets for each condition. The paper had 2.
    """
    check_count("--data-sets", data_sets)
    with workers(executor, jobs) as pool:
        repeats = Repeats(data_sets, seed, pool)
        recoveries, selections = run_recovery(repeats), run_selection(repeats)
        development = run_development(repeats)
    tables = {
        "table-1": recovery_table(recoveries),
        "table-2": selection_table(selections),
        "development": development_table(development),
    }
    figures = {f"figure-2-{name}": recovery_figure(recoveries, name) for name in GENERATORS}
    figures["figure-3"] = development_figure(development)
    figures["figure-4"] = selection_figure(selections)
    rounded = {name: table.round(4) for name, table in tables.items()}
    return Reproduction(repeats.data_sets, rounded, figures)


def _readable_recovery(rows: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "η": _short(rows["eta"], 1),
        "N": rows["events"],
        "SPT": rows["samples_per_true_pair"].map(lambda spt: f"{spt:.{int(spt < 100)}f}"),
        "default": _short(rows["default"], 3),
    }
    for method, heading in _HEADINGS.items():
        columns[heading] = _beside(_short(rows[method], 3), _short(rows[f"paper_{method}"], 2))
    columns["truth"] = _short(rows["truth"], 3)
    return pd.DataFrame(columns)


def _readable_selection(rows: pd.DataFrame) -> pd.DataFrame:
    scores = {
        model: _beside(rows[model].map("{:.1f}".format), rows[f"paper_{model}"].astype(str))
        for model in ("tree", "flat")
    }
    wins = rows["tree_wins"].astype(str) + " : " + rows["flat_wins"].astype(str)
    return pd.DataFrame({"data": rows["data"], **scores, "wins, tree : flat": wins})


def _short(shares: pd.Series, digits: int) -> pd.Series:
    """.720 for 0.72, and 1.00 for 1, so that all have one width."""
    return shares.map(lambda share: f"{share:.{digits}f}".removeprefix("0")[: digits + 1])


def _beside(ours: pd.Series, papers: pd.Series) -> pd.Series:
    return ours + " (" + papers + ")"
