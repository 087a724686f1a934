"""How probable it is that each term is a kind of each other.

The prior is the share of the term's neighbours that are of the kind. The likelihood is that of
what the text states of the term, and of all that lies below it. docs/models/taxonomy.md has more.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit

from sortal.evidence.arrays import Floats, Ints
from sortal.model.categories import LOW_CONFIDENCE, Categories
from sortal.taxonomy.hierarchy import Hierarchy

NEIGHBOURS = 15
BELIEVED = 2 / 3  # a false link costs a reader twice what a missing one does

_ROUNDS = 6
_MISREAD = 0.1  # how often a false link is stated, beside a true one
_STATED_PRIOR, _HEAD_PRIOR, _LEAST_PRIOR = 0.05, 0.8, 1e-4  # whatever the neighbours are
_LIKE_NEIGHBOURS = 0.99  # the prior when all of them are of the kind
_OTHER_CATEGORY = 0.2  # the weight of a neighbour there, beside one in the term's own
_NO_WITNESS = 0.03  # the weight of knowing nothing, so that two neighbours prove little
_BY_CHANCE = 0.25  # that a stated member says nothing of its neighbours
_BROADER_BY = 4  # a kind with so many times a term's narrower terms is as likely above as not
_FAR = 0.25  # how often a kind is named for what lies lower down, beside what is next below it
_FROM_BELOW = 3  # the most that narrower terms add to the log odds of a stated link
_FEW_NEIGHBOURS = 0.05  # below this share a pair is not looked at, which keeps the work linear


class Said(NamedTuple):
    """The nodes are the terms, and then the other nouns that a term is said to be."""

    stated: csr_array  # narrower by broader: the summed weights of the statements
    heads: csr_array  # 1 where the narrower has the broader as its head
    conjoined: csr_array  # how often the two are joined by "and" or "or", in either order
    with_of: Floats  # for each node, how often "of" follows it; more than 1 is the mark of a role


class Beliefs(NamedTuple):
    """Pairs of nodes, the most probable first."""

    narrower: Ints
    broader: Ints
    probability: Floats

    def believed(self) -> dict[tuple[int, int], float]:
        count = int((self.probability > BELIEVED).sum())
        narrower, broader, probability = (column[:count].tolist() for column in self)
        return dict(zip(zip(narrower, broader, strict=True), probability, strict=True))


def estimate(said: Said, neighbours: Ints, categories: Categories) -> Beliefs:
    """`neighbours` has a row for each term, with the nearest other terms first."""
    size, totals = len(said.with_of), said.stated.sum(axis=1)
    near, below = (
        _by_nearness(neighbours, categories.category_of, totals, size),
        csr_array((size, size)),
    )
    # To start with, a link is believed by its share of all that is said of the term.
    belief = said.stated + 4 * said.heads
    belief.data /= belief.data + 1 + 0.1 * np.repeat(totals, np.diff(belief.indptr))
    breadth = belief.sum(axis=0) + 0.1
    is_term = np.arange(size) < len(neighbours)
    # A feather lies among the birds, but at their edge: its category is in doubt.
    is_placed = np.sqrt(np.minimum(categories.confidence / LOW_CONFIDENCE, 1))
    for _ in range(_ROUNDS):
        beliefs = _revised(said, belief, near @ belief, below, breadth, is_placed)
        below = Hierarchy(
            size, (link for link in beliefs.believed() if is_term[link[1]])
        ).descendants()
        direct = csr_array((beliefs.probability, (beliefs.narrower, beliefs.broader)), near.shape)
        # A term is also what its broader terms are. Too little is known of other nouns for that.
        implied = (direct * (direct > BELIEVED)) @ (direct * is_term)
        belief = direct.maximum(implied.minimum(1))
    return beliefs


def _revised(
    said: Said,
    belief: csr_array,
    shares: csr_array,
    below: csr_array,
    breadth: Floats,
    is_placed: Floats,
) -> Beliefs:
    """One round. `breadth` counts each node's narrower terms, and `shares` its neighbours'."""
    term, kind = (said.stated + said.heads + (shares > _FEW_NEIGHBOURS)).nonzero()
    term, kind = term[term != kind], kind[term != kind]
    if not len(term):
        return Beliefs(term, kind, np.empty(0))
    count, totals = said.stated[term, kind], said.stated.sum(axis=1)
    is_stated = np.minimum(count, 1)
    is_above = breadth[kind] / (breadth[kind] + _BROADER_BY * (breadth[term] - 0.1))
    prior = _LEAST_PRIOR + _STATED_PRIOR * is_stated * np.sqrt(is_above)
    # With no statement, the kind needs several stated members, and a term's head comes first.
    has_head = said.heads.sum(axis=1)[term]
    witnesses = (belief * said.stated.minimum(1)).sum(axis=0)[kind]
    unaided = is_placed[term] * (1 - _BY_CHANCE**witnesses) / (1 + has_head)
    trust = is_above * (is_stated + (1 - is_stated) * unaided)
    prior += (_LIKE_NEIGHBOURS - prior) * shares[term, kind] * trust

    # Of all that is said of a kind's members, the share that names it: "animal" is said often.
    named = (((belief * said.stated).sum(axis=0) + 0.3) / (totals @ belief + 3))[kind]
    noise = np.minimum(_MISREAD * np.maximum(said.with_of[kind], 1), 0.8)
    own = _log_ratio(count, totals[term] * named, noise)
    lower = _log_ratio(
        (below @ said.stated)[term, kind], (below @ totals)[term] * named * _FAR, noise
    )
    odds = logit(prior) + own + np.minimum(lower, _FROM_BELOW * is_stated)
    # One says "cats and dogs", but not "cats and animals".
    odds -= 2 * np.log1p(said.conjoined[term, kind] / (count + 1))
    # Where the text has it both ways, the kind with more narrower terms is the broader.
    odds[(said.stated[kind, term] >= 1) & (breadth[kind] < breadth[term])] = -np.inf
    odds[said.heads[kind, term] > 0] = -np.inf
    # Nobody needs to state that an apple tree is a tree, so silence is no evidence against it.
    by_head = logit(np.maximum(prior, _HEAD_PRIOR)) + np.maximum(own, 0)
    odds = np.where(said.heads[term, kind] > 0, by_head, odds)
    order = np.argsort(-odds, kind="stable")
    return Beliefs(term[order], kind[order], expit(odds[order]))


def _by_nearness(neighbours: Ints, category_of: Ints, totals: Floats, size: int) -> csr_array:
    """Weights by rank, so that the scale of the vectors does not matter."""
    n_terms, most = neighbours.shape
    is_fellow = category_of[neighbours] == category_of[:, None]
    weights = np.where(is_fellow, 1, _OTHER_CATEGORY) / (np.arange(most) + 5)
    # One of which little is said is a poor witness, for or against.
    weights *= (totals[neighbours] + 0.3) / (totals[neighbours] + 3)
    shares = weights / (weights.sum(axis=1, keepdims=True) + _NO_WITNESS)
    rows = np.repeat(np.arange(n_terms), most)
    return csr_array((shares.ravel(), (rows, neighbours.ravel())), (size, size))


def _log_ratio(count: Floats, expected: Floats, noise: Floats) -> Floats:
    """Of a geometric count whose mean is `expected` if true, and `noise` times that if false."""
    shortfall = np.log1p(expected) - np.log1p(noise * expected)
    return count * (-np.log(noise) - shortfall) - shortfall
