"""The mistakes that pipelines make, planted in the held-out part of a typed RDF graph."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pyoxigraph import BlankNode, Literal, NamedNode, Triple

TYPE = NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
XSD = "http://www.w3.org/2001/XMLSchema#"
NUMERIC = {NamedNode(XSD + name) for name in ("integer", "decimal", "double")}
SKOLEM = "https://example.org/blank/"


class Mistake(NamedTuple):
    entity: NamedNode  # the head of the row that is wrong, or the entity that lacks one
    removed: list[Triple]
    added: list[Triple]


def skolemised(triples: list[Triple]) -> list[Triple]:
    """Blank nodes get IRIs, so that their rows can be in two files."""
    names: dict[BlankNode, NamedNode] = {}

    def named(node):
        if isinstance(node, BlankNode):
            return names.setdefault(node, NamedNode(f"{SKOLEM}{len(names)}"))
        return node

    return list(dict.fromkeys(Triple(named(s), p, named(o)) for s, p, o, *_ in triples))


def split(triples: list[Triple], seed: int, by_tail: bool) -> tuple[list[Triple], list[Triple]]:
    """The rows of a tenth of the entities are held out: as heads, and with `by_tail` as tails."""
    entities = list(dict.fromkeys(triple.subject for triple in triples))
    held = set(random.Random(seed).sample(entities, len(entities) // 10))
    parts: tuple[list[Triple], list[Triple]] = [], []
    for triple in triples:
        parts[triple.subject in held or (by_tail and triple.object in held)].append(triple)
    return parts


class Planter:
    """It reads the whole clean graph, to plant only what is truly a mistake there."""

    def __init__(self, triples: list[Triple], seed: int) -> None:
        self._chance = random.Random(seed)
        self._classes, self._sizes = defaultdict(set), Counter()
        for head, _, kind in (triple for triple in triples if triple.predicate == TYPE):
            self._classes[head].add(kind)
            self._sizes[kind] += 1
        self._links = [triple for triple in triples if triple.predicate != TYPE]
        self._named = [each for each in self._classes if not each.value.startswith(SKOLEM)]
        self._head_classes, self._tail_classes = defaultdict(set), defaultdict(set)
        self._numbers, self._counts = defaultdict(list), defaultdict(Counter)
        for head, relation, tail in self._links:
            self._head_classes[relation] |= self._classes[head]
            self._tail_classes[relation] |= self._classes.get(tail, set())
            self._counts[self._main_class(head), relation][head] += 1
            if _is_number(tail):
                self._numbers[self._main_class(head), relation].append(float(tail.value))

    def plant(self, kind: str, held_out: list[Triple], number: int) -> list[Mistake]:
        """On distinct held-out entities. Blank nodes are spared, as most rows are theirs."""
        typed = {head for head, relation, _ in held_out if relation == TYPE}
        rows = [
            t for t in held_out if t.subject in typed and not t.subject.value.startswith(SKOLEM)
        ]
        found: dict[NamedNode, Mistake] = {}
        for row in self._chance.sample(rows, len(rows)):
            for removed, added in KINDS[kind](self, *row):
                entity = added[0].subject if added else row.subject
                found.setdefault(entity, Mistake(entity, [row] * removed, added))
        return list(found.values())[:number]

    def _main_class(self, entity):
        return max(self._classes[entity], key=lambda kind: (self._sizes[kind], kind.value))

    # Each gives whether the row is removed and the rows that are added, if it suits the row.

    def ends_swapped(self, head, relation, tail):
        if self._classes.get(tail) and not self._classes[tail] & self._head_classes[relation]:
            yield True, [Triple(tail, relation, head)]

    def tail_of_the_wrong_kind(self, head, relation, tail):
        other = self._chance.choice(self._named)
        if self._classes.get(tail) and not self._classes[other] & self._tail_classes[relation]:
            yield True, [Triple(head, relation, other)]

    def head_of_the_wrong_kind(self, head, relation, tail):
        _, other, value = self._chance.choice(self._links)
        if not self._classes[head] & self._head_classes[other]:
            yield False, [Triple(head, other, value)]

    def text_for_a_number(self, head, relation, tail):
        if _is_number(tail):
            yield True, [Triple(head, relation, Literal("about fifty thousand"))]

    def number_out_of_range(self, head, relation, tail):
        if _is_number(tail):
            highest = max(self._numbers[self._main_class(head), relation])
            yield True, [Triple(head, relation, Literal(round(10 * highest)))]

    def negative_count(self, head, relation, tail):
        if _is_number(tail) and min(self._numbers[self._main_class(head), relation]) > 0:
            yield True, [Triple(head, relation, Literal(f"-{tail.value}", datatype=tail.datatype))]

    def literal_for_an_entity(self, head, relation, tail):
        if self._classes.get(tail):
            yield True, [Triple(head, relation, Literal(tail.value.strip("/").split("/")[-1]))]

    def entity_for_a_literal(self, head, relation, tail):
        if isinstance(tail, Literal):
            yield True, [Triple(head, relation, self._chance.choice(self._named))]

    def second_value(self, head, relation, tail):
        if _is_number(tail) and max(self._counts[self._main_class(head), relation].values()) == 1:
            yield False, [Triple(head, relation, Literal(int(float(tail.value)) + 1))]

    def required_value_missing(self, head, relation, tail):
        counts = self._counts[kind := self._main_class(head), relation]
        if len(counts) == self._sizes[kind] and counts[head] == 1:
            yield True, []

    def misspelt_relation(self, head, relation, tail):
        if relation != TYPE:
            yield from ((True, [Triple(head, name, tail)]) for name in _misspelt(relation))

    def misspelt_class(self, head, relation, tail):
        if relation == TYPE:
            yield from ((True, [Triple(head, relation, name)]) for name in _misspelt(tail))

    def contradictory_class(self, head, relation, tail):
        other = self._chance.choice(self._named)
        if relation == TYPE and not self._classes[other] & self._classes[head]:
            yield False, [Triple(head, TYPE, self._main_class(other))]

    def dangling_entity(self, head, relation, tail):
        if self._classes.get(tail) and not tail.value.startswith(SKOLEM):
            yield True, [Triple(head, relation, NamedNode(tail.value.rstrip("/") + "X/"))]

    def wrong_namespace(self, head, relation, tail):
        if relation != TYPE:
            yield True, [Triple(head, NamedNode(relation.value.replace("http:", "https:")), tail)]


KINDS: dict[str, Callable] = {
    name.replace("_", " "): method
    for name, method in vars(Planter).items()
    if not name.startswith("_") and name != "plant"
}


def with_mistakes(triples: list[Triple], mistakes: list[Mistake]) -> list[Triple]:
    removed = {triple for mistake in mistakes for triple in mistake.removed}
    added = [triple for mistake in mistakes for triple in mistake.added]
    return [triple for triple in triples if triple not in removed] + added


def _is_number(node) -> bool:
    return isinstance(node, Literal) and node.datatype in NUMERIC


def _misspelt(name: NamedNode) -> Iterator[NamedNode]:
    """Its second and third letters from the end change places."""
    text = name.value
    if text[-3] != text[-2]:
        yield NamedNode(text[:-3] + text[-2] + text[-3] + text[-1])
