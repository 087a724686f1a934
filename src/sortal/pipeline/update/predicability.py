"""Predicability for a larger table, from a warm start."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sortal.corrections.pairs import PinnedPairs, counts_with_pins
from sortal.evidence.pairs import PairCounts
from sortal.evidence.vocabulary import positions_in
from sortal.model.predicability import Predicability
from sortal.workers import on_one_thread

# Past this growth, the structure, its size and the thresholds of the verdicts are chosen afresh.
_MOST_GROWTH = 1.3
_ROUNDS = 1  # of the flat model, whose runs have already settled on most of the table


@dataclass(frozen=True, eq=False)
class Refit:
    """`calibrated_cells` is the size of the table on which the old verdicts were calibrated."""

    old: Predicability | None
    calibrated_cells: int
    counts: PairCounts
    pinned_pairs: PinnedPairs
    seed: int
    structure: Any = "auto"
    encoder: str | None = None

    @property
    def is_warm(self) -> bool:
        old = self.old  # one of format 1 has no vectors, and was calibrated without them
        is_calibrated = (
            old is not None and old.choices.held_out > 0 and old.predicate_vectors is not None
        )
        return is_calibrated and len(self.counts.counts) <= _MOST_GROWTH * self.calibrated_cells

    @property
    def newly_calibrated_cells(self) -> int:
        return self.calibrated_cells if self.is_warm else len(self.counts.counts)

    def run(self, executor: Executor | None) -> Predicability:
        # Imported here, where a worker may do it while the driver has other work.
        from sortal.pipeline.pairs import PairSettings, learn_predicability
        from sortal.pipeline.predicability import predicate_meanings
        from sortal.predicability.selection import FEWEST_CELLS_FOR_WORKERS, Start, carry_on

        if self.old is None or not self.is_warm:
            max_trees = self.old.choices.max_trees if self.old else PairSettings.max_trees
            settings = PairSettings(self.structure, self.seed, max_trees)
            meanings = predicate_meanings(self.counts, self.encoder)
            return learn_predicability(
                self.counts, settings, executor, self.pinned_pairs, meanings
            )[0]
        counts, pins = counts_with_pins(self.counts, self.pinned_pairs)
        start = Start.of(self.old).widened(
            positions_in(self.old.counts.objects, counts.objects),
            positions_in(self.old.counts.predicates, counts.predicates),
        )
        executor = executor if len(counts.counts) >= FEWEST_CELLS_FOR_WORKERS else None
        rng = np.random.default_rng(self.seed)
        return replace(on_one_thread(carry_on, counts, start, rng, executor, _ROUNDS), pins=pins)
