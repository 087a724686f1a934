"""The blanks of a table: first those that are missing, last those that are not applicable."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from sortal.audit.ignoring import ignored_relations
from sortal.audit.knowledge import Knowledge
from sortal.audit.profiles import Profiles, relation_predicates
from sortal.audit.reasons import Reasons
from sortal.audit.scores import Placing
from sortal.audit.verdicts import rounded
from sortal.audit.written import named
from sortal.evidence.arrays import Floats, Ints, indicator
from sortal.evidence.observations import Observations
from sortal.model.parts import Parts
from sortal.predicability.blocks import runs_of, softmax
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, UNSURE, VERDICTS
from sortal.progress import step
from sortal.readers.observations import read_observations
from sortal.readers.options import ReadOptions

MOST_LISTED = 5_000_000  # a graph has far more blanks than rows, and nearly all are rightly blank
# Of the usual share that fill a predicate: a kind above one has it, and below the other lacks it.
APPLICABLE, NOT_APPLICABLE = 0.5, 0.15
_OBJECTS_AT_ONCE = 2048
_BLANK = np.dtype([("object", "i4"), ("column", "i4"), ("share", "f4"), ("plausibility", "f4")])


def blanks(
    model: Parts, tables: Any, types: Any, ignore: Any, options: ReadOptions
) -> pd.DataFrame:
    knowledge = Knowledge.of(model)
    with step("Reading"):
        rows = read_observations(tables, options, types)
        wanted = ~ignored_relations(rows, ignore)
    with step("Weighing the blanks"):
        profiles = Profiles.of(knowledge, rows)
        predicates = relation_predicates(knowledge, rows.relations)[0]
        relations = np.flatnonzero(wanted & (predicates >= 0))
        said = rows.count_of_row > 0
        shape = len(rows.objects), len(rows.relations)
        filled = indicator(rows.head_of_row[said], rows.relation_of_row[said], shape)
        objects = np.flatnonzero((profiles.features.lengths > 0) & (_first_rows(rows) >= 0))
        filling = _Filling(profiles, predicates[relations])
        found = _likeliest(filling, objects, filled[:, relations])
        verdicts = filling.verdicts(found["column"], found["share"])
        relation = relations[found["column"]]
        table = _table(rows, found, relation, verdicts)
        table["reason"] = Reasons(profiles.knowledge).of_blanks(
            predicates[relation], verdicts, found["share"]
        )
    total = len(rows.objects) * int(wanted.sum()) - filled[:, wanted].nnz
    judged = len(objects) * len(relations) - filled[objects][:, relations].nnz
    table.attrs = {"blanks": total, "unjudged": total - judged}
    return table


class _Filling:
    """How usual it is to fill some predicates, averaged over the runs of the flat model."""

    def __init__(self, profiles: Profiles, predicates: Ints) -> None:
        self._runs, usual = [], []
        self.is_unused = profiles.knowledge.users[predicates] == 0
        for run in runs_of(profiles.knowledge.part.blocks):
            placing = Placing(profiles, run)
            observed = placing.tally.observed[predicates]
            sizes = np.bincount(run.object_clusters + 1, minlength=len(run.block_counts) + 1)[1:]
            shares = (observed / (sizes + 1)).astype(np.float32)
            shares[self.is_unused] = 1 / (sizes.sum() + 2)  # Laplace's rule, for an empty column
            self._runs.append((placing, shares))
            usual.append((observed * shares).sum(axis=1) / np.maximum(observed.sum(axis=1), 1))
        # Each predicate's share in the kinds that have it.
        self.usual = np.where(self.is_unused, 1, np.mean(usual, axis=0))

    def shares(self, objects: Ints) -> Floats:
        """Objects by predicates: the share of the object's kind that have the predicate."""
        each = (softmax(placing.log_odds(objects)) @ shares.T for placing, shares in self._runs)
        return sum(each, np.zeros(1, np.float32)) / len(self._runs)

    def verdicts(self, columns: Ints, shares: Floats) -> Ints:
        relative = shares / self.usual[columns]
        is_lacked = (relative < NOT_APPLICABLE) & ~self.is_unused[columns]
        return np.select([relative >= APPLICABLE, is_lacked], [SENSIBLE, NONSENSE], UNSURE)


def _likeliest(filling: _Filling, objects: Ints, filled: csr_array) -> np.ndarray:
    """A blank is likely to be missing if its kind fill it often, and as often as any kind does."""
    found = [np.zeros(0, _BLANK)]
    for chunk in np.split(objects, range(_OBJECTS_AT_ONCE, len(objects), _OBJECTS_AT_ONCE)):
        is_blank = filled[chunk].toarray() == 0
        part = np.empty(is_blank.sum(), _BLANK)
        row, column = np.nonzero(is_blank)
        part["object"], part["column"] = chunk[row], column
        part["share"] = filling.shares(chunk)[is_blank]
        part["plausibility"] = np.minimum(part["share"] / np.sqrt(filling.usual[column]), 1)
        found.append(part)
        if sum(map(len, found)) > 2 * MOST_LISTED:
            found = [_best(np.concatenate(found))]
    return _best(np.concatenate(found))


def _best(found: np.ndarray) -> np.ndarray:
    return found[np.argsort(-found["plausibility"], kind="stable")[:MOST_LISTED]]


def _first_rows(rows: Observations) -> Ints:
    """Each object's first row as a head, or else as a tail, or -1."""
    first = np.full(len(rows.objects) + 1, -1)
    for objects in (rows.tail_of_row, rows.head_of_row):
        distinct, positions = np.unique(objects, return_index=True)
        first[distinct] = positions
    return first[:-1]


def _table(rows: Observations, found: np.ndarray, relation: Ints, verdicts: Ints) -> pd.DataFrame:
    first = _first_rows(rows)[found["object"]]
    columns = {
        "file": named(rows.files, rows.file_of_row[first]),
        "line": rows.line_of_row[first],
        "object": named(rows.objects, found["object"]),
        "predicate": named(rows.relations, relation),
        "plausibility": rounded(found["plausibility"]),
        "verdict": named(VERDICTS, verdicts),
    }
    return pd.DataFrame(columns, copy=False)
