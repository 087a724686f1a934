"""What a noun with few pairs borrows from its kind: the predicates that are typical of its kin."""

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Floats, Ints, Ragged, best_in_groups
from sortal.predicability.embedding import presence

FEW_PAIRS = 20  # a noun with this many needs no loan
FEWEST_TO_LEND, MOST_LENDERS = 5, 5000
NEIGHBOURS = 10
LOANS = 12
_BORROWERS_AT_ONCE = 1024


def nearest_lenders(matrix: csr_array, objects: Ints, vectors: Floats) -> tuple[Ints, Ints]:
    """Of some objects with unit vectors, link each that has few pairs to its nearest lenders."""
    pairs = np.diff(matrix.indptr)[objects]
    lenders = np.argsort(-pairs, kind="stable")[:MOST_LENDERS]
    lenders, borrowers = (
        lenders[pairs[lenders] >= FEWEST_TO_LEND],
        np.flatnonzero(pairs < FEW_PAIRS),
    )
    most = min(NEIGHBOURS, len(lenders) // 4)  # more would be most of them, and say nothing
    nearest = [
        np.argpartition(-vectors[batch] @ vectors[lenders].T, most)[:, :most]
        for batch in np.split(
            borrowers, range(_BORROWERS_AT_ONCE, len(borrowers), _BORROWERS_AT_ONCE)
        )
        if most
    ]
    found = lenders[np.concatenate(nearest).ravel()] if most else lenders[:0]
    return np.repeat(objects[borrowers], most), objects[found]


def borrowed_predicates(matrix: csr_array, borrowers: Ints, lenders: Ints) -> Ragged:
    """For each object, the predicates that most of its lenders have, beyond what chance gives."""
    table, size = presence(matrix), matrix.shape[0]
    pairs = np.diff(table.indptr)
    is_link = (borrowers != lenders) & (pairs[borrowers] < FEW_PAIRS)
    links = csr_array(
        (np.ones(is_link.sum()), (borrowers[is_link], lenders[is_link])), (size, size)
    )
    shares, loans = table.sum(axis=0) / table.nnz, []
    for start in range(0, size, _BORROWERS_AT_ONCE):
        own = slice(start, start + _BORROWERS_AT_ONCE)
        held = links[own] @ table
        unseen = (held - held.multiply(table[own])).tocoo()
        rows, predicates, counts = unseen.row, unseen.col, unseen.data
        merits = counts * np.log(counts / (held.sum(axis=1)[rows] * shares[predicates]))
        merits[counts < 2] = 0
        best = best_in_groups(rows, merits, LOANS)
        loans.append(np.stack([rows + start, predicates])[:, best[merits[best] > 0]])
    objects, predicates = np.hstack(loans)
    return Ragged.of_lengths(np.bincount(objects, minlength=size), predicates.astype(np.int32))
