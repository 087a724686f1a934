"""The views of the terms, each with its weight."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sortal.categories.consensus.embedding import View, word_vectors
from sortal.categories.summaries import word_counts
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import centred, ppmi
from sortal.evidence.stimuli import Stimuli
from sortal.progress import step
from sortal.settings import LearnSettings

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence


# For each counted view: its weight, and the power to which a cell's log count is raised.
_COUNTED_VIEWS = {
    "wide window": (0.9, 1.0),
    "narrow window": (0.2, 1.0),
    "nearest words": (0.15, 0.5),
    "lists": (1.3, 0.5),
    "broader nouns": (0.8, 1.0),
    "connectors": (0.35, 0.5),
    "predicates": (0.15, 0.5),
    "head noun": (0.3, 0.0),
}
_WORD_VECTORS_WEIGHT, _ENCODER_WEIGHT = 0.9, 4.0


class Views(NamedTuple):
    """What `Consensus` learns from."""

    terms: list[str]
    mentions: Ints
    by_name: dict[str, View]

    @classmethod
    def of_stimuli(cls, stimuli: Stimuli) -> "Views":
        """One view: the words of each term's stimuli."""
        terms, n_terms = stimuli.term_of_stimulus, len(stimuli.terms)
        view = View(ppmi(word_counts(stimuli, terms, n_terms)), 1.0)
        return cls(stimuli.terms, np.bincount(terms, minlength=n_terms), {"words": view})


def gather_views(evidence: "TermEvidence", settings: LearnSettings) -> Views:
    with step("Counting the views"):
        views = _counted_views(evidence)
        views["word vectors"] = _word_vector_view(evidence, settings.seed)
    if encoder := settings.categories.encoder:
        with step("Encoding the terms"):
            views["encoder"] = encoder_view(evidence.encoded(encoder))
    return Views(evidence.terms, evidence.mentions, views)


def _counted_views(evidence: "TermEvidence") -> dict[str, View]:
    counts = evidence.view_counts()
    return {
        name: View(ppmi(counts[name], power), weight)
        for name, (weight, power) in _COUNTED_VIEWS.items()
    }


def _word_vector_view(evidence: "TermEvidence", seed: int) -> View:
    counts, rows = evidence.cooccurrences()
    return View(centred(word_vectors(counts, seed)[rows]), _WORD_VECTORS_WEIGHT)


def encoder_view(vectors: Floats) -> View:
    return View(centred(vectors), _ENCODER_WEIGHT)
