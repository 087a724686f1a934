"""From a structure without objects to a whole candidate: where objects stand, T, λ and η."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.predicability.paper.score import Events, Prior, log_structure_prior, log_truth_prior

_MOST_ROUNDS = 20


@dataclass(frozen=True, eq=False)
class Structure:
    """The paper's incomplete tree (B, z_p), or the flat model's (C, z_p).

    `spans[k, j]` says whether the predicates at node j span the objects at node k.
    """

    spans: Bools
    predicate_nodes: Ints


@dataclass(frozen=True, eq=False)
class Candidate:
    structure: Structure
    object_nodes: Ints
    predicability: Bools
    truth: Bools
    penalty: float
    log_posterior: float

    @property
    def working_truth_rate(self) -> float:
        """η, kept off 0 and 1, where no cell could ever change its truth again."""
        return (self.truth.sum() + 0.5) / (self.predicability.sum() + 1)


def complete(
    events: Events, prior: Prior, structure: Structure, penalty: float, truth_rate: float
) -> Candidate:
    """Fit the objects and T, then λ and η, in turns for as long as equation 1 rises."""
    best = _candidate(events, prior, structure, penalty, truth_rate)
    for _ in range(_MOST_ROUNDS):
        refitted = _candidate(events, prior, structure, best.penalty, best.working_truth_rate)
        if refitted.log_posterior <= best.log_posterior:
            break
        best = refitted
    return best


def place_objects(
    events: Events, spanned_at: Bools, penalty: float, truth_rate: float
) -> tuple[Ints, Bools]:
    """Each object's best node and truth vector t*, exactly. `spanned_at` is nodes by predicates.

    An object's score is convex in t, so the best t takes the spanned predicates in order of
    reward for each unit of popularity, up to some point. Every such point is tried.
    """
    rewards = penalty * events.counts + logit(truth_rate)
    order = np.argsort(-rewards / np.maximum(events.predicate_shares, 1e-100), kind="stable")
    rewards, shares = np.take_along_axis(rewards, order, axis=1), events.predicate_shares[order]
    scores, stops = [], []
    for spanned in spanned_at:
        allowed = spanned[order]
        normalisers = np.log1p(np.expm1(penalty) * _prefix_sums(shares * allowed))
        prefixes = _prefix_sums(rewards * allowed) - events.object_totals[:, None] * normalisers
        scores.append(prefixes.max(axis=1) + spanned.sum() * np.log1p(-truth_rate))
        stops.append(prefixes.argmax(axis=1))
    nodes = np.argmax(scores, axis=0)
    taken = np.argsort(order) < np.array(stops)[nodes, np.arange(len(nodes)), None]
    return nodes, taken & spanned_at[nodes]


def span_gains(events: Events, truth: Bools, penalty: float, truth_rate: float) -> Floats:
    """What each cell adds to the log posterior by being spanned, true or false as suits it.

    The log of an object's normaliser is replaced by its tangent at `truth`. That makes the cells
    independent, and gives a lower bound on the score that is exact at `truth`.
    """
    boost = np.expm1(penalty)
    slopes = events.object_totals * boost / (1 + boost * (truth @ events.predicate_shares))
    if_true = penalty * events.counts - np.outer(slopes, events.predicate_shares)
    return np.maximum(if_true + np.log(truth_rate), np.log1p(-truth_rate))


def _candidate(
    events: Events, prior: Prior, structure: Structure, penalty: float, truth_rate: float
) -> Candidate:
    spanned_at = structure.spans[:, structure.predicate_nodes]
    object_nodes, truth = place_objects(events, spanned_at, penalty, truth_rate)
    predicability, penalty = spanned_at[object_nodes], events.best_penalty(truth)
    log_posterior = (
        events.log_likelihood(truth, penalty)
        + log_truth_prior(int(truth.sum()), int(predicability.sum()))
        + log_structure_prior(prior, np.bincount(structure.predicate_nodes), len(truth))
    )
    return Candidate(structure, object_nodes, predicability, truth, penalty, float(log_posterior))


def _prefix_sums(values: Floats) -> Floats:
    sums = np.zeros((len(values), values.shape[1] + 1))
    np.cumsum(values, axis=1, out=sums[:, 1:])
    return sums
