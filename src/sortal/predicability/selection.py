"""The default: fit both structures, and answer from the one that predicts held-out pairs best.

The held-out pairs choose the number of clusters, the trees' likelihood, whether the trees place
objects or kinds, and the thresholds of the verdicts. Both structures then carry on with all pairs.
"""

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
from sortal.predicability.calibration import UNTESTED_TREES, Scored, calibrated
from sortal.predicability.embedding import Embedding, embed, predicate_vectors
from sortal.predicability.held_out import HeldOut, hold_out
from sortal.predicability.scores import POPULARITY_EXPONENT, FlatScorer
from sortal.predicability.tree.grow import FIRST_CLUSTERS
from sortal.predicability.tree.kinds import clearly_crossing, run_chain_on_kinds
from sortal.predicability.tree.sampling import (
    CHAINS,
    LARGE_TABLE,
    MANY_OBJECTS,
    ChainResult,
    Fresh,
    Schedule,
    best_forest,
    run_chain,
    usable_likelihoods,
)
from sortal.predicability.tree.start import Problem
from sortal.predicability.trees import Forest, Tree, chains_of, forest_of, samples_of
from sortal.predicability.trials import Trials
from sortal.progress import step
from sortal.settings import MAX_TREES
from sortal.workers import begun, on_one_thread, run_each

Structure = Literal["auto", "tree", "flat"]

# The choices are made on a sample, and then every object is placed.
MOST_TRIAL_OBJECTS, TRIAL_CELLS_A_PREDICATE = 50_000, 200
FEWEST_CELLS_FOR_WORKERS = 20_000  # below this, starting them takes longer than the work
CLOSE_AUC = 0.01  # within this, the tree answers: it is the simpler account
WARM_BURN_IN = 10
REFIT_ROUNDS = 2


@dataclass(frozen=True)
class PairSettings:
    structure: Structure = "auto"
    seed: int = 0
    max_trees: int = MAX_TREES
    only_trees_of_kinds: bool = False  # spares the chains over objects, if they are known to lose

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
    sampled = _trial_objects(counts, rng)
    held = hold_out(matrix[sampled], rng)
    if held is None:
        return _fit_small(counts, settings, predicate_vectors(matrix, rng, meanings), rng, executor)
    start = _choose(held, settings, meanings, rng, executor)
    objects, predicates = (np.full(size, UNPLACED) for size in matrix.shape)
    objects[sampled] = np.arange(len(sampled))
    predicates[held.training.indices] = held.training.indices
    return carry_on(counts, start.widened(objects, predicates), rng, executor)


def _trial_objects(counts: PairCounts, rng: np.random.Generator) -> Ints:
    """Enough to know the predicates by. A graph has few predicates, and so needs few objects."""
    lengths = counts.seen.lengths
    order = rng.permutation(np.flatnonzero(lengths))[:MOST_TRIAL_OBJECTS]
    cells = max(LARGE_TABLE, TRIAL_CELLS_A_PREDICATE * len(counts.predicates))
    return np.sort(order[: np.searchsorted(np.cumsum(lengths[order]), cells) + 1])


def _choose(
    held: HeldOut,
    settings: PairSettings,
    meanings: Floats | None,
    rng: np.random.Generator,
    executor: Executor | None,
) -> Start:
    with step("Fitting the flat model"):
        begun_vectors = begun(executor, predicate_vectors, held.training, *rng.spawn(1), meanings)
        trials = Trials(held, rng, executor)
        blocks = trials.best_flat()
        # One chain is enough for trees that are only to be read.
        kinds = blocks.runs[: CHAINS if settings.structure == "tree" else 1]
        begun_trees = trials.begin_trees_of_kinds(kinds, settings.max_trees)
        blocks, vectors = trials.with_runs(blocks, flat.RUNS), begun_vectors()
        exponent, calibration = trials.flat_calibration(blocks, vectors)
    with step("Sampling the trees"):
        trees = begun_trees()
        if not settings.only_trees_of_kinds:
            trees = trials.best_trees(trees, blocks, settings.max_trees)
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
    rounds = 1 if matrix.shape[0] > MANY_OBJECTS else refit_rounds
    schedule = schedule._replace(burn_in=min(schedule.burn_in, WARM_BURN_IN))
    if not tree_answers:
        schedule = schedule._replace(samples=0)
    with step("Placing every object and predicate"):
        refits = [(table, run, rounds, *rng.spawn(1)) for run in start.runs]
        runs = list(run_each(executor, flat.continue_run, refits))
        if start.choices.trees_of_kinds:
            tasks = [
                (matrix, table.objects, run, forest, tree_answers, *rng.spawn(1))
                for run, forest in zip(runs, start.forests, strict=False)
            ]
            chains = list(run_each(executor, run_chain_on_kinds, tasks))
        else:
            sweeps = [(problem, forest, schedule, *rng.spawn(1)) for forest in start.forests]
            chains = list(run_each(executor, run_chain, sweeps))
    chosen = start.calibration, start.choices, start.vectors
    return _assemble(counts, blocks_of(runs), chains, tree_answers, *chosen)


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
        objects, predicates = counts.seen.row_of_value(), counts.seen.values
        real, random = (
            Scored(scorer.of_pairs(objects, own), counts.seen.lengths[objects])
            for own in (predicates, rng.permutation(predicates))
        )
        calibration = calibrated(real, random)
    choices = Choices(problem.kind, POPULARITY_EXPONENT, max_trees=settings.max_trees)
    return _assemble(
        counts, blocks_of(runs), chains, settings.structure != "flat", calibration, choices, vectors
    )


def sampled_chains(
    problem: Problem,
    embedding: Embedding,
    n_chains: int,
    max_trees: int,
    rng: np.random.Generator,
    executor: Executor | None,
) -> list[ChainResult]:
    """Where there may be crossing trees, a chain from each start shows which is more probable."""
    matrix, starts = problem.matrix, list[Fresh]([embedding.objects])
    if max_trees > 1:
        objects, predicates = (min(names, FIRST_CLUSTERS) for names in matrix.shape)
        run = flat.fit_run(flat.Presence.of(matrix), embedding, (objects, predicates), rng)
        starts += filter(None, [clearly_crossing(matrix, run, max_trees, rng)])

    def chains_from(starts: list[Fresh]) -> list[ChainResult]:
        tasks = [(problem, start, Schedule.for_table(matrix), *rng.spawn(1)) for start in starts]
        return list(run_each(executor, run_chain, tasks))

    if len(starts) == 1:
        return chains_from(starts * n_chains)
    first, start = max(
        zip(chains_from(starts), starts, strict=True), key=lambda each: each[0].log_posterior
    )
    return [first, *chains_from([start] * (n_chains - 1))]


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
