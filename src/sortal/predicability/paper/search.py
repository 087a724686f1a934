"""Annealing over structures with the objects summed out (equations 7 to 9)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice, product
from math import exp, inf, log

import numpy as np

from sortal.evidence.arrays import Floats
from sortal.jit import kernel
from sortal.predicability.paper.completion import (
    Candidate,
    Structure,
    complete,
    place_objects,
    span_gains,
)
from sortal.predicability.paper.moves import propose
from sortal.predicability.paper.score import MOST_PENALTY, Events, Prior, log_structure_prior
from sortal.predicability.paper.state import (
    State,
    copy_state,
    score_objects,
    state_of,
    structure_of,
)
from sortal.predicability.trees import ancestors

# Refitting λ and η finds a nearby optimum only, so restarts begin from each of these in turn.
_STARTS = list(product((0.85, 0.5), (MOST_PENALTY, 5.0, 3.0)))
_FIRST_NODES = 10
# A restart anneals from each of these temperatures, and refits T, λ and η after each run. They are
# per object, because what a predicate loses at a wrong node grows with the number of objects.
_HOT_PER_OBJECT = (0.2, 0.08, 0.04)
_COLD = 0.2


@dataclass(frozen=True)
class Effort:
    """A sweep is as many proposals as there are predicates."""

    restarts: int = 6
    sweeps: int = 200


def search(events: Events, prior: Prior, effort: Effort, rng: np.random.Generator) -> Candidate:
    """The best candidate by equation 1 that any restart meets."""
    candidates = (
        candidate
        for truth_rate, penalty in islice(cycle(_STARTS), effort.restarts)
        for candidate in _restart(events, prior, penalty, truth_rate, effort.sweeps, rng)
    )
    return max(candidates, key=lambda candidate: candidate.log_posterior)


def _restart(
    events: Events,
    prior: Prior,
    penalty: float,
    truth_rate: float,
    sweeps: int,
    rng: np.random.Generator,
) -> Iterator[Candidate]:
    objects, predicates = events.counts.shape
    structure = random_tree(predicates, rng)
    _, truth = place_objects(events, np.ones((1, predicates), bool), penalty, 0.5)
    for hot in _HOT_PER_OBJECT:
        gains = span_gains(events, truth, penalty, truth_rate)
        temperatures = np.geomspace(max(hot * objects, 1.0), _COLD, sweeps)
        structure = anneal(structure, gains, prior, temperatures, rng)
        candidate = complete(events, prior, structure, penalty, truth_rate)
        yield candidate
        truth, penalty = candidate.truth, candidate.penalty
        truth_rate = candidate.working_truth_rate


def random_tree(predicates: int, rng: np.random.Generator) -> Structure:
    nodes = min(predicates, _FIRST_NODES)
    parents = np.array([-1, *rng.integers(np.arange(1, nodes))])
    return Structure(ancestors(parents), rng.permutation(predicates) % nodes)


def anneal(
    start: Structure, gains: Floats, prior: Prior, temperatures: Floats, rng: np.random.Generator
) -> Structure:
    """The best structure met in one sweep at each temperature. `gains` is objects by predicates."""
    gains = np.ascontiguousarray(gains.T)
    current, proposed, best = (state_of(start, gains) for _ in range(3))
    _anneal(current, proposed, best, gains, prior, temperatures, int(rng.integers(2**32)))
    return structure_of(best)


@kernel()
def _anneal(
    current: State,
    proposed: State,
    best: State,
    gains: Floats,
    prior: Prior,
    temperatures: Floats,
    seed: int,
) -> None:
    np.random.seed(seed)
    scores = np.empty(current.node_gains.shape)
    score = best_score = _summed_score(current, prior, scores)
    for temperature in temperatures:
        for _ in range(len(gains)):
            copy_state(current, proposed)
            if not propose(proposed, gains, prior.is_tree, scores):
                continue
            proposed_score = _summed_score(proposed, prior, scores)
            if proposed_score > score + temperature * log(np.random.random()):
                copy_state(proposed, current)
                score = proposed_score
                if score > best_score:
                    copy_state(current, best)
                    best_score = score


@kernel()
def _summed_score(state: State, prior: Prior, scores: Floats) -> float:
    """Equation 7, less a constant: the prior, and each object's likelihood summed over nodes."""
    nodes, objects = state.node_count[0], scores.shape[1]
    score_objects(state, scores)
    total = log_structure_prior(prior, state.sizes[:nodes], objects)
    for item in range(objects):
        top = -inf
        for node in range(nodes):
            top = max(top, scores[node, item])
        weight = 0.0
        for node in range(nodes):
            below = top - scores[node, item]
            if below < 20:  # smaller terms change no decision, and exp is most of the cost
                weight += exp(-below)
        total += top + log(weight)
    return total
