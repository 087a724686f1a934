"""The words around the terms, and vectors in which words of like use lie close."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array

from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.linear import ppmi, randomised_svd
from sortal.evidence.mentions import MentionSample
from sortal.languages.frequencies import general_frequency
from sortal.settings import ContextSettings
from sortal.text.contexts import context_tokens, distances, is_content
from sortal.text.phrases import Phrases

_MOST_WORDS = 10_000
_WINDOW = 5  # content words on either side
_DIMENSIONS, _WORDS_A_DIMENSION = 200, 10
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
        sentences, mentions = sample.sentences, sample.mentions
        counted = is_content(sentences, _WHOLE_SENTENCE, language) & ~phrases.inside_term
        counted[mentions.stops[mentions.stops > mentions.starts] - 1] = True
        names, word_of_name = _commonest(phrases, counted)
        word_of_token = np.where(counted, word_of_name[phrases.name_of], -1)
        counts = _cooccurrences(word_of_token, sentences.sentence_of_token, len(names))
        rank = min(_DIMENSIONS, len(names) // _WORDS_A_DIMENSION + 2)
        vectors, _ = randomised_svd(ppmi(counts), rank, np.random.default_rng(seed))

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


def _commonest(phrases: Phrases, counted: Bools) -> tuple[Ints, Ints]:
    """The names that are kept, and each name's position among those or -1."""
    uses = np.bincount(phrases.name_of[counted], minlength=len(phrases.names))
    common = np.argsort(-uses, kind="stable")[:_MOST_WORDS]
    names = np.union1d(common[uses[common] > 1], phrases.term_names)
    positions = np.full(len(uses), -1, np.int32)
    positions[names] = np.arange(len(names))
    return names, positions


def _cooccurrences(word_of_token: Ints, sentence_of_token: Ints, size: int) -> csr_array:
    tokens = np.flatnonzero(word_of_token >= 0)
    words, sentence = word_of_token[tokens], sentence_of_token[tokens]
    counts = csr_array((size, size), dtype=np.float32)
    for distance in range(1, _WINDOW + 1):
        together = sentence[distance:] == sentence[:-distance]
        cells = (words[distance:][together], words[:-distance][together])
        weights = np.full(len(cells[0]), distance**-0.5, np.float32)
        counts += coo_array((weights, cells), counts.shape).tocsr()
    return counts + counts.T
