"""The default: fit both structures, and answer from the one that predicts held-out pairs best."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import numpy as np

from sortal.arguments import check_count
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.pairs import PairCounts
from sortal.model.predicability import Blocks, Calibration, Choices, Predicability
from sortal.predicability import flat
from sortal.predicability.blocks import UNPLACED, BlockRun, blocks_of, runs_of
from sortal.predicability.embedding import embed, predicate_vectors
from sortal.predicability.held_out import HeldOut, hold_out
from sortal.predicability.scores import POPULARITY_EXPONENT, FlatScorer
from sortal.predicability.tree.estimator import CHAINS, sampled_chains
from sortal.predicability.tree.kinds import KIND_SAMPLES, run_chain_on_kinds
from sortal.predicability.tree.sampling import (
    MANY_OBJECTS,
    ChainResult,
    Schedule,
    best_forest,
    run_chain,
    usable_likelihoods,
)
from sortal.predicability.tree.start import Problem
from sortal.predicability.trees import Forest, Tree, chains_of, forest_of, samples_of
from sortal.predicability.trials import Trials
from sortal.predicability.verdicts import UNTESTED_TREES, calibrated_by_chance
from sortal.progress import step
from sortal.settings import MAX_TREES
from sortal.workers import on_one_thread, run_each

Structure = Literal["auto", "tree", "flat"]

MOST_TRIAL_OBJECTS = 50_000  # the choices are made on a sample; then every object is placed
FEWEST_CELLS_FOR_WORKERS = 20_000  # below this, starting them takes longer than the work
CLOSE_AUC = 0.01  # within this, the tree answers: it is the simpler account
WARM_BURN_IN = 10
REFIT_ROUNDS = 2


@dataclass(frozen=True)
class PairSettings:
    structure: Structure = "auto"
    seed: int = 0
    max_trees: int = MAX_TREES

    def __post_init__(self) -> None:
        if self.structure not in get_args(Structure):
            raise InputError(f"The structure is auto, tree or flat, not '{self.structure}'.")
        check_count("--max-trees", self.max_trees)


class Start(NamedTuple):
    """Fitted structures, to be carried on with a table in which some names may be `UNPLACED`.

    There is a forest for each chain if the trees answer, and otherwise only the one to read.
    """

    runs: list[BlockRun]
    forests: list[Forest]
    calibration: Calibration
    choices: Choices
    vectors: Floats

    @classmethod
    def of(cls, part: Predicability) -> "Start":
        chains = chains_of(part.samples) if part.samples else []
        forests = [chain[-1].collapsed() for chain in chains] or [forest_of(part)]
        assert part.predicate_vectors is not None
        return cls(
            runs_of(part.blocks), forests, part.calibration, part.choices, part.predicate_vectors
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
        forests = [
            Forest([Tree(t.parents, *widen(t.object_nodes, t.predicate_nodes)) for t in own.trees])
            for own in self.forests
        ]
        vectors = np.pad(self.vectors, [(0, 1), (0, 0)])[predicates]
        return self._replace(runs=runs, forests=forests, vectors=vectors)


def fit_predicability(
    counts: PairCounts,
    settings: PairSettings,
    executor: Executor | None,
    meanings: Floats | None = None,
) -> Predicability:
    """`meanings` has an encoder's vector for each predicate."""
    executor = executor if len(counts.counts) >= FEWEST_CELLS_FOR_WORKERS else None
    return on_one_thread(_fit, counts, settings, executor, meanings)


def _fit(
    counts: PairCounts, settings: PairSettings, executor: Executor | None, meanings: Floats | None
) -> Predicability:
    matrix, rng = counts.matrix(), np.random.default_rng(settings.seed)
    sampled = np.sort(rng.permutation(np.flatnonzero(counts.seen.lengths))[:MOST_TRIAL_OBJECTS])
    held = hold_out(matrix[sampled], rng)
    vectors = predicate_vectors(held.training if held else matrix, rng, meanings)
    if held is None:
        return _fit_small(counts, settings, vectors, rng, executor)
    start = _choose(held, settings, vectors, rng, executor)
    objects, predicates = (np.full(size, UNPLACED) for size in matrix.shape)
    objects[sampled] = np.arange(len(sampled))
    predicates[held.training.indices] = held.training.indices
    return carry_on(counts, start.widened(objects, predicates), rng, executor)


def _choose(
    held: HeldOut,
    settings: PairSettings,
    vectors: Floats,
    rng: np.random.Generator,
    executor: Executor | None,
) -> Start:
    with step("Fitting the flat model"):
        trials = Trials(held, embed(held.training, rng), rng, executor)
        blocks = trials.best_flat()
        exponent, calibration = trials.flat_calibration(blocks, vectors)
    with step("Sampling the trees"):
        trees = trials.best_trees(blocks, settings.max_trees)
    aucs = trees.auc, blocks.auc
    choices = Choices(
        trees.likelihood, exponent, held.real, *aucs, settings.max_trees, trees.of_kinds
    )
    # Trees of kinds only summarise the flat model. And where all real pairs have one rate, its
    # verdicts are as sharp as a tree's.
    is_close = not trees.of_kinds and trees.auc > blocks.auc - CLOSE_AUC * (exponent < 1)
    if settings.structure == "tree" or (settings.structure == "auto" and is_close):
        forests = [chain.forest for chain in trees.chains]
        return Start(blocks.runs, forests, trials.tree_calibration(trees), choices, vectors)
    return Start(blocks.runs, [best_forest(trees.chains)], calibration, choices, vectors)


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
    tree_answers, schedule = len(start.forests) > 1, Schedule.for_table(matrix)
    if matrix.shape[0] > MANY_OBJECTS:
        refit_rounds = 1
    schedule = schedule._replace(burn_in=min(schedule.burn_in, WARM_BURN_IN))
    if not tree_answers:
        schedule = schedule._replace(samples=0)
    with step("Placing every object and predicate"):
        rounds = [(table, run, refit_rounds, *rng.spawn(1)) for run in start.runs]
        runs = list(run_each(executor, flat.continue_run, rounds))
        if start.choices.trees_of_kinds:
            shared = start.choices.max_trees, min(schedule.samples, KIND_SAMPLES)
            tasks = [(matrix, run, *shared, *rng.spawn(1)) for run in runs[: len(start.forests)]]
            chains = list(run_each(executor, run_chain_on_kinds, tasks))
        else:
            sweeps = [(problem, forest, schedule, *rng.spawn(1)) for forest in start.forests]
            chains = list(run_each(executor, run_chain, sweeps))
    return _assemble(
        counts,
        blocks_of(runs),
        chains,
        tree_answers,
        start.calibration,
        start.choices,
        start.vectors,
    )


def _fit_small(
    counts: PairCounts,
    settings: PairSettings,
    vectors: Floats,
    rng: np.random.Generator,
    executor: Executor | None,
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
        chains = sampled_chains(problem, embedding, CHAINS, settings.max_trees, rng, executor)
    calibration = UNTESTED_TREES
    if settings.structure == "flat":
        scorer = FlatScorer(flat.seen_in(matrix), runs, vectors)
        objects, predicates = table.rows.row_of_value(), table.rows.values
        pairings = predicates, rng.permutation(predicates)
        calibration = calibrated_by_chance(*(scorer.of_pairs(objects, own) for own in pairings))
    choices = Choices(problem.kind, POPULARITY_EXPONENT, max_trees=settings.max_trees)
    return _assemble(
        counts, blocks_of(runs), chains, settings.structure != "flat", calibration, choices, vectors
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
    forest = best_forest(chains)
    first, *crossing = forest.object_nodes.astype(np.int16)
    samples = samples_of([chain.samples for chain in chains]) if tree_answers else None
    return Predicability(
        counts,
        blocks,
        forest.parents,
        first,
        forest.predicate_nodes.astype(np.int16),
        samples,
        calibration,
        choices,
        predicate_vectors=vectors,
        crossing_object_nodes=np.array(crossing) if crossing else None,
    )
