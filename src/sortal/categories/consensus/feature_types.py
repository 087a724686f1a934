"""The default method's second half: BCF with the categories fixed finds the feature types."""

from functools import partial
from typing import NamedTuple

import numpy as np

from sortal.categories.alignment import largest_first, numbered_like
from sortal.categories.bcf_chain import BCFPriors, BCFState, run_chain
from sortal.categories.spectra import gram_times, leading_eigenpairs
from sortal.categories.summaries import bags_of_words, marking_words, presence, word_counts
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.linear import centred, k_means, ppmi, spread_centres, unit_rows
from sortal.evidence.stimuli import Stimuli
from sortal.progress import step

_ROUND, _MOST_ROUNDS = 10, 15  # sweeps between looks at the log joint
_WARM_ROUNDS, _FEW_NEW = 2, 0.2  # enough, when only this share of the stimuli is new
_SETTLED = 0.002  # nats a word, gained in a round
_SMALLEST_SHARE = 0.3  # of an even share among the types that the chain starts with
_FEWEST_STIMULI = 8
# A larger prior on words leaves more types empty. That prunes a number chosen from the data, but
# would waste part of one that the user asked for.
_PRUNING_PRIOR, _FILLING_PRIOR = 0.2, 0.04
_BETA, _MOST_TYPES = 0.1, 128
_MOST_SAMPLED, _SAMPLED_A_TYPE = 200_000, 150  # stimuli, for the word vectors and for k-means
_WORD_DIMENSIONS, _LANCZOS_STEPS = 120, 6
_BLOCK = 10_000  # stimuli
_ATTRACTED = 2  # times as often as by chance
_LEAST_COHERENCE, _FEWEST_TO_COMPARE = 0.85, 10  # of the median type's; large types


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
    n_sweeps: int | None = None,
) -> TypeFit:
    """Sweep `n_sweeps` times, or else until the log joint settles.

    Unless their number is given, poor types then dissolve.
    `start` has an earlier type for each stimulus, or -1. The types then keep their numbers.
    """
    rng, n_categories = np.random.default_rng(seed), int(categories.max()) + 1
    plenty = max(len(stimuli) ** 0.5 / 4.5, 2 * n_categories)
    n_types = n_feature_types or int(np.clip(plenty, 2, _MOST_TYPES))
    roots = np.bincount(stimuli.contexts.values, minlength=len(stimuli.words)) ** 0.25
    gamma = (_FILLING_PRIOR if n_feature_types else _PRUNING_PRIOR) * roots / roots.mean()
    fewest = max(_FEWEST_STIMULI, _SMALLEST_SHARE * len(stimuli) / n_types)
    fixed, trace, lengths = np.ones(len(categories), bool), list[float](), list[int]()

    def run_round(types: Ints, n_types: int, length: int = _ROUND) -> Ints:
        priors = BCFPriors(n_categories, n_types, beta=_BETA, gamma=gamma)
        state = BCFState(categories, types)
        state, log_joint = run_chain(stimuli, priors, state, np.ones(length), rng, fixed)
        lengths.append(length)
        trace.append(log_joint[-1])
        return state.type_of_stimulus

    def dissolve(types: Ints, poor: Bools) -> Ints:
        """Each stimulus of a poor type starts again, in one of the others."""
        kept, moved = int((~poor).sum()), poor[types]
        types = (np.cumsum(~poor, dtype=np.int32) - 1)[types]
        types[moved] = rng.integers(kept, size=moved.sum())
        return run_round(types, kept)

    is_nearly_done = start is not None and (start < 0).mean() < _FEW_NEW
    most = n_sweeps or _ROUND * (_WARM_ROUNDS if is_nearly_done else _MOST_ROUNDS)
    with step("Finding feature types", most) as advance:
        if start is None:
            types = _clusters_of_contexts(stimuli, n_types, rng)
        else:
            usable = (start >= 0) & (start < (n_feature_types or np.inf))
            types = np.where(usable, start, rng.integers(n_types, size=len(start)))
            n_types = max(n_types, int(types.max()) + 1)
        for done in range(0, most, _ROUND):
            if not n_sweeps and _has_settled(trace, len(stimuli.contexts.values)):
                break
            types = run_round(types, n_types, min(_ROUND, most - done))
            advance(lengths[-1])
        if not n_feature_types:
            types = largest_first(types)
            large = np.bincount(types) >= fewest
            if start is None and (junk := _incoherent(stimuli, types, large)).any():
                types = dissolve(types, junk | ~large)
            while (small := np.bincount(types) < fewest).any() and not small.all():
                types = dissolve(types, small)
    types = largest_first(types) if start is None else numbered_like(largest_first(types), start)
    return TypeFit(types, np.cumsum(lengths), np.array(trace))


def _clusters_of_contexts(stimuli: Stimuli, n_types: int, rng: np.random.Generator) -> Ints:
    """A start by k-means on summed word vectors. From a random one, unrelated words stay mixed."""
    bags = bags_of_words(stimuli)
    sample = bags[rng.permutation(len(stimuli))[:_MOST_SAMPLED]]
    likeness_times = partial(gram_times, ppmi(sample.T @ sample).tocsc())
    squares, axes = leading_eigenpairs(
        likeness_times, len(stimuli.words), _WORD_DIMENSIONS, _LANCZOS_STEPS
    )
    vectors = centred(axes * squares.clip(min=0) ** 0.25)
    points = unit_rows(sample[: _SAMPLED_A_TYPE * n_types] @ vectors)
    weights = np.ones(len(points), np.float32)
    centres = k_means(points, weights, spread_centres(points, weights, n_types, rng))
    pulls = (vectors @ centres.T).astype(np.float32)
    blocks = (bags[first : first + _BLOCK] for first in range(0, len(stimuli), _BLOCK))
    return np.concatenate([(block @ pulls).argmax(axis=1) for block in blocks])


def _has_settled(trace: list[float], n_words: int) -> bool:
    """Two rounds are compared, since the log joint of a settled chain still wanders."""
    return len(trace) > 3 and trace[-1] - trace[-3] < 2 * _SETTLED * n_words


def _incoherent(stimuli: Stimuli, types: Ints, large: Bools) -> Bools:
    """The large types whose top words meet far less than is usual: heaps of unrelated senses."""
    if large.sum() < _FEWEST_TO_COMPARE:
        return np.zeros(len(large), bool)
    top, _, _ = marking_words(word_counts(stimuli, types, len(large)), 10)
    bags = presence(stimuli)
    coherence = np.zeros(len(large))
    for feature_type in np.flatnonzero(large).tolist():
        columns = bags[:, top[feature_type]]
        uses = columns.sum(axis=0)
        expected = np.outer(uses, uses) / len(stimuli)
        attracted = (columns.T @ columns).toarray() > _ATTRACTED * expected
        coherence[feature_type] = attracted.sum() / max(attracted.size, 1)
    return large & (coherence < _LEAST_COHERENCE * np.median(coherence[large]))
