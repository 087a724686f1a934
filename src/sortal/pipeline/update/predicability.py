"""Predicability for a larger table, from a warm start."""

from concurrent.futures import Executor
from dataclasses import replace

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.pairs import PairCounts
from sortal.evidence.vocabulary import positions_in
from sortal.model.blocks import UNPLACED, BlockRun
from sortal.model.predicability import Predicability
from sortal.model.trees import Tree
from sortal.pipeline.pairs import PairSettings, learn_predicability
from sortal.pipeline.pins.pairs import Marks, guided_counts
from sortal.predicability import selection
from sortal.workers import on_one_thread

# Past this growth, the structure, its size and the line between the verdicts are chosen afresh.
_MOST_GROWTH = 1.3


def updated_predicability(
    old: Predicability,
    calibrated_cells: int,
    counts: PairCounts,
    marks: Marks,
    settings: PairSettings,
    executor: Executor | None,
) -> tuple[Predicability, int]:
    """The new part, and how many cells the table had when its verdicts were last calibrated."""
    cells = len(counts.counts)
    if not old.choices.held_out or cells > _MOST_GROWTH * calibrated_cells:
        return learn_predicability(counts, settings, executor, marks)[0], cells
    counts, pins = guided_counts(counts, marks)
    executor = executor if cells >= selection.FEWEST_CELLS_FOR_WORKERS else None
    rng = np.random.default_rng(settings.seed)
    part = on_one_thread(selection.carry_on, counts, _start(old, counts), rng, executor)
    return replace(part, pins=pins), calibrated_cells


def _start(old: Predicability, counts: PairCounts) -> selection.Start:
    objects = positions_in(old.counts.objects, counts.objects)
    predicates = positions_in(old.counts.predicates, counts.predicates)

    def widened(of_objects: Ints, of_predicates: Ints) -> tuple[Ints, Ints]:
        return np.append(of_objects, UNPLACED)[objects], np.append(of_predicates, UNPLACED)[
            predicates
        ]

    runs = [
        BlockRun(*widened(run.object_clusters, run.predicate_clusters), run.block_counts)
        for run in old.blocks.runs
    ]
    last = [chain[-1].collapsed() for chain in old.samples.chains] if old.samples else [old.tree]
    trees = [Tree(tree.parents, *widened(tree.object_nodes, tree.predicate_nodes)) for tree in last]
    return selection.Start(runs, trees, old.calibration, old.choices)
