"""Fitting each structure to the training cells, and choosing its settings by the held-out ones."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Floats
from sortal.model.predicability import Calibration
from sortal.predicability.blocks import BlockRun
from sortal.predicability.calibration import calibrated
from sortal.predicability.embedding import Embedding, embed
from sortal.predicability.flat import Names, Presence, first_size, fit_run, shape_for
from sortal.predicability.held_out import HeldOut
from sortal.predicability.scores import POPULARITY_EXPONENT, FlatScorer, Lifts, TreeScorer
from sortal.predicability.tree.kinds import clearly_crossing, run_chain_on_kinds
from sortal.predicability.tree.likelihood import Kind
from sortal.predicability.tree.sampling import (
    CHAINS,
    ChainResult,
    Fresh,
    Schedule,
    is_large,
    run_chain,
    usable_likelihoods,
)
from sortal.predicability.tree.start import STRAY_SHARE, Problem
from sortal.predicability.trees import Forest, ancestors
from sortal.predicability.verdicts import EVEN_ODDS
from sortal.workers import begun, run_each

TRIAL_RUNS = 4
FEWEST_CLUSTERS, MOST_CLUSTERS = 2, 128
AUC_DOUBT = 0.003
HOPEFUL_AUC = 0.02  # a chain this close to the flat model may, with others, close the gap
EVEN_SPREAD = 2.0  # the ratio of the quartiles of real pairs' rates, in a table with no favourites
SURE_SHARE = 1 / 8  # of the usual rate, in such a table


class FlatTrial(NamedTuple):
    size: int
    runs: list[BlockRun]
    log_lifts: list[Floats]  # of the held-out pairs, in each run
    auc: float


class TreeTrial(NamedTuple):
    likelihood: Kind
    chains: list[ChainResult]
    auc: float
    of_kinds: bool


class _ScoredChain(NamedTuple):
    chain: ChainResult
    log_lifts: Floats


class Trials:
    def __init__(self, held: HeldOut, rng: np.random.Generator, executor: Executor | None) -> None:
        self.held, self.rng, self.executor = held, rng, executor
        self.table, self.embedding = Presence.of(held.training), embed(held.training, rng)
        self.lifts = Lifts(held.seen, held.objects, held.predicates)

    def best_flat(self) -> FlatTrial:
        """Double the number of clusters while that does no harm, or else halve it while that helps.

        The benefit of the doubt goes to more clusters, which gain more from the runs still to come.
        """
        best = first = self.with_runs(FlatTrial(first_size(self.held.training), [], [], 0))
        for factor, needed in ((2, -AUC_DOUBT), (0.5, AUC_DOUBT)):
            while FEWEST_CLUSTERS <= best.size * factor <= MOST_CLUSTERS:
                trial = self.with_runs(FlatTrial(int(best.size * factor), [], [], 0))
                if trial.auc < best.auc + needed:
                    break
                best = trial
            if best is not first:
                break
        return best

    def with_runs(self, trial: FlatTrial, total: int = TRIAL_RUNS) -> FlatTrial:
        shared = self.lifts, self.table, self.embedding, shape_for(self.held.training, trial.size)
        tasks = [(*shared, own) for own in self.rng.spawn(total - len(trial.runs))]
        runs, lifts = zip(*run_each(self.executor, _scored_run, tasks), strict=True)
        log_lifts = [*trial.log_lifts, *lifts]
        auc = self.held.best_auc(np.mean(log_lifts, axis=0))
        return FlatTrial(trial.size, [*trial.runs, *runs], log_lifts, auc)

    def flat_calibration(self, trial: FlatTrial, vectors: Floats) -> tuple[float, Calibration]:
        """The power of popularity to use, and the calibration that goes with it.

        Where real pairs all have about one rate, as in a sample from a schema, the margins reflect
        spans and not popularity. Then the score is the whole rate, and a far lower one casts doubt.
        """
        held = self.held
        scorer = FlatScorer(held.seen, trial.runs, vectors)
        estimate = scorer.of_lifts(self.lifts, trial.log_lifts)
        rates = estimate.scores + (1 - POPULARITY_EXPONENT) * held.log_popularity
        low, usual, high = np.quantile(rates[: held.real], [0.25, 0.5, 0.75])
        if high - low > np.log(EVEN_SPREAD):
            return POPULARITY_EXPONENT, calibrated(*held.split(estimate))
        real, random = held.split(estimate._replace(scores=rates))
        return 1.0, calibrated(real, random, float(usual + np.log(SURE_SHARE)))

    def begin_trees_of_kinds(self, runs: list[BlockRun], max_trees: int) -> Callable[[], TreeTrial]:
        """Start a chain on the kinds of each run. Call what comes back for the result."""
        shared = self.held, self.table.objects, max_trees
        waiting = [
            begun(self.executor, _scored_chain_on_kinds, *shared, run, *self.rng.spawn(1))
            for run in runs
        ]
        return lambda: self._trees("counts", [result() for result in waiting], of_kinds=True)

    def best_trees(self, of_kinds: TreeTrial, flat: FlatTrial, max_trees: int) -> TreeTrial:
        """The trees over the flat model's kinds, or over the objects if the data suit those."""
        matrix, hopeful = self.held.training, flat.auc - HOPEFUL_AUC
        if of_kinds.auc <= hopeful and is_large(matrix):  # few objects make for coarse kinds
            return of_kinds
        crossing = clearly_crossing(matrix, flat.runs[0], max_trees, self.rng)
        start, likelihoods = crossing or self.embedding.objects, usable_likelihoods(matrix)
        tried = self._chains([(likelihood, start) for likelihood in likelihoods])
        aucs = [self.held.best_auc(own.log_lifts) for own in tried]
        if max(aucs) <= hopeful:
            return of_kinds
        best = int(np.argmax(aucs))
        # On a large table a shape takes long to find, so the other chains share those just found.
        starts = [own.chain.forest if is_large(matrix) else start for own in tried]
        turns = (starts[(best + turn) % len(starts)] for turn in range(1, CHAINS))
        others = self._chains([(likelihoods[best], own) for own in turns])
        return self._trees(likelihoods[best], [tried[best], *others])

    def tree_calibration(self, trial: TreeTrial) -> Calibration:
        held = self.held
        scorer = TreeScorer(held.seen, [chain.samples for chain in trial.chains])
        real, random = held.split(scorer.of_pairs(held.objects, held.predicates))
        return calibrated(real, random, EVEN_ODDS)

    def _chains(self, wanted: list[tuple[Kind, Forest | Fresh]]) -> list[_ScoredChain]:
        tasks = [(self.held, *own, *self.rng.spawn(1)) for own in wanted]
        return list(run_each(self.executor, _scored_chain, tasks))

    def _trees(
        self, likelihood: Kind, tried: list[_ScoredChain], of_kinds: bool = False
    ) -> TreeTrial:
        auc = self.held.best_auc(np.mean([own.log_lifts for own in tried], axis=0))
        return TreeTrial(likelihood, [own.chain for own in tried], auc, of_kinds)


def _scored_run(
    lifts: Lifts,
    table: Presence,
    embedding: Embedding,
    shape: tuple[int, int],
    rng: np.random.Generator,
) -> tuple[BlockRun, Floats]:
    run = fit_run(table, embedding, shape, rng)
    return run, lifts.in_run(run)


def _scored_chain(
    held: HeldOut, likelihood: Kind, start: Forest | Fresh, rng: np.random.Generator
) -> _ScoredChain:
    problem = Problem(held.training, likelihood)
    return _scored(held, run_chain(problem, start, Schedule.for_table(held.training), rng))


def _scored_chain_on_kinds(
    held: HeldOut, objects: Names, max_trees: int, run: BlockRun, rng: np.random.Generator
) -> _ScoredChain:
    return _scored(held, run_chain_on_kinds(held.training, objects, run, max_trees, True, rng))


def _scored(held: HeldOut, chain: ChainResult) -> _ScoredChain:
    lifts = np.mean([_lifts_in(forest, held) for forest in chain.samples], axis=0)
    return _ScoredChain(chain, np.log(lifts))


def _lifts_in(forest: Forest, held: HeldOut) -> Floats:
    """Lift under trees: a predicate's pairs crowd into its span, the more if it is narrow."""
    above, nodes, seen = ancestors(forest.parents), forest.object_nodes.astype(int), held.seen
    predicates = np.bincount(forest.predicate_nodes, seen.users, len(forest)) + 0.1
    offered = np.ones(len(seen.rows))
    for _ in range(3):  # scaled until both margins are as observed
        weights = seen.rows.lengths / offered
        inside = sum(np.bincount(own, weights, len(forest)) for own in nodes) @ above
        boosts = weights.sum() / (inside + 0.1)
        spanning = (above @ (boosts * predicates))[nodes].sum(axis=0)
        offered = STRAY_SHARE + spanning / predicates.sum()
    spanned = forest.spans(held.objects, held.predicates)
    lifts = STRAY_SHARE + spanned * boosts[forest.predicate_nodes[held.predicates]]
    return lifts / offered[held.objects]
