"""The count matrix that every predicability estimator takes: objects by predicates."""

from typing import Any

from scipy.sparse import csr_array
from sklearn.utils import check_array

from sortal.errors import InputError
from sortal.evidence.pairs import PairCounts


def count_matrix(counts: Any) -> csr_array:
    """A checked copy of a dense array, a data frame, a sparse matrix or `PairCounts`."""
    if isinstance(counts, PairCounts):
        counts = counts.matrix()
    try:
        checked = check_array(counts, accept_sparse="csr", dtype=float, ensure_non_negative=True)
    except (TypeError, ValueError) as error:
        reason = str(error).splitlines()[0].rstrip(".:")
        raise InputError(
            f"Counts must be a matrix of objects by predicates, of numbers from 0 up. {reason}."
        ) from error
    matrix = csr_array(checked, copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if not matrix.nnz:
        raise InputError("Every count is 0, so there is nothing to learn from.")
    return matrix
