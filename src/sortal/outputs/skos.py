"""The categories and terms as a SKOS concept scheme."""

from rdflib import RDF, SKOS, Graph, URIRef

from sortal.model.categories import Categories, Terms
from sortal.model.corpus import Reading
from sortal.model.parts import Parts
from sortal.outputs.rdf import Iris, text_literal
from sortal.queries.entry import Entries, Entry

_MEMBERS_A_DEFINITION = 5


def skos_graph(model: Parts, iris: Iris) -> Graph:
    """Each category is a top concept. It holds no sentence of the corpus."""
    categories, graph = model.part(Categories), iris.graph("category", "term")
    language, scheme = language_of(model), iris.root
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))
    graph.add((scheme, SKOS.prefLabel, text_literal("Categories learnt by Sortal", "en")))

    def add_concept(concept: URIRef) -> URIRef:
        graph.add((concept, RDF.type, SKOS.Concept))
        graph.add((concept, SKOS.inScheme, scheme))
        return concept

    for position, category in enumerate(categories.ids):
        concept = add_concept(iris.of("category", category))
        describe_category(graph, concept, SKOS.prefLabel, model, position)
        graph.add((concept, SKOS.topConceptOf, scheme))
        graph.add((scheme, SKOS.hasTopConcept, concept))
    for entry, parents in terms_with_parents(model, iris):
        concept = add_concept(iris.of("term", entry.term))
        describe_term(graph, concept, SKOS.prefLabel, entry, language)
        for parent in parents:
            graph.add((concept, SKOS.broader, parent))
            graph.add((parent, SKOS.narrower, concept))
    for name in model.part(Terms).unmentioned:
        concept = add_concept(iris.of("term", name))
        graph.add((concept, SKOS.prefLabel, text_literal(name, language)))
        graph.add((concept, SKOS.editorialNote, text_literal("The corpus has no mention.", "en")))
    return graph


def language_of(model: Parts) -> str:
    return model.part(Reading).settings.text.language.replace("_", "-")


def terms_with_parents(model: Parts, iris: Iris) -> list[tuple[Entry, list[URIRef]]]:
    """A term is under its broader terms, and under its category unless one of those is already."""
    entries = {entry.term: entry for entry in Entries(model)}

    def parents(entry: Entry) -> list[URIRef]:
        broader = [iris.of("term", link.term) for link in entry.broader]
        if any(entries[link.term].category == entry.category for link in entry.broader):
            return broader
        return [*broader, iris.of("category", entry.category)]

    return [(entry, parents(entry)) for entry in entries.values()]


def describe_category(
    graph: Graph, subject: URIRef, label: URIRef, model: Parts, category: int
) -> None:
    names, categories = model.part(Terms).names, model.part(Categories)
    typical = ", ".join(names[t] for t in categories.members[category][:_MEMBERS_A_DEFINITION])
    graph.add((subject, label, text_literal(categories.labels[category], language_of(model))))
    graph.add((subject, SKOS.definition, text_literal(f"The category of {typical}.", "en")))


def describe_term(
    graph: Graph, subject: URIRef, label: URIRef, entry: Entry, language: str
) -> None:
    """Definitions and notes are worded in English, whatever the language of the terms."""
    preferred = text_literal(entry.term, language)
    graph.add((subject, label, preferred))
    for variant in {text_literal(variant, language) for variant in entry.variants} - {preferred}:
        graph.add((subject, SKOS.altLabel, variant))
    graph.add((subject, SKOS.definition, text_literal(entry.definition, "en")))
    if entry.low_confidence:
        second = f" Second choice: {entry.second_choice[1]}." if entry.second_choice else ""
        note = f"Low confidence in its category ({entry.confidence:.2f}).{second}"
        graph.add((subject, SKOS.editorialNote, text_literal(note, "en")))
