"""The default: fit both structures, and answer from the one that predicts held-out pairs best."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.pairs import PairCounts
from sortal.model.predicability import Blocks, Calibration, Choices, Predicability
from sortal.predicability import flat
from sortal.predicability.blocks import UNPLACED, BlockRun, blocks_of, runs_of
from sortal.predicability.embedding import embed, predicate_vectors
from sortal.predicability.held_out import HeldOut, hold_out
from sortal.predicability.scores import POPULARITY_EXPONENT, FlatScorer
from sortal.predicability.tree.estimator import CHAINS
from sortal.predicability.tree.sampling import (
    MANY_OBJECTS,
    ChainResult,
    Schedule,
    best_tree,
    run_chain,
    usable_likelihoods,
)
from sortal.predicability.tree.start import Problem
from sortal.predicability.trees import Tree, chains_of, samples_of, tree_of
from sortal.predicability.trials import Trials
from sortal.predicability.verdicts import UNTESTED_TREES, calibrated_by_chance
from sortal.progress import step
from sortal.workers import on_one_thread, run_each

Structure = Literal["auto", "tree", "flat"]

MOST_TRIAL_OBJECTS = 50_000  # the choices are made on a sample; then every object is placed
FEWEST_CELLS_FOR_WORKERS = 20_000  # below this, starting them takes longer than the work
CLOSE_AUC = 0.01  # within this, the tree answers: it is the simpler account
HOPEFUL_AUC = 0.02  # within this, one chain is joined by the others, which may close the gap
REFIT_ROUNDS = 2


@dataclass(frozen=True)
class PairSettings:
    structure: Structure = "auto"
    seed: int = 0

    def __post_init__(self) -> None:
        if self.structure not in get_args(Structure):
            raise InputError(f"The structure is auto, tree or flat, not '{self.structure}'.")


class Start(NamedTuple):
    """Fitted structures, to be carried on with a table in which some names may be `UNPLACED`.

    There is a tree for each chain if the tree answers, and otherwise only the one to read.
    """

    runs: list[BlockRun]
    trees: list[Tree]
    calibration: Calibration
    choices: Choices
    vectors: Floats

    @classmethod
    def of(cls, part: Predicability) -> "Start":
        chains = chains_of(part.samples) if part.samples else []
        trees = [chain[-1].collapsed() for chain in chains] or [tree_of(part)]
        assert part.predicate_vectors is not None
        return cls(
            runs_of(part.blocks), trees, part.calibration, part.choices, part.predicate_vectors
        )

    def widened(self, objects: Ints, predicates: Ints) -> "Start":
        """Over a larger table, given the old position of each name, or -1 to leave it unplaced."""

        def widen(*sides: Ints) -> tuple[Ints, Ints]:
            of_objects, of_predicates = (np.append(side, UNPLACED) for side in sides)
            return of_objects[objects], of_predicates[predicates]

        runs = [
            BlockRun(*widen(run.object_clusters, run.predicate_clusters), run.block_counts)
            for run in self.runs
        ]
        trees = [Tree(t.parents, *widen(t.object_nodes, t.predicate_nodes)) for t in self.trees]
        vectors = np.pad(self.vectors, [(0, 1), (0, 0)])[predicates]
        return self._replace(runs=runs, trees=trees, vectors=vectors)


def fit_predicability(
    counts: PairCounts, settings: PairSettings, executor: Executor | None
) -> Predicability:
    executor = executor if len(counts.counts) >= FEWEST_CELLS_FOR_WORKERS else None
    return on_one_thread(_fit, counts, settings, executor)


def _fit(counts: PairCounts, settings: PairSettings, executor: Executor | None) -> Predicability:
    matrix, rng = counts.matrix(), np.random.default_rng(settings.seed)
    sampled = np.sort(rng.permutation(np.flatnonzero(counts.seen.lengths))[:MOST_TRIAL_OBJECTS])
    held = hold_out(matrix[sampled], rng)
    if held is None:
        return _fit_small(counts, settings.structure, rng, executor)
    start = _choose(held, settings.structure, rng, executor)
    objects, predicates = (np.full(size, UNPLACED) for size in matrix.shape)
    objects[sampled] = np.arange(len(sampled))
    predicates[held.training.indices] = held.training.indices
    return carry_on(counts, start.widened(objects, predicates), rng, executor)


def _choose(
    held: HeldOut, structure: Structure, rng: np.random.Generator, executor: Executor | None
) -> Start:
    with step("Fitting the flat model"):
        trials = Trials(held, embed(held.training, rng), rng, executor)
        blocks, vectors = trials.best_flat(), predicate_vectors(held.training, rng)
    with step("Sampling the tree"):
        tree = trials.best_tree()
        if structure == "tree" or (structure == "auto" and tree.auc > blocks.auc - HOPEFUL_AUC):
            tree = trials.with_all_chains(tree)
    exponent, calibration = trials.flat_calibration(blocks, vectors)
    choices = Choices(tree.likelihood, exponent, held.real, tree.auc, blocks.auc)
    # Where all real pairs have one rate, the flat model's verdicts are as sharp as a tree's.
    allowance = CLOSE_AUC if exponent < 1 else 0
    if structure == "tree" or (structure == "auto" and tree.auc > blocks.auc - allowance):
        trees = [chain.tree for chain in tree.chains]
        return Start(blocks.runs, trees, trials.tree_calibration(tree), choices, vectors)
    return Start(blocks.runs, [best_tree(tree.chains)], calibration, choices, vectors)


def carry_on(
    counts: PairCounts,
    start: Start,
    rng: np.random.Generator,
    executor: Executor | None,
    refit_rounds: int = REFIT_ROUNDS,
) -> Predicability:
    """Fit both structures to the whole table, from a warm start."""
    matrix = counts.matrix()
    table, problem = flat.Presence.of(matrix), Problem(matrix, start.choices.likelihood)
    tree_answers, schedule = len(start.trees) > 1, Schedule.for_table(matrix)
    if matrix.shape[0] > MANY_OBJECTS:
        refit_rounds = 1
    if not tree_answers:
        schedule = schedule._replace(samples=0)
    with step("Placing every object and predicate"):
        rounds = [(table, run, refit_rounds, *rng.spawn(1)) for run in start.runs]
        blocks = blocks_of(list(run_each(executor, flat.continue_run, rounds)))
        sweeps = [(problem, tree, schedule, *rng.spawn(1)) for tree in start.trees]
        chains = list(run_each(executor, run_chain, sweeps))
    return _assemble(
        counts, blocks, chains, tree_answers, start.calibration, start.choices, start.vectors
    )


def _fit_small(
    counts: PairCounts, structure: Structure, rng: np.random.Generator, executor: Executor | None
) -> Predicability:
    """With too few pairs to hold out, the tree's P(R) answers, unless the flat model is asked for.

    That is then calibrated on the seen pairs, each left out of its predicate's counts.
    """
    matrix = counts.matrix()
    table, embedding = flat.Presence.of(matrix), embed(matrix, rng)
    problem = Problem(matrix, usable_likelihoods(matrix)[0])
    with step("Sampling the tree"):
        shape = flat.shape_for(matrix, flat.first_size(matrix))
        rounds = [(table, embedding, shape, own) for own in rng.spawn(flat.RUNS)]
        runs = list(run_each(executor, flat.fit_run, rounds))
        shared = problem, embedding.objects, Schedule.for_table(matrix)
        chains = list(run_each(executor, run_chain, [(*shared, own) for own in rng.spawn(CHAINS)]))
    calibration, vectors = UNTESTED_TREES, predicate_vectors(matrix, rng)
    if structure == "flat":
        scorer = FlatScorer(flat.seen_in(matrix), runs, vectors)
        objects, predicates = table.rows.row_of_value(), table.rows.values
        pairings = predicates, rng.permutation(predicates)
        calibration = calibrated_by_chance(*(scorer.of_pairs(objects, own) for own in pairings))
    choices = Choices(problem.kind, POPULARITY_EXPONENT)
    return _assemble(
        counts, blocks_of(runs), chains, structure != "flat", calibration, choices, vectors
    )


def _assemble(
    counts: PairCounts,
    blocks: Blocks,
    chains: list[ChainResult],
    tree_answers: bool,
    calibration: Calibration,
    choices: Choices,
    vectors: Floats,
) -> Predicability:
    tree = best_tree(chains)
    nodes = tree.object_nodes.astype(np.int16), tree.predicate_nodes.astype(np.int16)
    samples = samples_of([chain.samples for chain in chains]) if tree_answers else None
    return Predicability(
        counts,
        blocks,
        tree.parents,
        *nodes,
        samples,
        calibration,
        choices,
        predicate_vectors=vectors,
    )
