"""The schema as SHACL: a shape for each class. A firm rule is a violation, a weak one a warning."""

import logging
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import count, groupby

import numpy as np
from rdflib import RDF, RDFS, SH, XSD, BNode, Graph, Literal, URIRef
from rdflib.term import Node

from sortal.audit.exclusions import Exclusion, exclusions
from sortal.audit.usage import Usage
from sortal.evidence.observations import INVERSE
from sortal.model.parts import Parts
from sortal.model.triples import GraphLabels
from sortal.outputs.rdf import Iris, bind_prefixes, text_literal
from sortal.queries.display import DisplayNames
from sortal.schema import value_rules as rules
from sortal.schema.literals import DATE, ENTITY, NUMBER, TEXT
from sortal.schema.schema import Schema
from sortal.schema.strength import FIRM, Strength
from sortal.wording import MOST_LISTED, local_name

TYPED_SHARE = 0.9  # where so many described entities have a class, the classes' shapes are enough
_OPEN_SHARE = 0.05  # a class is open if more new members than this bring a new relation
_INFERRED = {NUMBER: {XSD.integer, XSD.decimal}, TEXT: {XSD.string}, DATE: {XSD.date}}

_Pair = tuple[URIRef, Node]
_Constraint = tuple[Strength, list[_Pair]]

log = logging.getLogger(__name__)


def shacl_graph(model: Parts, iris: Iris) -> Graph:
    """Learnt kinds cannot be targets, so without classes the shapes are for a relation's ends."""
    schema = Schema.of(model)
    shapes = _Shapes(schema, iris, DisplayNames.of(model))
    bind_prefixes(shapes.graph, GraphLabels.of_model(model).prefixes)
    for kind, name in enumerate(schema.graph.types):
        if schema.kinds.sizes[kind] and not name.startswith(schema.RESERVED):
            shapes.add_class(kind)
    if np.count_nonzero(np.diff(schema.types.indptr)) < TYPED_SHARE * schema.is_described.sum():
        shapes.add_relations()
        for target, own in groupby(exclusions(Usage.of(model)), key=lambda rule: rule.target):
            shapes.add_exclusions(target, list(own))
    if not len(shapes.graph):
        log.warning("There are no shapes: no rule has support enough in what the model has seen.")
    return shapes.graph


class _Shapes:
    def __init__(self, schema: Schema, iris: Iris, display: DisplayNames) -> None:
        self.graph = iris.graph("shape", "property", "class", "measure")
        self._schema, self._iris, self._display = schema, iris, display
        self._given, self._numbers = set(schema.graph.iris), count()
        self._shapes: dict[tuple[str, str], URIRef] = {}
        # Wikidata's P31, say, is a property like any other to a validator.
        others = [name for name in schema.graph.type_relations if "://" in name]
        self._typing = URIRef(others[0]) if others and str(RDF.type) not in others else RDF.type

    def add_class(self, kind: int) -> None:
        schema, slots = self._schema, self._schema.usual_slots(kind)
        pairs = [pair for slot in slots for pair in self._properties(slot)]
        if schema.exclusive.holds(kind, FIRM):
            classes = [self._class(each) for each in (kind, *schema.companions(kind))]
            pairs.append(
                (SH.property, self._node((SH.path, self._typing), (SH["in"], self._list(classes))))
            )
        if not pairs:
            return
        if schema.closed.exceptions[kind] + 1 <= _OPEN_SHARE * schema.kinds.sizes[kind]:
            if not schema.closed.holds(kind, FIRM):  # a node's severity is that of sh:closed alone
                pairs.append((SH.severity, SH.Warning))
                slots = schema.usual_slots(kind, rare=True)
            ruled = {self.graph.value(node, SH.path) for _, node in pairs}
            paths = [self._typing, *(self._path(schema.slot_relations[slot]) for slot in slots)]
            others = self._list([path for path in paths if path not in ruled])
            pairs += [(SH.closed, Literal(True)), (SH.ignoredProperties, others)]
        if self._typing == RDF.type:
            pairs.append((SH.targetClass, self._class(kind)))
        else:
            outsider = self._node((SH["not"], self._node(self._is_of(kind))))
            pairs = [
                (SH.targetSubjectsOf, self._typing),
                self._either([outsider, self._node(*pairs)]),
            ]
        shape = self._shape("instances", schema.graph.types[kind])
        self._add(shape, *pairs, self._measure("support", schema.kinds.sizes[kind]))

    def add_relations(self) -> None:
        schema = self._schema
        for slot in schema.usual_slots(schema.kinds.anything, rare=True):
            if pairs := list(self._properties(slot)):
                self._add(self._shape_of_ends(schema.slot_relations[slot]), *pairs)

    def add_exclusions(self, target: int, own: list[Exclusion]) -> None:
        shape = self._shape_of_ends(target)
        for rule in own:
            name = self._schema.predicates[rule.excluded]
            message = (
                f"Of {rule.support:,} {self.graph.value(shape, RDFS.label)}, {rule.exceptions:,} "
                f"{'was' if rule.exceptions == 1 else 'were'} the "
                f"{'object' if name.endswith(INVERSE) else 'subject'} of "
                f"{self._display(name.removesuffix(INVERSE))}."
            )
            path: Node = self._path(rule.excluded)
            node = self._node(
                (SH.path, self._node((SH.inversePath, path)) if name.endswith(INVERSE) else path),
                (SH.maxCount, Literal(0)),
                (SH.severity, SH.Warning),
                (SH.message, text_literal(message)),
                self._measure("support", rule.support),
                self._measure("exceptions", rule.exceptions),
            )
            self._add(shape, (SH.property, node))

    def _properties(self, slot: int) -> Iterator[_Pair]:
        """A property shape for a slot's firm rules, and one for its weak ones."""
        held = [each for each in self._constraints(slot) if each[0].holds(slot)]
        for is_firm in (True, False):
            if own := [each for each in held if each[0].holds(slot, FIRM) == is_firm]:
                pairs = [pair for _, pairs in own for pair in pairs]
                yield (
                    SH.property,
                    self._node(
                        (SH.path, self._path(self._schema.slot_relations[slot])),
                        *pairs,
                        *[(SH.severity, SH.Warning)] * (not is_firm),
                        self._measure("support", self._schema.slot_users[slot]),
                        self._measure("exceptions", sum(each.exceptions[slot] for each, _ in own)),
                    ),
                )

    def _constraints(self, slot: int) -> Iterator[_Constraint]:
        schema, (most, limited) = self._schema, self._schema.most
        yield schema.required, [(SH.minCount, Literal(schema.least(slot)))]
        yield limited, [(SH.maxCount, Literal(int(most[slot])))]
        datatypes, tails = schema.rule(rules.Datatypes), schema.rule(rules.TailKinds)
        families = schema.statements.values.families[datatypes.usual(slot)].tolist()
        if (
            families == [ENTITY]
            and tails.holds(slot)
            and (kinds := self._of_kinds(tails.usual(slot)))
        ):
            yield tails.strength, kinds
        if datatypes.holds(slot):
            options = [pair for family in families for pair in self._of_family(family, slot)]
            yield datatypes.strength, [self._any(options)]
        if families == [NUMBER]:
            low, high = schema.rule(rules.Ranges).bounds[slot]
            low = max(low, 0.0) if schema.rule(rules.NoNegatives).holds(slot, FIRM) else low
            bounds: list[_Pair] = [
                (SH.minInclusive, _number(low)),
                (SH.maxInclusive, _number(high)),
            ]
            yield schema.rule(rules.Ranges).strength, bounds
        if families == [TEXT]:
            yield from self._of_text(slot)

    def _of_text(self, slot: int) -> Iterator[_Constraint]:
        schema, listed = self._schema, self._schema.rule(rules.ListedTexts)
        texts = [schema.triples.values[v] for v in schema.triples.value_of_row[listed.usual(slot)]]
        if listed.holds(slot) and len(texts) <= MOST_LISTED and not any("…" in t for t in texts):
            yield listed.strength, [(SH["in"], self._list([*map(text_literal, texts)]))]
        for sort in (rules.Shapes, rules.LooseShapes):
            if (rule := schema.rule(sort)).holds(slot):
                forms = "|".join(
                    _regex(shape, sort is rules.LooseShapes) for shape in rule.shapes(slot)
                )
                yield rule.strength, [(SH.pattern, text_literal(f"^({forms})$"))]
                break

    def _of_kinds(self, kinds: np.ndarray) -> list[_Pair]:
        is_class = kinds < len(self._schema.graph.types)
        options = [self._is_of(kind) for kind in kinds[is_class]]
        if options and not is_class.all():
            options.append(
                (SH.property, self._node((SH.path, self._typing), (SH.maxCount, Literal(0))))
            )
        return [self._any(options)] if options else []

    def _of_family(self, family: int, slot: int) -> list[_Pair]:
        schema = self._schema
        if family == ENTITY:
            return [(SH.nodeKind, SH.BlankNodeOrIRI)]
        seen = {URIRef(name) for name in schema.rule(rules.Datatypes).written(slot, family)}
        if family == NUMBER and schema.rule(rules.WholeNumbers).holds(slot, FIRM):
            seen = seen or {XSD.integer}
        elif family == NUMBER or not seen:
            seen |= _INFERRED.get(family, set())
        return [(SH.datatype, each) for each in sorted(seen)] or [(SH.nodeKind, SH.Literal)]

    def _is_of(self, kind: int) -> _Pair:
        if self._typing == RDF.type:
            return SH["class"], self._class(kind)
        return SH.property, self._node((SH.path, self._typing), (SH.hasValue, self._class(kind)))

    def _any(self, options: list[_Pair]) -> _Pair:
        return options[0] if len(options) == 1 else self._either([*map(self._node, options)])

    def _either(self, shapes: list[Node]) -> _Pair:
        return SH["or"], self._list(shapes)

    def _shape_of_ends(self, predicate: int) -> URIRef:
        name = self._schema.predicates[predicate]
        is_inverse = name.endswith(INVERSE)
        shape = self._shape("objects" if is_inverse else "subjects", name.removesuffix(INVERSE))
        self._add(
            shape,
            (SH.targetObjectsOf if is_inverse else SH.targetSubjectsOf, self._path(predicate)),
        )
        return shape

    def _shape(self, role: str, name: str) -> URIRef:
        if (role, name) not in self._shapes:
            shape = self._iris.of("shape", f"{role}-of-{local_name(name)}")
            if (shape, RDF.type, SH.NodeShape) in self.graph:  # two vocabularies share a local name
                shape = self._iris.of("shape", f"{role}-of-{name}")
            label = text_literal(f"{role} of {self._display(name)}")
            self._add(shape, (RDF.type, SH.NodeShape), (RDFS.label, label))
            self._shapes[role, name] = shape
        return self._shapes[role, name]

    def _class(self, kind: int) -> URIRef:
        name = self._schema.graph.types[kind]
        return self._iris.of("class", name, name in self._given)

    def _path(self, predicate: int) -> URIRef:
        name = self._schema.predicates[predicate].removesuffix(INVERSE)
        return self._iris.of("property", name, name in self._given)

    def _measure(self, name: str, number: int) -> _Pair:
        return self._iris.of("measure", name), Literal(int(number))

    def _node(self, *pairs: _Pair) -> BNode:
        """Labels that count up keep the output the same from run to run."""
        node = BNode(f"n{next(self._numbers):07}")
        self._add(node, *pairs)
        return node

    def _list(self, items: list) -> Node:
        rest: Node = RDF.nil
        for item in reversed(items):
            rest = self._node((RDF.first, item), (RDF.rest, rest))
        return rest

    def _add(self, node: Node, *pairs: _Pair) -> None:
        for key, value in pairs:
            self.graph.add((node, key, value))


def _number(number: float) -> Literal:
    return Literal(int(number) if number.is_integer() else Decimal(f"{number:.12g}"))


def _regex(shape: str, is_loose: bool) -> str:
    """Only what XPath and Python both read. A word, in any script, is just not digits."""
    forms = {"9": "[0-9]+" if is_loose else "[0-9]", "A": "[A-Z]", "a": "[^0-9]+"}
    escaped = re.sub(r"[\\.?*+{}()|^$\[\]]", r"\\\g<0>", shape)
    return re.sub(
        r"([9Aa])\1*", lambda run: forms[run[1]] + f"{{{len(run[0])}}}" * (len(run[0]) > 1), escaped
    )
