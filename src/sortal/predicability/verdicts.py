"""The one rule that turns a pair's score into a verdict.

A pair is sensible if even the low end of its score is more like that of a real pair than of a
random one. It is nonsense if even the high end is under a line that `calibration.py` has set for
objects about as well known. Otherwise the evidence does not settle it. Sightings count for a pair:
with more than chance gives, it needs no margin to be sensible, and with too many to be slips, its
score does not matter.
"""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.model.predicability import Calibration, Predicability
from sortal.predicability.scores import scorer_of
from sortal.predicability.trees import seen_pairs_spanned

VERDICTS = ("sensible", "nonsense", "unsure", "unknown")
SENSIBLE, NONSENSE, UNSURE, UNKNOWN = range(len(VERDICTS))

NONSENSE_SHARE = 0.02  # of real but unseen pairs, the most that may be called nonsense
EVEN_ODDS = 0.5
SLIP_RATE = 0.25  # the most often that a slip is seen, as a share of what chance gives
WEAK_AUC = 0.65
NO_LINE = -1e9  # under any score; a model holds only finite numbers


class Judgement(NamedTuple):
    """For each pair. `established` marks those that only their count makes sensible."""

    seen: Floats
    plausibility: Floats
    verdicts: Ints
    scores: Floats
    established: Bools
    low: Floats
    high: Floats


def judge(part: Predicability, objects: Ints, predicates: Ints) -> Judgement:
    """Judge pairs, given as positions in the model's counts."""
    scorer, calibration = scorer_of(part), part.calibration
    estimate = scorer.of_pairs(objects, predicates)
    scores, low, high = estimate.scores, estimate.low, estimate.high
    seen, chance = (
        scorer.seen.times(objects, predicates),
        scorer.seen.by_chance(objects, predicates),
    )
    sure_line = calibration.line if calibration.sure_line is None else calibration.sure_line

    fits = (low > sure_line) | ((seen > chance) & (scores > max(sure_line, calibration.line)))
    established = ~fits & (np.sqrt(seen) - 2 > np.sqrt(SLIP_RATE * chance))  # 4 standard errors
    misfits = high <= nonsense_lines(part, objects)
    verdicts = np.select([fits | established, misfits], [SENSIBLE, NONSENSE], UNSURE)
    if not len(calibration.scores) and seen_pairs_spanned(part).mean() < 1 - NONSENSE_SHARE:
        # Trees that could not be tested, and that leave out too many real pairs, condemn none.
        verdicts[(verdicts == NONSENSE) & (seen > 0)] = UNSURE
    plausibility = _percentiles(calibration, np.where(established, scores.clip(sure_line), scores))
    if part.pins:
        pinned = np.flatnonzero((places := part.pins.find(objects, predicates)) >= 0)
        sensible, seen[pinned] = part.pins.sensible[places[pinned]], part.pins.seen[places[pinned]]
        verdicts[pinned] = np.where(sensible, SENSIBLE, NONSENSE)
        plausibility[pinned], established[pinned] = sensible, False
    return Judgement(seen, plausibility, verdicts, scores, established, low, high)


def bands_of(known_pairs: Ints) -> Ints:
    """0 for objects that were seen with up to 3 predicates, 1 for up to 15, 2 for 63, and so on."""
    return (np.log2(np.maximum(known_pairs, 1)) // 2).astype(int)


def nonsense_lines(part: Predicability, objects: Ints) -> Floats:
    """The score that a pair must surely be under to be nonsense, for each of some objects."""
    if (lines := part.calibration.band_lines) is None:
        return np.full(len(objects), part.calibration.line)
    return lines.take(bands_of(part.counts.seen.lengths[objects]), mode="clip")


def _percentiles(calibration: Calibration, scores: Floats) -> Floats:
    """The share of real pairs that score no higher. With none at hand, the score is P(R)."""
    if not len(calibration.scores):
        return scores
    return np.searchsorted(calibration.scores, scores, side="right") / len(calibration.scores)
