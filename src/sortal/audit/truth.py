"""The paper's other matrix: whether a triple that makes sense also holds.

A triple's score is its prediction from the other facts of its head or of its tail,
whichever is higher, moved by what the graph's shape says. The score becomes a probability by a
logistic curve, fitted to tell the learnt triples from copies with a wrong tail. So `truth` is the
chance that a triple holds if, beforehand, it was as likely to be wrong as right. For a relation
whose own triples have no more support than such copies, as in a sparse graph, it stays at .5.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from sortal.audit.fact_table import BARE, Facts, FactTable, Witnesses
from sortal.evidence.arrays import Bools, Floats, Hashes, Ints, sums_by
from sortal.evidence.hashing import first_occurrences, hash_rows
from sortal.model.triples import Triples

MIRROR_WEIGHT = 0.25  # for the reverse triple's being there or not, times how usual it is
LINK_WEIGHT = 0.3  # for any other triple between the two entities
ROOM_WEIGHT = 0.06  # for the log of a head's usual number of tails, over the tail's own triples
SUGGESTED = 0.5  # the least prediction for a tail to be suggested
SYMMETRIC = 0.5  # the least share of a relation's triples whose reverse is there
EVEN = 0.5  # the truth of a triple of which nothing is known
LEAST_GAP = 0.05  # in truth, between a relation's learnt triples and their wrong copies
_CALIBRATED = 10_000
_PRIOR_TRIPLES = 20  # the weight of the whole graph's gap in that of each relation


class Grounds(NamedTuple):
    """What speaks for and against each triple. A witness is a fact of its head, or of its tail."""

    at_tail: Bools
    speaking_for: Witnesses
    speaking_against: Witnesses
    is_linked: Bools  # by another triple
    is_mirrored: Bools
    symmetry: Floats  # the share of the relation's triples whose reverse is there


class _Calibration(NamedTuple):
    slope: float
    intercept: float
    is_foreseeable: Bools  # for each predicate, whether other facts tell its right ends from wrong


class Truth:
    """Of `audited` triples, which are numbered as the `learnt` ones, with new names after.

    An entity that the model knows is judged by its learnt triples, and a new one by its other
    audited triples. As `Facts`, a relation r is the predicate 2r, or 2r + 1 of its tail; an entity
    e is the end 2e, and a value v the end 2v + 1.
    """

    def __init__(self, learnt: Triples, audited: Triples, n_entities: int) -> None:
        self._learnt, given = facts_of(learnt), facts_of(audited)
        both, given = _both_ways(self._learnt), _both_ways(given.take(is_whole(given)))
        is_known = np.bincount(both.entities, minlength=n_entities) > 0
        self._table = FactTable(both, given.take(~is_known[given.entities]), n_entities)
        self._n_predicates = 2 * len(audited.relations)
        self._keys = np.sort(_key(self._learnt))
        self._pairs = np.sort(_pair_keys(both))
        self._mentions = np.append(np.bincount(both.ends), 0)

    def of(self, facts: Facts) -> Floats:
        """The chance that each holds. One that was learnt is left out of its own evidence.

        That nothing else is known of either end is no reason to doubt it.
        """
        slope, intercept, is_foreseeable = self._calibration
        is_judged = (is_foreseeable | (self._symmetry >= SYMMETRIC))[facts.predicates]
        is_judged |= self._is_linked(facts)
        truths, facts = np.full(len(is_judged), EVEN), facts.take(is_judged)
        log_odds = slope * (self._support(facts) + self._room(facts)) + intercept
        is_informed, has_tail = self._table.has_others(facts), _is_entity(facts.ends)
        is_informed[has_tail] |= self._table.has_others(_reversed(facts.take(has_tail)))
        truths[is_judged] = expit(np.where(is_informed, log_odds, log_odds.clip(0)))
        return truths

    def grounds(self, facts: Facts) -> Grounds:
        of_head, of_tail = self._predictions(facts)
        at_tail = of_tail > of_head.clip(0)
        own = Facts(*np.where(at_tail, _reversed(facts), facts))
        symmetry = self._symmetry[facts.predicates]
        return Grounds(
            at_tail,
            *self._table.witnesses(own),
            self._is_linked(facts),
            self._is_mirrored(facts),
            symmetry,
        )

    def suggestions(self, heads: Ints, relations: Ints) -> Facts:
        """For each, a tail or value that it lacks and more likely has than not; or `BARE`."""
        facts = Facts(heads, 2 * relations, np.full(len(heads), BARE))
        for predicate in np.unique(facts.predicates).tolist():
            own = facts.predicates == predicate
            facts.ends[own] = self._table.likeliest(heads[own], predicate)
        is_likely = (self._table.predict(facts) >= SUGGESTED) & (facts.ends != 2 * heads)
        return facts._replace(ends=np.where(is_likely, facts.ends, BARE))

    def _predictions(self, facts: Facts) -> tuple[Floats, Floats]:
        of_tails, is_linked = np.zeros(len(facts.ends)), _is_entity(facts.ends)
        of_tails[is_linked] = self._table.predict(_reversed(facts.take(is_linked)))
        return self._table.predict(facts), of_tails

    def _support(self, facts: Facts) -> Floats:
        """The part of each score that rests on other facts about the two ends."""
        mirrors = np.where(self._is_mirrored(facts), 1, -1) * self._symmetry[facts.predicates]
        return (
            np.maximum(*self._predictions(facts))
            + MIRROR_WEIGHT * mirrors
            + LINK_WEIGHT * self._is_linked(facts)
        )

    def _room(self, facts: Facts) -> Floats:
        """A mistake tends to land on a well-known tail, and on a relation with room for one."""
        mentions = self._mentions.take(facts.ends, mode="clip") - _count(self._keys, _key(facts))
        return ROOM_WEIGHT * np.log(self._tails_a_head[facts.predicates] / (1 + mentions))

    @cached_property
    def _calibration(self) -> _Calibration:
        """With little to go by, the slope and the intercept are near 0."""
        learnt, rng = self._learnt, np.random.default_rng(0)
        order = np.argsort(learnt.predicates, kind="stable")
        shuffled = learnt.ends.copy()
        shuffled[order] = learnt.ends[np.lexsort((rng.random(len(order)), learnt.predicates))]
        wrong = learnt._replace(ends=shuffled)
        sample = rng.permutation(len(order))[:_CALIBRATED]
        sample = sample[_count(self._keys, _key(wrong.take(sample))) == 0]
        tried = Facts(*map(np.append, learnt.take(sample), wrong.take(sample)))
        support = self._support(tried)
        scores = support + self._room(tried)
        signs = np.repeat([1, -1], len(sample))

        def loss(curve: Floats) -> float:
            return curve @ curve / 2 - log_expit(signs * (curve[0] * scores + curve[1])).sum()

        slope, intercept = minimize(loss, np.zeros(2), bounds=[(0, None), (None, None)]).x
        gaps = np.subtract(*np.split(expit(slope * support + intercept), 2))
        predicates, size = learnt.predicates[sample], self._n_predicates
        sums = sums_by(predicates, gaps, size) + _PRIOR_TRIPLES * gaps.sum() / max(len(gaps), 1)
        weights = np.bincount(predicates, minlength=size) + _PRIOR_TRIPLES
        return _Calibration(slope, intercept, sums >= LEAST_GAP * weights)

    @cached_property
    def _symmetry(self) -> Floats:
        predicates = self._learnt.predicates
        mirrored = sums_by(predicates, self._is_mirrored(self._learnt), self._n_predicates)
        return mirrored / (np.bincount(predicates, minlength=self._n_predicates) + 1)

    @cached_property
    def _tails_a_head(self) -> Floats:
        heads, predicates, _ = self._learnt
        distinct = predicates[first_occurrences(hash_rows([heads, predicates]))]
        tails, holders = (
            np.bincount(own, minlength=self._n_predicates) for own in (predicates, distinct)
        )
        return (tails + 1) / (holders + 1)

    def _is_linked(self, facts: Facts) -> Bools:
        others = _count(self._pairs, _pair_keys(facts)) * _is_entity(facts.ends)
        others -= _count(self._keys, _key(facts))
        rows = np.flatnonzero(others > 0)
        others[rows] -= self._is_mirrored(facts.take(rows))
        return others > 0

    def _is_mirrored(self, facts: Facts) -> Bools:
        mirrors = _reversed(facts)._replace(predicates=facts.predicates)
        is_between_two = _is_entity(facts.ends) & (facts.ends != 2 * facts.entities)
        return is_between_two & (_count(self._keys, _key(mirrors)) > 0)


def _key(facts: Facts) -> Hashes:
    return hash_rows(list(facts))


def facts_of(triples: Triples) -> Facts:
    """Each row as a fact of its head. One with neither a tail nor a value is bare."""
    heads, relations, tails, values = (ids.astype(np.int64) for ids in triples.columns[:4])
    return Facts(heads, 2 * relations, np.where(tails >= 0, 2 * tails, 2 * values + 1))


def is_whole(facts: Facts) -> Bools:
    """Whether each has a known relation, and another end."""
    return (facts.predicates >= 0) & (facts.ends != BARE)


def _is_entity(ends: Ints) -> Bools:
    return ends % 2 == 0


def _reversed(facts: Facts) -> Facts:
    return Facts(facts.ends // 2, facts.predicates + 1, 2 * facts.entities)


def _both_ways(facts: Facts) -> Facts:
    backwards = _reversed(facts.take(_is_entity(facts.ends)))
    return Facts(*map(np.append, facts, backwards))


def _pair_keys(facts: Facts) -> Ints:
    return facts.entities * 2**33 + facts.ends


def _count(ordered: np.ndarray, keys: np.ndarray) -> Ints:
    distinct, places = np.unique(keys, return_inverse=True)  # in order, a search is far quicker
    return (np.searchsorted(ordered, distinct, "right") - np.searchsorted(ordered, distinct))[
        places
    ]
