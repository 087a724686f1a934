"""The model as an OWL ontology. The tree gives the classes, unless a graph has its own."""

import numpy as np
from rdflib import OWL, RDF, RDFS, Graph, URIRef

from sortal.evidence.observations import INVERSE
from sortal.model.categories import Categories
from sortal.model.corpus import Reading
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.model.triples import GraphLabels
from sortal.outputs.names import short_names
from sortal.outputs.owl_classes import add_own_classes, is_individual, property_kind
from sortal.outputs.owl_text import add_terms
from sortal.outputs.rdf import Iris, bind_prefixes, is_public_term, named, text_literal
from sortal.outputs.skos import language_of
from sortal.predicability.trees import forest_of
from sortal.queries.display import DisplayNames
from sortal.queries.schema_words import SchemaWords
from sortal.queries.tree_outline import TreeReading
from sortal.schema.schema import Schema

_PREDICATES_A_LABEL = 3


def owl_graph(model: Parts, iris: Iris, definitions: bool = False) -> Graph:
    """Nouns of a text are classes, and the objects of a table are individuals."""
    graph = iris.graph("term", "node", "class", "kind", "property", "entity")
    graph.add((iris.root, RDF.type, OWL.Ontology))
    if model.has(Categories):
        add_terms(graph, model, iris, definitions)
    if not model.has(Predicability):
        return graph
    schema = Schema.of(model)
    bind_prefixes(graph, GraphLabels.of_model(model).prefixes)
    if not all(name.startswith(schema.RESERVED) for name in schema.graph.types):
        add_own_classes(graph, schema, iris, SchemaWords(schema, DisplayNames.of(model)))
    else:
        part = model.part(Predicability)
        own_iris = set(schema.graph.iris)
        nodes = _add_nodes(graph, part, iris)
        _add_properties(graph, schema, part, nodes, iris, own_iris)
        for (_, item), place in np.ndenumerate(forest_of(part).object_nodes):
            name, node = part.counts.objects[item], nodes[place]
            if model.has(Categories):
                # Only the taxonomy says what a term is a kind of.
                if (term := iris.of("term", name), None, None) in graph:
                    graph.add((term, RDFS.seeAlso, node))
            elif model.has(Reading):
                noun = _add_class(graph, iris.of("term", name), [node])
                graph.add((noun, RDFS.label, text_literal(name, language_of(model))))
            elif is_individual(name):
                entity = named(graph, iris, "entity", name, bool(own_iris) or "://" in name)
                graph.add((entity, RDF.type, OWL.NamedIndividual))
                graph.add((entity, RDF.type, node))
    return graph


def _add_nodes(graph: Graph, part: Predicability, iris: Iris) -> list[URIRef]:
    """A node is labelled by its predicates."""
    reading, nodes = (
        TreeReading(part),
        [iris.of("node", node) for node in range(len(part.parents))],
    )
    for node, parent in enumerate(part.parents):
        telling = reading.predicates[node][:_PREDICATES_A_LABEL]
        said = ", ".join(short_names([part.counts.predicates[each] for each in telling]))
        _add_class(graph, nodes[node], [nodes[parent]] if parent >= 0 else [])
        graph.add(
            (nodes[node], RDFS.label, text_literal(f"node {node}" + f": {said}" * bool(said)))
        )
    return nodes


def _add_properties(
    graph: Graph,
    schema: Schema,
    part: Predicability,
    nodes: list[URIRef],
    iris: Iris,
    own_iris: set[str],
) -> None:
    """The node of `relation` is its domain, and the node of `relation^-1` is its range."""
    kinds = {}
    for predicate, (name, node) in enumerate(
        zip(schema.predicates, part.predicate_nodes, strict=True)
    ):
        if is_public_term(relation := name.removesuffix(INVERSE)):
            continue
        added = named(graph, iris, "property", relation, relation in own_iris or "://" in relation)
        if name == relation:  # which sorts before its inverse
            kinds[name] = property_kind(schema, predicate)
            graph.add((added, RDF.type, kinds[name]))
            graph.add((added, RDFS.domain, nodes[node]))
        elif kinds.get(relation) == OWL.ObjectProperty:
            graph.add((added, RDFS.range, nodes[node]))


def _add_class(graph: Graph, added: URIRef, parents: list[URIRef]) -> URIRef:
    graph.add((added, RDF.type, OWL.Class))
    for parent in parents:
        graph.add((added, RDFS.subClassOf, parent))
    return added
