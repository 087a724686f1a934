"""The evidence about the terms that have a mention, in each form that a method may learn from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.mentions import MentionSample
from sortal.evidence.pairs import PairCounts
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.text import TextEvidence
from sortal.settings import TextSettings
from sortal.text.contexts import context_tokens, distances, stimuli_from, stimuli_of
from sortal.text.encoder import encode_terms, load_encoder
from sortal.text.properties import Properties
from sortal.text.views import count_cooccurrences, count_views


@dataclass(frozen=True, eq=False)
class TermEvidence:
    sample: MentionSample
    pairs: PairCounts
    settings: TextSettings

    @classmethod
    def of(cls, evidence: TextEvidence, settings: TextSettings) -> "TermEvidence":
        return cls(evidence.sample.of_mentioned_terms(), evidence.pairs, settings)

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

    def view_counts(self) -> dict[str, csr_array]:
        return count_views(self.sample, self.pairs, self.settings.contexts, self.settings.language)

    def cooccurrences(self) -> tuple[csr_array, Ints]:
        return count_cooccurrences(self.sample, self.settings.contexts, self.settings.language)

    def encoded(self, encoder: str) -> Floats:
        return encode_terms(load_encoder(encoder), self.terms, self.settings.language)
