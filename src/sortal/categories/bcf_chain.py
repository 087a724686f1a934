"""One chain of BCF's collapsed Gibbs sampler, as functions on arrays."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sortal.categories.annealing import Seed, sweeps_at
from sortal.categories.bcf_terms import LogTables, resample_categories
from sortal.categories.mixture import (
    Mixture,
    check_indices,
    check_priors,
    components_in_input_order,
    cross_counts,
    log_evidence,
    log_evidence_of_words,
    mixture_of,
    word_counts_of,
)
from sortal.categories.mixture_sweep import Groups, resample_components
from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.stimuli import Stimuli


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
    terms, types, n_types = stimuli.term_of_stimulus, state.type_of_stimulus, priors.n_feature_types
    return BCFCounts(
        cross_counts(terms, len(stimuli.terms), types, n_types),
        cross_counts(state.category_of_term[terms], priors.n_categories, types, n_types),
        word_counts_of(stimuli, types, n_types),
    )


def run_chain(
    stimuli: Stimuli,
    priors: BCFPriors,
    state: BCFState,
    temperatures: Floats,
    seed: Seed,
    fixed: Bools | None = None,
) -> tuple[BCFState, Floats]:
    """Sweep once at each temperature, leaving the categories of `fixed` terms as they are.

    A temperature may be a row of two, for the feature types and for the categories.
    Returns the new state, and the log joint after every tenth sweep and after the last.
    """
    rng, n_terms, n_types = np.random.default_rng(seed), len(stimuli.terms), priors.n_feature_types
    check_priors(alpha=priors.alpha, beta=priors.beta)
    check_indices("The starting categories", state.category_of_term, n_terms, priors.n_categories)
    mixture = mixture_of(stimuli, state.type_of_stimulus, n_types, priors.gamma)
    categories = Groups.tally(mixture, state.category_of_term, priors.n_categories, priors.beta)
    free = _free_terms(fixed, n_terms)
    tables = LogTables.of(
        priors.alpha, priors.beta, n_types, n_terms, len(stimuli) if len(free) else 0
    )
    trace = []
    for sweep in sweeps_at(temperatures):
        resample_components(mixture, categories, sweep.stimulus_power, rng.random(len(stimuli)))
        if len(free):
            term_counts = cross_counts(mixture.terms, n_terms, mixture.components, n_types)
            resample_categories(
                categories, term_counts, free, tables, sweep.term_power, rng.random(len(free))
            )
        if sweep.is_recorded:
            trace.append(_log_joint(mixture, categories, priors))
    state = BCFState(categories.of_term.astype(np.int32), components_in_input_order(mixture))
    return state, np.array(trace)


def _free_terms(fixed: Bools | None, n_terms: int) -> Ints:
    if fixed is None:
        return np.arange(n_terms)
    if np.shape(fixed) != (n_terms,):
        raise InputError(f"fixed must be true or false for each of the {n_terms:,} terms.")
    return np.flatnonzero(np.logical_not(fixed))


def _log_joint(mixture: Mixture, categories: Groups, priors: BCFPriors) -> float:
    sizes = np.bincount(categories.of_term, minlength=priors.n_categories)
    return (
        log_evidence(sizes, priors.alpha)
        + log_evidence(categories.counts[:, : priors.n_feature_types], priors.beta)
        + log_evidence_of_words(mixture)
    )
