"""What rows ask of a term's own entry: its spellings, its broader terms and its definition."""

from collections.abc import Container
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from sortal import limits
from sortal.corrections.rows import NONE, Row, asking, names_in, no_such_term
from sortal.corrections.tables import Faults
from sortal.evidence.term import Term
from sortal.model.pins import Pins
from sortal.queries.names import Inflections, TermNames

Value = TypeVar("Value")


def respelt(listed_terms: list[Term], rows: list[Row], faults: Faults) -> list[Term]:
    """The sorted terms. One that is renamed, or listed as another's variant, becomes a variant."""
    terms = TermNames(listed_terms, Inflections.in_language(""))  # "glasses" must not merge "glass"
    variants = {term.name: list(term.variants) for term in terms.terms}
    heirs: dict[str, str] = {}
    givers: dict[str, Row] = {}

    def heir_of(name: str) -> str:
        return heir_of(heirs[name]) if name in heirs else name

    def merge(name: str, into: str, row: Row) -> None:
        if heir_of(into) == name or heirs.setdefault(name, into) != into:
            other = givers.get(name) or givers[into]
            faults.add(row, f"'{name}' is merged in another way by {other.place}.")
        givers.setdefault(name, row)

    owners = {other: term.name for term in terms.terms for other in term.variants}
    for row in asking("variants", rows, faults):
        listed = [name for name in names_in(row.cells["variants"]) if name != row.term]
        for name in listed:
            limits.TERM_LENGTH.check(len(name), row.place)
            other = None if owners.get(name) == row.term else terms.spelling(name)
            if name in owners and name in variants[owners[name]] and other:
                variants[owners[name]].remove(name)
            elif other not in (None, row.term):
                merge(str(other), row.term, row)
        variants[row.term] = listed
    for row in asking("term", rows, faults):
        limits.TERM_LENGTH.check(len(name := row.cells["term"]), row.place)
        other = terms.spelling(name)
        if name != row.term:
            merge(row.term, name if other in (None, row.term) else str(other), row)
    for name in heirs:
        variants.setdefault(heir_of(name), []).extend([name, *variants.pop(name)])
    return [
        Term(name, tuple(other for other in dict.fromkeys(variants[name]) if other != name))
        for name in sorted(variants)
    ]


def carried_over(pins: Pins, terms: TermNames) -> Pins:
    """The pins under the terms' new names. A term's own pins outweigh those that it inherits."""
    own = {term.name for term in terms.terms}

    def renamed(name: str) -> str:
        return name if name in own else terms.spelling(name) or name

    def under_new_names(pinned: dict[str, Value]) -> dict[str, Value]:
        inherited_first = sorted(pinned, key=own.__contains__)
        return dict(sorted({renamed(name): pinned[name] for name in inherited_first}.items()))

    broader = {
        term: [kind for kind in dict.fromkeys(map(renamed, kinds)) if kind != term]
        for term, kinds in under_new_names(pins.broader).items()
    }
    return replace(
        pins,
        category_of=under_new_names(pins.category_of),
        excluded=[name for name in pins.excluded if name in own],
        broader=broader,
        definitions=under_new_names(pins.definitions),
        sources=under_new_names(pins.sources),
        main_senses=under_new_names(pins.main_senses),
        respelt=sorted(set(map(renamed, pins.respelt))),
    )


def with_entries(pins: Pins, rows: list[Row], terms: TermNames, mentioned: Container[str]) -> Pins:
    """The pins, with the broader terms, definitions and sources that the rows give."""
    faults, broader, givers = Faults(), dict(pins.broader), dict[str, Row]()
    for row in asking("broader", rows, faults):
        cell, kinds = row.cells["broader"], []
        for name in [cell] if terms.spelling(cell) else names_in(cell):
            kind = terms.spelling(name)
            if kind and kind in mentioned and kind not in pins.excluded:
                kinds.append(kind)
            elif "broader" in row.edited:
                lack = f"'{name}' is excluded or has no mention, so it cannot be a broader term."
                faults.add(row, lack if kind else no_such_term(name, terms, faults))
        if kinds or not names_in(cell):
            broader[row.term], givers[row.term] = kinds, row
    try:
        TopologicalSorter(broader).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        for giver in [givers[term] for term in cycle if term in givers][:1]:
            faults.add(giver, f"the broader terms go in a circle: {' < '.join(cycle)}.")
    definitions = pins.definitions | {
        row.term: "" if row.cells["definition"] == NONE else row.cells["definition"]
        for row in asking("definition", rows, faults)
    }
    sources = pins.sources | {
        row.term: row.cells["source"] for row in asking("source", rows, faults)
    }
    faults.refuse()
    spelt = {row.term for row in rows if row.asks("variants") or row.asks("term")}
    return replace(
        pins,
        broader=dict(sorted(broader.items())),
        definitions=dict(sorted(definitions.items())),
        sources={t: sources[t] for t in sorted(sources) if sources[t] and definitions.get(t)},
        respelt=sorted({*pins.respelt, *spelt}),
    )
