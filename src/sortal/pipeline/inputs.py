"""The estimators' input, cut from the evidence that a model of text keeps."""

from sortal.categories.consensus.views import Views, gather_views
from sortal.evidence.pairs import PairCounts
from sortal.evidence.stimuli import Stimuli
from sortal.model.categories import Terms
from sortal.model.corpus import Corpus, Reading
from sortal.model.parts import Parts
from sortal.text.term_evidence import TermEvidence
from sortal.workers import on_one_thread


def stimuli_of(model: Parts) -> Stimuli:
    """The model's sampled mentions with their context words, for `BCF` and `BayesCat`.

    Args:
        model: A model of text.
    """
    return _evidence(model).stimuli


def connector_counts_of(model: Parts) -> PairCounts:
    """How many distinct connectors link each term to each property, for `Strudel`.

    Args:
        model: A model of text.
    """
    return _evidence(model).properties().connector_counts()


def views_of(model: Parts) -> Views:
    """The views of the terms that the default method learns from, for `Consensus`.

    Args:
        model: A model of text.
    """
    return on_one_thread(gather_views, _evidence(model), model.part(Reading).settings)


def _evidence(model: Parts) -> TermEvidence:
    terms = model.part(Terms).names if model.has(Terms) else None
    corpus = model.part(Corpus)
    return TermEvidence.of(
        corpus.evidence, model.part(Reading).settings.text, terms, corpus.vectors
    )
