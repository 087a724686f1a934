"""How much likelier a predicate is of its object than of any: the log lift, from two views.

One is from the flat model's kinds. The other is from the object's type or, with none, from its
other predicates. Each leaves the cell out, both of its object's features and of the tallies.
A type that the object's other rows contradict is discounted.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from sortal.audit.entity_features import EntityFeatures
from sortal.audit.usage import Tally, log_support, shares
from sortal.evidence.arrays import Floats, Ints, Ragged, best_in_groups
from sortal.predicability.blocks import CHUNK, BlockRun, runs_of, softmax
from sortal.schema.strength import SLIP

SHARPNESS = 1.3  # the views are partly independent, so their mean understates the evidence
MOST_WITNESSES = 12  # an object's best attested predicates speak for it
REPEAT_POWER = 6  # n distinct rows are all slips about n^-6 times as often as one is
MOST_ROWS_A_USER = 10


class Scores(NamedTuple):
    """For each cell scored. A witness is the object's feature that tells most, or -1."""

    log_lifts: Floats
    witnesses: Ints
    both_counted: Ints  # 1 if the tally of the cell's predicate and its witness includes the object


class Placing:
    """The audited objects among the clusters of one run of the flat model."""

    def __init__(self, entities: EntityFeatures, run: BlockRun) -> None:
        self.tally = entities.usage.kinds(run)
        self.support = log_support(self.tally.others, self.tally.expected)
        self.clusters = np.append(run.object_clusters, -1)[entities.in_model]
        self._entities = entities
        self._log_prior = np.log(shares(self.tally.observed), dtype=np.float32)

    def log_odds(self, objects: Ints) -> Floats:
        """Objects by clusters, from all their features, each object left out of its own cluster."""
        entities, own = self._entities, self.clusters[objects]
        rows = entities.features.take(objects)
        cells = entities.features.positions(objects)
        speaks = entities.speaks[cells].astype(np.float32)
        matrix = csr_array((speaks, rows.values, rows.offsets), (len(rows), self.support.shape[1]))
        odds = matrix @ self.support[0] + self._log_prior
        row_of = rows.row_of_value()
        with_it, without_it = self.support[:, rows.values, own[row_of]]
        counted = entities.counted[cells]
        changes = np.bincount(row_of, counted * (without_it - with_it), len(rows))
        odds[np.arange(len(rows)), own] += changes
        return odds

    def lifts(self, cells: Ints) -> Floats:
        """Each predicate's lift in the clusters that its object's other cells suggest."""
        entities = self._entities
        objects, row_of = np.unique(entities.objects_of(cells), return_inverse=True)
        predicates, own = entities.features.values[cells], self.clusters[objects][row_of]
        counted = entities.counted[cells].astype(int)

        def looked_up(tables: Floats) -> Floats:
            values = tables[0][predicates]
            values[np.arange(len(cells)), own] = tables[counted, predicates, own]
            return values

        memberships = softmax(
            self.log_odds(objects)[row_of] - looked_up(self.support) * entities.speaks[cells, None]
        )
        return np.einsum("ij,ij->i", memberships, looked_up(self.tally.lifts))


def score(entities: EntityFeatures, cells: Ints) -> Scores:
    """Score sorted cells. The views are averaged, and then the cell's own count is weighed."""
    log_lifts = _kinds_view(entities, cells)
    witnesses, both_counted = np.empty(len(cells), np.int32), np.empty(len(cells), np.int8)
    for span in _slices(len(cells), 8 * CHUNK):
        beside = _Witnesses(entities, cells[span])
        by_type = beside.type_log_lifts()
        second = np.where(np.isnan(by_type), beside.log_lifts(), by_type)
        log_lifts[span] = np.nanmean([log_lifts[span], second], axis=0)
        witnesses[span], both_counted[span] = beside.most_telling()
    log_lifts = SHARPNESS * (log_lifts + _log_allowances(entities, cells))
    return Scores(log_lifts, witnesses, both_counted)


def _kinds_view(entities: EntityFeatures, cells: Ints) -> Floats:
    """The mean over runs. A cell that the runs so far find ordinary is spared the others."""
    sums, runs = np.zeros(len(cells), np.float32), np.zeros(len(cells), np.int8)
    doubted = np.arange(len(cells))
    for run in runs_of(entities.usage.part.blocks):
        placing = Placing(entities, run)
        for span in _slices(len(doubted), CHUNK // 2):
            sums[doubted[span]] += np.log(placing.lifts(cells[doubted[span]]))
        runs[doubted] += 1
        doubted = doubted[sums[doubted] < 0]
        if not len(doubted):
            break
    return sums / runs


class _Witnesses:
    """Each cell beside each witness: a few other features of its object, always with its type."""

    def __init__(self, entities: EntityFeatures, cells: Ints) -> None:
        usage, features = entities.usage, entities.features
        self._tally: Tally = usage.cooccurrence
        self._entities, self._cells = entities, cells
        objects, self._row_of = np.unique(entities.objects_of(cells), return_inverse=True)
        self._witness_cells = _witness_cells(entities, objects)
        beside = self._witness_cells.take(self._row_of)
        beside = beside.where(beside.values != cells[beside.row_of_value()])
        self._judged, self._witnesses = beside.row_of_value(), features.values[beside.values]
        self._counted = entities.counted[beside.values] & entities.counted[cells][self._judged]
        self._lifts = self._tally.lifts[self._places(cells[self._judged], beside.values)]
        self._is_type = self._witnesses >= usage.first_type
        self._type_cells = beside.values[self._is_type]

    def log_lifts(self) -> Floats:
        """The witnesses' mean lift, floored by the chance that they are all slips themselves."""
        sizes = np.bincount(self._judged, minlength=len(self._cells))
        means = np.bincount(self._judged, self._lifts, len(sizes)) / np.maximum(sizes, 1)
        return np.where(sizes > 0, np.log(means + SLIP**sizes), np.nan)

    def type_log_lifts(self) -> Floats:
        """The lift in the object's type, as far as its other predicates bear that out, or NaN."""
        typed = self._judged[self._is_type]
        type_cells = np.full(len(self._cells), -1)
        type_cells[typed] = self._type_cells
        others = ~self._is_type & (type_cells[self._judged] >= 0)
        judged, columns = self._judged[others], self._entities.features.values[type_cells]
        places = self._witnesses[others], self._entities.usage.witness_of[columns[judged]]
        observed = self._tally.others[self._counted[others].astype(int), *places]
        support = log_support(observed, self._tally.expected[places])
        mistyped = expit(np.log(SLIP) - np.bincount(judged, support, len(self._cells)))[typed]
        log_lifts = np.full(len(self._cells), np.nan)
        log_lifts[typed] = np.log((1 - mistyped) * self._lifts[self._is_type] + mistyped)
        return log_lifts

    def most_telling(self) -> tuple[Ints, Ints]:
        """The witness most against each cell, which is its object's type if that is against it."""
        force = -np.log(self._lifts)
        force += 100 * (self._is_type & (force > 1))
        strongest = np.full(len(self._cells), -np.inf)
        np.maximum.at(strongest, self._judged, force)
        best = np.flatnonzero(force == strongest[self._judged])
        witnesses, counted = np.full(len(self._cells), -1), np.zeros(len(self._cells), np.int8)
        witnesses[self._judged[best]] = self._witnesses[best]
        counted[self._judged[best]] = self._counted[best]
        return witnesses, counted

    def _places(self, cells: Ints, witness_cells: Ints) -> tuple[Ints, Ints, Ints]:
        values, witness_of = self._entities.features.values, self._entities.usage.witness_of
        return self._counted.astype(int), values[cells], witness_of[values[witness_cells]]


def _witness_cells(entities: EntityFeatures, objects: Ints) -> Ragged:
    """The cells that are each object's witnesses."""
    usage, rows = entities.usage, entities.features.take(objects)
    cells = Ragged(rows.offsets, entities.features.positions(objects))
    keep = (usage.witness_of[rows.values] >= 0) & entities.speaks[cells.values]
    crowded = np.flatnonzero(keep & np.repeat(rows.lengths > MOST_WITNESSES, rows.lengths))
    features = rows.values[crowded]
    merit = entities.repeats[cells.values[crowded]] + 1 / np.maximum(usage.users[features], 2)
    merit[features >= usage.first_type] = np.inf
    keep[crowded] = False
    keep[crowded[best_in_groups(rows.row_of_value()[crowded], merit, MOST_WITNESSES)]] = True
    return cells.where(keep)


def _log_allowances(entities: EntityFeatures, cells: Ints) -> Floats:
    """Further rows vouch for a cell, and so does a loose predicate.

    A lone row of a predicate that usually comes in dozens is suspect.
    """
    usage = entities.usage
    allowance = np.sqrt(usage.looseness) / np.minimum(usage.rows_a_user, MOST_ROWS_A_USER)
    allowances = np.log(allowance, dtype=np.float32)[entities.features.values[cells]]
    return REPEAT_POWER * np.log(entities.repeats[cells]) + allowances


def _slices(size: int, step: int) -> Iterator[slice]:
    return (slice(start, start + step) for start in range(0, size, step))
