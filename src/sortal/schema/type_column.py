"""Finding the column of a sheet that says what kind of thing each row is."""

import logging

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from sortal.evidence.arrays import Ints, indicator
from sortal.evidence.observations import Observations
from sortal.evidence.pairs import PairCounts
from sortal.readers.tables.numerals import NUMBER

_HEADINGS = ("type", "class", "kind", "category")
_LEAST_FILLED = 0.9
_FEWEST_A_KIND = 5  # things, on average
_LEAST_EXPLAINED = 0.5  # of the uncertainty about which cells are filled

log = logging.getLogger(__name__)


def with_evident_types(rows: Observations) -> Observations:
    """An evident column names a few kinds, and is headed so or tells which cells are blank."""
    if rows.types or not rows.values or rows.datatypes or (rows.tail_of_row >= 0).any():
        return rows
    said, things = rows.take((rows.count_of_row > 0) & rows.is_triple), len(rows.objects)
    filled = indicator(said.head_of_row, said.relation_of_row, (things, len(rows.relations)))
    merits = {}
    for column in np.flatnonzero(filled.sum(axis=0) >= _LEAST_FILLED * things):
        cells, heading = said.take(said.relation_of_row == column), rows.relations[column]
        values, kinds = np.unique(cells.value_of_row, return_inverse=True)
        if not 1 < len(values) <= things / _FEWEST_A_KIND or len(rows.relations) == 1:
            continue
        if not all(NUMBER.fullmatch(rows.values[value]) for value in values):
            explained = _share_explained(filled[cells.head_of_row], kinds)
            merits[heading] = explained + _LEAST_EXPLAINED * (heading.lower() in _HEADINGS)
    if not merits or merits[best := max(merits, key=merits.__getitem__)] < _LEAST_EXPLAINED:
        return rows
    log.info(f"Took the column '{best}' as each thing's type. --type-column changes that.")
    return rows.typed_by([best])


def warn_if_all_alike(counts: PairCounts, rows: Observations) -> None:
    objects, predicates = len(counts.objects), len(counts.predicates)
    if rows.values and not rows.types and len(counts.counts) == objects * predicates:
        log.warning(
            "Every thing has every column, so nothing tells one kind from another. The schema "
            "still has each column's values. If a column names kinds, give it as --type-column."
        )


def _share_explained(filled: csr_array, kinds: Ints) -> float:
    def surprise(groups: Ints) -> float:
        """At each cell's being filled or blank, given the others of its group."""
        members = indicator(groups, np.arange(len(groups)), (groups.max() + 1, len(groups)))
        have, sizes = (members @ filled).toarray(), np.bincount(groups)[:, None]
        return -sum(
            xlogy(n, np.maximum(n - 0.9, 0.1) / (sizes - 0.8)).sum() for n in (have, sizes - have)
        )

    return max(1 - surprise(kinds) / surprise(np.zeros_like(kinds)), 0)
