"""What every method of learning categories is given, and what it gives back."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.ensemble import Ensemble
from sortal.evidence.arrays import Ints
from sortal.evidence.mentions import MentionSample
from sortal.evidence.pairs import PairCounts
from sortal.evidence.stimuli import Stimuli
from sortal.model.categories import FeatureTypes, Traces
from sortal.model.descriptions import Features
from sortal.model.predictors import Predictor
from sortal.settings import LearnSettings
from sortal.text.contexts import stimuli_of


@dataclass(frozen=True, eq=False)
class Material:
    """The evidence about the terms that have a mention."""

    sample: MentionSample
    pairs: PairCounts
    settings: LearnSettings

    @cached_property
    def stimuli(self) -> Stimuli:
        return stimuli_of(self.sample, self.settings.text.contexts, self.settings.text.language)

    @cached_property
    def mentions(self) -> Ints:
        """How many of each term's mentions were sampled."""
        return np.bincount(self.sample.mentions.term_ids, minlength=len(self.sample.terms))


@dataclass(frozen=True, eq=False)
class Outcome:
    """Categories and feature types are numbered from 0, with none empty."""

    category_of: Ints
    ensemble: Ensemble  # over the method's own vectors for the terms
    features: Features
    predictor: Predictor
    feature_types: FeatureTypes | None = None
    type_of_mention: Ints | None = None
    traces: Traces | None = None
    list_partners: csr_array | None = None  # terms by the nouns that they are listed with
