"""Scoring a model with no labels: real pairs that it has not seen, against pairs never seen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Floats, Ints, cell_positions
from sortal.predicability.calibration import Scored
from sortal.predicability.flat import rows_of, seen_in
from sortal.predicability.scores import Estimate, Seen

SHARE = 0.1
FEWEST, MOST = 250, 20_000  # with fewer, under five real pairs would fall below the threshold
POPULARITY_EXPONENTS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The pairs to score: first `real` held-out ones, then unseen ones of matched frequency."""

    training: csr_array
    objects: Ints
    predicates: Ints
    real: int

    @cached_property
    def seen(self) -> Seen:
        return seen_in(self.training)

    @cached_property
    def log_popularity(self) -> Floats:
        return self.seen.log_popularity(self.objects, self.predicates)

    def split(self, estimate: Estimate) -> tuple[Scored, Scored]:
        """That of the real pairs, and that of the others."""
        known_pairs = self.seen.rows.lengths[self.objects]
        real, unseen = (
            Scored(Estimate(*(values[pairs] for values in estimate)), known_pairs[pairs])
            for pairs in (slice(self.real), slice(self.real, None))
        )
        return real, unseen

    def auc(self, scores: Floats) -> float:
        """The chance that a real pair outscores an unseen one. A tie counts as half."""
        real, unseen = np.sort(scores[: self.real]), np.sort(scores[self.real :])
        beaten = sum(np.searchsorted(unseen, real, side).mean() for side in ("left", "right"))
        return float(beaten / 2 / len(unseen))

    def best_auc(self, log_lifts: Floats) -> float:
        """The best AUC of the lift times a power of popularity."""
        return max(self.auc(log_lifts + own * self.log_popularity) for own in POPULARITY_EXPONENTS)


def hold_out(matrix: csr_array, rng: np.random.Generator) -> HeldOut | None:
    """Set some cells aside, leaving each name at least one. None if there are too few."""
    cells = matrix.tocoo()
    held = rng.random(cells.nnz) * cells.nnz < min(SHARE * cells.nnz, MOST)
    for names, size in zip(cells.coords, cells.shape, strict=True):
        held &= np.bincount(names[~held], minlength=size)[names] > 0
    objects, predicates = cells.row[held], cells.col[held]

    # Shuffling the held-out pairs keeps how often each object and each predicate occurs.
    others = np.tile(objects, 3), rng.permutation(np.tile(predicates, 3))
    unseen = cell_positions(rows_of(matrix), *others) < 0
    if min(len(objects), unseen.sum()) < FEWEST:
        return None
    training = matrix.copy()
    training.data[held] = 0
    training.eliminate_zeros()
    pairs = np.append(objects, others[0][unseen]), np.append(predicates, others[1][unseen])
    return HeldOut(training, *pairs, len(objects))
