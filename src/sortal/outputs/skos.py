"""The terms as a SKOS concept scheme. A category is a subject field, and so a collection."""

from rdflib import RDF, SKOS, Graph, URIRef

from sortal.model.categories import Categories, Terms
from sortal.model.corpus import Reading
from sortal.model.parts import Parts
from sortal.outputs.rdf import Iris, text_literal
from sortal.queries.entry import Entries, Entry, groups_of


def skos_graph(model: Parts, iris: Iris, definitions: bool = False) -> Graph:
    """Only with `definitions` does it hold sentences of the corpus."""
    categories, graph = model.part(Categories), iris.graph("group", "category", "term")
    language, scheme = language_of(model), iris.root
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))
    graph.add((scheme, SKOS.prefLabel, text_literal("Terms learnt by Sortal", "en")))

    def add(subject: URIRef, kind: URIRef, label: str) -> URIRef:
        graph.add((subject, RDF.type, kind))
        graph.add((subject, SKOS.inScheme, scheme))
        graph.add((subject, SKOS.prefLabel, text_literal(label, language)))
        return subject

    def add_concept(term: str, broader: list[str]) -> URIRef:
        concept = add(iris.of("term", term), SKOS.Concept, term)
        for parent in (iris.of("term", name) for name in broader):
            graph.add((concept, SKOS.broader, parent))
            graph.add((parent, SKOS.narrower, concept))
        if not broader:
            graph.add((concept, SKOS.topConceptOf, scheme))
            graph.add((scheme, SKOS.hasTopConcept, concept))
        return concept

    for known, label, group in zip(
        categories.ids, categories.labels, groups_of(model), strict=True
    ):
        category = add(iris.of("category", known), SKOS.Collection, label)
        if group:
            graph.add((add(iris.of("group", group), SKOS.Collection, group), SKOS.member, category))
    for entry in Entries(model):
        concept = add_concept(entry.term, [link.term for link in entry.broader])
        graph.add((iris.of("category", entry.category), SKOS.member, concept))
        describe_term(graph, concept, entry, language, definitions)
    for name in model.part(Terms).unmentioned:
        note = text_literal("The corpus has no mention.", "en")
        graph.add((add_concept(name, []), SKOS.editorialNote, note))
    return graph


def language_of(model: Parts) -> str:
    return model.part(Reading).settings.text.language.replace("_", "-")


def describe_term(
    graph: Graph, subject: URIRef, entry: Entry, language: str, definitions: bool
) -> None:
    """Notes are worded in English, whatever the language of the terms."""
    variants = {text_literal(variant, language) for variant in entry.variants}
    for variant in variants - {text_literal(entry.term, language)}:
        graph.add((subject, SKOS.altLabel, variant))
    if definitions and entry.definition:
        graph.add((subject, SKOS.definition, text_literal(entry.definition, language)))
    if entry.note:
        graph.add((subject, SKOS.note, text_literal(entry.note, "en")))
    if entry.low_confidence:
        second = f" Second choice: {entry.second_choice[1]}." if entry.second_choice else ""
        note = f"Low confidence in its category ({entry.confidence:.2f}).{second}"
        graph.add((subject, SKOS.editorialNote, text_literal(note, "en")))
