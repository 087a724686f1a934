"""The views of the terms: each gives a term a row, from all the text and from each half of it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.halves import HalfCounts
from sortal.evidence.linear import ppmi
from sortal.evidence.stimuli import Stimuli
from sortal.progress import step
from sortal.settings import LearnSettings

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence

_COUNT_POWER = 1 / 3  # of the log of a count, by which its PPMI is multiplied


class View(NamedTuple):
    """A row of length 1 or 0 for each term, and the mentions behind it."""

    rows: csr_array | Floats
    mentions: Ints


class TextViews(NamedTuple):
    """The views of some text, by name, and each term's mentions in it."""

    by_name: dict[str, View]
    mentions: Ints


@dataclass(frozen=True, eq=False)
class Views:
    """What `Consensus` learns from. Terms with the same head word have the same of `heads`.

    `given` has tables of vectors that come from no text. A row of zeros is a term that one lacks.
    """

    terms: list[str]
    whole: TextViews
    halves: tuple[TextViews, TextViews]
    heads: Ints
    given: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def of_counts(
        cls, terms: list[str], counts: dict[str, HalfCounts], mentions: Ints, heads: Ints
    ) -> "Views":
        """`mentions` has a row for each half."""

        def of_halves(*halves: int) -> TextViews:
            views = {
                name: View(
                    ppmi(sum(counted.tables[half] for half in halves), _COUNT_POWER),
                    counted.mentions[list(halves)].sum(axis=0),
                )
                for name, counted in counts.items()
            }
            return TextViews(views, mentions[list(halves)].sum(axis=0))

        return cls(terms, of_halves(0, 1), (of_halves(0), of_halves(1)), heads)

    @classmethod
    def of_stimuli(cls, stimuli: Stimuli, halves: Ints) -> "Views":
        """One view: the words of each term's stimuli, each of which is in half 0 or 1."""
        shape = len(stimuli.terms), len(stimuli.words)
        words = HalfCounts.of(stimuli.term_of_stimulus, halves, shape, (stimuli.contexts, None))
        return cls.of_counts(stimuli.terms, {"words": words}, words.mentions, np.arange(shape[0]))


def gather_views(evidence: "TermEvidence", settings: LearnSettings) -> Views:
    with step("Counting the views"):
        counts = evidence.view_counts()
        views = Views.of_counts(evidence.terms, counts, counts["window"].mentions, evidence.heads())
    if evidence.vectors:
        views.given["vectors"] = evidence.vectors.view_of(evidence.terms)
    if encoder := settings.categories.encoder:
        with step("Encoding the terms"):
            views.given["encoder"] = evidence.encoded(encoder)
    return views
