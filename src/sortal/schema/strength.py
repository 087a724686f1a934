"""How firm a rule is, from its support and its exceptions.

Each rule has an unknown rate of exceptions. The prior of that rate is fitted to all the rules of
one sort, so a tidy graph earns firm rules on less evidence than a sprawling one.
"""

import numpy as np

from sortal.evidence.arrays import Bools, Floats, Ints

SLIP = 0.01  # the share of rows, or of types, that is expected to be wrong
RARE = 0.0035  # exceptions that are no commoner than this are taken for slips
FIRM = SLIP / 4  # a row that breaks such a rule is wrong four times in five
WEAK = SLIP / 2  # or two times in three
_RATES = 1e-4 * 2.0 ** np.arange(14)
_BASE_WEIGHTS = np.append(1, np.full(len(_RATES) - 1, 1 / len(_RATES)))  # worth two rules
TOLERATED = 4  # exceptions of a weak rule, which should be weak mainly for want of support
PRECEDENTS = 2  # a learnt oddity that so many other entities share may be a rare usage
FEWEST_FIRM = 15  # cases
_ROUNDS = 30


def is_rare(counts: Ints, support: Ints) -> Bools:
    """Whether the uses of something may all be slips. One use alone always may."""
    return counts - 1 <= RARE * support


class Strength:
    def __init__(self, support: Ints, exceptions: Ints, tolerated: int = TOLERATED) -> None:
        self.support, self.exceptions, self._tolerated = support, exceptions, tolerated
        likelihoods = _likelihoods(support[support > 0], exceptions[support > 0])
        self._prior = _BASE_WEIGHTS
        for _ in range(_ROUNDS):
            self._prior = self._posteriors(likelihoods).sum(axis=0) + _BASE_WEIGHTS
        self._rates = np.stack([self._rightful(0), self._rightful(1)])

    def chances(self, rules: Ints | int, left_out: np.ndarray | int = 0) -> Floats:
        """The share of right rows that break each rule. One of its exceptions may be left out."""
        return self._rates[np.asarray(left_out, int), rules]

    def rates(self, rules: Ints | int, left_out: np.ndarray | int = 0) -> Floats:
        """As `chances`, but 1 where there are too many exceptions to speak of a rule."""
        chances = self.chances(rules, left_out)
        is_rule = (chances <= FIRM) | (self.exceptions[rules] - left_out <= self._tolerated)
        return np.where(is_rule, chances, 1)

    def holds(self, rule: int, bound: float = WEAK) -> bool:
        return bool(self.rates(rule) <= bound)

    def _rightful(self, left_out: int) -> Floats:
        left_out_of_each = np.minimum(self.exceptions, left_out)
        support, exceptions = self.support - left_out_of_each, self.exceptions - left_out_of_each
        # Where rules with some real exceptions are common, rules with a few must be so too.
        real = np.minimum(self._prior[_RATES > RARE][:3].mean() / self._prior, 1)
        real[_RATES > RARE] = 1
        rates = self._posteriors(_likelihoods(support, exceptions)) @ (_RATES * real)
        # Among firm rules, the one with more support and fewer exceptions is the firmer.
        rates *= np.where(rates <= FIRM, np.minimum((exceptions + 1) / (RARE * support + 1), 1), 1)
        # However tidy the graph, a rule needs 11 cases to be weak and 15 to be firm.
        rates += 0.5 / np.maximum(support, 1) ** 2
        return np.where(support > 0, rates, 1)

    def _posteriors(self, likelihoods: Floats) -> Floats:
        joint = likelihoods * self._prior
        return joint / joint.sum(axis=1, keepdims=True)


def _likelihoods(support: Ints, exceptions: Ints) -> Floats:
    """Rules by rates."""
    logs = np.outer(exceptions, np.log(_RATES)) + np.outer(support - exceptions, np.log1p(-_RATES))
    return np.exp(logs - logs.max(axis=1, keepdims=True))
