"""Repeating an experiment on fresh simulated data."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from sortal.progress import step
from sortal.workers import run_each

Trial = TypeVar("Trial")


@dataclass(frozen=True)
class Repeats:
    """How many data sets each condition gets, their seed, and who does the work."""

    data_sets: int = 30
    seed: int = 0
    executor: Executor | None = None

    def run(
        self, description: str, trial: Callable[..., Trial], conditions: Sequence[tuple[Any, ...]]
    ) -> list[list[Trial]]:
        """For each condition, `trial(*condition, data_seed, fit_seed)` on each data set.

        Conditions share their seeds, so that a difference between them is not one of luck.
        """
        children = np.random.SeedSequence(self.seed).spawn(self.data_sets)
        seeds = [child.generate_state(2).tolist() for child in children]
        tasks = [(*condition, *pair) for condition in conditions for pair in seeds]
        trials = []
        with step(description, len(tasks)) as advance:
            for result in run_each(self.executor, trial, tasks):
                trials.append(result)
                advance(1)
        return [trials[at : at + len(seeds)] for at in range(0, len(trials), len(seeds))]
