"""A graph with classes of its own as OWL. It states only what holds of the graph, slips apart."""

from itertools import count

import numpy as np
from rdflib import OWL, RDF, RDFS, XSD, BNode, Graph, URIRef
from rdflib.collection import Collection
from rdflib.term import Node
from scipy.sparse import csr_array, hstack, sparray

from sortal.evidence.arrays import Ints
from sortal.evidence.observations import INVERSE
from sortal.outputs.rdf import Iris, is_public_term, named, text_literal
from sortal.queries.schema_words import SchemaWords
from sortal.schema.kinds import covering_kinds, narrowness
from sortal.schema.schema import Schema
from sortal.schema.strength import RARE

_FEWEST_USERS = 8  # for a domain or a range to be stated
_IN_OWL = (XSD.string, XSD.integer, XSD.decimal, XSD.double, XSD.float, XSD.boolean, XSD.dateTime)


def add_own_classes(graph: Graph, schema: Schema, iris: Iris, words: SchemaWords) -> None:
    given, numbers = set(schema.graph.iris), count()
    # A class with no name, such as a restriction, is part of an ontology and not a kind of thing.
    classes = {
        kind: named(graph, iris, "class", name, name in given)
        for kind, name in enumerate(schema.graph.types)
        if not name.startswith((*schema.RESERVED, "_:"))
    }
    # Entities with no class are in their learnt kinds, where those are large enough to mean much.
    first = len(schema.graph.types)
    members = hstack([schema.types, schema.kinds.members[:, first:-1]], "csr")
    for kind in range(first, members.shape[1]):
        if schema.kinds.sizes[kind] >= _FEWEST_USERS:
            classes[kind] = iris.of("kind", kind - first)
            graph.add((classes[kind], RDFS.label, text_literal(words.kind(kind))))
    for iri in classes.values():
        graph.add((iri, RDF.type, OWL.Class))
    for narrow, broad in _subclasses(schema, classes, iris):
        graph.add((broad, RDF.type, OWL.Class))
        graph.add((narrow, RDF.type, OWL.Class))
        if not is_public_term(narrow):
            graph.add((narrow, RDFS.subClassOf, broad))

    def union(kinds: Ints) -> Node:
        if len(kinds) == 1:
            return classes[kinds[0]]
        node, members = BNode(f"union{next(numbers)}"), BNode(f"list{next(numbers)}")
        Collection(graph, members, [classes[kind] for kind in kinds])
        graph.add((node, RDF.type, OWL.Class))
        graph.add((node, OWL.unionOf, members))
        return node

    covers = _covers(schema, members.multiply(np.isin(range(members.shape[1]), list(classes))))
    none = np.zeros(0, int)
    for relation, name in enumerate(schema.predicates):
        if schema.is_inverse[relation] or is_public_term(name):
            continue
        iri = named(graph, iris, "property", name, name in given or "://" in name)
        graph.add((iri, RDF.type, declared := property_kind(schema, relation)))
        if len(domain := covers.get(name, none)):
            graph.add((iri, RDFS.domain, union(domain)))
        if declared == OWL.ObjectProperty and len(ends := covers.get(name + INVERSE, none)):
            graph.add((iri, RDFS.range, union(ends)))
        elif declared == OWL.DatatypeProperty and (datatype := _datatype(schema, relation)):
            graph.add((iri, RDFS.range, datatype))
    for entity, kind in zip(*members.nonzero(), strict=True):
        if kind in classes and is_individual(name := schema.entities[entity]):
            iri = named(graph, iris, "entity", name, bool(given) or "://" in name)
            graph.add((iri, RDF.type, OWL.NamedIndividual))
            graph.add((iri, RDF.type, classes[kind]))


def is_individual(name: str) -> bool:
    return not name.startswith(("_:", *Schema.RESERVED))


def property_kind(schema: Schema, relation: int) -> URIRef:
    """OWL 2 DL allows only one of the two, so most of the tails decide."""
    if schema.predicates[relation] + INVERSE not in schema.predicates:
        return OWL.DatatypeProperty
    tails = schema.triples.tail_of_row[schema.triples.relation_of_row == relation]
    return OWL.DatatypeProperty if 2 * (tails < 0).sum() > len(tails) else OWL.ObjectProperty


def _subclasses(
    schema: Schema, classes: dict[int, URIRef], iris: Iris
) -> list[tuple[URIRef, URIRef]]:
    """Those that the graph states, and those that a rule with no exception implies."""
    triples = schema.triples
    stating = [at for at, name in enumerate(schema.predicates) if name == str(RDFS.subClassOf)]
    rows = np.isin(triples.relation_of_row, stating) & (triples.tail_of_row >= 0)
    ends = zip(triples.head_of_row[rows], triples.tail_of_row[rows], strict=True)
    stated = [(schema.entities[head], schema.entities[tail]) for head, tail in ends]
    return [
        (iris.of("class", narrow, True), iris.of("class", broad, True))
        for narrow, broad in stated
        if is_individual(narrow) and is_individual(broad)
    ] + [
        (classes[narrow], classes[broad])
        for (narrow, broad), (strength, rule) in schema.implied.items()
        if {narrow, broad} <= classes.keys() and not strength.exceptions[rule]
    ]


def _covers(schema: Schema, members: sparray) -> dict[str, Ints]:
    """For each predicate, a few classes that hold all its users, if there are such."""
    types = csr_array(members)
    types.eliminate_zeros()
    users, predicates = schema.has.nonzero()
    totals = np.bincount(predicates, minlength=len(schema.predicates))
    added = covering_kinds(predicates, types[users], len(totals), narrowness(types))
    covers = {}
    for predicate in np.flatnonzero(totals >= _FEWEST_USERS):
        row, slips = added[[predicate]], RARE * totals[predicate]
        if totals[predicate] - row.data.sum() <= slips:
            covers[schema.predicates[predicate]] = np.sort(row.indices[row.data > slips])
    return covers


def _datatype(schema: Schema, relation: int) -> URIRef | None:
    """Only one that every value has, as a single other would make the graph inconsistent."""
    triples = schema.triples
    used = np.unique(triples.datatype_of_row[triples.relation_of_row == relation])
    found = {URIRef([*triples.datatypes, ""][each]) for each in used}
    if XSD.decimal in found:
        found.discard(XSD.integer)
    return found.pop() if len(found) == 1 and found <= set(_IN_OWL) else None
