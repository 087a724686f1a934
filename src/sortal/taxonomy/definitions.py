"""Which of the sentences that look like definitions are good enough to give."""

from collections.abc import Mapping
from math import log10

from sortal.evidence.definitions import Candidate, DefiningSentences
from sortal.model.broader import PINNED, Definitions
from sortal.model.categories import Terms

# Among more mentions, more will look like a definition by chance.
_POINTS_FOR_ONE_MENTION, _POINTS_FOR_TENFOLD = 1.5, 1.5
_ALWAYS_ENOUGH = 6
_NONE = Candidate(0, "", "")


def definitions_of(
    terms: Terms, found: DefiningSentences, pinned: Mapping[str, str]
) -> Definitions:
    """`pinned` has those that a user gave, with "" for a term that is to have none."""

    def chosen(term: str, count: int) -> Candidate:
        if term in pinned:
            return Candidate(0, pinned[term], PINNED) if pinned[term] else _NONE
        best = found.of_term.get(term, _NONE)
        needed = _POINTS_FOR_ONE_MENTION + _POINTS_FOR_TENFOLD * log10(max(count, 1))
        return best if best.points >= min(needed, _ALWAYS_ENOUGH) else _NONE

    given = list(map(chosen, terms.names, terms.mentions.tolist()))
    return Definitions([each.sentence for each in given], [each.source for each in given])
