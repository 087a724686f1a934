"""The default method's second half: BCF with the categories fixed finds the feature types."""

from typing import NamedTuple

import numpy as np

from sortal.categories.alignment import numbered_like
from sortal.categories.bcf_chain import BCFPriors, BCFState, random_start, run_chain
from sortal.categories.membership import largest_first
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.stimuli import Stimuli
from sortal.progress import step

_ROUND, _MOST_ROUNDS = 10, 15  # sweeps between looks at the log joint
_SETTLED = 0.002  # nats a word, gained in a round
_SMALLEST_SHARE = 0.3  # of an even share among the types that the chain starts with
_FEWEST_STIMULI = 8
# A larger prior on words leaves more types empty. That prunes a number chosen from the data, but
# would waste part of one that the user asked for.
_PRUNING_PRIOR, _FILLING_PRIOR = 0.2, 0.04


class TypeFit(NamedTuple):
    type_of_stimulus: Ints
    sweeps: Ints
    log_joint: Floats


def fit_feature_types(
    stimuli: Stimuli,
    categories: Ints,
    n_feature_types: int | None,
    seed: int,
    start: Ints | None = None,
) -> TypeFit:
    """Sweep until the log joint settles. Unless their number is given, small types dissolve.

    `start` has an earlier type for each stimulus, or -1. The types then keep their numbers.
    """
    rng, n_categories = np.random.default_rng(seed), int(categories.max()) + 1
    n_types = n_feature_types or int(
        np.clip(max(len(stimuli) ** 0.5 / 4.5, 2 * n_categories), 2, 128)
    )
    roots = np.sqrt(np.bincount(stimuli.contexts.values, minlength=len(stimuli.words)))
    gamma = (_FILLING_PRIOR if n_feature_types else _PRUNING_PRIOR) * roots / roots.mean()
    fewest = max(_FEWEST_STIMULI, _SMALLEST_SHARE * len(stimuli) / n_types)
    fixed, trace = np.ones(len(categories), bool), list[float]()

    def run_round(types: Ints, n_types: int) -> Ints:
        priors = BCFPriors(n_categories, n_types, gamma=gamma)
        state = BCFState(categories, types)
        state, log_joint = run_chain(stimuli, priors, state, np.ones(_ROUND), rng, fixed)
        trace.append(log_joint[-1])
        return state.type_of_stimulus

    types = random_start(stimuli, BCFPriors(n_categories, n_types), rng).type_of_stimulus
    if start is not None:
        types = np.where((start >= 0) & (start < (n_feature_types or np.inf)), start, types)
        n_types = max(n_types, int(types.max()) + 1)
    with step("Finding feature types", _MOST_ROUNDS) as advance:
        while len(trace) < _MOST_ROUNDS and not _has_settled(trace, len(stimuli.contexts.values)):
            types = run_round(types, n_types)
            advance(1)
        while not n_feature_types and (kept := _large_types(types, n_types, fewest)) < n_types:
            types = largest_first(types)
            small, n_types = types >= kept, kept
            types[small] = rng.integers(kept, size=small.sum())
            types = run_round(types, n_types)
    types = largest_first(types) if start is None else numbered_like(largest_first(types), start)
    return TypeFit(types, _ROUND * np.arange(1, len(trace) + 1), np.array(trace))


def _has_settled(trace: list[float], n_words: int) -> bool:
    """Two rounds are compared, since the log joint of a settled chain still wanders."""
    return len(trace) > 3 and trace[-1] - trace[-3] < 2 * _SETTLED * n_words


def _large_types(types: Ints, n_types: int, fewest: float) -> int:
    return max(1, int((np.bincount(types, minlength=n_types) >= fewest).sum()))
