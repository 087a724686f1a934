"""One chain of BCF's collapsed Gibbs sampler, as functions on arrays."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sortal.categories.mixture import Mixture, log_evidence, mixture_of, resample_components
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.stimuli import Stimuli
from sortal.jit import kernel

Seed = int | np.random.SeedSequence | np.random.Generator


@dataclass(frozen=True, eq=False)
class BCFPriors:
    """The model's sizes and priors. `gamma` is one number, or one for each word."""

    n_categories: int
    n_feature_types: int = 75
    alpha: float = 0.5
    beta: float = 0.5
    gamma: float | Floats = 0.1


class BCFState(NamedTuple):
    category_of_term: Ints
    type_of_stimulus: Ints


class BCFCounts(NamedTuple):
    term_type_counts: Ints
    category_type_counts: Ints
    word_type_counts: Ints


def random_start(stimuli: Stimuli, priors: BCFPriors, seed: Seed) -> BCFState:
    rng = np.random.default_rng(seed)
    return BCFState(
        rng.integers(priors.n_categories, size=len(stimuli.terms), dtype=np.int32),
        rng.integers(priors.n_feature_types, size=len(stimuli), dtype=np.int32),
    )


def count_tables(stimuli: Stimuli, priors: BCFPriors, state: BCFState) -> BCFCounts:
    mixture = mixture_of(stimuli, state.type_of_stimulus, priors.n_feature_types, priors.gamma)
    by_category = _by_category(mixture.term_counts, state.category_of_term, priors.n_categories)
    return BCFCounts(mixture.term_counts, by_category, mixture.word_counts)


def run_chain(
    stimuli: Stimuli,
    priors: BCFPriors,
    state: BCFState,
    temperatures: Floats,
    seed: Seed,
    fixed: Bools | None = None,
) -> tuple[BCFState, Floats]:
    rng = np.random.default_rng(seed)
    mixture = mixture_of(stimuli, state.type_of_stimulus, priors.n_feature_types, priors.gamma)
    categories = np.array(state.category_of_term, np.int32)
    by_category = _by_category(mixture.term_counts, categories, priors.n_categories)
    free = np.arange(len(categories)) if fixed is None else np.flatnonzero(~fixed)
    rising = _log_rising(priors.beta, len(stimuli))
    rising_total = _log_rising(priors.beta * priors.n_feature_types, len(stimuli))
    trace = []
    for sweep, temperature in enumerate(temperatures, 1):
        power = 1 / float(temperature)
        resample_components(
            mixture, categories, by_category, float(priors.beta), power, rng.random(len(stimuli))
        )
        _resample_categories(
            free,
            categories,
            mixture.term_counts,
            by_category,
            float(priors.alpha),
            rising,
            rising_total,
            power,
            rng.random(len(free)),
        )
        if sweep % 10 == 0 or sweep == len(temperatures):
            trace.append(_log_joint(mixture, categories, by_category, priors))
    return BCFState(categories, mixture.component_of_stimulus), np.array(trace)


def _by_category(term_counts: Ints, categories: Ints, n_categories: int) -> Ints:
    counts = np.zeros((n_categories, term_counts.shape[1]), np.int32)
    np.add.at(counts, categories, term_counts)
    return counts


def _log_rising(prior: float, most: int) -> Floats:
    return np.concatenate([[0], np.log(prior + np.arange(most)).cumsum()])


def _log_joint(mixture: Mixture, categories: Ints, by_category: Ints, priors: BCFPriors) -> float:
    sizes = np.bincount(categories, minlength=priors.n_categories).astype(np.int32)
    return (
        log_evidence(sizes.reshape(-1, 1), np.full(priors.n_categories, priors.alpha, float))
        + log_evidence(by_category.T.copy(), np.full(priors.n_feature_types, priors.beta, float))
        + log_evidence(mixture.word_counts, mixture.word_priors)
    )


@kernel()
def _resample_categories(
    free: Ints,
    categories: Ints,
    term_counts: Ints,
    counts: Ints,
    alpha: float,
    rising: Floats,
    rising_total: Floats,
    power: float,
    uniforms: Floats,
) -> None:
    n_categories, n_types = counts.shape
    sizes, totals = np.zeros(n_categories, np.int64), np.zeros(n_categories, np.int64)
    for k in range(n_categories):
        totals[k] = counts[k].sum()
    for category in categories:
        sizes[category] += 1
    logs = np.empty(n_categories)
    for place, term in enumerate(free):
        old, mentions = categories[term], term_counts[term].sum()
        for g in range(n_types):
            counts[old, g] -= term_counts[term, g]
        sizes[old] -= 1
        totals[old] -= mentions
        for k in range(n_categories):
            logs[k] = (
                math.log(sizes[k] + alpha)
                + rising_total[totals[k]]
                - rising_total[totals[k] + mentions]
            )
        for g in range(n_types):
            own = term_counts[term, g]
            if own:
                for k in range(n_categories):
                    logs[k] += rising[counts[k, g] + own] - rising[counts[k, g]]
        top, total = logs.max(), 0.0
        for k in range(n_categories):
            total += math.exp(power * (logs[k] - top))
            logs[k] = total
        new = 0
        while new < n_categories - 1 and logs[new] <= uniforms[place] * total:
            new += 1
        for g in range(n_types):
            counts[new, g] += term_counts[term, g]
        sizes[new] += 1
        totals[new] += mentions
        categories[term] = new
