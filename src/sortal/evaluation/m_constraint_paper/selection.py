"""Table 2 of Schmidt, Kemp and Tenenbaum (2006): learning whether the M constraint holds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sortal.evaluation.m_constraint_paper.trials import Repeats
from sortal.evidence.arrays import Bools
from sortal.predicability.paper.models import StructureSelection
from sortal.predicability.paper.simulation import crossing_predicability, paper_tree

CONSISTENT, CROSSING = "tree-consistent", "crossing"
_TIMES_SEEN = 100
# The paper's log posteriors, of the tree model and of the flat one.
_PAPER = {CONSISTENT: (-94726, -94748), CROSSING: (-94255, -93933)}


@dataclass(frozen=True, eq=False)
class Selection:
    predicability: Bools
    model: StructureSelection


Selections = dict[str, list[Selection]]


def run_selection(repeats: Repeats) -> Selections:
    """The tree-consistent data never vary, so there the repeats are of the search alone."""
    trials = repeats.run("Table 2: tree or flat", _select, [(data,) for data in _PAPER])
    return dict(zip(_PAPER, trials, strict=True))


def selection_table(selections: Selections) -> pd.DataFrame:
    """Mean log posteriors beside the paper's, and the number of data sets that each model won."""
    return pd.DataFrame(
        {
            "data": data,
            "tree": np.mean([trial.model.tree_model_.log_posterior_ for trial in trials]),
            "paper_tree": _PAPER[data][0],
            "flat": np.mean([trial.model.flat_model_.log_posterior_ for trial in trials]),
            "paper_flat": _PAPER[data][1],
            "tree_wins": sum(trial.model.structure_ == "tree" for trial in trials),
            "flat_wins": sum(trial.model.structure_ == "flat" for trial in trials),
        }
        for data, trials in selections.items()
    )


def _select(data: str, data_seed: int, fit_seed: int) -> Selection:
    actual = crossing_predicability(data_seed) if data == CROSSING else paper_tree().predicability()
    return Selection(actual, StructureSelection(random_state=fit_seed).fit(_TIMES_SEEN * actual))
