"""The evidence about the terms that are to be placed, in each form that a method may learn from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.halves import HalfCounts, shuffled_places
from sortal.evidence.mentions import MentionSample
from sortal.evidence.pairs import PairCounts
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.text import TextEvidence
from sortal.evidence.vectors import TermVectors
from sortal.evidence.vocabulary import encode
from sortal.languages import language_named
from sortal.settings import TextSettings
from sortal.text.contexts import context_tokens, distances, stimuli_from, stimuli_of
from sortal.text.encoder import encode_terms, load_encoder
from sortal.text.properties import Properties
from sortal.text.views import count_views


@dataclass(frozen=True, eq=False)
class TermEvidence:
    sample: MentionSample
    pairs: PairCounts
    settings: TextSettings
    vectors: TermVectors | None = None

    @classmethod
    def of(
        cls,
        evidence: TextEvidence,
        settings: TextSettings,
        terms: list[str] | None = None,
        vectors: TermVectors | None = None,
    ) -> "TermEvidence":
        """About the given terms, or else those that have a mention."""
        sample = evidence.sample.of_terms(terms) if terms else evidence.sample.of_mentioned_terms()
        return cls(sample, evidence.pairs, settings, vectors)

    @property
    def terms(self) -> list[str]:
        return self.sample.terms

    @cached_property
    def mentions(self) -> Ints:
        """How many of each term's mentions were sampled."""
        return np.bincount(self.sample.mentions.term_ids, minlength=len(self.terms))

    @cached_property
    def stimuli(self) -> Stimuli:
        return stimuli_of(self.sample, self.settings.contexts, self.settings.language)

    @cached_property
    def describing_stimuli(self) -> Stimuli:
        """Without names and the rarest words, which make feature types that are hard to read."""
        contexts = replace(self.settings.contexts, only_nouns_verbs_adjectives=True)
        stimuli = stimuli_of(self.sample, contexts, self.settings.language)
        common = stimuli.without_rare_words(max(2, round(len(stimuli) ** 0.5 / 55)))
        return next((some for some in (common, stimuli) if some.words), self.stimuli)

    def whole_sentences(self) -> tuple[Stimuli, Floats]:
        """Stimuli with no window, and each word's distance from its mention."""
        contexts = replace(self.settings.contexts, window=None)
        tokens = context_tokens(self.sample, contexts, self.settings.language)
        return stimuli_from(self.sample, tokens), distances(self.sample.mentions, tokens)

    def properties(self) -> Properties:
        return Properties.of(self.sample, self.settings.contexts, self.settings.language)

    @cached_property
    def places(self) -> Floats:
        """For each sentence, a number from 0 to 1 by which the text is cut into parts."""
        return shuffled_places(self.sample)

    @property
    def half_of_sentence(self) -> Ints:
        return (self.places >= 0.5).astype(np.int8)

    def view_counts(self) -> dict[str, HalfCounts]:
        return count_views(self.sample, self.half_of_sentence, self.settings)

    def heads(self) -> Ints:
        """A number for each term's head word, which ski pole shares with pole."""
        head = 0 if language_named(self.settings.language).head_first else -1
        return encode([term.lower().split()[head] for term in self.terms])[1]

    def encoded(self, encoder: str) -> Floats:
        return encode_terms(load_encoder(encoder), self.terms, self.settings.language)
