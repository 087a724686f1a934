"""The terms of an update: the model's, those that the user adds, and those in the new text."""

from collections.abc import Iterator
from concurrent.futures import Executor

from sortal.evidence.term import Term
from sortal.readers.cleaning import label_key
from sortal.readers.terms import read_terms
from sortal.terms.discovery import FEWEST_TERMS, discover
from sortal.text.spool import Spool


def with_listed(known: list[Term], added: list[Term]) -> list[Term]:
    """Sorted. A term that is listed again gains its new variants."""
    if not added:
        return known
    return sorted(read_terms([*known, *added]), key=lambda term: term.name)


def with_discovered(
    known: list[Term], spool: Spool, growth: float, language: str, executor: Executor | None
) -> list[Term]:
    """Sorted. The list grows no faster than the text, which has grown by the share `growth`."""
    found = discover(spool, language, executor, fewest=0)
    taken = {key for term in known for key in _keys(term)}
    new = [term for term in found if taken.isdisjoint(_keys(term))]
    most = max(FEWEST_TERMS, round(growth * len(known)))
    return sorted([*known, *new[:most]], key=lambda term: term.name)


def _keys(term: Term) -> Iterator[str]:
    return map(label_key, (term.name, *term.variants))
