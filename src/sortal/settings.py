"""How a model is learnt from text. A model stores these, so that an update can follow them."""

from dataclasses import dataclass
from typing import Literal

Method = Literal["consensus", "bcf", "bayescat", "strudel", "nonparametric"]
Only = Literal["categories", "predicability"]

PAPERS_MAX_AGE = 10.0
MAX_TREES = 8


@dataclass(frozen=True)
class ContextSettings:
    """Which words around a mention make its stimulus."""

    window: int | None = 3  # content words on either side; None is the whole sentence
    only_nouns_verbs_adjectives: bool = False  # else names count too
    familiar_words: tuple[str, ...] | None = None  # if given, no other lemma counts
    keep_repeats: bool = False  # whether the term's other uses in the sentence count


@dataclass(frozen=True)
class TextSettings:
    """How text becomes evidence, and evidence becomes stimuli."""

    language: str = "en"
    tagger: str | None = None
    max_mentions: int = 1000
    own_articles: bool = False  # whether every sentence of a document titled by a term counts
    contexts: ContextSettings = ContextSettings()
    stop: tuple[str, ...] = ()  # words and patterns that are neither terms nor features
    keep_duplicates: bool = False  # and templates


@dataclass(frozen=True)
class CategorySettings:
    """A number that is None comes from the data, or from the paper for the paper's methods."""

    method: Method = "consensus"
    categories: int | None = None
    feature_types: int | None = None
    sweeps: int | None = None
    chains: int | None = None
    encoder: str | None = None


@dataclass(frozen=True)
class LearnSettings:
    text: TextSettings = TextSettings()
    categories: CategorySettings = CategorySettings()
    only: Only | None = None
    seed: int = 0
