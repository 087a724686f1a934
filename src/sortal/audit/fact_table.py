"""Entities by their facts, and the prediction of each fact from an entity's others.

A fact is a relation, its direction and its other end, such as "born in Paris"; or the bare
relation, "born somewhere". Each is regressed on the commonest few thousand by ridge regression,
which has a closed form (Steck 2019, EASE). So does leaving an entity out of the fit.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.linalg import inv
from scipy.sparse import csr_array

from sortal.evidence.arrays import Bools, Floats, Ints, Ragged, best_in_groups, sums_by

BARE = -1  # in place of the other end
RIDGE, RIDGE_A_HOLDER = 50.0, 0.2  # the penalty on a fact's weight grows with its holders
FEWEST_INPUTS, MOST_INPUTS = 500, 4000
MOST_PREDICTED = 50_000  # the rarer facts have too few holders to learn from
_WORK = 4e9  # facts times inputs: a very large graph makes do with fewer inputs
_COLUMNS_AT_ONCE, _CELLS_AT_ONCE = 2000, 2**22
_ENDS = 2**33


class Facts(NamedTuple):
    """Each says `predicates[i]` of `entities[i]`, with `ends[i]` at the other end."""

    entities: Ints
    predicates: Ints
    ends: Ints

    def take(self, rows: Ints | Bools) -> "Facts":
        return Facts(*(column[rows] for column in self))

    def bare(self) -> "Facts":
        return self._replace(ends=np.full(len(self.ends), BARE))

    def keys(self) -> Ints:
        return self.predicates.astype(np.int64) * _ENDS + self.ends + 1


class Witnesses(NamedTuple):
    """For each fact, another of its entity's, or a predicate of -1. Of the `holders` other
    entities that have that one, `agreeing` have both.
    """

    predicates: Ints
    ends: Ints
    holders: Ints
    agreeing: Ints


class FactTable:
    """Only the `learnt` facts are fitted to. The `given` ones describe other entities."""

    def __init__(self, learnt: Facts, given: Facts, n_entities: int) -> None:
        keys, holders = np.unique(
            np.append(learnt.keys(), learnt.bare().keys()), return_counts=True
        )
        self._keys = keys = keys[holders > 1]
        self._index = pd.Index(keys)
        self._learnt = self._table(learnt, n_entities)
        self._table_of_all = self._learnt + self._table(given, n_entities)
        self._holders = np.bincount(self._learnt.indices, minlength=len(keys))
        ranked = np.argsort(-self._holders, kind="stable")
        size = np.clip(int(_WORK / max(self._learnt.nnz, 1)), FEWEST_INPUTS, MOST_INPUTS)
        self._inputs = np.sort(ranked[:size])
        self._input_of = np.full(len(keys) + 1, -1)
        self._input_of[self._inputs] = np.arange(len(self._inputs))
        self._is_predicted = np.append(np.argsort(ranked) < MOST_PREDICTED, False)
        self._fitted, self._by_fact = self._learnt[:, self._inputs], self._learnt.T.tocsr()
        self._known = self._table_of_all[:, self._inputs]
        self._rows = Ragged(self._known.indptr, self._known.indices)
        self._is_learnt = np.diff(self._learnt.indptr) > 0

    def predict(self, facts: Facts) -> Floats:
        """About the chance of each fact, given that its entity has the relation at all.

        It is predicted without the fact, from weights that were fitted without the entity.
        """
        predictions, columns = np.zeros(len(facts.entities)), self._columns(facts.keys())
        for rows, column_of, weights, _ in self._weighed(facts.entities, columns):
            own = facts.take(rows)
            fitted = self._sums(own.entities, column_of, weights)
            held, inputs = self._holds(own.entities, columns[rows]), self._input_of[columns[rows]]
            own_part = np.append(self._precision.diagonal(), 0)[inputs] * (held - fitted) ** 2
            leverages = (self._leverages[own.entities] - own_part) * self._is_learnt[own.entities]
            bare = self._columns(own.bare().keys())
            is_new = (self._input_of[bare] >= 0) & ~self._holds(own.entities, bare)
            predictions[rows] = held - (held - fitted) / (1 - leverages)
            predictions[rows] += is_new * weights[column_of, self._input_of[bare]]
        return predictions

    def has_others(self, facts: Facts) -> Bools:
        """Whether each entity has another fact to predict from, beyond bare relations."""
        columns = self._columns(facts.keys())
        specific = self._known @ (self._keys[self._inputs] % _ENDS > 0)
        is_input = self._input_of[columns] >= 0
        others = specific[facts.entities]
        if is_input.any():
            others[is_input] -= self._holds(facts.entities[is_input], columns[is_input])
        return others > 0

    def witnesses(self, facts: Facts) -> tuple[Witnesses, Witnesses]:
        """The entity's other fact that weighs most for each, and that which weighs most against.

        One is named only if the plain counts bear it out: its holders have the fact more often
        than those of the relation do, or else under half as often and at least two short.
        """
        found = np.full((2, 4, len(facts.entities)), -1)
        columns, bare = self._columns(facts.keys()), self._columns(facts.bare().keys())
        predicates, ends = np.divmod(self._keys[self._inputs], _ENDS)
        for rows, column_of, weights, together in self._weighed(facts.entities, columns):
            entities = facts.entities[rows]
            own = self._rows.take(entities)
            pairs, inputs = own.row_of_value(), own.values
            is_learnt = self._is_learnt[entities]
            is_counted = self._holds(entities, columns[rows]) & is_learnt
            holders = self._holders[self._inputs][inputs] - is_learnt[pairs]
            agreeing = together[column_of[pairs], inputs] - is_counted[pairs]
            due = holders * (self._holders[columns[rows]] / self._holders[bare[rows]])[pairs]
            force = weights[column_of[pairs], inputs] * (ends[inputs] > 0)
            speaks = (force > 0) & (agreeing > due + 1), (force < 0) & (agreeing < due / 2 - 1)
            for side, able in zip(found, map(np.flatnonzero, speaks), strict=True):
                best = able[best_in_groups(pairs[able], np.abs(force[able]), 1)]
                named = predicates[inputs[best]], ends[inputs[best]] - 1
                side[:, rows[pairs[best]]] = *named, holders[best], agreeing[best]
        return Witnesses(*found[0]), Witnesses(*found[1])

    def likeliest(self, entities: Ints, predicate: int) -> Ints:
        """For each entity, the likeliest other end that it does not have yet, or `BARE`."""
        first, last = np.searchsorted(self._keys, [predicate * _ENDS + 1, (predicate + 1) * _ENDS])
        columns = first + np.argsort(-self._holders[first:last], kind="stable")[:_COLUMNS_AT_ONCE]
        if not len(columns):
            return np.full(len(entities), BARE)
        weights, _ = self._weights(columns)
        ends, step = [], _CELLS_AT_ONCE // len(columns)
        for batch in np.split(entities, range(step, len(entities), step)):
            scores = self._known[batch] @ weights.T
            scores[self._table_of_all[batch][:, columns].nonzero()] = -np.inf
            best = self._keys[columns[scores.argmax(axis=1)]] % _ENDS - 1
            ends.append(np.where(np.isfinite(scores.max(axis=1)), best, BARE))
        return np.concatenate(ends)

    def _columns(self, keys: Ints) -> Ints:
        return self._index.get_indexer(keys)

    def _table(self, facts: Facts, n_entities: int) -> csr_array:
        columns = self._columns(np.append(facts.keys(), facts.bare().keys()))
        cells = np.tile(facts.entities, 2)[columns >= 0], columns[columns >= 0]
        ones = np.ones(len(cells[0]), np.float32)
        return csr_array((ones, cells), (n_entities, len(self._keys))).sign()

    def _holds(self, entities: Ints, columns: Ints) -> Bools:
        return self._table_of_all[entities, columns] > 0

    @cached_property
    def _precision(self) -> Floats:
        gram = (self._fitted.T @ self._fitted).toarray()
        gram[np.diag_indices_from(gram)] += RIDGE + RIDGE_A_HOLDER * gram.diagonal()
        return np.ascontiguousarray(inv(gram, overwrite_a=True, check_finite=False))

    @cached_property
    def _leverages(self) -> Floats:
        """How much of its own prediction each entity makes."""
        owners, inputs = self._rows.row_of_value(), self._rows.values
        sums = [self._sums(owners[at], inputs[at], self._precision) for at in self._spans(owners)]
        return sums_by(owners, np.concatenate(sums), len(self._rows))

    def _weights(self, columns: Ints) -> tuple[Floats, Floats]:
        """Some facts by the inputs: the regression weights, and how many entities have both."""
        together, inputs = self._by_fact[columns] @ self._fitted, self._input_of[columns]
        weights, is_input = np.empty(together.shape, np.float32), inputs >= 0
        weights[~is_input] = together[np.flatnonzero(~is_input)] @ self._precision
        own = inputs[is_input]
        weights[is_input] = -self._precision[own] / self._precision[own, own, None]
        weights[is_input, own] = 0
        return weights, together.toarray()

    def _weighed(
        self, entities: Ints, columns: Ints
    ) -> Iterator[tuple[Ints, Ints, Floats, Floats]]:
        """Batches of the facts that can be predicted, each with its row in `_weights`."""
        rows = np.flatnonzero(self._is_predicted[columns])
        rows = rows[np.argsort(columns[rows], kind="stable")]
        distinct, column_of = np.unique(columns[rows], return_inverse=True)
        for first in range(0, len(distinct), _COLUMNS_AT_ONCE):
            tables = self._weights(distinct[first : first + _COLUMNS_AT_ONCE])
            own = np.arange(*np.searchsorted(column_of, [first, first + _COLUMNS_AT_ONCE]))
            for span in self._spans(entities[rows[own]]):
                yield rows[own[span]], column_of[own[span]] - first, *tables

    def _spans(self, entities: Ints) -> list[Ints]:
        """Runs of positions, whose entities have a bounded number of facts between them."""
        runs = np.cumsum(self._rows.lengths[entities]) // _CELLS_AT_ONCE
        return np.split(np.arange(len(entities)), np.flatnonzero(np.diff(runs)) + 1)

    def _sums(self, entities: Ints, rows: Ints, weights: Floats) -> Floats:
        """For each entity, the sum of one row of weights over its own inputs."""
        own = self._rows.take(entities)
        pairs = own.row_of_value()
        return sums_by(pairs, weights[rows[pairs], own.values], len(entities))
