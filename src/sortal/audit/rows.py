"""The audit of a table: each row that can be judged, worst first."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sortal.audit.ignoring import ignored_rows
from sortal.audit.knowledge import Knowledge
from sortal.audit.pinned import pinned_ends
from sortal.audit.profiles import Profiles
from sortal.audit.reasons import Reasons
from sortal.audit.scores import score
from sortal.audit.verdicts import plausibilities, rounded, verdicts_of
from sortal.audit.written import as_written, named
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.observations import INVERSE, Observations
from sortal.model.parts import Parts
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, VERDICTS
from sortal.progress import step
from sortal.readers.observations import read_observations
from sortal.readers.options import ReadOptions

_CERTAIN = 50.0  # the log lift of a pinned row


class _Findings(NamedTuple):
    """For each row that can be judged, in the table's order."""

    rows: Ints
    at_tail: Bools  # whether the tail is the more suspect end
    log_lifts: Floats
    verdicts: Ints
    reasons: np.ndarray


def audit(model: Parts, tables: Any, types: Any, ignore: Any, options: ReadOptions) -> pd.DataFrame:
    knowledge = Knowledge.of(model)
    with step("Reading"):
        rows = read_observations(tables, options, types)
        ignored = ignored_rows(rows, ignore)
    with step("Auditing"):
        # Ignored rows are judged too, so that ignoring one never changes another's verdict.
        findings = _judge(Profiles.of(knowledge, rows))
        if knowledge.part.pins:
            findings = _with_pins(findings, pinned_ends(knowledge.part, rows))
        del knowledge
        listed = np.flatnonzero(~ignored[findings.rows])
        listed = listed[np.argsort(findings.log_lifts[listed], kind="stable")]
        findings = _Findings._make(column[listed] for column in findings)
        table = _table(rows, findings)
    passed_over = int(ignored.sum())
    unjudged = len(rows) - passed_over - len(table)
    table.attrs = {"rows": len(rows), "unjudged": unjudged, "ignored": passed_over}
    return table


def _judge(profiles: Profiles) -> _Findings:
    cells = _judgeable_cells(profiles)
    scores = score(profiles, cells)
    score_of_cell = np.full(len(profiles.counted) + 1, -1, np.int32)
    score_of_cell[cells] = np.arange(len(cells))
    ends = score_of_cell[profiles.cell_of_end]
    rows = np.flatnonzero((ends >= 0).any(axis=0)).astype(np.int32)
    ends = ends[:, rows]
    heads, tails = np.append(scores.log_lifts, np.float32(np.inf))[ends]
    # The evidence against a row, 1 / lift, is the mean of that against its judged ends.
    log_lifts = np.log((ends >= 0).sum(axis=0, dtype=np.float32)) - np.logaddexp(-heads, -tails)
    at_tail, verdicts = tails < heads, verdicts_of(log_lifts)
    worse = np.where(at_tail, ends[1], ends[0])
    reasons = Reasons(profiles.knowledge).of_rows(
        profiles.features.values[cells][worse],
        scores.witnesses[worse],
        scores.both_counted[worse],
        verdicts,
        (profiles.repeats[cells] > 1)[worse],
    )
    return _Findings(rows, at_tail, log_lifts, verdicts, reasons.to_numpy())


def _with_pins(findings: _Findings, ends: Ints) -> _Findings:
    """A row is nonsense if either end is pinned so, and sensible if its suspect end is."""
    is_wrong, is_right = (ends == NONSENSE).any(axis=0), (ends == SENSIBLE).any(axis=0)
    suspects = ends[findings.at_tail.astype(int), findings.rows]
    is_right[findings.rows] &= (suspects == SENSIBLE) | (findings.verdicts == SENSIBLE)
    rows = np.flatnonzero(is_wrong | is_right)
    verdicts = np.where(is_wrong[rows], NONSENSE, SENSIBLE)
    reasons = np.array([f"Pinned as {verdict}." for verdict in VERDICTS], object)[verdicts]
    log_lifts = np.where(is_wrong[rows], -_CERTAIN, _CERTAIN)
    pinned = _Findings(rows, ends[0, rows] != verdicts, log_lifts, verdicts, reasons)
    others = ~(is_wrong | is_right)[findings.rows]
    order = np.argsort(np.append(findings.rows[others], rows))
    columns = zip(findings, pinned, strict=True)
    return _Findings(*(np.append(judged[others], own)[order] for judged, own in columns))


def _judgeable_cells(profiles: Profiles) -> Ints:
    """The cells at a row's end, where something else is known of both object and predicate."""
    features = profiles.features
    at_an_end = np.zeros(len(features.values) + 1, bool)
    at_an_end[profiles.cell_of_end] = True
    has_company = np.repeat(features.lengths > 1, features.lengths)
    has_other_users = (profiles.knowledge.users > 1)[features.values] | ~profiles.counted
    is_known = has_other_users & (profiles.knowledge.users > 0)[features.values]
    return np.flatnonzero(at_an_end[:-1] & ((has_company & is_known) | (profiles.repeats > 1)))


def _table(rows: Observations, findings: _Findings) -> pd.DataFrame:
    chosen, at_tail = findings.rows, findings.at_tail
    written = as_written(rows, chosen)
    predicates = rows.relations + [name + INVERSE for name in rows.relations]
    objects = np.where(at_tail, rows.tail_of_row[chosen], rows.head_of_row[chosen])
    columns = {
        "file": named(rows.files, rows.file_of_row[chosen]),
        "line": rows.line_of_row[chosen],
        "object": named(rows.objects, objects),
        "predicate": named(
            predicates, rows.relation_of_row[chosen] + at_tail * len(rows.relations)
        ),
        "plausibility": rounded(plausibilities(findings.log_lifts)),
        "verdict": named(VERDICTS, findings.verdicts),
        "reason": pd.Series(findings.reasons, dtype=object, copy=False),
    }
    return pd.DataFrame(columns | dict(written.items()), copy=False)
