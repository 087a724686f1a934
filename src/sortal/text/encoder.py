"""Term vectors from a pretrained sentence-transformers model."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from sortal.errors import InputError, import_extra
from sortal.evidence.arrays import Floats

# Asked what kind of thing a term is, an encoder stresses its kind over its topic.
_ENGLISH_PROMPTS = ("a {} is a kind of", "{} and other", "what category does {} belong to?")


@lru_cache(1)
def load_encoder(name: str) -> Any:
    """A model on the hub, or in a folder."""
    library = import_extra("sentence_transformers", "encoder")
    try:
        return library.SentenceTransformer(name)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"Cannot load the encoder '{name}': {cause}") from error


def encode_terms(encoder: Any, terms: Sequence[str], language: str) -> Floats:
    prompts = _ENGLISH_PROMPTS if language == "en" else ("{}",)
    texts = [prompt.format(term) for prompt in prompts for term in terms]
    vectors = encoder.encode(texts, normalize_embeddings=True, show_progress_bar=False)
    return np.reshape(vectors, (len(prompts), len(terms), -1)).sum(axis=0)
