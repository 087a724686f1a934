"""Names that the model lacks, and literals that their own datatype does not allow."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

import numpy as np

from sortal.audit.batch import Batch, nearest
from sortal.audit.findings import CERTAIN, Check, Finding
from sortal.evidence.arrays import Ints
from sortal.schema.literals import XSD, XSD_DATATYPES, has_forms, is_well_formed
from sortal.schema.strength import SLIP
from sortal.wording import local_name

_MISSPELT = SLIP**2  # the lift of a new name that is nearly an old one
_SITE = re.compile(r"(?i)https?://(?:www\.)?([^/#]+)(?=[/#])")


def vocabulary_findings(batch: Batch) -> Iterator[Finding]:
    rows, schema, (relations, classes) = batch.rows, batch.schema, batch.vocabulary
    for relation in np.flatnonzero(relations.known < 0):
        meant = [*schema.predicates, ""][relations.meant[relation]]
        statements = np.flatnonzero(rows.relation_of_row == relation)
        yield from _unknown(
            batch, statements, Check.UNKNOWN_RELATION, rows.relations[relation], meant
        )
    for kind in np.flatnonzero(classes.known < 0):
        meant = [*schema.graph.types, ""][classes.meant[kind]]
        statements = len(rows) + np.flatnonzero(rows.their_types == kind)
        yield from _unknown(batch, statements, Check.UNKNOWN_CLASS, rows.types[kind], meant)
    for position, datatype in enumerate(rows.datatypes):
        yield from _of_literals(batch, np.flatnonzero(rows.datatype_of_row == position), datatype)
    yield from _misplaced_entities(batch)


def _unknown(
    batch: Batch, statements: Ints, check: Check, name: str, meant: str
) -> Iterator[Finding]:
    """A name with none like it may be right, so its verdict is `unknown`."""
    near = meant if batch.display(meant) == batch.display(name) else batch.display(meant)
    role, shown = check.removeprefix("unknown-"), batch.display(name)
    if meant and "://" in name and local_name(name) == local_name(meant):
        check, (own, usual) = Check.UNKNOWN_NAMESPACE, map(_namespace, (name, meant))
        pattern = f"the namespace {own} is unknown"
        reason = f"The model has the {role} {local_name(name)} in {usual}, and not in {own}."
    else:
        pattern = f"the {role} {shown} is unknown"
        lack = (
            f"There is no {role}" if check is Check.UNKNOWN_DATATYPE else f"The model has no {role}"
        )
        reason = f"{lack} {shown}." + f" The nearest is {near}." * bool(meant)
    lift = CERTAIN if role == "datatype" else _MISSPELT if meant else np.nan
    return (Finding(statement, check, lift, pattern, reason, meant) for statement in statements)


def _of_literals(batch: Batch, literals: Ints, datatype: str) -> Iterator[Finding]:
    rows = batch.rows
    if datatype not in XSD_DATATYPES and ("/XMLSchema" in datatype or datatype.startswith("xsd:")):
        meant = nearest(XSD + re.split("[#/:]", datatype)[-1], XSD_DATATYPES)
        yield from _unknown(batch, literals, Check.UNKNOWN_DATATYPE, datatype, meant)
    elif has_forms(datatype):
        values, value_of = np.unique(rows.value_of_row[literals], return_inverse=True)
        is_sound = np.array([is_well_formed(rows.values[v], datatype) for v in values], bool)
        kind = f"xsd:{local_name(datatype)}"
        for row in literals[~is_sound[value_of]]:
            head = batch.display(rows.objects[rows.head_of_row[row]])
            relation = batch.display(rows.relations[rows.relation_of_row[row]])
            reason = (
                f'The {relation} of {head}, "{rows.values[rows.value_of_row[row]]}", is no {kind}.'
            )
            yield Finding(
                row, Check.ILL_FORMED, CERTAIN, f"{relation} has an ill-formed {kind}", reason
            )


def _misplaced_entities(batch: Batch) -> Iterator[Finding]:
    """New entities at one of the model's sites, but with another scheme, or with or without www."""
    known = batch.schema.entities

    def is_used(site: str) -> bool:
        return (place := bisect_left(known, site)) < len(known) and known[place].startswith(site)

    @cache
    def meant_for(site: str, host: str) -> str:
        sites = (f"{scheme}://{www}{host}" for scheme in ("http", "https") for www in ("", "www."))
        return "" if is_used(site) else next(filter(is_used, sites), "")

    for entity in len(known) + np.flatnonzero(batch.first_statements[len(known) :] >= 0):
        name = batch.entities[entity]
        if (site := _SITE.match(name)) and (meant := meant_for(site[0], site[1].lower())):
            yield Finding(
                batch.first_statements[entity],
                Check.UNKNOWN_NAMESPACE,
                _MISSPELT,
                f"the namespace {site[0]} is unknown",
                f"{batch.display(name)} is under {site[0]}, and known entities under {meant}.",
                meant + name[site.end() :],
            )


def _namespace(iri: str) -> str:
    return iri[: iri.rindex(local_name(iri))] or "no namespace"
