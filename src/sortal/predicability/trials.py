"""Fitting each structure to the training cells, and choosing its settings by the held-out ones."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Floats
from sortal.model.predicability import Calibration
from sortal.predicability.blocks import BlockRun
from sortal.predicability.embedding import Embedding
from sortal.predicability.flat import (
    RUNS,
    Presence,
    first_size,
    fit_run,
    rows_of,
    seen_in,
    shape_for,
)
from sortal.predicability.held_out import HeldOut
from sortal.predicability.scores import (
    POPULARITY_EXPONENT,
    FlatScorer,
    TreeScorer,
    mean_and_variance,
)
from sortal.predicability.tree.estimator import CHAINS
from sortal.predicability.tree.likelihood import Kind
from sortal.predicability.tree.sampling import ChainResult, Schedule, run_chain, usable_likelihoods
from sortal.predicability.tree.start import STRAY_SHARE, Problem
from sortal.predicability.trees import Tree, ancestors
from sortal.predicability.verdicts import EVEN_ODDS, calibrated_at, calibrated_by_chance
from sortal.workers import run_each

TRIAL_RUNS = 4
FEWEST_CLUSTERS, MOST_CLUSTERS = 2, 128
AUC_DOUBT = 0.003
EVEN_SPREAD = 2.0  # the ratio of the quartiles of real pairs' rates, in a table with no favourites
SURE_SHARE = 1 / 8  # of the usual rate, in such a table


class FlatTrial(NamedTuple):
    runs: list[BlockRun]
    auc: float


class TreeTrial(NamedTuple):
    likelihood: Kind
    chains: list[ChainResult]
    auc: float


@dataclass(frozen=True, eq=False)
class Trials:
    held: HeldOut
    embedding: Embedding
    rng: np.random.Generator
    executor: Executor | None

    def best_flat(self) -> FlatTrial:
        """Double the number of clusters while that does no harm, or else halve it while that helps.

        The benefit of the doubt goes to more clusters, which gain more from the runs still to come.
        """
        table, start = Presence.of(self.held.training), first_size(self.held.training)
        size, best = start, self._flat(table, start, [], TRIAL_RUNS)
        for factor, needed in ((2, -AUC_DOUBT), (0.5, AUC_DOUBT)):
            while FEWEST_CLUSTERS <= size * factor <= MOST_CLUSTERS:
                trial = self._flat(table, int(size * factor), [], TRIAL_RUNS)
                if trial.auc < best.auc + needed:
                    break
                size, best = int(size * factor), trial
            if size != start:
                break
        return self._flat(table, size, best.runs, RUNS - TRIAL_RUNS)

    def _flat(self, table: Presence, size: int, runs: list[BlockRun], more: int) -> FlatTrial:
        held = self.held
        shared = table, self.embedding, shape_for(held.training, size)
        tasks = [(*shared, own) for own in self.rng.spawn(more)]
        runs = [*runs, *run_each(self.executor, fit_run, tasks)]
        lifts = FlatScorer(seen_in(held.training), runs).log_lifts(held.objects, held.predicates)
        return FlatTrial(runs, held.best_auc(mean_and_variance(lifts)[0]))

    def flat_calibration(self, trial: FlatTrial, vectors: Floats) -> tuple[float, Calibration]:
        """The power of popularity to use, and the calibration that goes with it.

        Where real pairs all have about one rate, as in a sample from a schema, the margins reflect
        spans and not popularity. Then the score is the whole rate, and a far lower one casts doubt.
        """
        held = self.held
        scorer = FlatScorer(seen_in(held.training), trial.runs, vectors)
        pairs = held.objects, held.predicates
        real, random = held.split(scorer.of_pairs(*pairs))
        rest = (1 - POPULARITY_EXPONENT) * scorer.seen.log_popularity(*pairs)[: held.real]
        rates = real._replace(scores=real.scores + rest)
        low, usual, high = np.quantile(rates.scores, [0.25, 0.5, 0.75])
        if high - low > np.log(EVEN_SPREAD):
            return POPULARITY_EXPONENT, calibrated_by_chance(real, random)
        return 1.0, calibrated_at(rates, float(usual + np.log(SURE_SHARE)))

    def best_tree(self) -> TreeTrial:
        """One chain under each likelihood."""
        kinds = usable_likelihoods(self.held.training)
        chains = zip(kinds, self._chains(kinds), strict=True)
        return max((self._tree(kind, [chain]) for kind, chain in chains), key=lambda t: t.auc)

    def with_all_chains(self, trial: TreeTrial) -> TreeTrial:
        more = self._chains([trial.likelihood] * (CHAINS - len(trial.chains)))
        return self._tree(trial.likelihood, trial.chains + more)

    def tree_calibration(self, trial: TreeTrial) -> Calibration:
        held = self.held
        scorer = TreeScorer(seen_in(held.training), [chain.samples for chain in trial.chains])
        real, _ = held.split(scorer.of_pairs(held.objects, held.predicates))
        return calibrated_at(real, EVEN_ODDS)

    def _chains(self, kinds: list[Kind]) -> list[ChainResult]:
        matrix = self.held.training
        shared = self.embedding.objects, Schedule.for_table(matrix)
        tasks = [(Problem(matrix, kind), *shared, *self.rng.spawn(1)) for kind in kinds]
        return list(run_each(self.executor, run_chain, tasks))

    def _tree(self, kind: Kind, chains: list[ChainResult]) -> TreeTrial:
        lifts = [np.mean(list(map(self._tree_lifts, chain.samples)), axis=0) for chain in chains]
        return TreeTrial(kind, chains, self.held.best_auc(np.log(lifts).mean(axis=0)))

    def _tree_lifts(self, tree: Tree) -> Floats:
        """Lift under a tree: a predicate's pairs crowd into its span, the more if it is narrow."""
        held, above = self.held, ancestors(tree.parents)
        rows = rows_of(held.training)
        objects = np.bincount(tree.object_nodes, rows.lengths, len(tree)) + 0.1
        degrees = np.bincount(rows.values, minlength=len(tree.predicate_nodes))
        predicates = np.bincount(tree.predicate_nodes, degrees, len(tree)) + 0.1
        lifts = STRAY_SHARE + above * objects.sum() / (objects @ above)
        for _ in range(3):  # scaled until both margins are as observed
            lifts /= (lifts @ predicates)[:, None] / predicates.sum()
            lifts /= objects @ lifts / objects.sum()
        return lifts[tree.object_nodes[held.objects], tree.predicate_nodes[held.predicates]]
