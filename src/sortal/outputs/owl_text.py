"""The terms of a model of text as OWL classes."""

from rdflib import OWL, RDF, RDFS, SKOS, Graph

from sortal.model.categories import Categories
from sortal.model.parts import Parts
from sortal.outputs.rdf import Iris
from sortal.outputs.skos import describe_category, describe_term, language_of, terms_with_parents


def add_terms(graph: Graph, model: Parts, iris: Iris) -> None:
    for annotation in (SKOS.altLabel, SKOS.definition, SKOS.editorialNote):
        graph.add((annotation, RDF.type, OWL.AnnotationProperty))
    for position, category in enumerate(model.part(Categories).ids):
        added = iris.of("category", category)
        graph.add((added, RDF.type, OWL.Class))
        describe_category(graph, added, RDFS.label, model, position)
    for entry, parents in terms_with_parents(model, iris):
        added = iris.of("term", entry.term)
        graph.add((added, RDF.type, OWL.Class))
        for parent in parents:
            graph.add((added, RDFS.subClassOf, parent))
        describe_term(graph, added, RDFS.label, entry, language_of(model))
