"""One Gibbs sweep over the stimuli's components, for BCF and BayesCat alike.

With the stimulus taken out of the counts,

    P(g) ∝ (n_group,g + β_g) × (m_g + a) / (m_g + b) × Π_i (n_gw_i + γ_w_i + r_i) / (n_g + Σγ + i)

where m_g counts a component's stimuli, n_g its words, and r_i the earlier occurrences of word i in
the stimulus. Most stimuli stay where they are, so the tables change only when one moves, and its
own counts are taken out as they are read.
"""

import math
from typing import NamedTuple

import numpy as np

from sortal.categories import lanes
from sortal.categories.lanes import WIDTH, padded_zeros
from sortal.categories.mixture import LOOK_AHEAD, Mixture, cross_counts
from sortal.evidence.arrays import Floats, Ints
from sortal.jit import kernel

# Nothing here allocates, so Numba need not count references to each array of each tuple.
_loop = kernel(_nrt=False)
_inlined = kernel(_nrt=False, forceinline=True)

_GREATEST_BOUND = 2.0**126
_SPARE_BITS = 2.0**26  # a float32 draw ignores a uniform's later bits, so they make a second one


class Groups(NamedTuple):
    """A stimulus's group is its term's category in BCF, and its term in BayesCat."""

    of_term: Ints
    counts: Ints  # n_group,g, padded to whole lanes
    betas: Floats  # β_g, likewise
    a: float = 1.0
    b: float = 1.0

    @classmethod
    def tally(cls, m: Mixture, group_of_term: Ints, n_groups: int, beta: float) -> "Groups":
        counts = padded_zeros(n_groups, m.n_components, np.int32)
        counts += cross_counts(group_of_term[m.terms], n_groups, m.components, counts.shape[1])
        betas = np.full(counts.shape[1], beta, np.float32)
        return cls(group_of_term.astype(np.uint32), counts, betas)


class _Scratch(NamedTuple):
    weights: Floats
    bounds: Floats  # on the tempered weights, in units of the old component's
    real: Floats  # 1 for a component, 0 for padding
    spike: Floats  # 1 in the middle, so that a window onto it picks out any one component
    factors: Floats  # by length and component: what depends on neither the words nor the group


def resample_components(m: Mixture, groups: Groups, power: float, uniforms: Floats) -> None:
    """Redraw each stimulus's component in place, from its conditional raised to `power`."""
    scratch = _scratch_for(m)
    n_short = _sweep_short(m, groups, scratch, power, uniforms)
    if n_short < len(uniforms):
        _sweep_long(m, groups, scratch, power, uniforms, n_short)


def add_stimuli(m: Mixture, groups: Groups, uniforms: Floats) -> float:
    """Draw a component for each stimulus in turn, given those before it, and count it in.

    The tables do not hold these stimuli yet. Returns the log of the product of each one's summed
    weights, times a factor that depends only on the stimuli.
    """
    m.components[:] = len(m.sizes)  # past every lane, so that no counts are taken out
    return _add_each(m, groups, _scratch_for(m), uniforms)


def _scratch_for(m: Mixture) -> _Scratch:
    width = len(m.sizes)
    weights, bounds, real = padded_zeros(3, width, np.float32)
    real[: m.n_components] = 1
    spike = np.zeros(2 * width, np.float32)
    spike[width] = 1
    return _Scratch(weights, bounds, real, spike, padded_zeros(m.piece + 1, width, np.float32))


@_loop
def _add_each(m: Mixture, groups: Groups, scratch: _Scratch, uniforms: Floats) -> float:
    log2_product = 0.0
    for s in range(len(uniforms)):
        total, log2_unit = _weigh_long(m, groups, scratch, s, np.float64(1))
        log2_product += math.log2(total) + log2_unit
        m.components[s] = _draw(scratch.weights, np.uint32(0), uniforms[s] * total)
        _count(m, groups, s, np.int64(1))
    return log2_product * math.log(2)


@_loop
def _sweep_short(
    m: Mixture, groups: Groups, scratch: _Scratch, power: float, uniforms: Floats
) -> int:
    """Sweep the stimuli that one float32 product can hold, and say how many those are."""
    for g in range(m.n_components):
        _refresh_factors(m, groups, scratch, np.uint32(g))
    for s in range(len(uniforms)):
        if m.offsets[s + 1] - m.offsets[s] > m.piece:
            return s
        total, old = _weigh_short(m, groups, scratch, s, power), m.components[s]
        if power == 1:
            new = _draw(scratch.weights, old, uniforms[s] * total)
        else:
            new = _draw_tempered(scratch, old, total, power, uniforms[s])
        if new != old:
            _move(m, groups, s, new)
            _refresh_factors(m, groups, scratch, old)
            _refresh_factors(m, groups, scratch, new)
    return len(uniforms)


@_loop
def _sweep_long(
    m: Mixture, groups: Groups, scratch: _Scratch, power: float, uniforms: Floats, first: int
) -> None:
    for s in range(first, len(uniforms)):
        total, _ = _weigh_long(m, groups, scratch, s, power)
        new = _draw(scratch.weights, m.components[s], uniforms[s] * total)
        if new != m.components[s]:
            _move(m, groups, s, new)


@_inlined
def _weigh_short(m: Mixture, groups: Groups, scratch: _Scratch, s: int, power: float) -> float:
    """Fill in the weights, and return their total. At a power other than 1, that of the bounds."""
    width, start, stop = len(m.sizes), m.offsets[s], m.offsets[s + 1]
    group, own_weight = groups.of_term[m.terms[s]], _own_weight(m, groups, s)
    sums = lanes.full(0)
    for block in range(0, width, WIDTH):
        weight = lanes.load(groups.counts, group * width + block) + lanes.load(groups.betas, block)
        weight *= lanes.load(scratch.factors, (stop - start) * width + block)
        for i in range(start, stop):
            lanes.prefetch(m.word_counts, m.rows[i + np.uint32(LOOK_AHEAD)] + block)
            weight *= lanes.load(m.word_counts, m.rows[i] + block) + m.token_priors[i]
        own = lanes.load(scratch.spike, width - m.components[s] + block)
        exact = weight - own * weight + own * own_weight
        lanes.store(scratch.weights, block, exact)
        if power == 1:
            sums += exact
        else:
            bound = lanes.power_bound(weight, own_weight, power)
            bound = bound - own * bound + own
            lanes.store(scratch.bounds, block, bound)
            sums += bound
    return lanes.total(sums)


@_inlined
def _own_weight(m: Mixture, groups: Groups, s: int) -> float:
    """The weight of the stimulus's present component, whose counts include it."""
    g, group = m.components[s], groups.of_term[m.terms[s]]
    above = (
        m.first_weight
        * (groups.counts[group, g] - 1 + groups.betas[g])
        * (m.sizes[g] - 1 + groups.a)
    )
    below, n_words = m.sizes[g] - 1 + groups.b, float(m.word_totals[g])
    for i in range(m.offsets[s], m.offsets[s + 1]):
        n_words -= 1
        above *= np.float32(m.word_counts[m.rows[i] + g] - m.own_counts[i]) + m.token_priors[i]
        below *= n_words + m.total_word_prior
    return above / below


@_inlined
def _refresh_factors(m: Mixture, groups: Groups, scratch: _Scratch, g: np.uint32) -> None:
    above, below = m.first_weight * (m.sizes[g] + groups.a), m.sizes[g] + groups.b
    denominator = m.word_totals[g] + m.total_word_prior
    for length in range(m.piece + 1):
        scratch.factors[length, g] = above / below
        below *= denominator
        denominator += 1


@_inlined
def _draw_tempered(
    scratch: _Scratch, old: np.uint32, total: float, power: float, uniform: float
) -> np.uint32:
    """Draw from the weights raised to a power, by rejection from cheap upper bounds on those.

    Only after a rejection are the powers computed, and drawn from.
    """
    weights, bounds = scratch.weights, scratch.bounds
    if total < _GREATEST_BOUND:
        new = _draw(bounds, old, uniform * total)
        if new == old:
            return old
        spare = uniform * _SPARE_BITS - math.floor(uniform * _SPARE_BITS)
        least_chance = 1 - math.log(2) * lanes.ROUGHNESS * (2 * power + 1)
        if spare < least_chance * scratch.real[new]:
            return new
        chance = (np.float64(weights[new]) / weights[old]) ** power / bounds[new]
        if spare < chance:
            return new
        uniform = (spare - chance) / (1 - chance)
    return _draw(weights, old, uniform * _temper(scratch, power))


@_inlined
def _temper(scratch: _Scratch, power: float) -> float:
    """Raise the weights to a power, and return their new total."""
    tops, sums = lanes.full(0), lanes.full(0)
    for block in range(0, len(scratch.weights), WIDTH):
        tops = lanes.maximum(tops, lanes.load(scratch.weights, block))
    for block in range(0, len(scratch.weights), WIDTH):
        logs = lanes.log2(lanes.load(scratch.weights, block), lanes.largest(tops))
        weight = lanes.exp2(logs * power) * lanes.load(scratch.real, block)
        lanes.store(scratch.weights, block, weight)
        sums += weight
    return lanes.total(sums)


@_inlined
def _weigh_long(
    m: Mixture, groups: Groups, scratch: _Scratch, s: int, power: float
) -> tuple[float, float]:
    """As `_weigh_short` and `_temper`, but adding up the logs of pieces of the product.

    Returns the total, and the log2 of the unit that it is in.
    """
    width, start, stop = len(m.sizes), np.int64(m.offsets[s]), np.int64(m.offsets[s + 1])
    group, top = groups.of_term[m.terms[s]], np.float32(0)
    log2_unit = 0.0
    for first in range(start, max(int(stop), int(start) + 1), m.piece):
        tops = lanes.full(-np.inf)
        for block in range(0, width, WIDTH):
            own = lanes.load(scratch.spike, width - m.components[s] + block)
            weight = lanes.full(m.first_weight)
            if first == start:
                sizes = lanes.load(m.sizes, block) - own
                in_group = lanes.load(groups.counts, group * width + block) - own
                weight *= (in_group + lanes.load(groups.betas, block)) * (
                    (sizes + groups.a) / (sizes + groups.b)
                )
                logs = 1 - 1 / lanes.load(scratch.real, block)  # -∞ for padding
            else:
                logs = lanes.load(scratch.weights, block) - top  # float32 is finest near 0
            n_words = lanes.load(m.word_totals, block) - own * (stop - start)
            for i in range(first, min(int(stop), first + m.piece)):
                lanes.prefetch(m.word_counts, m.rows[i + LOOK_AHEAD] + block)
                counts = lanes.load(m.word_counts, m.rows[i] + block) - own * m.own_counts[i]
                weight *= (counts + m.token_priors[i]) / (
                    n_words + (m.total_word_prior + (i - start))
                )
            logs += lanes.log2(weight, 1.0)
            lanes.store(scratch.weights, block, logs)
            tops = lanes.maximum(tops, logs)
        top = lanes.largest(tops)
        log2_unit += top
    sums = lanes.full(0)
    for block in range(0, width, WIDTH):
        weight = lanes.exp2((lanes.load(scratch.weights, block) - top) * power)
        lanes.store(scratch.weights, block, weight)
        sums += weight
    return lanes.total(sums), log2_unit


@_inlined
def _draw(weights: Floats, old: np.uint32, point: float) -> np.uint32:
    """The component at a point along the weights. The old one is laid first, as the likeliest."""
    left = np.float32(point - weights[old])
    if left < 0:
        return old
    weights[old] = 0
    for first in range(0, len(weights), 8):
        stretch = np.float32(0)
        for step in range(8):
            stretch += weights[np.uint32(first + step)]
        if left < stretch:
            passed, reached = 0, np.float32(0)
            for step in range(7):  # the same sums again, so a weight of 0 is never drawn
                reached += weights[np.uint32(first + step)]
                passed += reached <= left
            return np.uint32(first + passed)
        left -= stretch
    return old  # the total was rounded up


@_inlined
def _move(m: Mixture, groups: Groups, s: int, new: np.uint32) -> None:
    _count(m, groups, s, np.int64(-1))
    m.components[s] = new
    _count(m, groups, s, np.int64(1))


@_inlined
def _count(m: Mixture, groups: Groups, s: int, sign: np.int64) -> None:
    """Add a stimulus to its component's counts, or take it out."""
    g, start, stop = m.components[s], m.offsets[s], m.offsets[s + 1]
    for i in range(start, stop):
        m.word_counts[m.rows[i] + g] += sign * (m.rows[i] > 0)
    m.word_totals[g] += sign * np.int64(stop - start)
    m.sizes[g] += sign
    groups.counts[groups.of_term[m.terms[s]], g] += sign
