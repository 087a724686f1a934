"""The audit of a table: every check, and then one finding for each row, worst first."""

import logging
from collections.abc import Iterator

import numpy as np
import pandas as pd

from sortal.audit.batch import Batch
from sortal.audit.entity_checks import EntityChecks
from sortal.audit.facts import FactCheck
from sortal.audit.findings import CERTAIN, Check, Finding, column_of, plausibilities, rounded
from sortal.audit.ignoring import Ignored, IgnoreInput
from sortal.audit.sense import Sense
from sortal.audit.truth import EVEN
from sortal.audit.usage import Usage
from sortal.audit.value_checks import ValueChecks, reversed_findings
from sortal.audit.vocabulary_checks import vocabulary_findings
from sortal.errors import InputError
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.evidence.observations import INVERSE, Observations
from sortal.model.parts import Parts
from sortal.model.pins import TablesRead
from sortal.model.predicability import Predicability
from sortal.model.triples import Triples, has_schema
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, UNKNOWN, UNSURE, VERDICTS
from sortal.progress import step
from sortal.queries.phrasing import Phrasing
from sortal.queries.schema_words import SchemaWords
from sortal.readers.tables.layouts import RDF_TYPE

_SEVERITY = np.argsort([NONSENSE, UNKNOWN, UNSURE, SENSIBLE])  # of each verdict, the worst being 0
_RANK = {check: rank for rank, check in enumerate(Check)}
_OF_PAIRS = (Check.HEAD_KIND, Check.TAIL_KIND, Check.SENSE)  # these say that an end is out of place
_USUAL, _UNCOMMON = "This is usual for its kind.", "This is uncommon, but breaks no rule."

log = logging.getLogger(__name__)


def audit(
    model: Parts, batch: Batch, ignore: IgnoreInput, unjudged: bool = False, facts: bool = False
) -> pd.DataFrame:
    """With `unjudged`, the rows that could not be judged; with `facts`, the triples by truth."""
    if facts and not len(batch.schema.triples):
        raise InputError(
            "--facts needs a model that holds triples. "
            "Learn one from a graph or a sheet with `sortal learn-pairs`."
        )
    ignored = Ignored(model, batch, ignore)
    if model.has(TablesRead) and not model.has(Triples) and batch.rows.is_triple.any():
        log.warning(
            "This model is from an older Sortal and holds no values or tails, so those are not "
            "checked, nor how many there are. Learn it again for the whole audit."
        )
    with step("Auditing"):
        # Ignored rows are judged too, so that ignoring one never changes another's verdict.
        part = model.part(Predicability)
        sense = Sense(Usage(part, batch.schema.graph), batch)
        say = Phrasing.of(model)
        say.name = batch.display  # which has the audited rows' labels too
        findings = list(sense.findings(say))
        log_lifts, at_tail = sense.log_lifts, sense.at_tail
        del sense
        if has_schema(model) or batch.schema.graph.types:
            findings, is_checked = _with_schema(batch, findings)
            log_lifts[is_checked & np.isnan(log_lifts)] = 0
        findings += vocabulary_findings(batch)
        if part.pins:
            findings = list(_with_pins(part, batch, findings, log_lifts))
        findings = _one_a_row(findings)
        is_plain = np.ones(len(batch.rows), bool)
        is_plain[
            [f.statement for f in findings if f.statement < len(is_plain) and not f.lacked]
        ] = False
        is_unjudged = is_plain & np.isnan(log_lifts)
        others = _unjudged_table(batch, np.flatnonzero(is_unjudged))
        table = pd.concat(
            [
                _findings_table(batch.rows, findings),
                _sensible_table(
                    batch.rows, np.flatnonzero(is_plain & ~is_unjudged), log_lifts, at_tail
                ),
            ],
            ignore_index=True,
        )
        passed_over = len(table) + len(others)
        table, others = (ignored.applied(each, each, "nonsense") for each in (table, others))
        if (is_marked := others["verdict"] == "nonsense").any():
            table = pd.concat([others[is_marked], table], ignore_index=True)
            others = others[~is_marked].reset_index(drop=True)
    passed_over -= len(table) + len(others)
    with step("Weighing the facts"):
        listed, check = others if unjudged else table, FactCheck(batch)
        statements = listed.pop("statement").to_numpy()
        listed["truth"] = check.truths(statements)
        listed = check.ranked(listed, statements, say) if facts else listed
    listed.attrs = {"rows": len(batch.rows), "unjudged": len(others), "ignored": passed_over}
    listed.attrs |= ignored.attrs
    if facts:
        listed.attrs["truth_unknown"] = int((listed["truth"] == EVEN).sum())
    return listed


def _with_schema(batch: Batch, of_sense: list[Finding]) -> tuple[list[Finding], Bools]:
    """The findings, and which rows a rule of the schema was about."""
    words = SchemaWords(batch.schema, batch.display)
    entities = EntityChecks(batch, words)
    values = ValueChecks(batch, entities, words)
    findings = [*entities.foreign_findings(), *values.findings(), *of_sense]
    findings += reversed_findings(
        batch, entities, words, [f for f in findings if f.check in _OF_PAIRS]
    )
    faulty = np.unique([f.statement for f in findings if f.verdict == NONSENSE]).astype(int)
    findings += [*entities.surplus_findings(faulty), *entities.missing_findings()]
    return findings + entities.class_findings, values.is_checked


def _with_pins(
    part: Predicability, batch: Batch, findings: list[Finding], log_lifts: Floats
) -> Iterator[Finding]:
    """A row is nonsense if either end is pinned so. An end pinned as sensible is not suspected."""
    assert part.pins
    heads, relations, tails = batch.triples.columns[:3]
    ends = part.pins.find(heads, relations), part.pins.find(tails, batch.inverse_of[relations])
    is_right = np.append(part.pins.sensible, False)[np.stack(ends)]
    is_wrong = np.append(~part.pins.sensible, False)[np.stack(ends)]
    log_lifts[is_right.any(axis=0)] = -np.log(CERTAIN)
    for finding in findings:
        is_of_pair = finding.check in (*_OF_PAIRS, Check.REVERSED)
        if not is_of_pair or not is_right[int(finding.at_tail), finding.statement]:
            yield finding
    for at_tail, row in np.argwhere(is_wrong).tolist():
        pattern = f"{batch.display(part.counts.predicates[relations[row]])} is pinned as nonsense"
        yield Finding(
            row, Check.PINNED, CERTAIN, pattern, "Pinned as nonsense.", at_tail=bool(at_tail)
        )


def _one_a_row(findings: list[Finding]) -> list[Finding]:
    """Each row's gravest finding, with the least lift of any; the worst first."""
    chosen: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda f: (_SEVERITY[f.verdict], _RANK[f.check])):
        first = chosen.setdefault(key := finding.lacked or finding.statement, finding)
        if finding.lift < first.lift:
            chosen[key] = first._replace(lift=finding.lift, is_doubtful=first.verdict == UNSURE)
    return sorted(
        chosen.values(), key=lambda f: (_SEVERITY[f.verdict], np.nan_to_num(f.lift), f.statement)
    )


def _findings_table(rows: Observations, findings: list[Finding]) -> pd.DataFrame:
    found = pd.DataFrame(findings, columns=Finding._fields)
    table = _table(rows, found["statement"].to_numpy(int), found["at_tail"].to_numpy(bool))
    if (is_lack := found["lacked"].notna()).any():
        gaps = [(*lacked, *lacked, "") for lacked in found["lacked"][is_lack]]
        table.loc[is_lack, ["object", "predicate", "head", "relation", "tail"]] = gaps
        table.loc[is_lack, "statement"] = len(rows)  # it is no row
    table["plausibility"] = rounded(plausibilities(np.log(found["lift"].to_numpy(float) + CERTAIN)))
    table["verdict"] = column_of(VERDICTS, np.array([each.verdict for each in findings], int))
    for name in ("reason", "check", "suggestion", "pattern"):
        table[name] = pd.Series(list(map(str, found[name])), dtype=object)
    return table


def _sensible_table(
    rows: Observations, chosen: Ints, log_lifts: Floats, at_tail: Bools
) -> pd.DataFrame:
    chosen = chosen[np.argsort(log_lifts[chosen], kind="stable")]
    table, log_lifts = _table(rows, chosen, at_tail[chosen]), log_lifts[chosen]
    table["plausibility"] = rounded(np.maximum(plausibilities(log_lifts), 0.5))
    table["verdict"] = column_of(VERDICTS, np.full(len(chosen), SENSIBLE))
    levels = np.searchsorted([np.log(0.5), -np.log(CERTAIN) - 1], log_lifts)
    table["reason"] = column_of((_UNCOMMON, _USUAL, "Pinned as sensible."), levels)
    return table


def _unjudged_table(batch: Batch, chosen: Ints) -> pd.DataFrame:
    rows, counts = batch.rows, batch.schema.has.sum(axis=0)
    table = _table(rows, chosen, np.zeros(len(chosen), bool))
    causes = (
        "Nothing else is known of its entities.",
        "The model knows no other use of the relation.",
        "Its count is 0, so it states nothing.",
    )
    is_rare = counts[batch.triples.relation_of_row[chosen]] <= 1
    table["verdict"] = column_of(VERDICTS, np.full(len(chosen), UNKNOWN))
    table["reason"] = column_of(causes, np.where(rows.count_of_row[chosen] == 0, 2, is_rare))
    return table


def _table(rows: Observations, statements: Ints, at_tail: Bools) -> pd.DataFrame:
    """Every column, with those filled that say which statement it is and where."""
    typing = rows.type_relations[0] if rows.type_relations else RDF_TYPE
    relations = [*rows.relations, typing]
    predicates = relations + [name + INVERSE for name in relations]
    is_row = statements < len(rows)
    own, typings = statements[is_row], statements[~is_row] - len(rows)

    def joined(of_rows: np.ndarray, of_typings: np.ndarray | int) -> np.ndarray:
        column = np.empty(len(statements), of_rows.dtype)
        column[is_row], column[~is_row] = of_rows, of_typings
        return column

    heads = joined(rows.head_of_row[own], rows.typed_objects[typings])
    relation = joined(rows.relation_of_row[own], len(rows.relations))
    tails = joined(rows.tail_texts(own), np.array(rows.types, object)[rows.their_types[typings]])
    blank = column_of([""], np.zeros(len(statements), np.int8))
    columns = {
        "file": column_of(rows.files, joined(rows.file_of_row[own], rows.file_of_typing[typings])),
        "line": joined(rows.line_of_row[own], rows.line_of_typing[typings]),
        "object": column_of(
            rows.objects, np.where(at_tail, joined(rows.tail_of_row[own], -1), heads)
        ),
        "predicate": column_of(predicates, relation + at_tail * len(relations)),
        "plausibility": np.full(len(statements), np.nan),
        "verdict": blank,
        "reason": blank,
        "head": column_of(rows.objects, heads),
        "relation": column_of(relations, relation),
        "tail": pd.Series(tails, dtype=object, copy=False),
        **dict.fromkeys(["check", "suggestion", "pattern"], blank),
        "statement": statements,
    }
    return pd.DataFrame(columns)
