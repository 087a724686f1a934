"""One chain of nonparametric BCF, in which the numbers of categories and types are drawn too.

Terms take categories by a Chinese restaurant process. The categories share their feature types by
a Chinese restaurant franchise (Teh, Jordan, Beal and Blei 2006). Given the types' overall shares
π, this is BCF with the prior β_g = βπ_g, so BCF's kernels do the work, on tables with slots to
spare. Before each sweep, π is drawn given t_kg, the tables that n_kg guests fill:

    (π_1, ..., π_G, π_new) ~ Dirichlet(Σ_k t_k1, ..., Σ_k t_kG, η)
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from sortal import limits
from sortal.categories.annealing import Seed, sweeps_at
from sortal.categories.bcf_terms import LogGamma, LogTables, resample_categories
from sortal.categories.lanes import WIDTH
from sortal.categories.mixture import (
    LEAST_PRIOR,
    Mixture,
    check_priors,
    components_in_input_order,
    cross_counts,
    log_evidence_of_words,
    mixture_of,
)
from sortal.categories.mixture_sweep import Groups, resample_components
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.stimuli import Stimuli
from sortal.jit import kernel

_FIRST_TYPES = 100  # a chain loses a type that it does not need far sooner than it finds one


@dataclass(frozen=True, eq=False)
class NonparametricPriors:
    """Concentrations: of the categories, of a category's types, and of the types overall."""

    alpha: float = 1.0
    beta: float = 10.0
    eta: float = 1.0
    gamma: float | Floats = 0.1

    def __post_init__(self) -> None:
        check_priors(alpha=self.alpha, beta=self.beta, eta=self.eta)


class NonparametricState(NamedTuple):
    """Categories and types are numbered from 0, with none empty."""

    category_of_term: Ints
    type_of_stimulus: Ints
    betas: Floats  # βπ_g


def random_start(stimuli: Stimuli, priors: NonparametricPriors, seed: Seed) -> NonparametricState:
    rng, n_terms = np.random.default_rng(seed), len(stimuli.terms)
    categories = rng.integers(math.isqrt(4 * n_terms), size=n_terms)
    types = rng.integers(_FIRST_TYPES, size=len(stimuli))
    return _without_gaps(categories, types, np.full(_FIRST_TYPES, priors.beta / _FIRST_TYPES))


def run_chain(
    stimuli: Stimuli,
    priors: NonparametricPriors,
    state: NonparametricState,
    temperatures: Floats,
    seed: Seed,
) -> tuple[NonparametricState, Floats]:
    """As BCF's `run_chain`. The log joint is that given π."""
    rng, n_terms = np.random.default_rng(seed), len(stimuli.terms)
    mixture, categories = _with_room(stimuli, priors, state)
    tables, trace = restaurant_tables(priors, n_terms, len(stimuli)), []
    for sweep in sweeps_at(temperatures):
        needed = slots_needed(categories, priors)
        if np.greater(needed, categories.counts.shape).any():
            mixture, categories = _with_room(stimuli, priors, _state_of(mixture, categories))
        resample_betas(categories, priors, rng)
        resample_components(mixture, categories, sweep.stimulus_power, rng.random(len(stimuli)))
        term_counts = cross_counts(mixture.terms, n_terms, mixture.components, mixture.n_components)
        resample_categories(
            categories,
            term_counts,
            np.arange(n_terms),
            with_betas(tables, categories),
            sweep.term_power,
            rng.random(n_terms),
        )
        if sweep.is_recorded:
            trace.append(_log_joint(mixture, categories, priors))
    return _state_of(mixture, categories), np.array(trace)


def restaurant_tables(priors: NonparametricPriors, n_terms: int, n_stimuli: int) -> LogTables:
    """A category weighs as much as it has terms, and a new one α. `with_betas` completes it."""
    sizes = np.log(np.append(priors.alpha, np.arange(1, n_terms)))
    total = LogGamma.of(priors.beta, n_stimuli)
    return LogTables(sizes, total, total, is_restaurant=True)


def with_betas(tables: LogTables, categories: Groups) -> LogTables:
    return tables._replace(cell=LogGamma.of(categories.betas, 0))


def slots_needed(categories: Groups, priors: NonparametricPriors) -> tuple[int, int]:
    """For categories and for types."""
    n_types = np.count_nonzero(categories.counts.any(axis=0))
    return slots_for(len(np.unique(categories.of_term)), int(n_types), priors)


def slots_for(n_categories: int, n_types: int, priors: NonparametricPriors) -> tuple[int, int]:
    """With so many to spare that some e^-8 of the unused mass lies beyond them."""
    n_categories += math.ceil(8 * (1 + priors.alpha))
    n_types += math.ceil(8 * (1 + priors.eta))
    limits.CATEGORIES.check(n_categories, "With this alpha, the model")
    limits.FEATURE_TYPES.check(n_types, "With this eta and gamma, the model")
    return n_categories, math.ceil(n_types / WIDTH) * WIDTH


def resample_betas(
    categories: Groups, priors: NonparametricPriors, rng: np.random.Generator
) -> None:
    """Draw how many tables serve each type, and then π, in place."""
    shares = draw_shares(_count_tables(categories.counts, categories.betas, rng), priors.eta, rng)
    categories.betas[:] = np.maximum(priors.beta * shares, LEAST_PRIOR)


def draw_shares(counts: Ints, concentration: float, rng: np.random.Generator) -> Floats:
    """A Dirichlet process's weights given some draws. Unused slots break the rest as a stick."""
    shares, is_free = rng.standard_gamma(counts), counts == 0
    left = np.cumprod(np.append(1, rng.beta(concentration, 1, is_free.sum())))[:-1]
    rest = rng.standard_gamma(concentration) + np.finfo(float).tiny
    shares[is_free] = rest * -np.diff(left, append=0)
    return shares / shares.sum()


@kernel()
def _count_tables(counts: Ints, betas: Floats, rng: np.random.Generator) -> Ints:
    """After i others in its cell, a stimulus opens a table with chance β_g / (β_g + i).

    The chance only falls, so one can skip ahead at the present chance and then thin.
    """
    tables = np.zeros(len(betas), np.int64)
    for k in range(len(counts)):
        for g in range(len(betas)):
            beta, i, chance = np.float64(betas[g]), 0.0, 1.0
            while i < counts[k, g]:
                tables[g] += rng.random() * chance < beta / (beta + i)
                chance = beta / (beta + i + 1)
                i += 1 + np.floor(math.log1p(-rng.random()) / math.log1p(-chance))
    return tables


def _with_room(
    stimuli: Stimuli, priors: NonparametricPriors, state: NonparametricState
) -> tuple[Mixture, Groups]:
    n_categories, n_types = slots_for(state.category_of_term.max() + 1, len(state.betas), priors)
    mixture = mixture_of(stimuli, state.type_of_stimulus, n_types, priors.gamma)
    categories = Groups.tally(mixture, state.category_of_term, 2 * n_categories, LEAST_PRIOR)
    categories.betas[: len(state.betas)] = state.betas
    return mixture, categories


def _state_of(mixture: Mixture, categories: Groups) -> NonparametricState:
    return _without_gaps(categories.of_term, components_in_input_order(mixture), categories.betas)


def _without_gaps(categories: Ints, types: Ints, betas: Floats) -> NonparametricState:
    used, types = np.unique(types, return_inverse=True)
    return NonparametricState(np.unique(categories, return_inverse=True)[1], types, betas[used])


def _log_joint(mixture: Mixture, categories: Groups, priors: NonparametricPriors) -> float:
    sizes = np.unique(categories.of_term, return_counts=True)[1]
    counts, betas = categories.counts, categories.betas.astype(float)
    return float(
        (np.log(priors.alpha) + gammaln(sizes)).sum()
        + gammaln(priors.alpha)
        - gammaln(priors.alpha + sizes.sum())
        + (gammaln(counts + betas) - gammaln(betas)).sum()
        - (gammaln(counts.sum(axis=1) + priors.beta) - gammaln(priors.beta)).sum()
        + log_evidence_of_words(mixture)
    )
