"""An object's predicates at a glance: the telling, the likeliest unseen, and the least sensible."""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Floats, Ints, Ragged, best_in_groups
from sortal.model.predicability import Predicability
from sortal.predicability.scores import scorer_of
from sortal.predicability.trees import forest_of
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, judge

CANDIDATES = 2_000  # the most widely used predicates, about which the model knows most
FAMILIAR = 0.25  # the share of those from which nonsense is picked: a reader knows their meaning
_OBJECTS_AT_ONCE = 512


class Sketch(NamedTuple):
    seen: Ints
    likeliest: Ints
    least_sensible: Ints


def sketch(part: Predicability, item: int, most: int) -> Sketch:
    return sketches(part, np.array([item]), most)[0]


def sketches(part: Predicability, items: Ints, most: int) -> list[Sketch]:
    """Scores pick twice `most` unseen predicates at each end, and `judge` has the last word."""
    own = part.counts.seen.take(items)
    counts = part.counts.counts[part.counts.seen.positions(items)]
    chance = scorer_of(part).seen.by_chance(items[own.row_of_value()], own.values)
    # Local mutual information, in which a single sighting counts half.
    weights = counts**2 / (counts + 1) * np.log(counts / chance)
    telling = own.values[best_in_groups(own.row_of_value(), weights, most)]
    seen = Ragged.of_lengths(np.minimum(own.lengths, most), telling)
    best, worst = (
        _with_verdict(part, items, shortlists, verdict)
        for shortlists, verdict in zip(
            _shortlists(part, items, 2 * most), (SENSIBLE, NONSENSE), strict=True
        )
    )
    return [Sketch(seen[row], best[row][:most], worst[row][:most]) for row in range(len(items))]


def _with_verdict(part: Predicability, items: Ints, shortlists: Ints, verdict: int) -> Ragged:
    rows = Ragged.of_lengths(np.full(len(items), shortlists.shape[1]), shortlists.ravel())
    judged = judge(part, items[rows.row_of_value()], rows.values)
    return rows.where((judged.verdicts == verdict) & (judged.seen == 0))


def _shortlists(part: Predicability, items: Ints, most: int) -> tuple[Ints, Ints]:
    """Each object's unseen candidates that are surest to fit it, and surest not to."""
    scorer = scorer_of(part)
    users = scorer.seen.users
    ranked = np.argsort(-users, kind="stable")[: min(CANDIDATES, np.count_nonzero(users))]
    candidates, ranks = np.sort(ranked), np.argsort(ranked)
    familiar = np.flatnonzero(ranks < max(int(FAMILIAR * len(ranks)), 50))
    column_of = np.full(len(users), -1)
    column_of[candidates] = np.arange(len(candidates))
    if part.samples:  # their many ties go to the narrower span, and then to the more widely used
        spans = forest_of(part).span_sizes()[part.predicate_nodes[candidates]]
        handicaps = 1e-9 * np.argsort(np.lexsort((ranks, spans)))
    else:  # a rare predicate's high lift is often owed to one of the kinds that an object may be
        handicaps = -0.5 * np.log(users[candidates])
    batches = np.split(items, range(_OBJECTS_AT_ONCE, len(items), _OBJECTS_AT_ONCE))
    best, worst = [], []
    for batch, estimate in zip(batches, scorer.of_grids(batches, candidates), strict=True):
        own = part.counts.seen.take(batch)
        own = own.where(column_of[own.values] >= 0)
        estimate.scores[own.row_of_value(), column_of[own.values]] = np.nan
        best.append(_lowest(handicaps - estimate.low, most))
        worst.append(familiar[_lowest(estimate.high[:, familiar] + 1e-9 * ranks[familiar], most)])
    return candidates[np.concatenate(best)], candidates[np.concatenate(worst)]


def _lowest(values: Floats, most: int) -> Ints:
    some = np.argpartition(values, min(most, values.shape[1] - 1), axis=1)[:, :most]
    return np.take_along_axis(some, np.take_along_axis(values, some, 1).argsort(axis=1), 1)
