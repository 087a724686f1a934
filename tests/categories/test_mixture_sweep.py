"""The vectorised sweep, held against its equation written out in float64 logs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from sortal.categories.mixture import components_in_input_order, mixture_of
from sortal.categories.mixture_sweep import Groups, _scratch_for, _sweep_short, resample_components
from sortal.evidence.arrays import Ragged
from sortal.evidence.stimuli import Stimuli

N_TERMS, N_WORDS, BETA = 3, 60, 0.3
MARGIN = 1e-4


def stimuli_of(lengths, rng):
    words = np.minimum(rng.zipf(1.3, sum(lengths)), N_WORDS) - 1
    return Stimuli(
        list(map(str, range(N_TERMS))),
        list(map(str, range(N_WORDS))),
        rng.integers(N_TERMS, size=len(lengths)),
        Ragged.of_lengths(np.array(lengths, int), words),
    )


def conditional(stimuli, components, s, n_components, gamma, a, b):
    word_counts = np.zeros((N_WORDS, n_components))
    term_counts = np.zeros((N_TERMS, n_components))
    for other in set(range(len(stimuli))) - {s}:
        np.add.at(word_counts[:, components[other]], stimuli.contexts[other], 1)
        term_counts[stimuli.term_of_stimulus[other], components[other]] += 1
    sizes = term_counts.sum(axis=0)
    logs = np.log((term_counts[stimuli.term_of_stimulus[s]] + BETA) * (sizes + a) / (sizes + b))
    for word in stimuli.contexts[s]:
        logs += np.log((word_counts[word] + gamma[word]) / (word_counts.sum(axis=0) + gamma.sum()))
        word_counts[word] += 1
    return logs - logs.max()


def draw_at_an_edge(weights, old, rng):
    """A component, and a uniform that only just picks it, so that a small error picks another."""
    old_first = np.argsort(np.arange(len(weights)) != old, kind="stable")
    edges = np.concatenate([[0], weights[old_first].cumsum() / weights.sum()])
    place = rng.choice(np.flatnonzero(np.diff(edges) > 2 * MARGIN))
    return old_first[place], rng.choice([edges[place] + MARGIN, edges[place + 1] - MARGIN])


def sweep(mixture, power, uniforms, a=1.0, b=1.0):
    groups = Groups.tally(mixture, np.arange(N_TERMS), N_TERMS, BETA)._replace(a=a, b=b)
    resample_components(mixture, groups, power, uniforms)
    return components_in_input_order(mixture)


@given(
    lengths=st.lists(st.integers(0, 14) | st.just(400), min_size=1, max_size=25),
    n_components=st.sampled_from([1, 3, 40, 41, 75, 150]),
    gamma_scale=st.sampled_from([1e-7, 1e-3, 0.1, 1e5]),
    power=st.sampled_from([1.0, 0.3, 4.0]),
    size_priors=st.sampled_from([(1.0, 1.0), (0.7, 3 * BETA)]),
    seed=st.integers(0, 1000),
)
def test_each_draw_falls_where_the_equation_puts_it(
    lengths, n_components, gamma_scale, power, size_priors, seed
):
    rng = np.random.default_rng(seed)
    if power != 1:  # short stimuli are then drawn by rejection, which the next test covers
        lengths = [length + 13 for length in lengths]
    stimuli, gamma = stimuli_of(lengths, rng), gamma_scale * rng.uniform(0.2, 5, N_WORDS)
    components = rng.integers(n_components, size=len(lengths))
    mixture, uniforms = mixture_of(stimuli, components, n_components, gamma), []
    for s in mixture.order:
        logs = conditional(stimuli, components, s, n_components, gamma, *size_priors)
        components[s], uniform = draw_at_an_edge(np.exp(power * logs), components[s], rng)
        uniforms.append(uniform)

    drawn = sweep(mixture, power, np.array(uniforms), *size_priors)

    assert drawn.tolist() == components.tolist()
    recounted = mixture_of(stimuli, drawn, n_components, gamma)
    for table in "word_counts", "word_totals", "sizes":
        assert np.array_equal(getattr(mixture, table), getattr(recounted, table))


@pytest.mark.parametrize("power", [0.03, 0.8, 4.0])
def test_tempered_draws_of_a_short_stimulus_follow_the_equation(power):
    rng, n_components = np.random.default_rng(0), 42
    stimuli, gamma = stimuli_of([1] + [3] * 900, rng), np.full(N_WORDS, 5.0)
    components = rng.integers(n_components, size=len(stimuli))
    mixture = mixture_of(stimuli, components, n_components, gamma)
    groups = Groups.tally(mixture, np.arange(N_TERMS), N_TERMS, BETA)
    scratch, counts = _scratch_for(mixture), np.zeros(n_components)
    for uniform in rng.random((30_000, 1)):  # one uniform redraws only the first stimulus
        _sweep_short(mixture, groups, scratch, power, uniform)
        counts[mixture.components[0]] += 1
    weights = np.exp(power * conditional(stimuli, components, 0, n_components, gamma, 1, 1))
    assert chisquare(counts, counts.sum() * weights / weights.sum()).pvalue > 0.01


@pytest.mark.parametrize("length", [3, 40])
def test_counts_beyond_float32_still_change_by_one(length):
    contexts = Ragged.of_rows([[0] * length] * 50)
    stimuli = Stimuli(["a", "b", "c"], ["word"], np.zeros(50, int), contexts)
    mixture = mixture_of(stimuli, np.zeros(50, int), 2, 0.1)._replace(piece=3)
    counts = mixture.word_counts.reshape(2, -1)[1, :2]
    counts += 2**25
    mixture.word_totals[:2] += 2**25

    drawn = sweep(mixture, 1.0, np.full(50, 1 - 1e-3))

    assert drawn.any()
    assert (counts - 2**25).tolist() == (length * np.bincount(drawn, minlength=2)).tolist()
