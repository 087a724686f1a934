"""The model as an OWL ontology: classes from the categories and the tree, and properties."""

from rdflib import OWL, RDF, RDFS, Graph, URIRef

from sortal.evidence.observations import INVERSE
from sortal.model.categories import Categories
from sortal.model.corpus import Reading
from sortal.model.graph_types import GraphTypes
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.outputs.names import short_names
from sortal.outputs.owl_text import add_terms
from sortal.outputs.rdf import Iris, text_literal
from sortal.outputs.skos import language_of
from sortal.predicability.trees import tree_of
from sortal.queries.kind_names import node_names
from sortal.queries.tree_outline import TreeReading

_RESERVED = tuple(map(str, (RDF, RDFS, OWL)))  # no ontology may give these a domain
_PREDICATES_A_LABEL = 3


def owl_graph(model: Parts, iris: Iris, definitions: bool = False) -> Graph:
    """Nouns of a text are classes, and the objects of a table are individuals."""
    graph = iris.graph("term", "node", "property", "entity")
    graph.add((iris.root, RDF.type, OWL.Ontology))
    if model.has(Categories):
        add_terms(graph, model, iris, definitions)
    if model.has(Predicability):
        part = model.part(Predicability)
        own_iris = set(GraphTypes.of_model(model).iris)
        nodes = _add_nodes(graph, part, node_names(model), iris)
        _add_properties(graph, part, nodes, iris, own_iris)
        placed = zip(part.counts.objects, (nodes[node] for node in part.object_nodes), strict=True)
        for name, node in placed:
            if model.has(Categories):
                # Only the taxonomy says what a term is a kind of.
                if (term := iris.of("term", name), None, None) in graph:
                    graph.add((term, RDFS.seeAlso, node))
            elif model.has(Reading):
                noun = _add_class(graph, iris.of("term", name), [node])
                graph.add((noun, RDFS.label, text_literal(name, language_of(model))))
            else:
                entity = _named(graph, iris, "entity", name, bool(own_iris) or "://" in name)
                graph.add((entity, RDF.type, OWL.NamedIndividual))
                graph.add((entity, RDF.type, node))
    return graph


def _add_nodes(graph: Graph, part: Predicability, names: list[str], iris: Iris) -> list[URIRef]:
    """A node is labelled by its objects' types or, with none, by its predicates."""
    reading, nodes = (
        TreeReading(part),
        [iris.of("node", node) for node in range(len(tree_of(part)))],
    )
    for node, parent in enumerate(part.parents):
        telling = reading.predicates[node][:_PREDICATES_A_LABEL]
        said = names[node] or ", ".join(
            short_names([part.counts.predicates[each] for each in telling])
        )
        _add_class(graph, nodes[node], [nodes[parent]] if parent >= 0 else [])
        graph.add(
            (nodes[node], RDFS.label, text_literal(f"node {node}" + f": {said}" * bool(said)))
        )
    return nodes


def _add_properties(
    graph: Graph, part: Predicability, nodes: list[URIRef], iris: Iris, own_iris: set[str]
) -> None:
    """The node of `relation` is its domain, and the node of `relation^-1` is its range."""
    names = part.counts.predicates
    linking = {name.removesuffix(INVERSE) for name in names if name.endswith(INVERSE)}
    for name, node in zip(names, part.predicate_nodes, strict=True):
        relation = name.removesuffix(INVERSE)
        if relation.startswith(_RESERVED):
            continue
        added = _named(graph, iris, "property", relation, relation in own_iris or "://" in relation)
        kind = OWL.ObjectProperty if relation in linking else OWL.DatatypeProperty
        graph.add((added, RDF.type, kind))
        graph.add((added, RDFS.domain if name == relation else RDFS.range, nodes[node]))


def _add_class(graph: Graph, added: URIRef, parents: list[URIRef]) -> URIRef:
    graph.add((added, RDF.type, OWL.Class))
    for parent in parents:
        graph.add((added, RDFS.subClassOf, parent))
    return added


def _named(graph: Graph, iris: Iris, kind: str, name: str, is_iri: bool) -> URIRef:
    """An IRI that is made here gets the name as its label. The input's own are left as they are."""
    iri = iris.of(kind, name, is_iri)
    if str(iri) != name:
        graph.add((iri, RDFS.label, text_literal(name)))
    return iri
