"""The steps with pins that `learn` and `update` share, for text."""

from dataclasses import replace
from itertools import compress

import numpy as np

from sortal.corrections.categories import Scheme, category_pins
from sortal.corrections.entries import carried_over, respelt, with_entries
from sortal.corrections.rows import RowReader, names_in
from sortal.corrections.senses import with_main_senses
from sortal.corrections.tables import Faults, PinTables
from sortal.errors import InputError
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.model.parts import Part, Parts
from sortal.model.pins import Pins, SetAside
from sortal.queries.names import Inflections, TermNames
from sortal.queries.stamps import read_stamp
from sortal.readers.cleaning import label_key
from sortal.settings import LearnSettings


class TermCorrections:
    """What tables ask of a list of terms. `terms` is that list, respelt and sorted."""

    def __init__(
        self,
        tables: PinTables,
        terms: list[Term],
        inflections: Inflections,
        model: Parts | None = None,
    ) -> None:
        faults, scheme = Faults(), Scheme.of(model) if model else Scheme()
        reader = RowReader(TermNames(terms, inflections), scheme.pins, faults)
        rows = reader.read(tables.of_terms)
        self.terms, self._reader = respelt(terms, rows, faults), reader
        self._names = TermNames(self.terms, inflections)
        self._rows = [replace(row, term=self._names.spelling(row.term) or row.term) for row in rows]
        scheme = replace(scheme, pins=carried_over(scheme.pins, self._names))
        pins = category_pins(self._rows, scheme, faults)
        self._pins = with_main_senses(pins, self._rows, model, faults)
        faults.refuse()

    def pins(self, evidence: TextEvidence, settings: LearnSettings) -> Pins:
        self._reader.report_passed_over()
        found = set(compress(evidence.sample.terms, evidence.mention_counts))
        _check_held(self._pins, settings)
        pins = with_entries(self._pins, self._rows, self._names, found)
        records = {key: cell for row in self._rows for key, cell in row.records().items()}
        return replace(pins, rows=dict(sorted((pins.rows | records).items())))


def respelt_by(tables: PinTables, terms: list[Term], inflections: Inflections) -> list[Term]:
    """The terms alone, before there is a model for the rest of the rows to edit.

    A term that holds a user's corrections joins the list, so that they are not lost.
    """
    faults, known, terms = Faults(), TermNames(terms, inflections), list(terms)
    for line in tables.of_terms:
        variants = names_in(line.variants or "")
        is_corrected = (read_stamp(line.stamp) or ({}, set()))[1] - {"label"}
        if line.term and is_corrected and not any(map(known.spelling, [line.term, *variants])):
            terms.append(Term(line.term, tuple(variants)))
    rows = RowReader(TermNames(terms, inflections), Pins(), faults).read(tables.of_terms)
    terms = respelt(terms, rows, faults)
    faults.refuse()
    return terms


def apart_from_glossaries(tables: PinTables) -> tuple[PinTables, PinTables]:
    """For `learn`: rows that are all pins, and exported glossaries, which edit what is learnt."""
    plain, exported = PinTables([], tables.of_pairs), PinTables([], [])
    for line in tables.of_terms:
        if line.stamp and "definition" in (read_stamp(line.stamp) or [{}])[0]:
            exported.of_terms.append(line)
        else:
            plain.of_terms.append(line._replace(stamp=None))
    return plain, exported


def check_pinnable(rows: PinTables, settings: LearnSettings) -> None:
    if settings.only == "predicability" and rows.of_terms:
        raise InputError("Pins on terms need categories, and --only predicability learns none.")
    if settings.only == "categories" and rows.of_pairs:
        raise InputError("Pins on pairs need predicability, and --only categories learns none.")


def _check_held(pins: Pins, settings: LearnSettings) -> None:
    method = settings.categories.method
    if pins.category_of and method not in ("consensus", "bcf"):
        raise InputError(
            f"The method {method} cannot hold a term in a category, so it takes no pins on terms. "
            "Use consensus or bcf."
        )


def with_pinned(terms: list[Term], rows: PinTables, inflections: Inflections) -> list[Term]:
    """Terms that were discovered, and those that the pins name beside them."""
    known = TermNames(terms, inflections)
    names = {label_key(row.term): row.term for row in rows.of_terms if row.term}
    return [*terms, *(Term(name) for name in names.values() if not known.readings(name))]


def set_aside(evidence: TextEvidence, pins: Pins) -> tuple[TextEvidence, list[Part]]:
    """The evidence without the mentions of excluded terms, and a part that keeps those."""
    sample, excluded = evidence.sample, set(pins.excluded)
    is_out = np.array([term in excluded for term in sample.terms], bool)[sample.mentions.term_ids]
    if not is_out.any():
        return evidence, []
    if is_out.all():
        raise InputError("The pins exclude every term that the corpus mentions.")
    return replace(evidence, sample=sample.take(~is_out)), [SetAside(sample.take(is_out))]
