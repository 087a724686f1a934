"""Stimuli drawn from BCF itself, so that the right categories are known."""

import numpy as np

from sortal.evidence.arrays import Ragged
from sortal.evidence.stimuli import Stimuli

WORDS_IN_A_CONTEXT = 6


def planted_stimuli(n_categories, n_types, n_terms, n_words, n_mentions, seed):
    """The stimuli in random order, and each term's category."""
    rng = np.random.default_rng(seed)
    words_of_type = rng.dirichlet(np.full(n_words, 0.02), n_types)
    types_of_category = rng.dirichlet(np.full(n_types, 0.3), n_categories)
    categories = np.arange(n_terms) % n_categories
    terms = rng.permutation(np.repeat(np.arange(n_terms), n_mentions))
    types = rng.multinomial(1, types_of_category[categories[terms]]).argmax(axis=1)
    words = np.empty((len(terms), WORDS_IN_A_CONTEXT), int)
    for g, shares in enumerate(words_of_type):
        words[types == g] = rng.choice(n_words, words[types == g].shape, p=shares)
    contexts = Ragged.of_lengths(np.full(len(terms), WORDS_IN_A_CONTEXT), words.ravel())
    names = [f"term {n}" for n in range(n_terms)], [f"word {n}" for n in range(n_words)]
    return Stimuli(*names, terms, contexts), categories
