"""The steps with pins that `learn` and `update` share, for text."""

from dataclasses import replace
from itertools import compress

import numpy as np

from sortal.corrections.tables import PinTables
from sortal.errors import InputError
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.model.parts import Part
from sortal.model.pins import Pins, SetAside
from sortal.queries.names import Inflections, TermNames
from sortal.readers.cleaning import label_key
from sortal.settings import LearnSettings


def check_pinnable(rows: PinTables, settings: LearnSettings) -> None:
    method = settings.categories.method
    if rows.of_terms and method not in ("consensus", "bcf"):
        raise InputError(
            f"The method {method} cannot hold a term in a category, so it takes no pins on terms. "
            "Use consensus or bcf."
        )
    if settings.only == "predicability" and rows.of_terms:
        raise InputError("Pins on terms need categories, and --only predicability learns none.")
    if settings.only == "categories" and rows.of_pairs:
        raise InputError("Pins on pairs need predicability, and --only categories learns none.")


def with_pinned(terms: list[Term], rows: PinTables, inflections: Inflections) -> list[Term]:
    """Terms that were discovered, and those that the pins name beside them."""
    known = TermNames(terms, inflections)
    names = {label_key(row.term): row.term for row in rows.of_terms if row.term}
    return [*terms, *(Term(name) for name in names.values() if not known.readings(name))]


def mentioned(terms: list[Term], evidence: TextEvidence) -> list[Term]:
    return list(compress(terms, evidence.mention_counts))


def set_aside(evidence: TextEvidence, pins: Pins) -> tuple[TextEvidence, list[Part]]:
    """The evidence without the mentions of excluded terms, and a part that keeps those."""
    sample, excluded = evidence.sample, set(pins.excluded)
    is_out = np.array([term in excluded for term in sample.terms], bool)[sample.mentions.term_ids]
    if not is_out.any():
        return evidence, []
    if is_out.all():
        raise InputError("The pins exclude every term that the corpus mentions.")
    return replace(evidence, sample=sample.take(~is_out)), [SetAside(sample.take(is_out))]
