"""The default method's first half: short BCF chains and counted views settle the categories."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.annealing import reheating
from sortal.categories.bcf_chain import BCFPriors, count_tables, random_start, run_chain
from sortal.categories.embedding import View, centred, ppmi
from sortal.evidence.arrays import Floats, Ints, rank_in_group
from sortal.evidence.stimuli import Stimuli

CHAINS = 4
_SWEEPS, _STIMULI_A_TERM, _MOST_STIMULI = 40, 300, 400_000

# For each counted view: its weight, and the power to which a cell's log count is raised.
_COUNTED_VIEWS = {
    "wide window": (0.9, 1.0),
    "narrow window": (0.2, 1.0),
    "nearest words": (0.15, 0.5),
    "lists": (1.3, 0.5),
    "broader nouns": (0.8, 1.0),
    "connectors": (0.35, 0.5),
    "predicates": (0.15, 0.5),
    "head noun": (0.3, 0.0),
}
_CHAINS_WEIGHT, _WORD_VECTORS_WEIGHT, _ENCODER_WEIGHT = 0.35, 0.9, 4.0


def counted_views(counts: Mapping[str, csr_array]) -> dict[str, View]:
    return {
        name: View(ppmi(counts[name], power), weight)
        for name, (weight, power) in _COUNTED_VIEWS.items()
    }


def word_vector_view(vectors: Floats) -> View:
    return View(vectors, _WORD_VECTORS_WEIGHT)


def encoder_view(vectors: Floats) -> View:
    return View(centred(vectors), _ENCODER_WEIGHT)


def chains_view(profiles: Sequence[Ints]) -> View:
    """The chains' feature-type counts for each term, side by side."""
    return View(ppmi(csr_array(np.hstack(profiles)), 0.0), _CHAINS_WEIGHT)


def balanced(stimuli: Stimuli) -> Stimuli:
    """The first stimuli of each term, so that frequent terms do not outweigh the rest."""
    most = min(_STIMULI_A_TERM, max(10, _MOST_STIMULI // len(stimuli.terms)))
    return stimuli.take(np.flatnonzero(rank_in_group(stimuli.term_of_stimulus) < most))


def short_chain(stimuli: Stimuli, sweeps: int | None, seed: np.random.SeedSequence) -> Ints:
    """Terms by feature types: the counts after a short run of the paper's sampler."""
    priors = BCFPriors(
        n_categories=int(np.clip(1.5 * len(stimuli.terms) ** 0.5, 2, 64)),
        n_feature_types=int(np.clip(len(stimuli) ** 0.5 / 3, 4, 72)),
    )
    rng = np.random.default_rng(seed)
    start = random_start(stimuli, priors, rng)
    state, _ = run_chain(stimuli, priors, start, reheating(sweeps or _SWEEPS), rng)
    return count_tables(stimuli, priors, state).term_type_counts
