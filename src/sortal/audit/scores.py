"""How much likelier a predicate is of its object than of any: the log lift, from three views.

Every view leaves the cell out, both from what is known of its object and from the tallies.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from sortal.audit.knowledge import Tally, shares
from sortal.audit.lifts import SLIP, log_support
from sortal.audit.profiles import Profiles
from sortal.evidence.arrays import Floats, Ints, Ragged, best_in_groups
from sortal.predicability.blocks import CHUNK, BlockRun, runs_of, softmax
from sortal.predicability.trees import spans, tree_of
from sortal.predicability.verdicts import NONSENSE, judge

VIEW_WEIGHTS = np.array([3, 1, 3])  # kinds, company, type
SHARPNESS = 1.3  # the views are partly independent, so their mean understates the evidence
MOST_WITNESSES = 12  # an object's best attested predicates speak for it
REPEAT_POWER = 6  # n distinct rows are all slips about n^-6 times as often as one is
MOST_ROWS_A_USER = 10
LOOSE = 5  # no use of a predicate as loose as this is more than doubtful


class Scores(NamedTuple):
    """For each cell scored. A witness is the object's feature that tells most, or -1."""

    log_lifts: Floats
    witnesses: Ints
    both_counted: Ints  # 1 if the tally of the cell's predicate and its witness includes the object


class Placing:
    """The audited objects among the clusters of one run of the flat model."""

    def __init__(self, profiles: Profiles, run: BlockRun) -> None:
        self.tally = profiles.knowledge.kinds(run)
        self.support = log_support(self.tally.others, self.tally.expected)
        self.clusters = np.append(run.object_clusters, -1)[profiles.in_model]
        self._profiles = profiles
        self._log_prior = np.log(shares(self.tally.observed), dtype=np.float32)

    def log_odds(self, objects: Ints) -> Floats:
        """Objects by clusters, from all their features, each object left out of its own cluster."""
        profiles, own = self._profiles, self.clusters[objects]
        rows = profiles.features.take(objects)
        ones = np.ones(len(rows.values), np.float32)
        matrix = csr_array((ones, rows.values, rows.offsets), (len(rows), self.support.shape[1]))
        odds = matrix @ self.support[0] + self._log_prior
        row_of = rows.row_of_value()
        with_it, without_it = self.support[:, rows.values, own[row_of]]
        counted = profiles.counted[profiles.features.positions(objects)]
        changes = np.bincount(row_of, counted * (without_it - with_it), len(rows))
        odds[np.arange(len(rows)), own] += changes
        return odds

    def lifts(self, cells: Ints) -> Floats:
        """Each predicate's lift in the clusters that its object's other cells suggest."""
        profiles = self._profiles
        objects, row_of = np.unique(profiles.objects_of(cells), return_inverse=True)
        predicates, own = profiles.features.values[cells], self.clusters[objects][row_of]
        counted = profiles.counted[cells].astype(int)

        def looked_up(tables: Floats) -> Floats:
            values = tables[0][predicates]
            values[np.arange(len(cells)), own] = tables[counted, predicates, own]
            return values

        memberships = softmax(self.log_odds(objects)[row_of] - looked_up(self.support))
        return np.einsum("ij,ij->i", memberships, looked_up(self.tally.lifts))


def score(profiles: Profiles, cells: Ints) -> Scores:
    """Score sorted cells. The views are averaged, and then the cell's own count is weighed."""
    log_lifts = _kinds_view(profiles, cells)
    witnesses, both_counted = np.empty(len(cells), np.int32), np.empty(len(cells), np.int8)
    for span in _slices(len(cells), 8 * CHUNK):
        company = _Company(profiles, cells[span])
        views = np.array([log_lifts[span], company.log_lifts(), company.type_log_lifts()])
        log_lifts[span] = VIEW_WEIGHTS @ np.nan_to_num(views) / (VIEW_WEIGHTS @ ~np.isnan(views))
        witnesses[span], both_counted[span] = company.most_telling(log_lifts[span] < 0)
    log_lifts = SHARPNESS * (log_lifts + _log_allowances(profiles, cells))
    is_loose = (profiles.knowledge.looseness >= LOOSE)[profiles.features.values[cells]]
    log_lifts[is_loose] = np.logaddexp(log_lifts[is_loose], np.log(SLIP / 3))
    refused = _refused_by_tree(profiles, cells)
    overruled = refused[log_lifts[refused] > np.log(SLIP / 2)]
    log_lifts[overruled], witnesses[overruled] = np.log(SLIP / 2), -1
    return Scores(log_lifts, witnesses, both_counted)


def _kinds_view(profiles: Profiles, cells: Ints) -> Floats:
    """The mean over runs. A cell that the runs so far find ordinary is spared the others."""
    sums, runs = np.zeros(len(cells), np.float32), np.zeros(len(cells), np.int8)
    doubted = np.arange(len(cells))
    for run in runs_of(profiles.knowledge.part.blocks):
        placing = Placing(profiles, run)
        for span in _slices(len(doubted), CHUNK // 2):
            sums[doubted[span]] += np.log(placing.lifts(cells[doubted[span]]))
        runs[doubted] += 1
        doubted = doubted[sums[doubted] < 0]
        if not len(doubted):
            break
    return sums / runs


class _Company:
    """Each cell beside each witness: a few other features of its object, always with its type."""

    def __init__(self, profiles: Profiles, cells: Ints) -> None:
        knowledge, features = profiles.knowledge, profiles.features
        self._tally: Tally = knowledge.company
        self._profiles, self._cells = profiles, cells
        objects, self._row_of = np.unique(profiles.objects_of(cells), return_inverse=True)
        self._panels = _panels(profiles, objects)
        beside = self._panels.take(self._row_of)
        beside = beside.where(beside.values != cells[beside.row_of_value()])
        self._judged, self._witnesses = beside.row_of_value(), features.values[beside.values]
        self._counted = profiles.counted[beside.values] & profiles.counted[cells][self._judged]
        self._lifts = self._tally.lifts[self._places(cells[self._judged], beside.values)]
        self._is_type = self._witnesses >= knowledge.first_type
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
        judged, columns = self._judged[others], self._profiles.features.values[type_cells]
        places = self._witnesses[others], self._profiles.knowledge.witness_of[columns[judged]]
        observed = self._tally.others[self._counted[others].astype(int), *places]
        support = log_support(observed, self._tally.expected[places])
        mistyped = expit(np.log(SLIP) - np.bincount(judged, support, len(self._cells)))[typed]
        log_lifts = np.full(len(self._cells), np.nan)
        log_lifts[typed] = np.log((1 - mistyped) * self._lifts[self._is_type] + mistyped)
        return log_lifts

    def most_telling(self, is_odd: np.ndarray) -> tuple[Ints, Ints]:
        """The witness most against an odd cell, or most for another; a type, if on that side."""
        force = np.log(self._lifts) * np.where(is_odd, -1, 1)[self._judged]
        force += 100 * (self._is_type & (force > is_odd[self._judged]))
        strongest = np.full(len(self._cells), -np.inf)
        np.maximum.at(strongest, self._judged, force)
        best = np.flatnonzero(force == strongest[self._judged])
        witnesses, counted = np.full(len(self._cells), -1), np.zeros(len(self._cells), np.int8)
        witnesses[self._judged[best]] = self._witnesses[best]
        counted[self._judged[best]] = self._counted[best]
        return witnesses, counted

    def _places(self, cells: Ints, witness_cells: Ints) -> tuple[Ints, Ints, Ints]:
        values, witness_of = self._profiles.features.values, self._profiles.knowledge.witness_of
        return self._counted.astype(int), values[cells], witness_of[values[witness_cells]]


def _panels(profiles: Profiles, objects: Ints) -> Ragged:
    """The cells that are each object's witnesses."""
    knowledge, rows = profiles.knowledge, profiles.features.take(objects)
    panels = Ragged(rows.offsets, profiles.features.positions(objects))
    keep = knowledge.witness_of[rows.values] >= 0
    crowded = np.flatnonzero(keep & np.repeat(rows.lengths > MOST_WITNESSES, rows.lengths))
    features = rows.values[crowded]
    merit = profiles.repeats[panels.values[crowded]] + 1 / np.maximum(knowledge.users[features], 2)
    merit[features >= knowledge.first_type] = np.inf
    keep[crowded] = False
    keep[crowded[best_in_groups(rows.row_of_value()[crowded], merit, MOST_WITNESSES)]] = True
    return panels.where(keep)


def _log_allowances(profiles: Profiles, cells: Ints) -> Floats:
    """Further rows vouch for a cell, and so does a loose predicate.

    A lone row of a predicate that usually comes in dozens is suspect.
    """
    knowledge = profiles.knowledge
    allowance = np.sqrt(knowledge.looseness) / np.minimum(knowledge.rows_a_user, MOST_ROWS_A_USER)
    allowances = np.log(allowance, dtype=np.float32)[profiles.features.values[cells]]
    return REPEAT_POWER * np.log(profiles.repeats[cells]) + allowances


def _refused_by_tree(profiles: Profiles, cells: Ints) -> Ints:
    """Which cells `ask` calls nonsense, if its tree answers. It weighs counts, as no view does."""
    part = profiles.knowledge.part
    if not part.samples:
        return cells[:0]
    objects = profiles.in_model[profiles.objects_of(cells)]
    predicates = profiles.features.values[cells]
    outside = np.flatnonzero((objects >= 0) & ~spans(tree_of(part), objects, predicates))
    return outside[judge(part, objects[outside], predicates[outside]).verdicts == NONSENSE]


def _slices(size: int, step: int) -> Iterator[slice]:
    return (slice(start, start + step) for start in range(0, size, step))
