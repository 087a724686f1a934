"""From a table of vectors to the vectors of the listed terms."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from sortal.errors import InputError
from sortal.evidence.term import Term
from sortal.evidence.vectors import TermVectors
from sortal.queries.names import Inflections, TermNames
from sortal.readers.tables.places import place
from sortal.wording import counted, some_of

logger = logging.getLogger(__name__)


def vectors_of(
    table: pd.DataFrame | None, terms: Sequence[Term], language: str
) -> TermVectors | None:
    """Where several rows could name a term, that in its own spelling does."""
    if table is None:
        return None
    asked, names = table["term"].tolist(), np.array([term.name for term in terms], object)
    positions = TermNames(terms, Inflections.in_language(language)).positions(asked)
    rows = np.flatnonzero(positions >= 0)
    if not len(rows):
        raise InputError(
            f"{place(table, positions < 0)}: '{asked[0]}' is not among the terms, and nor is any "
            f"name below it. The terms are {some_of(names.tolist())}."
        )
    rows = rows[np.argsort(names[positions[rows]] != np.array(asked, object)[rows], kind="stable")]
    covered, first = np.unique(positions[rows], return_index=True)
    logger.info("The vectors cover %s of %s.", f"{len(covered):,}", counted(len(terms), "term"))
    return TermVectors(names[covered].tolist(), table.iloc[rows[first], 1:].to_numpy(float))
