"""The estimators' input, cut from the evidence that a model of text keeps."""

from sortal.evidence.pairs import PairCounts
from sortal.evidence.stimuli import Stimuli
from sortal.model.corpus import Corpus, Reading
from sortal.model.parts import Parts
from sortal.pipeline.outcome import Material
from sortal.text.properties import Properties


def stimuli_of(model: Parts) -> Stimuli:
    """The model's sampled mentions with their context words, for `BCF` and `BayesCat`.

    Args:
        model: A model of text.
    """
    return _material(model).stimuli


def connector_counts_of(model: Parts) -> PairCounts:
    """How many distinct connectors link each term to each property, for `Strudel`.

    Args:
        model: A model of text.
    """
    return properties_of(_material(model)).connector_counts()


def properties_of(material: Material) -> Properties:
    text = material.settings.text
    return Properties.of(material.sample, text.contexts, text.language)


def _material(model: Parts) -> Material:
    evidence = model.part(Corpus).evidence
    sample = evidence.sample.of_mentioned_terms()
    return Material(sample, evidence.pairs, model.part(Reading).settings)
