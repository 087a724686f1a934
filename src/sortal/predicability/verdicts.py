"""A model's verdict on a pair: sensible, nonsense or unsure."""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints, cell_positions
from sortal.model.predicability import Calibration, Predicability
from sortal.predicability.blocks import group_log_lifts, log_popularity
from sortal.predicability.trees import seen_pairs_spanned, span_probabilities

VERDICTS = ("sensible", "nonsense", "unsure", "unknown")
SENSIBLE, NONSENSE, UNSURE, UNKNOWN = range(len(VERDICTS))

NONSENSE_SHARE = 0.02  # of real but unseen pairs, which fall below the threshold
ESTABLISHED = (
    5  # a pair seen this many times, and this many times as often as by chance, is no slip
)
TRUSTED_SHARE = 0.95  # an untested tree that holds fewer of the seen pairs may not condemn one
WEAK_AUC = 0.65


class Judgement(NamedTuple):
    """For each pair. `established` marks those that only their count saves from being nonsense."""

    seen: Floats
    plausibility: Floats
    verdicts: Ints
    established: Bools


def calibrate(real_scores: Floats, sure_line: float | None = None) -> Calibration:
    """From groups of runs by real pairs. No threshold is set above `sure_line`."""
    scores = np.sort(real_scores.mean(axis=0))
    highest_line = np.inf if sure_line is None else sure_line
    line = min(float(np.quantile(scores, NONSENSE_SHARE)), highest_line)
    panel_lines = np.quantile(real_scores, NONSENSE_SHARE, axis=1)
    return Calibration(scores, line, np.minimum(panel_lines, highest_line), sure_line)


def _percentiles(calibration: Calibration, scores: Floats) -> Floats:
    """The share of real pairs that score no higher. With none at hand, the score is P(R)."""
    if not len(calibration.scores):
        return scores
    return np.searchsorted(calibration.scores, scores, side="right") / len(calibration.scores)


def group_scores(part: Predicability, objects: Ints, predicates: Ints, seen: Bools) -> Floats:
    """Groups of runs by pairs: a chain's P(R), or the flat model's score."""
    if part.samples:
        return np.array(list(span_probabilities(part.samples, objects, predicates)))
    rows, size = part.counts.seen, len(part.counts.predicates)
    popularity = log_popularity(rows, size, objects, predicates)
    lifts = group_log_lifts(part.blocks, rows, objects, predicates, seen)
    return lifts + part.choices.popularity_exponent * popularity


def judge(part: Predicability, objects: Ints, predicates: Ints) -> Judgement:
    """Judge pairs, given as positions in `counts`."""
    seen = np.append(part.counts.counts, 0)[cell_positions(part.counts.seen, objects, predicates)]
    groups, calibration = group_scores(part, objects, predicates, seen > 0), part.calibration
    scores, votes = groups.mean(axis=0), groups > calibration.panel_lines[:, None]
    above = scores > calibration.line
    verdicts = np.where(above, SENSIBLE, NONSENSE)
    verdicts[(votes != above).any(axis=0)] = UNSURE
    if calibration.sure_line is not None:
        verdicts[above & (seen == 0) & (scores < calibration.sure_line)] = UNSURE
    if not len(calibration.scores) and seen_pairs_spanned(part).mean() < TRUSTED_SHARE:
        verdicts[(verdicts == NONSENSE) & (seen > 0)] = UNSURE

    chance = part.object_totals[objects] * part.predicate_totals[predicates]
    verdicts[chance == 0] = UNSURE  # a name that was never seen with anything
    established = (verdicts != SENSIBLE) & (seen >= ESTABLISHED)
    established &= seen * part.object_totals.sum() >= ESTABLISHED * chance
    verdicts[established] = SENSIBLE
    scores[established] = np.maximum(scores[established], calibration.line)
    plausibility = _percentiles(calibration, scores)
    if part.pins:
        pinned = np.flatnonzero((places := part.pins.find(objects, predicates)) >= 0)
        sensible, seen[pinned] = (
            part.pins.sensible[places[pinned]],
            part.pins.seen[places[pinned]],
        )
        verdicts[pinned], plausibility[pinned] = (
            np.where(sensible, SENSIBLE, NONSENSE),
            sensible,
        )
        established[pinned] = False
    return Judgement(seen, plausibility, verdicts, established)
