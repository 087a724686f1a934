"""What changed between two models, as tables."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Changes:
    """`terms` has a row for each common term, and `categories` one for each link."""

    terms: "pd.DataFrame"
    categories: "pd.DataFrame"
    notes: list[str]
    compared: list[str]  # what each model was learnt from
    lone_terms: list[list[str]]  # those that only the first model has, and only the second

    @property
    def changed(self) -> "pd.DataFrame":
        """The terms whose features changed by more than chance, the most changed first."""
        return self.terms[self.terms["flagged"]]

    @property
    def moved(self) -> "pd.DataFrame":
        """The terms that left their fellows. Only a `flagged` one is used differently too."""
        sides = [f"{name}_{side}" for side in ("before", "after") for name in ("category", "label")]
        return self.terms.loc[self.terms["moved"], ["term", *sides, "flagged"]]
