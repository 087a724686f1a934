"""Vectors from a pretrained sentence-transformers model."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from sortal.errors import InputError, import_extra
from sortal.evidence.arrays import Floats
from sortal.languages import language_named


@lru_cache(1)
def load_encoder(name: str) -> Any:
    """A model on the hub, or in a folder."""
    library = import_extra("sentence_transformers", "encoder")
    try:
        return library.SentenceTransformer(name)
    except Exception as error:  # each of a broken folder's files has its own kind of error
        cause = str(error).partition("\n")[0]
        raise InputError(f"Cannot load the encoder '{name}': {cause}") from error


def encode_words(name: str, words: Sequence[str]) -> Floats:
    """Words as they stand, with no prompt."""
    distinct, places = np.unique(words, return_inverse=True)
    options = {"normalize_embeddings": True, "show_progress_bar": False}
    return np.asarray(load_encoder(name).encode(distinct.tolist(), **options))[places]


def encode_terms(encoder: Any, terms: Sequence[str], language: str) -> Floats:
    prompts = language_named(language).encoder_prompts
    texts = [prompt.format(term) for prompt in prompts for term in terms]
    vectors = encoder.encode(texts, normalize_embeddings=True, show_progress_bar=False)
    return np.reshape(vectors, (len(prompts), len(terms), -1)).sum(axis=0)
