"""The blanks of a table: first those that are missing, last those that are not applicable."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from sortal.audit.batch import Batch
from sortal.audit.entity_features import EntityFeatures
from sortal.audit.facts import FactCheck
from sortal.audit.findings import column_of, rounded
from sortal.audit.ignoring import Ignored, IgnoreInput
from sortal.audit.sense_scores import Placing
from sortal.audit.usage import Usage
from sortal.evidence.arrays import Floats, Ints, best_in_groups, indicator
from sortal.evidence.observations import Observations
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.predicability.blocks import runs_of, softmax
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, UNSURE, VERDICTS
from sortal.progress import step
from sortal.queries.schema_words import SchemaWords
from sortal.schema.kinds import telling_classes

MOST_LISTED = 5_000_000  # a graph has far more blanks than rows, and nearly all are rightly blank
# Of the usual share that fill a predicate: a kind above one has it, and below the other lacks it.
APPLICABLE, NOT_APPLICABLE = 0.5, 0.15
_FEWEST_OF_A_CLASS = 5  # for its own members to speak for it
_OBJECTS_AT_ONCE = 2048
_BLANK = np.dtype(
    [("object", "i4"), ("column", "i4"), ("share", "f4"), ("verdict", "i1"), ("plausibility", "f4")]
)


def blanks(model: Parts, batch: Batch, ignore: IgnoreInput) -> pd.DataFrame:
    rows, ignored = batch.rows, Ignored(model, batch, ignore)
    with step("Weighing the blanks"):
        wanted = ~ignored.among(pd.DataFrame({"relation": rows.relations}))
        entities = EntityFeatures.of(Usage(model.part(Predicability), batch.schema.graph), batch)
        predicates = batch.vocabulary.relations.known
        relations = np.flatnonzero(wanted & (predicates >= 0))
        said = (rows.count_of_row > 0) | (rows.value_of_row >= 0)  # a cell that says no is filled
        shape = len(rows.objects), len(rows.relations)
        filled = indicator(rows.head_of_row[said], rows.relation_of_row[said], shape)
        files, lines = _places(rows)
        objects = np.flatnonzero((entities.features.lengths > 0) & (lines > 0))
        filling = _Filling(entities, batch, predicates[relations])
        found = _likeliest(filling, objects, filled[:, relations])
        columns = {
            "file": column_of(rows.files, files[found["object"]]),
            "line": lines[found["object"]],
            "object": column_of(rows.objects, found["object"]),
            "predicate": column_of(rows.relations, relations[found["column"]]),
            "plausibility": rounded(found["plausibility"]),
            "verdict": column_of(VERDICTS, found["verdict"]),
            "reason": _reasons(batch, filling, found),
            "suggestion": column_of([""], np.zeros(len(found), np.int8)),
        }
        missing = found[is_missing := found["verdict"] != NONSENSE]
        columns["suggestion"][is_missing] = FactCheck(batch).suggestions(
            batch.entity_ids[missing["object"]], filling.predicates[missing["column"]]
        )
    table = pd.DataFrame(columns, copy=False)
    table = ignored.applied(table, keys_of_blanks(table), "sensible")
    total = len(rows.objects) * int(wanted.sum()) - filled[:, wanted].nnz
    judged = len(objects) * len(relations) - filled[objects][:, relations].nnz
    table.attrs = {"blanks": total, "unjudged": total - judged, **ignored.attrs}
    return table


def keys_of_blanks(table: pd.DataFrame) -> pd.DataFrame:
    """What each blank is known by, in the columns of an audit. Its pattern is its predicate."""
    said = table["predicate"]
    return pd.DataFrame({"head": table["object"], "relation": said, "pattern": said}, copy=False)


class _Filling:
    """How usual it is to fill some predicates: in an object's class, or else in its clusters.

    A bare name has too little to be clustered by. It is like the other tails of its relations.
    """

    def __init__(self, entities: EntityFeatures, batch: Batch, predicates: Ints) -> None:
        schema, self.predicates = batch.schema, predicates
        has = schema.has[:, predicates]
        self.is_unused = has.sum(axis=0) == 0
        self._runs, usual = [], []
        for run in runs_of(entities.usage.part.blocks):
            placed = np.flatnonzero(run.object_clusters >= 0)
            shape = len(run.object_clusters), len(run.block_counts)
            shares, at_home = self._shares(
                indicator(placed, run.object_clusters[placed], shape), has
            )
            self._runs.append((Placing(entities, run), shares))
            usual.append(at_home)
        self._usual = np.mean(usual, axis=0)
        self._class_shares, self._class_usual = self._shares(schema.types, has)
        # The narrowest of an object's telling classes, or -1.
        objects, classes = telling_classes(
            batch.stated_types[batch.entity_ids], schema.class_sizes
        ).nonzero()
        best = best_in_groups(objects, -schema.class_sizes[classes], 1)
        best = best[schema.class_sizes[classes[best]] >= _FEWEST_OF_A_CLASS]
        self.classes = np.full(len(batch.entity_ids), -1)
        self.classes[objects[best]] = classes[best]
        inverses = np.flatnonzero(schema.is_inverse)
        self._tail_shares, _ = self._shares(schema.has[:, inverses], has)
        self._incoming = batch.has[batch.entity_ids][:, inverses]
        self._is_bare = ~batch.is_described[batch.entity_ids] & (self._incoming.sum(axis=1) > 0)

    def _shares(self, members: csr_array, has: csr_array) -> tuple[Floats, Floats]:
        """Groups by predicates, and each predicate's share in the groups that have it."""
        users, sizes = (members.T @ has).toarray(), members.sum(axis=0)
        shares = (users / (sizes[:, None] + 1)).astype(np.float32)
        shares[:, self.is_unused] = 1 / (sizes.sum() + 2)  # Laplace's rule, for an empty column
        at_home = (users * shares).sum(axis=0) / np.maximum(users.sum(axis=0), 1)
        return shares, np.where(at_home > 0, at_home, 1)

    def shares(self, objects: Ints) -> tuple[Floats, Floats]:
        """Objects by predicates: the share of the object's kind with it, and the usual share."""
        classes = self.classes[objects]
        shares = np.empty((len(objects), len(self.predicates)), np.float32)
        shares[classes >= 0] = self._class_shares[classes[classes >= 0]]
        each = [
            softmax(placing.log_odds(objects[classes < 0])) @ own for placing, own in self._runs
        ]
        shares[classes < 0] = np.mean(each, axis=0)
        incoming = self._incoming[objects[is_bare := self._is_bare[objects]]]
        shares[is_bare] = incoming @ self._tail_shares / incoming.sum(axis=1)[:, None]
        return shares, np.where(classes[:, None] >= 0, self._class_usual, self._usual)


def _likeliest(filling: _Filling, objects: Ints, filled: csr_array) -> np.ndarray:
    """A blank is likely to be missing if its kind fill it often, and as often as any kind does."""
    found = [np.zeros(0, _BLANK)]
    for chunk in np.split(objects, range(_OBJECTS_AT_ONCE, len(objects), _OBJECTS_AT_ONCE)):
        is_blank = filled[chunk].toarray() == 0
        part = np.empty(is_blank.sum(), _BLANK)
        row, column = np.nonzero(is_blank)
        shares, usual = (table[is_blank] for table in filling.shares(chunk))
        part["object"], part["column"], part["share"] = chunk[row], column, shares
        # So no blank comes before one that its kind always fills.
        part["plausibility"] = shares / np.sqrt(np.maximum(usual, shares))
        is_lacked = (shares < NOT_APPLICABLE * usual) & ~filling.is_unused[column]
        part["verdict"] = np.select(
            [shares >= APPLICABLE * usual, is_lacked], [SENSIBLE, NONSENSE], UNSURE
        )
        found.append(part)
        if sum(map(len, found)) > 2 * MOST_LISTED:
            found = [_best(np.concatenate(found))]
    return _best(np.concatenate(found))


def _best(found: np.ndarray) -> np.ndarray:
    return found[np.argsort(-found["plausibility"], kind="stable")[:MOST_LISTED]]


def _places(rows: Observations) -> tuple[Ints, Ints]:
    """The file and line of each object's first row as a head, or else its type or a tail; or 0."""
    files, lines = np.zeros((2, len(rows.objects) + 1), np.int32)
    for objects, in_files, at_lines in [
        (rows.tail_of_row, rows.file_of_row, rows.line_of_row),
        (rows.typed_objects, rows.file_of_typing, rows.line_of_typing),
        (rows.head_of_row, rows.file_of_row, rows.line_of_row),
    ]:
        backwards = np.flatnonzero(at_lines > 0)[::-1]
        files[objects[backwards]], lines[objects[backwards]] = (
            in_files[backwards],
            at_lines[backwards],
        )
    return files[:-1], lines[:-1]


def _reasons(batch: Batch, filling: _Filling, found: np.ndarray) -> pd.Series:
    """Each distinct one is worded once."""
    words = SchemaWords(batch.schema, batch.display)

    def reason(column: int, kind: int, verdict: int, percent: int) -> str:
        name = words.predicates([predicate := filling.predicates[column]])
        peers = words.members(kind - 1) if kind else "similar things"
        if filling.is_unused[column]:
            return f"Nothing that the model has seen has {name}."
        share = f"{percent}%" if percent else "under 1%"
        fact = f"{share} of {peers} have {name}."
        if verdict == NONSENSE:
            return f"Not applicable: {fact} It is usual for {words.usual_kinds(predicate)}."
        if percent > 50:
            return f"Probably missing: {fact}"
        return f"{'Applicable, but optional' if verdict == SENSIBLE else 'Perhaps missing'}: {fact}"

    percents = np.round(100 * found["share"]).astype(int)
    facts = found["column"], filling.classes[found["object"]] + 1, found["verdict"], percents
    sizes = len(filling.predicates) + 1, len(batch.schema.graph.types) + 1, len(VERDICTS), 101
    codes, distinct = pd.factorize(np.ravel_multi_index(facts, sizes))
    return column_of(list(map(reason, *np.unravel_index(distinct, sizes))), codes)
