"""All that is kept of a body of text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Ints
from sortal.evidence.definitions import DefiningSentences
from sortal.evidence.mentions import MentionSample
from sortal.evidence.pairs import PairCounts


@dataclass(frozen=True, eq=False)
class TextEvidence:
    """Evidence from bodies of text that share no sentence merges into that of their union."""

    sample: MentionSample
    mention_counts: Annotated[Ints, Axes("listed_terms")]
    pairs: PairCounts
    definitions: DefiningSentences = field(default_factory=DefiningSentences)
    # The mentions in duplicates and templates. None if some text was read without counting them.
    left_out_counts: Annotated[Ints | None, Axes("listed_terms")] = None

    @classmethod
    def merge(cls, parts: Sequence["TextEvidence"], most: int, seed: int) -> "TextEvidence":
        """The evidence of all the parts, with at most `most` mentions a term."""
        left_out = [part.left_out_counts for part in parts if part.left_out_counts is not None]
        return cls(
            MentionSample.join([part.sample for part in parts]).thinned(most, seed),
            np.sum([part.mention_counts for part in parts], axis=0),
            PairCounts.merge([part.pairs for part in parts]),
            DefiningSentences.merge(part.definitions for part in parts),
            np.sum(left_out, axis=0) if len(left_out) == len(parts) else None,
        )
