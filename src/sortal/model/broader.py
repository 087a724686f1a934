"""Broader terms: which term names a kind of which."""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Annotated

from sortal.evidence.arrays import Axes, Ragged
from sortal.model.categories import NO_CATEGORIES, Terms
from sortal.model.parts import Part, Parts

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class BroaderTerms(Part):
    """Links from each term to its broader terms, the best attested first. There is no cycle."""

    NAME = "broader"
    ABSENT = NO_CATEGORIES

    of_term: Annotated[Ragged, Axes("terms", "links", into="terms")]
    evidence: Annotated[list[str], Axes("links")]  # holds no sentence of the corpus
    sentences: Annotated[list[str], Axes("links")]  # one that states the link, or ""
    sources: Annotated[list[str], Axes("links")]
    kinds: Annotated[list[str], Axes("terms")]  # what the text calls it, term or not; or ""

    def check(self) -> None:
        links = {term: self.of_term[term].tolist() for term in range(len(self.of_term))}
        try:
            TopologicalSorter(links).prepare()
        except CycleError:
            raise ValueError("the broader terms form a cycle") from None


def broader_table(model: Parts) -> "pd.DataFrame":
    import pandas as pd

    names, links = model.part(Terms).names, model.part(BroaderTerms)
    columns = {
        "term": [names[term] for term in links.of_term.row_of_value()],
        "broader": [names[term] for term in links.of_term.values],
        "evidence": links.evidence,
    }
    return pd.DataFrame(columns, dtype=str)
