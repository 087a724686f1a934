"""The step that BCF and BayesCat share: each stimulus draws the component that emits its words.

A component is a feature type in BCF and a category in BayesCat. A stimulus's group is its term's
category in BCF and its term in BayesCat. With the stimulus taken out of the counts,

    P(g) ∝ (n_group,g + β) × (m_g + a) / (m_g + b) × Π_i (n_gw_i + γ_w_i + r_i) / (n_g + Σγ + i)

where m_g counts a component's stimuli, n_g its words, and r_i the earlier occurrences of word i in
the stimulus. BCF has no middle factor, so there a = b.
"""

import math
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.stimuli import Stimuli
from sortal.jit import kernel

_PIECE = 16  # so many factors can be multiplied in float64 without leaving its range


class Mixture(NamedTuple):
    offsets: Ints
    words: Ints
    repeats: Floats
    term_of_stimulus: Ints
    component_of_stimulus: Ints
    word_counts: Ints
    term_counts: Ints
    sizes: Ints
    word_totals: Ints
    word_priors: Floats
    total_word_prior: float


def mixture_of(
    stimuli: Stimuli, components: Ints, n_components: int, gamma: float | Floats
) -> Mixture:
    word_priors = np.full(len(stimuli.words), gamma, np.float64)
    mixture = Mixture(
        np.array(stimuli.contexts.offsets, np.int64),
        np.array(stimuli.contexts.values, np.int32),
        np.zeros(len(stimuli.contexts.values), np.float32),
        np.array(stimuli.term_of_stimulus, np.int32),
        np.array(components, np.int32),
        np.zeros((len(stimuli.words), n_components), np.int32),
        np.zeros((len(stimuli.terms), n_components), np.int32),
        np.zeros(n_components, np.int64),
        np.zeros(n_components, np.int64),
        word_priors,
        float(word_priors.sum()),
    )
    _fill(mixture)
    return mixture


@kernel()
def _fill(m: Mixture) -> None:
    seen = np.zeros(len(m.word_priors), np.int32)
    for s in range(len(m.term_of_stimulus)):
        g = m.component_of_stimulus[s]
        for i in range(m.offsets[s], m.offsets[s + 1]):
            m.repeats[i] = seen[m.words[i]]
            seen[m.words[i]] += 1
            m.word_counts[m.words[i], g] += 1
        for i in range(m.offsets[s], m.offsets[s + 1]):
            seen[m.words[i]] = 0
        m.term_counts[m.term_of_stimulus[s], g] += 1
        m.word_totals[g] += m.offsets[s + 1] - m.offsets[s]


@kernel(fastmath=True)
def resample_components(
    m: Mixture, group_of_term: Ints, group_counts: Ints, beta: float, power: float, uniforms: Floats
) -> None:
    n = len(m.sizes)
    weights, logs, above, below = np.empty(n), np.empty(n), np.empty(n), np.empty(n)
    counts, totals = m.word_counts, m.word_totals.astype(np.float64)
    for s in range(len(uniforms)):
        start, stop, old = m.offsets[s], m.offsets[s + 1], m.component_of_stimulus[s]
        term = m.term_of_stimulus[s]
        group = group_of_term[term]
        for i in range(start, stop):
            counts[m.words[i], old] -= 1
        totals[old] -= stop - start
        group_counts[group, old] -= 1
        m.term_counts[term, old] -= 1
        for g in range(n):
            above[g], below[g], logs[g] = group_counts[group, g] + beta, 1.0, 0.0
        for i in range(start, stop):
            word = m.words[i]
            prior, place = m.word_priors[word] + m.repeats[i], m.total_word_prior + (i - start)
            for g in range(n):
                above[g] *= counts[word, g] + prior
                below[g] *= totals[g] + place
            if (i - start) % _PIECE == _PIECE - 1:
                for g in range(n):
                    logs[g] += math.log(above[g] / below[g])
                    above[g] = below[g] = 1.0
        total = 0.0
        if stop - start >= _PIECE or power != 1:
            for g in range(n):
                logs[g] += math.log(above[g] / below[g])
            top = logs.max()
            for g in range(n):
                weights[g] = math.exp(power * (logs[g] - top))
                total += weights[g]
        else:
            for g in range(n):
                weights[g] = above[g] / below[g]
                total += weights[g]
        left, new = uniforms[s] * total - weights[0], 0
        while left >= 0 and new < n - 1:
            new += 1
            left -= weights[new]
        for i in range(start, stop):
            counts[m.words[i], new] += 1
        totals[new] += stop - start
        group_counts[group, new] += 1
        m.term_counts[term, new] += 1
        m.component_of_stimulus[s] = new
    for g in range(n):
        m.word_totals[g] = totals[g]


@kernel()
def log_evidence(counts: Ints, priors: Floats) -> float:
    """The Dirichlet-multinomial log probability of each column's draws, summed over columns."""
    totals, result = np.zeros(counts.shape[1]), 0.0
    for row, prior in enumerate(priors):
        unseen = math.lgamma(prior)
        for column in range(len(totals)):
            if counts[row, column]:
                result += math.lgamma(counts[row, column] + prior) - unseen
                totals[column] += counts[row, column]
    total_prior = priors.sum()
    for total in totals[totals > 0]:
        result -= math.lgamma(total + total_prior) - math.lgamma(total_prior)
    return result
