"""What BCF and BayesCat share: each stimulus has one component, which emits all its words.

A component is a feature type in BCF and a category in BayesCat. These are the tables that a sweep
works on, laid out for speed, and the terms of the log joint.
"""

import math
from typing import NamedTuple

import numpy as np

from sortal import limits
from sortal.categories.lanes import WIDTH, padded_zeros
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints, offsets_of
from sortal.evidence.stimuli import Stimuli
from sortal.jit import kernel

LOOK_AHEAD = 24  # a word's row of counts is fetched this many tokens before it is needed
LEAST_PRIOR, _GREATEST_PRIOR = 1e-8, 1e6
_LONGEST_PIECE = 12


class Mixture(NamedTuple):
    """Stimuli stand shortest first, so that the lengths of loops are predictable.

    Words have rows in order of frequency, to keep the busy ones in the cache. A word that occurs
    once never counts for another stimulus, so all such words share row 0, which stays empty.
    """

    # For each stimulus
    order: Ints  # its place in the input
    offsets: Ints  # where its tokens start
    terms: Ints
    components: Ints
    # For each token, with r the earlier occurrences of its word in its stimulus
    rows: Ints  # where its word's row starts in `word_counts`
    token_priors: Floats  # γ_w + r
    own_counts: Ints  # how much its own stimulus adds to that row
    # For each component
    word_counts: Ints  # n_gw, row after row
    word_totals: Ints  # n_g
    sizes: Ints  # m_g
    n_components: int
    # Constants
    row_priors: Floats  # γ_w
    total_word_prior: float  # Σγ
    log_prior_of_single_words: float
    piece: int  # so many words' probabilities can be multiplied within float32's range
    first_weight: float  # what such a product starts from


def mixture_of(
    stimuli: Stimuli,
    components: Ints,
    n_components: int,
    gamma: float | Floats,
    stream_words: int | None = None,
    by_length: bool = True,
) -> Mixture:
    """Count the stimuli, each in its given component.

    If they are part of a stream, which holds `stream_words` in all, word w has row w + 1, so that
    the stream's tables can take the place of these. A sweep needs them `by_length`.
    """
    offsets, words = stimuli.contexts.offsets, stimuli.contexts.values
    _check(stimuli, components, n_components, gamma)
    word_priors = np.full(len(stimuli.words), gamma, np.float64)
    frequencies = np.bincount(words, minlength=len(stimuli.words))
    repeated = _rough_order(frequencies)[::-1][: np.count_nonzero(frequencies > 1)]
    if stream_words is not None:
        repeated = np.arange(len(stimuli.words))
    cells = (len(repeated) + 1) * math.ceil(n_components / WIDTH) * WIDTH
    limits.COUNTS.check(max(cells, len(words), len(stimuli)), "The evidence")
    word_counts = padded_zeros(len(repeated) + 1, n_components, np.int32)
    row_of_word = np.zeros(len(stimuli.words), np.uint32)
    row_of_word[repeated] = np.arange(1, len(word_counts)) * word_counts.shape[1]
    lengths = stimuli.contexts.lengths
    order = _rough_order(lengths) if by_length else np.arange(len(lengths))
    mixture = Mixture(
        order,
        offsets_of(lengths[order]).astype(np.uint32),
        stimuli.term_of_stimulus[order].astype(np.uint32),
        components[order].astype(np.uint32),
        np.zeros(len(words) + LOOK_AHEAD, np.uint32),
        np.zeros(len(words), np.float32),
        np.zeros(len(words), np.int32),
        word_counts.ravel(),
        padded_zeros(1, n_components, np.int32).ravel(),
        padded_zeros(1, n_components, np.int32).ravel(),
        int(n_components),
        np.concatenate([[1.0], word_priors[repeated]]),
        float(word_priors.sum()) or 1.0,
        float(np.log(word_priors[frequencies == 1]).sum()),
        *_safe_piece(word_priors, lengths, stream_words or len(words)),
    )
    _fill(
        mixture, offsets[order].astype(np.int64), words.astype(np.uint32), row_of_word, word_priors
    )
    return mixture


def components_in_input_order(mixture: Mixture) -> Ints:
    components = np.empty(len(mixture.order), np.int32)
    components[mixture.order] = mixture.components
    return components


def cross_counts(rows: Ints, n_rows: int, components: Ints, n_components: int) -> Ints:
    """How often each row meets each component."""
    cells = rows.astype(np.intp) * n_components + components
    return np.bincount(cells, minlength=n_rows * n_components).reshape(n_rows, n_components)


def word_counts_of(stimuli: Stimuli, components: Ints, n_components: int) -> Ints:
    """n_gw, with a row for every word."""
    of_token = np.repeat(components, stimuli.contexts.lengths)
    return cross_counts(stimuli.contexts.values, len(stimuli.words), of_token, n_components)


def log_evidence_of_words(mixture: Mixture) -> float:
    """log P(words | components), with each component's distribution integrated out."""
    counts = mixture.word_counts.reshape(len(mixture.row_priors), -1)
    return (
        mixture.log_prior_of_single_words
        + _sum_log_rising(counts, mixture.row_priors)
        - _sum_with_one_prior(mixture.word_totals, mixture.total_word_prior)
    )


def log_evidence(counts: Ints, prior: float) -> float:
    """The log probability of each row's draws under a symmetric Dirichlet, summed over rows."""
    totals, total_prior = counts.sum(axis=-1), prior * counts.shape[-1]
    return _sum_with_one_prior(counts, prior) - _sum_with_one_prior(totals, total_prior)


def check_priors(**priors: float | Floats) -> None:
    for name, prior in priors.items():
        values = np.asarray(prior)
        is_numeric = values.dtype.kind in "iuf"
        if not (is_numeric and np.all((values >= LEAST_PRIOR) & (values <= _GREATEST_PRIOR))):
            raise InputError(f"{name} must lie between {LEAST_PRIOR:g} and {_GREATEST_PRIOR:g}.")


def check_indices(what: str, indices: Ints, length: int, n_choices: int) -> None:
    """Kernels check no bounds, so whatever they index with is checked here."""
    if len(indices) != length or (length and not 0 <= indices.min() <= indices.max() < n_choices):
        raise InputError(f"{what} must be {length:,} numbers from 0 to {n_choices - 1:,}.")


def _check(stimuli: Stimuli, components: Ints, n_components: int, gamma: float | Floats) -> None:
    if np.shape(gamma) not in ((), (len(stimuli.words),)):
        raise InputError(
            f"gamma must be one number, or one for each of {len(stimuli.words):,} words."
        )
    check_priors(gamma=np.asarray(gamma))
    check_stimuli_indices(stimuli)
    check_indices("The stimuli's starting state", components, len(stimuli), n_components)


def check_stimuli_indices(stimuli: Stimuli) -> None:
    contexts = stimuli.contexts
    check_indices(
        "The stimuli's terms", stimuli.term_of_stimulus, len(contexts), len(stimuli.terms)
    )
    check_indices(
        "The context words", contexts.values, int(contexts.offsets[-1]), len(stimuli.words)
    )


def _rough_order(sizes: Ints) -> Ints:
    """Ascending, but with ties among the very large: 16 bits sort in linear time."""
    return np.argsort(np.minimum(sizes, 2**16 - 1).astype(np.uint16), kind="stable")


def _safe_piece(word_priors: Floats, lengths: Ints, n_words: int) -> tuple[int, float]:
    """A product starts near 2^90 and may fall by 2^190, as float32 spans 2^-126 to 2^127."""
    least, total = word_priors.min(initial=1), word_priors.sum() or 1.0
    headroom = min(total, 1)  # a denominator below 1 raises a product before its word lowers it
    bits_a_word = math.log2((n_words + total + 1) / (least * headroom))
    piece = max(1, min(int(190 / bits_a_word), int(lengths.max(initial=0)), _LONGEST_PIECE))
    return piece, float(2.0**90 * headroom**piece)


def _sum_with_one_prior(counts: Ints, prior: float) -> float:
    return _sum_log_rising(np.array(counts, np.int32).reshape(1, -1), np.array([prior], float))


@kernel()
def _sum_log_rising(counts: Ints, row_priors: Floats) -> float:
    """Σ log Γ(n + prior) / Γ(prior)"""
    result = 0.0
    for row in range(len(counts)):
        prior, n_seen = row_priors[row], 0
        for column in range(counts.shape[1]):
            if counts[row, column]:
                result += math.lgamma(counts[row, column] + prior)
                n_seen += 1
        result -= n_seen * math.lgamma(prior)
    return result


@kernel()
def _fill(m: Mixture, starts: Ints, words: Ints, row_of_word: Ints, word_priors: Floats) -> None:
    seen = np.zeros(len(word_priors), np.int32)
    for s in range(len(starts)):
        start, stop, g = np.int64(m.offsets[s]), np.int64(m.offsets[s + 1]), m.components[s]
        shift = starts[s] - start
        for i in range(start, stop):
            word = words[i + shift]
            m.rows[i], m.token_priors[i] = row_of_word[word], word_priors[word] + seen[word]
            seen[word] += 1
        for i in range(start, stop):
            m.own_counts[i] = seen[words[i + shift]] * (m.rows[i] > 0)
        for i in range(start, stop):
            seen[words[i + shift]] = 0
        m.word_totals[g] += stop - start
        m.sizes[g] += 1
    for s in range(len(starts)):  # on their own, these cache misses overlap
        for token in range(m.offsets[s], m.offsets[s + 1]):
            m.word_counts[m.rows[token] + m.components[s]] += m.rows[token] > 0
