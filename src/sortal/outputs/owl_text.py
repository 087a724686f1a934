"""The terms of a model of text in OWL. A category is a subject field, and so an annotation."""

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Graph

from sortal.model.parts import Parts
from sortal.outputs.rdf import Iris, text_literal
from sortal.outputs.skos import describe_term, language_of
from sortal.queries.entry import Entries

_ANNOTATIONS = (SKOS.altLabel, SKOS.definition, SKOS.note, SKOS.editorialNote, DCTERMS.subject)


def add_terms(graph: Graph, model: Parts, iris: Iris, definitions: bool) -> None:
    """A term is a class, or an individual if it names one thing."""
    language = language_of(model)
    for annotation in _ANNOTATIONS:
        graph.add((annotation, RDF.type, OWL.AnnotationProperty))
    for entry in Entries(model):
        term, is_one = iris.of("term", entry.term), entry.is_instance
        graph.add((term, RDF.type, OWL.NamedIndividual if is_one else OWL.Class))
        graph.add((term, RDFS.label, text_literal(entry.term, language)))
        graph.add((term, DCTERMS.subject, text_literal(entry.label, language)))
        for link in entry.broader:
            graph.add((term, RDF.type if is_one else RDFS.subClassOf, iris.of("term", link.term)))
        describe_term(graph, term, entry, language, definitions)
