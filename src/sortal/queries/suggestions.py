"""An object's predicates at a glance: the telling, the likeliest unseen, and the least sensible."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Floats, Ints, Ragged, best_in_groups
from sortal.model.predicability import Predicability
from sortal.predicability.blocks import columns_for, log_popularity, runs_of
from sortal.predicability.trees import ancestors, chains_of, tree_of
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
    rates = part.counts.counts[part.counts.seen.positions(items)]
    rates = rates / np.sqrt(part.predicate_totals[own.values])
    telling = own.values[best_in_groups(own.row_of_value(), rates, most)]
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
    """Each object's candidates with the highest and with the lowest scores; seen ones go last."""
    uses = np.bincount(part.counts.seen.values, minlength=len(part.counts.predicates))
    candidates = np.argsort(-uses, kind="stable")[: min(CANDIDATES, np.count_nonzero(uses))]
    familiar = max(int(FAMILIAR * len(candidates)), 50)
    column_of = np.full(len(uses), -1)
    column_of[candidates] = order = np.arange(len(candidates))
    # Ties, which a tree has many of, go to the narrower span, and then to the more widely used.
    spans = tree_of(part).span_sizes()[part.predicate_nodes[candidates]]
    narrowness = 1e-9 * np.argsort(np.argsort(spans, kind="stable"))
    best, worst = [], []
    for batch, scores in unseen_scores(part, items, candidates):
        own = part.counts.seen.take(batch)
        own = own.where(column_of[own.values] >= 0)
        scores[own.row_of_value(), column_of[own.values]] = np.nan
        best.append(_lowest(narrowness - scores, most))
        worst.append(_lowest(scores[:, :familiar] + 1e-9 * order[:familiar], most))
    return candidates[np.concatenate(best)], candidates[np.concatenate(worst)]


def _lowest(values: Floats, most: int) -> Ints:
    some = np.argpartition(values, min(most, values.shape[1] - 1), axis=1)[:, :most]
    return np.take_along_axis(some, np.take_along_axis(values, some, 1).argsort(axis=1), 1)


def unseen_scores(
    part: Predicability, items: Ints, predicates: Ints
) -> Iterator[tuple[Ints, Floats]]:
    """Grids that rank an object's unseen predicates as `judge` does, a batch of objects at a time.

    A grid is a product of matrices, which is far quicker than judging its pairs one by one.
    """
    batches = np.split(items, range(_OBJECTS_AT_ONCE, len(items), _OBJECTS_AT_ONCE))
    grids = (_tree_grids if part.samples else _flat_grids)(part, batches, predicates)
    return zip(batches, grids, strict=True)


def _tree_grids(part: Predicability, batches: list[Ints], predicates: Ints) -> Iterator[Floats]:
    assert part.samples
    trees = [tree for chain in chains_of(part.samples) for tree in chain]
    tables = [ancestors(tree.parents).take(tree.predicate_nodes[predicates], 1) for tree in trees]
    for batch in batches:
        votes = np.zeros((len(batch), len(predicates)), np.uint16)
        for tree, table in zip(trees, tables, strict=True):
            votes += table[tree.object_nodes[batch]]
        yield votes / len(trees)


def _flat_grids(part: Predicability, batches: list[Ints], predicates: Ints) -> Iterator[Floats]:
    rows, size, runs = part.counts.seen, len(part.counts.predicates), runs_of(part.blocks)
    asked, column_of = np.unique(predicates, return_inverse=True)
    columns = columns_for(rows, asked, size)
    rates = [np.divide(*run.predicate_counts(columns))[column_of].T for run in runs]
    # An object's own popularity shifts its whole row, so any object's will do.
    by_predicate = log_popularity(rows, size, np.zeros_like(predicates), predicates)
    for batch in batches:
        own = rows.take(batch)
        lifts = sum(
            np.log(np.maximum(run.memberships(run.profiles(own)) @ rate, 1e-12))
            for run, rate in zip(runs, rates, strict=True)
        )
        yield lifts / len(runs) + part.choices.popularity_exponent * by_predicate
