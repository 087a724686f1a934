"""SHACL shapes that warn of things with a predicate that their kind does not have."""

import logging
from itertools import groupby

from rdflib import RDF, RDFS, SH, BNode, Graph, Literal, URIRef

from sortal.audit.knowledge import Knowledge
from sortal.audit.rules import Rule, exclusion_rules
from sortal.evidence.observations import INVERSE
from sortal.model.parts import Parts
from sortal.outputs.rdf import Iris, text_literal
from sortal.wording import local_name

log = logging.getLogger(__name__)


def shacl_graph(model: Parts, iris: Iris) -> Graph:
    """A node shape for each class, or each relation's subjects or objects, that has rules."""
    knowledge = Knowledge.of(model)
    rules = exclusion_rules(knowledge)
    if not rules:
        log.warning("There are no shapes: no rule has support enough in what the model has seen.")
    shapes = _Shapes(knowledge, iris)
    for target, own_rules in groupby(rules, key=lambda rule: rule.target):
        shape = shapes.add_target(target)
        for rule in own_rules:
            shapes.add_rule(shape, rule)
    return shapes.graph


class _Shapes:
    def __init__(self, knowledge: Knowledge, iris: Iris) -> None:
        self.graph = iris.graph("shape", "property", "class", "measure")
        self._knowledge, self._iris, self._given = knowledge, iris, set(knowledge.graph.iris)

    def add_target(self, feature: int) -> URIRef:
        if feature >= self._knowledge.first_type:
            name = self._knowledge.names[feature]
            how, target = SH.targetClass, self._iris.of("class", name, name in self._given)
            kind = "instances"
        else:
            name, target, is_inverse = self._property(feature)
            how = SH.targetObjectsOf if is_inverse else SH.targetSubjectsOf
            kind = "objects" if is_inverse else "subjects"
        shape = self._iris.of("shape", f"{kind}-of-{local_name(name)}")
        if (shape, RDF.type, SH.NodeShape) in self.graph:  # two vocabularies share a local name
            shape = self._iris.of("shape", f"{kind}-of-{name}-{feature}")
        self.graph.add((shape, RDF.type, SH.NodeShape))
        self.graph.add((shape, RDFS.label, text_literal(f"{kind} of {local_name(name)}")))
        self.graph.add((shape, how, target))
        self.graph.add((shape, SH.severity, SH.Warning))
        return shape

    def add_rule(self, shape: URIRef, rule: Rule) -> None:
        name, relation, is_inverse = self._property(rule.excluded)
        # Labels that follow from the rule keep the output the same from run to run.
        node, inverse = (BNode(f"{what}{rule.target}x{rule.excluded}") for what in ("rule", "path"))
        if is_inverse:
            self.graph.add((inverse, SH.inversePath, relation))
        message = (
            f"Of {rule.support:,} {self.graph.value(shape, RDFS.label)}, {rule.exceptions:,} "
            f"{'was' if rule.exceptions == 1 else 'were'} the "
            f"{'object' if is_inverse else 'subject'} of {local_name(name)}."
        )
        self.graph.add((shape, SH.property, node))
        for key, value in [
            (SH.path, inverse if is_inverse else relation),
            (SH.maxCount, Literal(0)),
            (SH.severity, SH.Warning),
            (SH.message, text_literal(message)),
            (self._iris.of("measure", "support"), Literal(rule.support)),
            (self._iris.of("measure", "exceptions"), Literal(rule.exceptions)),
        ]:
            self.graph.add((node, key, value))

    def _property(self, predicate: int) -> tuple[str, URIRef, bool]:
        """The relation's name and IRI, and whether the predicate is said of its tail."""
        said = self._knowledge.names[predicate]
        name = said.removesuffix(INVERSE)
        return name, self._iris.of("property", name, name in self._given), name != said
