"""One chain of BayesCat's collapsed Gibbs sampler, as functions on arrays."""

from dataclasses import dataclass

import numpy as np

from sortal.categories.annealing import Seed, sweeps_at
from sortal.categories.mixture import (
    check_priors,
    components_in_input_order,
    log_evidence,
    log_evidence_of_words,
    mixture_of,
)
from sortal.categories.mixture_sweep import Groups, resample_components
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.stimuli import Stimuli


@dataclass(frozen=True, eq=False)
class BayesCatPriors:
    """The model's size and priors. `gamma` is one number, or one for each word."""

    n_categories: int
    alpha: float = 0.7
    beta: float = 0.1
    gamma: float | Floats = 0.1


def random_start(stimuli: Stimuli, priors: BayesCatPriors, seed: Seed) -> Ints:
    rng = np.random.default_rng(seed)
    return rng.integers(priors.n_categories, size=len(stimuli), dtype=np.int32)


def run_chain(
    stimuli: Stimuli,
    priors: BayesCatPriors,
    category_of_stimulus: Ints,
    temperatures: Floats,
    seed: Seed,
) -> tuple[Ints, Floats]:
    """Sweep once at each temperature. A stimulus of term c draws its category from

        P(k) ∝ (n_k + α) × (n_kc + β) / (n_k + Cβ) × P(words | k)

    Returns each stimulus's category, and the log joint after every tenth sweep and after the last.
    """
    rng, n_terms = np.random.default_rng(seed), len(stimuli.terms)
    check_priors(alpha=priors.alpha, beta=priors.beta)
    mixture = mixture_of(stimuli, category_of_stimulus, priors.n_categories, priors.gamma)
    terms = Groups.tally(mixture, np.arange(n_terms), n_terms, priors.beta)
    terms = terms._replace(a=float(priors.alpha), b=float(n_terms * priors.beta))
    trace = []
    for sweep in sweeps_at(temperatures):
        resample_components(mixture, terms, sweep.stimulus_power, rng.random(len(stimuli)))
        if sweep.is_recorded:
            term_counts = terms.counts[:, : priors.n_categories]
            trace.append(
                log_evidence(term_counts.sum(axis=0), priors.alpha)
                + log_evidence(term_counts.T, priors.beta)
                + log_evidence_of_words(mixture)
            )
    return components_in_input_order(mixture), np.array(trace)
