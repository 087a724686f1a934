"""What an audit is to pass over: checks, relations, rows and patterns."""

import logging
import os
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd

from sortal.audit.batch import Batch
from sortal.audit.findings import Check
from sortal.errors import InputError
from sortal.evidence.arrays import Bools
from sortal.evidence.observations import INVERSE
from sortal.inputs import TableInput
from sortal.model.parts import Parts
from sortal.queries.identity import own_names
from sortal.readers.formats import RDF_FORMATS, Format, format_of
from sortal.readers.observations import read_observations
from sortal.readers.review import (
    FINE,
    REVIEW_COLUMNS,
    WRONG,
    Decision,
    decisions_in,
    is_review,
    refuse_conflicts,
)
from sortal.readers.sources import read_lines
from sortal.readers.tables.columns import OBJECT, PREDICATE, Column
from sortal.readers.tables.rows import numbered
from sortal.readers.tables.table import read_table
from sortal.wording import local_name

IgnoreInput: TypeAlias = TableInput | Sequence[TableInput] | None

_KEYS = ["head", "relation", "tail", "check", "pattern"]
_COLUMNS = [
    Column("head", ("subject",)),
    Column("relation", ("predicate", *PREDICATE.aliases)),
    *map(Column, _KEYS[2:]),
    OBJECT,
    *(column for column in REVIEW_COLUMNS if column.name not in _KEYS),
]
_MARKED = ("row", "pattern")

log = logging.getLogger(__name__)


class Ignored:
    """From names of checks and relations, text files of those, tables and graphs.

    Each becomes rows of one table, where a blank cell matches anything. A saved review gives
    what it marks as fine, and what it marks as wrong is kept apart.
    """

    def __init__(self, model: Parts, batch: Batch, ignore: IgnoreInput) -> None:
        self._display = batch.display
        self._relations = sorted(
            {*batch.rows.relations, *batch.rows.type_relations, *batch.schema.predicates}
        )
        self.marks: list[Decision] = []
        names, tables = [], []
        is_list = isinstance(ignore, Sequence) and not isinstance(ignore, str)
        listed: list = [] if ignore is None else list(ignore) if is_list else [ignore]  # type: ignore[arg-type]
        for given in listed:
            if isinstance(given, str) and not self._is_file(given):
                names.append(given)
            elif isinstance(given, pd.DataFrame) or format_of(os.fspath(given)) is not Format.TEXT:
                tables.append(self._listed(model, given))
            else:
                names.extend(filter(None, map(str.strip, read_lines(given))))
        refuse_conflicts(self.marks)
        blank = dict.fromkeys(_KEYS, "")
        named = [blank | row for name in names for row in self._named(name)]
        parts = [pd.DataFrame(named, columns=_KEYS), *tables, self._marked(FINE)]
        # The index is a row's table and its place there. Names are no rows, and count as matched.
        self._wanted = pd.concat(parts, keys=range(len(parts)))
        self._is_matched = np.arange(len(self._wanted)) < len(named)

    def among(self, findings: pd.DataFrame) -> Bools:
        """A row that is marked wrong stays, even if its pattern is passed over."""
        is_wrong, _ = _matching(findings, self._marked(WRONG, ["row"]))
        is_wanted, is_matched = _matching(findings, self._wanted)
        self._is_matched |= is_matched
        return is_wanted & ~is_wrong

    def applied(self, findings: pd.DataFrame, keys: pd.DataFrame, fault: str) -> pd.DataFrame:
        """The findings that are left. Those marked wrong come first, with the verdict `fault`."""
        is_kept = ~self.among(keys)
        if (is_wrong := is_kept & _matching(keys, self._marked(WRONG))[0]).any():
            wrong = findings[is_wrong]
            wrong = wrong.assign(verdict=fault, reason="Marked as wrong. " + wrong["reason"])
            return pd.concat([wrong, findings[is_kept & ~is_wrong]], ignore_index=True)
        return findings if is_kept.all() else findings[is_kept].reset_index(drop=True)

    @property
    def attrs(self) -> dict[str, object]:
        """A review's marks, and the number of rows that have matched nothing, if there are any."""
        rows = self._wanted.index
        unmatched = rows.nunique() - rows[self._is_matched].nunique()
        found = {"marks": self.marks, "unmatched": unmatched}
        return {name: value for name, value in found.items() if value}

    def _marked(self, value: str, decisions: Sequence[str] = _MARKED) -> pd.DataFrame:
        rows = [
            (row.about, row.relation, row.tail, "", "")
            if row.decision == "row"
            else ("", "", "", "", row.about)
            for row in self.marks
            if row.value == value and row.decision in decisions
        ]
        return pd.DataFrame(rows, columns=_KEYS)

    def _is_file(self, name: str) -> bool:
        """A name such as accepted.tsv is a file even if it is missing, so that the user is told."""
        is_table = format_of(name) not in (Format.TEXT, Format.UNKNOWN) and "://" not in name
        return name not in self._relations and (is_table or os.path.isfile(name))  # noqa: PTH113

    def _named(self, name: str) -> list[dict[str, str]]:
        found = [{"relation": relation} for relation in self._relations_called(name)]
        if not found and name in list(Check):
            return [{"check": name}]
        if not found:
            log.warning(f"There is no check, relation or file '{name}' to ignore.")
        return found

    def _relations_called(self, name: str) -> list[str]:
        """By its whole name, as it is shown, as `prefix:name`, or by an IRI's last part."""
        bare = name.strip("<>").removesuffix(INVERSE)
        whole = [
            own for own in self._relations if own in (name, bare) or self._display(own) == bare
        ]
        return whole or [own for own in self._relations if local_name(own) == bare.split(":")[-1]]

    def _listed(self, model: Parts, source: TableInput) -> pd.DataFrame:
        if not isinstance(source, pd.DataFrame) and format_of(os.fspath(source)) in RDF_FORMATS:
            return _statements_in(source)
        table = read_table(source, [], _COLUMNS)
        if is_review(table):
            decisions = decisions_in(table, own_names(model))
            self.marks += [row for row in decisions if row.decision in _MARKED]
            return pd.DataFrame(columns=_KEYS)
        if not {"relation", "check", "pattern"} & set(table):
            raise InputError(
                f"{table.attrs['source']} has no column relation, check or pattern for --ignore."
            )
        table = table.rename(columns={"object": "tail" if "head" in table else "head"})
        table = table.loc[:, ~table.columns.duplicated()].reindex(columns=_KEYS, fill_value="")
        for key in _KEYS[:3]:
            names, positions = numbered(table[key])
            table[key] = np.array(names, object)[positions]
        for check in sorted(set(table["check"]) - {"", *Check}):
            raise InputError(f"There is no check '{check}' to ignore. They are {', '.join(Check)}.")
        # An accepted row stays so, even if a later model words its fault differently.
        table.loc[(table["head"] != "") & (table["tail"] != ""), "check"] = ""
        table.loc[table["head"] != "", "pattern"] = ""
        whole = {
            name: self._relations_called(name) or [name] for name in set(table["relation"]) - {""}
        }
        return table.assign(relation=[whole.get(name, "") for name in table["relation"]]).explode(
            "relation"
        )


def _matching(findings: pd.DataFrame, wanted: pd.DataFrame) -> tuple[Bools, Bools]:
    """Which rows of each have a match in the other.

    A row of `wanted` that fills a column which the findings lack matches none of them.
    """
    matches, is_matched = np.zeros(len(findings), bool), np.zeros(len(wanted), bool)
    wanted = wanted.reset_index(drop=True)
    for is_filled, rows in wanted.groupby([wanted[key].ne("").to_numpy() for key in _KEYS]):
        keys = [key for key, filled in zip(_KEYS, is_filled, strict=True) if filled]
        if keys and set(keys) <= set(findings):
            near = np.flatnonzero(findings[keys[0]].isin(rows[keys[0]]))
            found = pd.MultiIndex.from_frame(findings[keys].iloc[near])
            sought = pd.MultiIndex.from_frame(rows[keys])
            matches[near] |= (is_found := found.isin(sought))
            is_matched[rows.index] = sought.isin(found[is_found])
    return matches, is_matched


def _statements_in(source: TableInput) -> pd.DataFrame:
    graph = read_observations(source)
    objects, relations, types = (
        np.array(names, object) for names in (graph.objects, graph.relations, graph.types)
    )
    rows = {
        "head": objects[graph.head_of_row],
        "relation": relations[graph.relation_of_row],
        "tail": graph.tail_texts(np.arange(len(graph))),
    }
    typings = {"head": objects[graph.typed_objects], "tail": types[graph.their_types]}
    typed = [pd.DataFrame(typings).assign(relation=relation) for relation in graph.type_relations]
    statements = pd.concat([pd.DataFrame(rows), *typed], ignore_index=True)
    return statements.reindex(columns=_KEYS, fill_value="")
