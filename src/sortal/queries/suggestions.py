"""An object's predicates at a glance: the telling, the likeliest unseen, and the least sensible."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints, Ragged, best_in_groups
from sortal.model.predicability import Predicability
from sortal.predicability.scores import FlatScorer, scorer_of
from sortal.predicability.trees import forest_of
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, judge
from sortal.queries.phrasing import Phrasing

CANDIDATES = 2_000  # the most widely used predicates, about which the model knows most
FAMILIAR = 0.25  # the share of those from which nonsense is picked: a reader knows their meaning
_OBJECTS_AT_ONCE, _SCREENING_RUNS = 64, 4


class Sketch(NamedTuple):
    seen: Ints
    likeliest: Ints
    least_sensible: Ints


def sketch(part: Predicability, item: int, most: int) -> Sketch:
    return sketches(part, np.array([item]), most)[0]


def sketches(part: Predicability, items: Ints, most: int) -> list[Sketch]:
    """A few runs pick twice `most` unseen predicates at each end, and `judge` chooses."""
    own = part.counts.seen.take(items)
    counts = part.counts.counts[part.counts.seen.positions(items)]
    chance = scorer_of(part).seen.by_chance(items[own.row_of_value()], own.values)
    # Local mutual information, in which a single sighting counts half.
    weights = counts**2 / (counts + 1) * np.log(counts / chance)
    telling = own.values[best_in_groups(own.row_of_value(), weights, most)]
    seen = Ragged.of_lengths(np.minimum(own.lengths, most), telling)
    best, worst = _shortlists(part, items, 2 * most)
    both = np.hstack([best, worst])
    judged = judge(part, np.repeat(items, both.shape[1]), both.ravel())
    verdicts, low, high = (
        column.reshape(both.shape)
        for column in (np.where(judged.seen > 0, -1, judged.verdicts), judged.low, judged.high)
    )
    ends = np.s_[:, : best.shape[1]], np.s_[:, best.shape[1] :]
    likeliest = _in_order(
        best, (_handicaps(part)[both] - low)[ends[0]], verdicts[ends[0]] == SENSIBLE
    )
    least = _in_order(worst, high[ends[1]], verdicts[ends[1]] == NONSENSE)
    return [
        Sketch(seen[row], likeliest[row][:most], least[row][:most]) for row in range(len(items))
    ]


def _in_order(shortlists: Ints, keys: Floats, keep: Bools) -> Ragged:
    order = np.argsort(keys, axis=1, kind="stable")
    kept = np.take_along_axis(shortlists, order, 1)[np.take_along_axis(keep, order, 1)]
    return Ragged.of_lengths(keep.sum(axis=1), kept)


def _handicaps(part: Predicability) -> Floats:
    """For each predicate, what is taken off its score before it is suggested."""
    users = scorer_of(part).seen.users
    if part.samples:  # their many ties go to the narrower span, and then to the more widely used
        spans = forest_of(part).span_sizes()[part.predicate_nodes]
        return 1e-6 * np.argsort(np.lexsort((-users, spans))) / len(users)
    # A rare predicate's high lift is often owed to one of the kinds that an object may be.
    return -0.5 * np.log(users.clip(1))


def _shortlists(part: Predicability, items: Ints, most: int) -> tuple[Ints, Ints]:
    """Each object's unseen candidates that are surest to fit it, and surest not to."""
    scorer = scorer_of(part)
    if isinstance(scorer, FlatScorer):
        scorer = replace(scorer, runs=scorer.runs[:_SCREENING_RUNS])
    users = scorer.seen.users
    ranked = np.argsort(-users, kind="stable")[: min(CANDIDATES, np.count_nonzero(users))]
    candidates, ranks = np.sort(ranked), np.argsort(ranked)
    is_familiar = ranks < max(int(FAMILIAR * len(ranks)), 50)
    familiar = np.flatnonzero(is_familiar & _has_one_reading(part, candidates))
    column_of, handicaps = np.full(len(users), -1), _handicaps(part)[candidates]
    column_of[candidates] = np.arange(len(candidates))
    batches = np.split(items, range(_OBJECTS_AT_ONCE, len(items), _OBJECTS_AT_ONCE))
    best, worst = [], []
    for batch, estimate in zip(batches, scorer.of_grids(batches, candidates), strict=True):
        own = part.counts.seen.take(batch)
        own = own.where(column_of[own.values] >= 0)
        estimate.scores[own.row_of_value(), column_of[own.values]] = np.nan
        best.append(_lowest(handicaps - estimate.low, most))
        high = estimate.scores[:, familiar] + estimate.margins[:, familiar]
        worst.append(familiar[_lowest(high + 1e-9 * ranks[familiar], most)])
    return candidates[np.concatenate(best)], candidates[np.concatenate(worst)]


def _has_one_reading(part: Predicability, predicates: Ints) -> Bools:
    """An adjective and a verb may both read "can be curved", and only one be nonsense."""
    say = Phrasing(str, is_graph=False)
    phrases = [say(part.counts.predicates[predicate]) for predicate in predicates.tolist()]
    readings = Counter(phrases)
    return np.array([readings[phrase] == 1 for phrase in phrases], bool)


def _lowest(values: Floats, most: int) -> Ints:
    if values.shape[1] > most:
        some = np.argpartition(values, most, axis=1)[:, :most]
        return np.take_along_axis(some, np.take_along_axis(values, some, 1).argsort(axis=1), 1)
    return values.argsort(axis=1)
