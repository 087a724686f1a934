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
from sortal.predicability.tree.kinds import KIND_SAMPLES, clearly_crossing, run_chain_on_kinds
from sortal.predicability.tree.likelihood import Kind
from sortal.predicability.tree.sampling import (
    ChainResult,
    Fresh,
    Schedule,
    is_large,
    run_chain,
    usable_likelihoods,
)
from sortal.predicability.tree.start import STRAY_SHARE, Problem
from sortal.predicability.trees import Forest, ancestors
from sortal.predicability.verdicts import EVEN_ODDS, calibrated_at, calibrated_by_chance
from sortal.workers import run_each

TRIAL_RUNS = 4
FEWEST_CLUSTERS, MOST_CLUSTERS = 2, 128
AUC_DOUBT = 0.003
HOPEFUL_AUC = 0.02  # a chain this close to the flat model may, with others, close the gap
EVEN_SPREAD = 2.0  # the ratio of the quartiles of real pairs' rates, in a table with no favourites
SURE_SHARE = 1 / 8  # of the usual rate, in such a table


class FlatTrial(NamedTuple):
    runs: list[BlockRun]
    auc: float


class TreeTrial(NamedTuple):
    likelihood: Kind
    chains: list[ChainResult]
    auc: float
    of_kinds: bool = False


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

    def best_trees(self, flat: FlatTrial, max_trees: int) -> TreeTrial:
        """Trees over the flat model's kinds, or over the objects where the data are tree-like."""
        matrix = self.held.training
        tasks = [
            (matrix, run, max_trees, KIND_SAMPLES, *self.rng.spawn(1)) for run in flat.runs[:CHAINS]
        ]
        first = self._tree("counts", list(run_each(None, run_chain_on_kinds, tasks[:1])))
        hopeful = flat.auc - HOPEFUL_AUC
        if first.auc > hopeful or not is_large(matrix):  # few objects make for coarse kinds
            crossing = clearly_crossing(matrix, flat.runs[0], max_trees, self.rng)
            start = crossing or self.embedding.objects
            kinds = usable_likelihoods(matrix)
            chains = zip(kinds, self._chains(kinds, start), strict=True)
            best = max((self._tree(kind, [chain]) for kind, chain in chains), key=lambda t: t.auc)
            if best.auc > hopeful:
                more = self._chains([best.likelihood] * (CHAINS - 1), start)
                return self._tree(best.likelihood, best.chains + more)
        others = run_each(self.executor, run_chain_on_kinds, tasks[1:])
        return self._tree("counts", [*first.chains, *others])._replace(of_kinds=True)

    def tree_calibration(self, trial: TreeTrial) -> Calibration:
        held = self.held
        scorer = TreeScorer(seen_in(held.training), [chain.samples for chain in trial.chains])
        real, _ = held.split(scorer.of_pairs(held.objects, held.predicates))
        return calibrated_at(real, EVEN_ODDS)

    def _chains(self, kinds: list[Kind], start: Fresh) -> list[ChainResult]:
        matrix = self.held.training
        shared = start, Schedule.for_table(matrix)
        tasks = [(Problem(matrix, kind), *shared, *self.rng.spawn(1)) for kind in kinds]
        return list(run_each(self.executor, run_chain, tasks))

    def _tree(self, kind: Kind, chains: list[ChainResult]) -> TreeTrial:
        lifts = [np.mean(list(map(self._tree_lifts, chain.samples)), axis=0) for chain in chains]
        return TreeTrial(kind, chains, self.held.best_auc(np.log(lifts).mean(axis=0)))

    def _tree_lifts(self, forest: Forest) -> Floats:
        """Lift under trees: a predicate's pairs crowd into its span, the more if it is narrow."""
        held, seen = self.held, seen_in(self.held.training)
        above, nodes = ancestors(forest.parents), forest.object_nodes
        predicates = np.bincount(forest.predicate_nodes, seen.users, len(forest)) + 0.1
        offered = np.ones(len(seen.rows))
        for _ in range(3):  # scaled until both margins are as observed
            weights = seen.rows.lengths / offered
            inside = sum(np.bincount(own, weights, len(forest)) for own in nodes) @ above
            boosts = weights.sum() / (inside + 0.1)
            offered = (
                STRAY_SHARE + (above @ (boosts * predicates))[nodes].sum(axis=0) / predicates.sum()
            )
        spanned = forest.spans(held.objects, held.predicates)
        lifts = STRAY_SHARE + spanned * boosts[forest.predicate_nodes[held.predicates]]
        return lifts / offered[held.objects]
