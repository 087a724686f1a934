"""The sentence that comes nearest to defining each term."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Candidate(NamedTuple):
    points: int  # how much it looks like a definition
    sentence: str
    source: str


@dataclass(frozen=True)
class DefiningSentences:
    """By the term's name. The best of the parts' best is the best of the whole."""

    of_term: dict[str, Candidate] = field(default_factory=dict)

    @classmethod
    def best_of(cls, candidates: Iterable[tuple[str, Candidate]]) -> "DefiningSentences":
        """Of equals, the longest up to a point: it says the most."""

        def merit(item: tuple[str, Candidate]) -> tuple[str, int, int, Candidate]:
            term, candidate = item
            return term, candidate.points, -abs(len(candidate.sentence) - 150), candidate

        return cls(dict(sorted(candidates, key=merit)))

    @classmethod
    def merge(cls, parts: Iterable["DefiningSentences"]) -> "DefiningSentences":
        return cls.best_of(item for part in parts for item in part.of_term.items())
