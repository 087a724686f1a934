"""The words around the terms, and vectors in which words of like use lie close."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.linear import leading_subspace, orthonormal, ppmi
from sortal.evidence.mentions import MentionSample
from sortal.languages.frequencies import general_frequency
from sortal.settings import ContextSettings
from sortal.text.contexts import context_tokens, distances, is_content
from sortal.text.phrases import Phrases

_MOST_WORDS = 10_000
_WINDOW = 5  # content words on either side
_DIMENSIONS, _WORDS_A_DIMENSION = 200, 10
_CELLS_A_WORD = 80
_WHOLE_SENTENCE = ContextSettings(window=None)


@dataclass(frozen=True, eq=False)
class WordSpace:
    """The commonest content words of the sampled sentences, and the terms, each as one word."""

    words: list[str]
    general: Floats  # each word's frequency in the language at large
    word_of_token: Ints  # or -1
    word_of_term: Ints
    vectors: Floats  # every dimension has the same scale
    contexts: csr_array  # mentions by the words of their sentences; a nearer word weighs more

    @classmethod
    def of(cls, sample: MentionSample, phrases: Phrases, language: str, seed: int) -> "WordSpace":
        sentences, mentions, phrases = (
            sample.sentences,
            sample.mentions,
            _as_lemmas(phrases, sample),
        )
        counted = is_content(sentences, _WHOLE_SENTENCE, language) & ~phrases.inside_term
        counted[mentions.stops[mentions.stops > mentions.starts] - 1] = True
        names, word_of_name = _commonest(phrases, counted)
        word_of_token = np.where(counted, word_of_name[phrases.name_of], -1)
        vectors = _vectors(
            ppmi(_cooccurrences(word_of_token, sentences.sentence_of_token, len(names))), seed
        )

        tokens = context_tokens(sample, _WHOLE_SENTENCE, language)
        tokens = tokens.where(word_of_token[tokens.values] >= 0)
        cells = (distances(mentions, tokens) ** -0.5, word_of_token[tokens.values], tokens.offsets)
        contexts = csr_array(cells, (len(mentions), len(names)))
        contexts.sum_duplicates()
        words = [phrases.names[name] for name in names.tolist()]
        general = np.array([general_frequency(word, language) for word in words], np.float32)
        return cls(
            words, general, word_of_token, word_of_name[phrases.term_names], vectors, contexts
        )


def _as_lemmas(phrases: Phrases, sample: MentionSample) -> Phrases:
    """A term that is listed as "Foot" is the word "foot", if that is mostly its lemma."""
    mentions, names = sample.mentions, np.arange(len(phrases.names), dtype=np.int32)
    lowered = sample.sentences.words.positions_of([term.lower() for term in sample.terms])
    agrees = sample.sentences.lemmas[mentions.stops - 1] == lowered[mentions.term_ids]
    is_lemma = np.bincount(mentions.term_ids, agrees - 0.5, len(lowered)) > 0
    is_lemma &= ~np.isin(lowered, phrases.term_names)
    if not is_lemma.any():
        return phrases
    names[phrases.term_names[is_lemma]] = lowered[is_lemma]
    return replace(phrases, name_of=names[phrases.name_of], term_names=names[phrases.term_names])


def _commonest(phrases: Phrases, counted: Bools) -> tuple[Ints, Ints]:
    """The names that are kept, and each name's position among those or -1."""
    uses = np.bincount(phrases.name_of[counted], minlength=len(phrases.names))
    common = np.argsort(-uses, kind="stable")[:_MOST_WORDS]
    names = np.union1d(common[uses[common] > 1], phrases.term_names)
    positions = np.full(len(uses), -1, np.int32)
    positions[names] = np.arange(len(names))
    return names, positions


def _cooccurrences(word_of_token: Ints, sentence_of_token: Ints, size: int) -> csr_array:
    """Words by words. A nearer word weighs more."""
    tokens = np.flatnonzero(word_of_token >= 0)
    words = word_of_token[tokens].astype(np.min_scalar_type(size**2))
    sentence, counts = sentence_of_token[tokens], csr_array((size, size), dtype=np.float32)
    for distance in range(1, _WINDOW + 1):
        first, second = words[distance:], words[:-distance]
        keys = np.minimum(first, second) * size + np.maximum(first, second)
        # NumPy sorts plain numbers several times as fast as SciPy sums duplicate cells.
        keys, uses = np.unique(
            keys[sentence[distance:] == sentence[:-distance]], return_counts=True
        )
        offsets = np.searchsorted(keys, size * np.arange(size + 1, dtype=keys.dtype))
        cells = (uses.astype(np.float32), (keys % size).astype(np.int32), offsets.astype(np.int32))
        counts += csr_array(cells, counts.shape) * distance**-0.5
    return counts + counts.T


def _vectors(table: csr_array, seed: int) -> Floats:
    """The table's leading axes. Its strongest cells are enough to find them, in far less time."""
    size, strongest = table.shape[0], table.copy()
    if (surplus := table.nnz - _CELLS_A_WORD * size) > 0:
        strongest.data *= table.data >= np.partition(table.data, surplus)[surplus]
        strongest.eliminate_zeros()
    rank = min(_DIMENSIONS, size // _WORDS_A_DIMENSION + 2)
    return orthonormal(table @ leading_subspace(strongest.T, rank, np.random.default_rng(seed)))
