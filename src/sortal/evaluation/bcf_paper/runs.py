"""Training the four methods on one split, several times each."""

from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
import pandas as pd

from sortal.categories.fit import fit_categories, papers_categories
from sortal.descriptions.describe import usage_in
from sortal.evaluation.prediction import ranks_of
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.stimuli import Stimuli
from sortal.model.parts import Part
from sortal.model.pins import Pins
from sortal.pipeline.categories import category_parts
from sortal.progress import shown_by, step
from sortal.settings import CategorySettings, LearnSettings, Method
from sortal.taxonomy.broader import clues_in
from sortal.text.term_evidence import TermEvidence
from sortal.workers import run_each

METHODS: dict[str, Method] = {
    "BCF": "bcf",
    "BayesCat": "bayescat",
    "Strudel-style": "strudel",
    "default": "consensus",
}
Priors = Mapping[str, float]
# Tuning tries each of the paper's priors at a fifth, as it is, and at five times.
_PAPERS_PRIORS = {"BCF": (0.5, 0.5, 0.1), "BayesCat": (0.7, 0.1, 0.1)}
_FACTORS = (1, 0.2, 5)
_TUNING_SHARE = 0.1  # of a full run's sweeps


@dataclass(frozen=True)
class Trial:
    method: str
    sweeps: int
    seed: int
    priors: Priors = field(default_factory=dict)
    keeps_model: bool = False


@dataclass(frozen=True, eq=False)
class Run:
    category_of: Ints
    ranks: dict[str, Floats]  # by condition, of each held-out stimulus's term
    settings: LearnSettings
    parts: list[Part]


@dataclass(frozen=True, eq=False)
class Bench:
    """What every trial is trained on and tested on, and who does the work."""

    evidence: TermEvidence
    settings: LearnSettings
    held_out: dict[str, Stimuli]
    executor: Executor | None

    def compare(self, runs: int, sweeps: int, priors: Mapping[str, Priors]) -> dict[str, list[Run]]:
        """Each method's runs, of which the first keeps its model."""
        seeds = np.random.SeedSequence(self.settings.seed).generate_state(runs).tolist()
        trials = [
            Trial(method, sweeps, seed, priors.get(method, {}), keeps_model=not number)
            for number, seed in enumerate(seeds)
            for method in METHODS
        ]
        results = self._run("Training the four methods", trials)
        return {method: results[place :: len(METHODS)] for place, method in enumerate(METHODS)}

    def tune(self, sweeps: int) -> pd.DataFrame:
        """Short runs over a grid of priors, each with its mean rank. No gold label is used."""
        short, seed = max(1, round(sweeps * _TUNING_SHARE)), self.settings.seed
        trials = [
            Trial(method, short, seed, dict(zip(("alpha", "beta", "gamma"), values, strict=True)))
            for method, papers in _PAPERS_PRIORS.items()
            for values in (np.array(list(product(_FACTORS, repeat=3))) * papers).round(6).tolist()
        ]
        runs = self._run("Tuning the priors", trials)
        table = pd.DataFrame({"method": trial.method, **trial.priors} for trial in trials)
        table["mean_rank"] = [run.ranks["full"].mean().round(4) for run in runs]
        return table.assign(chosen=table.index.isin(table.groupby("method")["mean_rank"].idxmin()))

    def _run(self, description: str, trials: list[Trial]) -> list[Run]:
        tasks = ((trial, self.evidence, self.settings, self.held_out) for trial in trials)
        runs = []
        with step(description, len(trials)) as advance:
            for run in run_each(self.executor, _run_trial, tasks):
                runs.append(run)
                advance(1)
        return runs


def _run_trial(
    trial: Trial, evidence: TermEvidence, settings: LearnSettings, held_out: dict[str, Stimuli]
) -> Run:
    n_categories = papers_categories(len(evidence.terms), settings.categories.categories)
    wanted = CategorySettings(METHODS[trial.method], n_categories)
    if trial.method in _PAPERS_PRIORS:
        wanted = replace(wanted, sweeps=trial.sweeps, chains=1)
    settings = replace(settings, categories=wanted, seed=trial.seed)
    with shown_by(lambda description, total: nullcontext(lambda amount: None)):
        fit = fit_categories(evidence, settings, None, None, None, **trial.priors)
    ranks = {name: ranks_of(fit.predictor, stimuli) for name, stimuli in held_out.items()}
    parts = []
    if trial.keeps_model:
        usage = usage_in(evidence.sample, settings)
        clues = clues_in(evidence.sample, settings.text.language)
        parts = category_parts(evidence, fit, usage, clues, settings, {}, Pins())
    return Run(fit.id_of_term, ranks, settings, parts)
