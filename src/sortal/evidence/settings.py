"""How text becomes evidence, and evidence becomes stimuli. A model stores these."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ContextSettings:
    """Which words around a mention make its stimulus."""

    window: int | None = 3  # content words on either side; None is the whole sentence
    only_nouns_verbs_adjectives: bool = False
    familiar_words: tuple[str, ...] | None = None  # if given, no other lemma counts
    keep_repeats: bool = False  # whether the term's other uses in the sentence count


@dataclass(frozen=True)
class TextSettings:
    language: str = "en"
    tagger: str | None = None
    max_mentions: int = 1000
    own_articles: bool = False  # whether every sentence of a document titled by a term counts
    contexts: ContextSettings = ContextSettings()
