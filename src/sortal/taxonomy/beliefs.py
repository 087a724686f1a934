"""How probable it is that each term is a kind of each other.

For a term t and a kind k, the log odds of "t is a k" are the sum of four parts.

1. The prior, which is mostly the share of t's neighbours that are believed to be k.
2. What is stated of t. Let n be the weight of all statements about t, and θ the share of the
   statements about k's members that name k. The weight of those that call t a k is geometric, with
   mean nθ if the link is true and a tenth of that if it is false. So silence counts against a link
   only where much is said of t and k is a usual word. The tenth grows for a noun that "of" often
   follows, since a cause or a sign is a role and no kind.
3. What is stated of the terms below t, pooled and weighed in the same way. It can veto any link,
   and support one that is also stated of t.
4. Conjunction, which counts against the link.

The beliefs, with those that the hierarchy implies, give the priors of the next round. The
constants were chosen on the benchmarks' two English term lists.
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
_NO_WITNESS = 0.02  # the weight of knowing nothing, so that two neighbours prove little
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
    estimator = _Estimator(said, neighbours, categories)
    for _ in range(_ROUNDS):
        beliefs = estimator.beliefs()
        estimator.adopt(beliefs)
    return beliefs


def confidence_of(belief: float, is_stated: bool, is_head: bool, n_links: int) -> float:
    """The share of links with such evidence that a reference taxonomy has.

    A belief is far surer than that, since it takes each sentence and neighbour for an independent
    witness. So a stated link's log odds are capped and shrunk, and each further link of the same
    term counts against it. The weights are a logistic regression on the benchmarks' two lists.
    """
    stated = (min(logit(belief), 6) - 2) / 3 if is_stated else 0
    return float(expit(0.8 + (1.25 if is_head else stated) - 1.1 * np.log(n_links)))


class _Estimator:
    """Each round's beliefs are drawn from those of the round before."""

    def __init__(self, said: Said, neighbours: Ints, categories: Categories) -> None:
        size = len(said.with_of)
        self._said, self._totals = said, said.stated.sum(axis=1)
        self._near = _by_nearness(neighbours, categories.category_of, self._totals, size)
        self._is_term = np.arange(size) < len(neighbours)
        # A feather lies among the birds, but at their edge: its category is in doubt.
        self._is_placed = np.sqrt(np.minimum(categories.confidence / LOW_CONFIDENCE, 1))
        # To start with, a link is believed by its share of all that is said of the term.
        belief = said.stated + 4 * said.heads
        belief.data /= belief.data + 1 + 0.1 * np.repeat(self._totals, np.diff(belief.indptr))
        self._belief, self._below = belief, csr_array((size, size))
        self._breadth = belief.sum(axis=0)  # about how many terms are said to be of each kind

    def beliefs(self) -> Beliefs:
        said, shares = self._said, self._near @ self._belief
        term, kind = (said.stated + said.heads + (shares > _FEW_NEIGHBOURS)).nonzero()
        term, kind = term[term != kind], kind[term != kind]
        if not len(term):
            return Beliefs(term, kind, np.empty(0))
        count = said.stated[term, kind]
        prior = self._prior(term, kind, np.minimum(count, 1), shares[term, kind])
        own, lower = self._log_ratios(term, kind, count)
        odds = logit(prior) + own + np.minimum(lower, _FROM_BELOW * np.minimum(count, 1))
        # One says "cats and dogs", but not "cats and animals".
        odds -= 2 * np.log1p(said.conjoined[term, kind] / (count + 1))
        # Where the text has it both ways, the kind with more narrower terms is the broader.
        is_reversed = (said.stated[kind, term] >= 1) & (self._breadth[kind] < self._breadth[term])
        odds[is_reversed | (said.heads[kind, term] > 0)] = -np.inf
        # Nobody needs to state that an apple tree is a tree, so silence is no evidence against it.
        by_head = logit(np.maximum(prior, _HEAD_PRIOR)) + np.maximum(own, 0)
        odds = np.where(said.heads[term, kind] > 0, by_head, odds)
        order = np.argsort(-odds, kind="stable")
        return Beliefs(term[order], kind[order], expit(odds[order]))

    def adopt(self, beliefs: Beliefs) -> None:
        """A term is also what its broader terms are, where those are terms too."""
        links = (link for link in beliefs.believed() if self._is_term[link[1]])
        self._below = Hierarchy(len(self._is_term), links).descendants()
        pairs = (beliefs.narrower, beliefs.broader)
        direct = csr_array((beliefs.probability, pairs), self._near.shape)
        implied = (direct * (direct > BELIEVED)) @ (direct * self._is_term)
        self._belief = direct.maximum(implied.minimum(1))

    def _prior(self, term: Ints, kind: Ints, is_stated: Floats, share: Floats) -> Floats:
        """`share` is that of the term's neighbours that are of the kind."""
        said, breadth = self._said, self._breadth[kind] + 0.1
        is_above = breadth / (breadth + _BROADER_BY * self._breadth[term])
        least = _LEAST_PRIOR + _STATED_PRIOR * is_stated * np.sqrt(is_above)
        # With no statement, the kind needs several stated members, and a term's head comes first.
        witnesses = (self._belief * said.stated.minimum(1)).sum(axis=0)[kind]
        has_head = said.heads.sum(axis=1)[term]
        unaided = self._is_placed[term] * (1 - _BY_CHANCE**witnesses) / (1 + has_head)
        trust = is_above * (is_stated + (1 - is_stated) * unaided)
        return least + (_LIKE_NEIGHBOURS - least) * share * trust

    def _log_ratios(self, term: Ints, kind: Ints, count: Floats) -> tuple[Floats, Floats]:
        """The evidence in what is stated of the term itself, and of all that lies below it."""
        stated, totals, belief, below = self._said.stated, self._totals, self._belief, self._below
        # Of all that is said of a kind's members, the share that names it: "animal" is said often.
        named = (((belief * stated).sum(axis=0) + 0.3) / (totals @ belief + 3))[kind]
        noise = np.minimum(_MISREAD * np.maximum(self._said.with_of[kind], 1), 0.8)
        return (
            _log_ratio(count, totals[term] * named, noise),
            _log_ratio((below @ stated)[term, kind], (below @ totals)[term] * named * _FAR, noise),
        )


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
