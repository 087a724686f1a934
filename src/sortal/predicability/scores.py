"""How well a predicate fits an object, with a margin of error.

The flat model's score is a sum of three terms:

- the log lift: how many times likelier things of the object's kind are to be seen with the
  predicate than chance makes them;
- the cosine of the predicate's vector with the mean of those of the object's other predicates;
- a small share of the log rate at which the two names meet new partners.

The trees' score is the share of the sampled trees in which the predicate spans the object. Either
way, the margin is a standard error, from how much independent runs disagree and from how few
objects the predicate was seen with.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from sortal.evidence.arrays import Floats, Ints, Ragged, cell_positions, sums_by
from sortal.evidence.vocabulary import renumber
from sortal.model.predicability import Predicability
from sortal.predicability.blocks import BlockRun, columns_for, equal_rows, runs_of
from sortal.predicability.trees import Forest, chains_of

POPULARITY_EXPONENT = 0.25
BORROWED_WEIGHT = 0.25  # of a pair that an object borrows from its kind, beside one of its own
HANDFUL = 12
FITTING_LIFT = 2  # a pair that fits is due to be seen at least this many times as often as chance
PRIOR_SIGHTINGS = 2  # added to a pair's count and to its due, before they are compared
_CELLS_AT_ONCE, _PAIRS_AT_ONCE = 2**17, 4096
_PAIRS_IN_CACHE = 512


class Estimate(NamedTuple):
    """`shortfalls` weigh against pairs seen less often than they would be if they fitted."""

    scores: Floats
    margins: Floats
    shortfalls: Floats

    @property
    def low(self) -> Floats:
        return self.scores - self.margins - self.shortfalls

    @property
    def high(self) -> Floats:
        return self.scores + self.margins


@dataclass(frozen=True, eq=False)
class Seen:
    """The predicates seen with each object, and how often."""

    rows: Ragged
    counts: Floats
    n_predicates: int

    @cached_property
    def users(self) -> Ints:
        """How many objects each predicate was seen with."""
        return np.bincount(self.rows.values, minlength=self.n_predicates)

    @cached_property
    def _novelty(self) -> Floats:
        """Good and Turing's estimate that a predicate's next use is with a new object."""
        once = sums_by(self.rows.values, self.counts <= 1, self.n_predicates)
        uses = sums_by(self.rows.values, np.maximum(self.counts, 1), self.n_predicates)
        return (once + 1) / (uses + 1)

    @cached_property
    def _totals(self) -> tuple[Floats, Floats]:
        of_objects = sums_by(self.rows.row_of_value(), self.counts, len(self.rows))
        of_predicates = sums_by(self.rows.values, self.counts, self.n_predicates)
        return of_objects, of_predicates / self.counts.sum()

    def times(self, objects: Ints, predicates: Ints) -> Floats:
        cells = cell_positions(self.rows, objects, predicates)
        return np.where(cells < 0, 0, self.counts[cells])

    def by_chance(self, objects: Ints, predicates: Ints) -> Floats:
        """How often each pair would have been seen if names were paired at random."""
        return self._totals[0][objects] * self._totals[1][predicates]

    def log_popularity(self, objects: Ints, predicates: Ints) -> Floats:
        """The log of the rate at which the margins alone predict each new pair."""
        of_objects = np.maximum(self.rows.lengths[objects], 1) / len(self.counts)
        return np.log(of_objects) + np.log(self.users.clip(1) * self._novelty)[predicates]

    def margins(
        self, objects: Ints, predicates: Ints, between_runs: Floats, of_one_user: Floats | float
    ) -> Floats:
        """From two variances. Nothing is known of a name that was never seen with anything."""
        users = self.users[predicates]
        margins = np.sqrt(between_runs + of_one_user / users.clip(1))
        return np.where((users > 0) & (self.rows.lengths[objects] > 0), margins, np.inf)


class _Rows(NamedTuple):
    """Some objects' own predicates, and those that they borrow."""

    own: Ragged
    borrowed: Ragged | None

    @classmethod
    def of(cls, objects: Ints, seen: Seen, borrowed: Ragged | None) -> "_Rows":
        return cls(seen.rows.take(objects), None if borrowed is None else borrowed.take(objects))

    def total(self, of_rows: Callable[[Ragged], Floats]) -> Floats:
        total = of_rows(self.own)
        return total if self.borrowed is None else total + BORROWED_WEIGHT * of_rows(self.borrowed)


class Lifts:
    """Some pairs, laid out once so that any run can give their lifts."""

    def __init__(
        self, seen: Seen, objects: Ints, predicates: Ints, borrowed: Ragged | None = None
    ) -> None:
        self.objects, self.predicates = objects, predicates
        asked, self._column_of = renumber(predicates, seen.n_predicates)
        self._columns = columns_for(seen.rows, asked, seen.n_predicates)
        self._is_seen = cell_positions(seen.rows, objects, predicates) >= 0
        # Pairs grouped by object: their positions, their objects' rows, and which is each's.
        self.batches: list[tuple[Ints, _Rows, Ints]] = []
        order = np.argsort(objects, kind="stable")
        for pairs in np.split(order, range(_PAIRS_AT_ONCE, len(order), _PAIRS_AT_ONCE)):
            distinct, row_of = np.unique(objects[pairs], return_inverse=True)
            self.batches.append((pairs, _Rows.of(distinct, seen, borrowed), row_of))

    def in_run(self, run: BlockRun) -> Floats:
        """Each pair's log lift, over the clusters that its object may be in.

        It is the square roots that are averaged, so a high lift in just one of them counts less.
        """
        observed, expected = run.predicate_counts(self._columns)
        roots, means = np.sqrt(observed / expected), np.empty(len(self.objects), np.float32)
        for pairs, rows, row_of in self.batches:
            columns, seen = self._column_of[pairs], np.flatnonzero(self._is_seen[pairs])
            memberships = run.memberships(rows.total(run.profiles))
            found = np.empty(len(pairs), np.float32)
            for start in range(0, len(pairs), _PAIRS_IN_CACHE):
                some = slice(start, start + _PAIRS_IN_CACHE)
                ends = memberships.take(row_of[some], axis=0), roots.take(columns[some], axis=0)
                found[some] = np.vecdot(*ends)
            own = columns[seen], run.object_clusters[self.objects[pairs[seen]]]
            without_it = np.sqrt((observed[own] - 1) / expected[own])
            found[seen] -= memberships[row_of[seen], own[1]] * (roots[own] - without_it)
            means[pairs] = found
        return 2 * np.log(np.maximum(means, 1e-6))


@dataclass(frozen=True, eq=False)
class FlatScorer:
    seen: Seen
    runs: list[BlockRun]
    vectors: Floats | None = None
    borrowed: Ragged | None = None
    popularity_exponent: float = POPULARITY_EXPONENT

    def of_pairs(self, objects: Ints, predicates: Ints) -> Estimate:
        """A seen pair is left out of its predicate's counts and of its object's vector."""
        if len(objects) < 4 * len(self.seen.rows) or self.borrowed is not None:
            return self._of_each(objects, predicates)
        # Objects with the same predicates score alike on any other, so one is scored for all.
        groups, size = equal_rows(self.seen.rows), self.seen.n_predicates
        stand_in = np.empty(len(self.seen.rows), np.int64)
        stand_in[groups.values] = groups.values[groups.offsets[groups.row_of_value()]]
        times = self.seen.times(objects, predicates)
        keys = np.where(times > 0, objects, stand_in[objects]) * size + predicates
        distinct, places = np.unique(keys, return_inverse=True)
        scores, margins, _ = self._of_each(*np.divmod(distinct, size))
        return Estimate(
            scores[places], margins[places], self._shortfalls(objects, predicates, times)
        )

    def _of_each(self, objects: Ints, predicates: Ints) -> Estimate:
        lifts = Lifts(self.seen, objects, predicates, self.borrowed)
        return self.of_lifts(lifts, map(lifts.in_run, self.runs))

    def of_lifts(self, lifts: Lifts, in_runs: Iterable[Floats]) -> Estimate:
        """The same, where the runs' log lifts are at hand."""
        objects, predicates = lifts.objects, lifts.predicates
        fits, variances = mean_and_variance(in_runs)
        times = self.seen.times(objects, predicates)
        if self.vectors is not None:
            for pairs, rows, row_of in lifts.batches:
                asked = self._vectors(predicates[pairs])
                others = rows.total(self._vector_sums)[row_of] - (times[pairs, None] > 0) * asked
                fits[pairs] += np.einsum("ij,ij->i", self._directions(others), asked)
        return self._estimate(objects, predicates, fits, variances, times)

    def of_grids(self, batches: list[Ints], predicates: Ints) -> Iterator[Estimate]:
        """Each batch of objects by some sorted predicates, as if no pair had been seen.

        A grid is a product of matrices, which is far quicker than scoring its pairs one by one.
        """
        columns = columns_for(self.seen.rows, predicates, self.seen.n_predicates)
        roots = [np.sqrt(np.divide(*run.predicate_counts(columns))).T for run in self.runs]
        vectors = None if self.vectors is None else self._vectors(predicates).T
        for batch in batches:
            rows = _Rows.of(batch, self.seen, self.borrowed)
            fits, variances = mean_and_variance(
                2 * np.log(run.memberships(rows.total(run.profiles)) @ root)
                for run, root in zip(self.runs, roots, strict=True)
            )
            if vectors is not None:
                fits += self._directions(rows.total(self._vector_sums)) @ vectors
            yield self._estimate(batch[:, None], predicates, fits, variances, 0)

    def _estimate(
        self, objects: Ints, predicates: Ints, fits: Floats, variances: Floats, times: Floats | int
    ) -> Estimate:
        scores = fits + self.popularity_exponent * self.seen.log_popularity(objects, predicates)
        # A count's log has a variance of 1/n, and a handful of objects may all be oddities.
        oddity = (HANDFUL / self.seen.users[predicates].clip(1)) ** 2
        margins = self.seen.margins(objects, predicates, variances + oddity**2, 1)
        return Estimate(scores, margins, self._shortfalls(objects, predicates, times))

    def _shortfalls(self, objects: Ints, predicates: Ints, times: Floats | int) -> Floats:
        due = FITTING_LIFT * self.seen.by_chance(objects, predicates)
        return np.log((due + PRIOR_SIGHTINGS) / (times + PRIOR_SIGHTINGS)).clip(0)

    def _vectors(self, predicates: Ints) -> Floats:
        """Converting from half precision is slow, so for many it is done once."""
        assert self.vectors is not None
        vectors = self._all_vectors if len(predicates) >= _PAIRS_AT_ONCE else self.vectors
        return vectors.take(predicates, axis=0).astype(np.float32, copy=False)

    @cached_property
    def _all_vectors(self) -> Floats:
        return np.asarray(self.vectors, np.float32)

    def _vector_sums(self, rows: Ragged) -> Floats:
        assert self.vectors is not None
        sums, owners = np.zeros((len(rows), self.vectors.shape[1]), np.float32), rows.row_of_value()
        for start in range(0, len(owners), _CELLS_AT_ONCE):
            cells = slice(start, start + _CELLS_AT_ONCE)
            distinct, firsts = np.unique(owners[cells], return_index=True)
            sums[distinct] += np.add.reduceat(self._vectors(rows.values[cells]), firsts)
        return sums

    @staticmethod
    def _directions(sums: Floats) -> Floats:
        """A sum of less than one whole vector stays short."""
        return sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1)


@dataclass(frozen=True, eq=False)
class TreeScorer:
    seen: Seen
    chains: list[list[Forest]]

    def of_pairs(self, objects: Ints, predicates: Ints) -> Estimate:
        """The two arrays broadcast against each other."""
        shares, variances = mean_and_variance(
            np.divide(sum(forest.spans(objects, predicates) for forest in chain), len(chain))
            for chain in self.chains
        )
        margins = self.seen.margins(objects, predicates, variances, shares * (1 - shares))
        return Estimate(shares, margins, np.zeros_like(shares))  # the trees have weighed the counts

    def of_grids(self, batches: list[Ints], predicates: Ints) -> Iterator[Estimate]:
        return (self.of_pairs(batch[:, None], predicates) for batch in batches)


_SCORERS: WeakKeyDictionary[Predicability, FlatScorer | TreeScorer] = WeakKeyDictionary()


def scorer_of(part: Predicability) -> FlatScorer | TreeScorer:
    """The structure that gives a model's verdicts. It is kept, with the totals that it has made."""
    if part not in _SCORERS:
        _SCORERS[part] = _new_scorer(part)
    return _SCORERS[part]


def _new_scorer(part: Predicability) -> FlatScorer | TreeScorer:
    seen = Seen(part.counts.seen, part.counts.counts, len(part.counts.predicates))
    if part.samples:
        return TreeScorer(seen, chains_of(part.samples))
    runs, exponent = runs_of(part.blocks), part.choices.popularity_exponent
    return FlatScorer(seen, runs, part.predicate_vectors, part.borrowed, exponent)


def mean_and_variance(runs: Iterable[Floats]) -> tuple[Floats, Floats]:
    """Of arrays that are made one at a time."""
    runs = iter(runs)
    total = next(runs).copy()
    squares, count = total**2, 1
    for run in runs:
        total += run
        squares += run**2
        count += 1
    return total / count, (squares / count - (total / count) ** 2).clip(0)
