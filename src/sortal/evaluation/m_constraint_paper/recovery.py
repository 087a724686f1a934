"""Table 1 of Schmidt, Kemp and Tenenbaum (2006): how well each method recovers R."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sortal.evaluation.m_constraint_paper.scores import f_measure
from sortal.evaluation.m_constraint_paper.trials import Repeats
from sortal.evidence.arrays import Bools
from sortal.predicability.estimators import SampledTree
from sortal.predicability.paper.baselines import ClusteringBaseline, ThresholdBaseline
from sortal.predicability.paper.models import MConstraint
from sortal.predicability.paper.simulation import GENERATORS, DataSet, paper_tree

# The paper's F for each η and number of events.
PAPER_METHODS = ("m_constraint", "clustering", "threshold")
_PAPER = {
    (0.3, 1_000): (0.58, 0.45, 0.47),
    (0.3, 10_000): (0.61, 0.58, 0.48),
    (0.3, 100_000): (0.61, 0.58, 0.48),
    (0.5, 1_000): (0.98, 0.64, 0.66),
    (0.5, 10_000): (0.99, 0.65, 0.66),
    (0.5, 100_000): (0.98, 0.66, 0.67),
    (0.7, 1_000): (0.86, 0.68, 0.82),
    (0.7, 10_000): (0.97, 0.72, 0.83),
    (0.7, 100_000): (0.97, 0.75, 0.81),
    (0.9, 1_000): (0.99, 0.75, 0.94),
    (0.9, 10_000): (0.98, 0.83, 0.95),
    (0.9, 100_000): (1.00, 0.83, 0.94),
}


class Condition(NamedTuple):
    generator: str
    eta: float
    events: int


@dataclass(frozen=True, eq=False)
class Recovery:
    """One data set, the R that each method found in it, and the T that the paper's model found."""

    data: DataSet
    found: dict[str, Bools]
    found_truth: Bools


Recoveries = dict[Condition, list[Recovery]]


def run_recovery(repeats: Repeats, generators: Iterable[str] = tuple(GENERATORS)) -> Recoveries:
    conditions = [Condition(generator, *cell) for generator in generators for cell in _PAPER]
    trials = repeats.run("Table 1: recovering the tree", _recover, conditions)
    return dict(zip(conditions, trials, strict=True))


def recovery_table(recoveries: Recoveries) -> pd.DataFrame:
    """A row for each condition, with the mean F of each method beside the paper's."""
    return pd.DataFrame([_row(condition, trials) for condition, trials in recoveries.items()])


def _recover(generator: str, eta: float, events: int, data_seed: int, fit_seed: int) -> Recovery:
    data = GENERATORS[generator].draw(paper_tree().predicability(), eta, events, data_seed)
    models: dict[str, Any] = {
        "default": SampledTree(random_state=fit_seed),
        "m_constraint": MConstraint(random_state=fit_seed),
        "clustering": ClusteringBaseline(),
        "threshold": ThresholdBaseline(),
    }
    found = {name: model.fit(data.counts).predicability_ for name, model in models.items()}
    return Recovery(data, found, models["m_constraint"].truth_)


def _row(condition: Condition, trials: list[Recovery]) -> dict[str, object]:
    row: dict[str, object] = condition._asdict()
    true_pairs = np.mean([trial.data.truth.sum() for trial in trials])
    row["samples_per_true_pair"] = condition.events / true_pairs
    paper = dict(zip(PAPER_METHODS, _PAPER[condition.eta, condition.events], strict=True))
    for method in trials[0].found:
        scores = [f_measure(trial.found[method], trial.data.predicability) for trial in trials]
        row[method] = np.mean(scores)
        if method in paper:
            row[f"paper_{method}"] = paper[method]
    row["truth"] = np.mean([f_measure(trial.found_truth, trial.data.truth) for trial in trials])
    return row
