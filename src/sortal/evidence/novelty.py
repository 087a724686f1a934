"""Which rows of a table a model has read before, told by hashes alone."""

import numpy as np

from sortal.evidence.arrays import Bools, Hashes
from sortal.evidence.hashing import among, combine, hash_names
from sortal.evidence.observations import Observations


def unseen_rows(rows: Observations, seen: Hashes) -> tuple[Bools, Hashes]:
    """Which rows are new, and the hashes that are seen once they are read.

    A triple or a sheet's cell is a fact, and is new once. A pair is an event, which may happen
    again, so pairs are old only where a table is one read before, or begins with it.
    """
    hashes, is_new = _row_hashes(rows), np.ones(len(rows), bool)
    is_fact = rows.is_triple
    starts = np.flatnonzero(np.diff(rows.file_of_row)) + 1
    for start, stop in zip([0, *starts], [*starts, len(rows)], strict=True):
        table = slice(start, stop)
        if (is_fact[table] & np.isin(rows.count_of_row[table], (0, 1))).all():
            marks = hashes[table]
            is_new[table] = ~among(marks, seen)
        else:
            sums = np.cumsum(hashes[table])
            is_new[start : start + np.flatnonzero(among(sums, seen)).max(initial=-1) + 1] = False
            marks = sums[-1:]
        seen = np.sort(np.concatenate([seen, marks[~among(marks, seen)]]))
    return is_new, seen


def _row_hashes(rows: Observations) -> Hashes:
    objects = np.append(hash_names(rows.objects), np.uint64(0))  # the last is for no tail
    hashes = combine(objects[rows.head_of_row], hash_names(rows.relations)[rows.relation_of_row])
    hashes = combine(hashes, objects[rows.tail_of_row])
    valued = np.flatnonzero(rows.value_of_row >= 0)
    hashes[valued] = combine(hashes[valued], hash_names(rows.values)[rows.value_of_row[valued]])
    return combine(hashes, rows.count_of_row.astype(np.float64).view(np.uint64))
