import io
from graphlib import TopologicalSorter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

from sortal.model.categories import Terms
from sortal.outputs.owl import owl_graph
from sortal.outputs.rdf import Iris, text_literal, write_rdf
from sortal.outputs.skos import skos_graph

BASE = Namespace("https://example.net/kinds/")
OWN = Namespace("http://example.com/")

# rdflib's JSON-LD parser calls its own deprecated classes.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def reread(graph, format):
    stream = io.BytesIO()
    write_rdf(graph, stream, format)
    return Graph().parse(data=stream.getvalue(), format=format)


@pytest.fixture
def exported(sortal_command):
    def export(model, what):
        run = sortal_command("export", model, what, "--base", BASE.removesuffix("/"))
        assert run.status == 0, run.err
        return Graph().parse(data=run.out, format="turtle")

    return export


@given(
    st.sets(st.text(min_size=1) | st.sampled_from([".", "..", "a.", "-1", "%41", "A"]), max_size=6),
    st.sampled_from(["turtle", "nt", "xml", "json-ld"]),
)
def test_any_names_get_distinct_iris_that_survive_every_format(names, format):
    graph = Iris().graph("term")
    for name in names:
        graph.add((Iris().of("term", name), RDFS.label, text_literal(name, "en")))
    assert len(set(graph.subjects())) == len(names)
    assert set(reread(graph, format)) == set(graph)


@pytest.mark.parametrize("graph_of", [skos_graph, owl_graph])
def test_markup_stays_text(marked_up_model, graph_of):
    graph = graph_of(marked_up_model, Iris())
    assert set(reread(graph, "turtle")) == set(reread(graph, "xml")) == set(graph)
    names = {Literal(name, lang="en") for name in marked_up_model.part(Terms).names}
    assert names <= set(graph.objects())


def test_skos_meets_its_integrity_conditions(marked_up_model):
    graph = skos_graph(marked_up_model, Iris())
    (scheme,) = graph.subjects(RDF.type, SKOS.ConceptScheme)
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    assert scheme not in concepts
    collections = set(graph.subjects(RDF.type, SKOS.Collection))
    assert not concepts & collections
    assert concepts | collections == set(graph.subjects(SKOS.inScheme, scheme))
    for concept in concepts:
        (preferred,) = graph.objects(concept, SKOS.prefLabel)
        assert preferred.language == "en"
        assert preferred not in set(graph.objects(concept, SKOS.altLabel))
    broader = set(graph.subject_objects(SKOS.broader))
    assert broader == {(below, above) for above, below in graph.subject_objects(SKOS.narrower)}
    TopologicalSorter({each: set(graph.objects(each, SKOS.broader)) for each in concepts}).prepare()
    assert not set(graph.subjects(SKOS.topConceptOf)) & set(graph.subjects(SKOS.broader))


def test_skos_has_variants_broader_terms_and_doubts(marked_up_model, markup):
    graph, iris = skos_graph(marked_up_model, Iris()), Iris()
    first, second = (iris.of("term", name) for name in marked_up_model.part(Terms).names[:2])
    assert (second, SKOS.broader, first) in graph
    assert graph.value(first, SKOS.altLabel) == Literal(f"variant 0{markup}", lang="en")
    assert "Second choice" in graph.value(first, SKOS.editorialNote)
    assert "no mention" in graph.value(iris.of("term", "unicorn" + markup), SKOS.editorialNote)


def test_a_category_is_a_collection_of_its_terms(exported, demo_file, demo_model):
    graph = exported(demo_file, "skos")
    for row in demo_model.categories.itertuples():
        term, category = BASE[f"term/{row.term}"], BASE[f"category/{row.category}"]
        assert list(graph.subjects(SKOS.member, term)) == [category]
        assert list(graph.objects(category, RDF.type)) == [SKOS.Collection]
        assert str(graph.value(category, SKOS.prefLabel)) == row.label
        assert graph.value(term, SKOS.note).startswith("Close to ")


@pytest.mark.parametrize(
    ("graph_of", "link"), [(skos_graph, SKOS.broader), (owl_graph, RDFS.subClassOf)]
)
def test_the_links_are_those_of_the_table_and_definitions_are_asked_for(
    marked_up_model, markup, graph_of, link
):
    iris, table = Iris(), marked_up_model.broader
    graph = graph_of(marked_up_model, iris)
    pairs = zip(table["term"], table["broader"], strict=True)
    assert set(graph.subject_objects(link)) == {
        (iris.of("term", term), iris.of("term", broader)) for term, broader in pairs
    }
    assert not list(graph.objects(None, SKOS.definition))
    quoted = graph_of(marked_up_model, iris, True).objects(None, SKOS.definition)
    assert set(map(str, quoted)) == {"Defined" + markup}


def test_owl_follows_the_tree(exported, demo_file, demo_model):
    graph, iris = exported(demo_file, "owl"), Iris(BASE)
    for row in demo_model.tree.dropna().itertuples():
        node = iris.of("node", row.node)
        assert graph.value(node, RDFS.subClassOf) == iris.of("node", row.parent)
        if row.kind == "predicate":
            assert graph.value(iris.of("property", row.name), RDFS.domain) == node
        elif row.name in ("owl", "hammer"):
            assert (iris.of("term", row.name), RDFS.seeAlso, node) in graph
            assert (iris.of("term", row.name), RDFS.subClassOf, node) not in graph
    assert set(graph.objects(None, RDFS.subClassOf)) <= set(graph.subjects(RDF.type, OWL.Class))


def test_owl_keeps_a_graphs_own_iris_and_gives_relations_a_range(exported, graph_files):
    graph = exported(graph_files[1], "owl")
    assert (OWN.bornIn, RDF.type, OWL.ObjectProperty) in graph
    assert (OWN.pages, RDF.type, OWL.DatatypeProperty) in graph
    assert (OWN.person3, RDF.type, graph.value(OWN.bornIn, RDFS.domain)) in graph
    assert (OWN.town3, RDF.type, graph.value(OWN.bornIn, RDFS.range)) in graph
    assert URIRef(RDFS.label) not in set(graph.subjects())


@pytest.mark.parametrize("name", ["a.ttl", "a.nt", "a.rdf", "a.owl", "a.jsonld"])
def test_the_extension_gives_the_format(sortal_command, demo_file, demo_model, tmp_path, name):
    assert sortal_command("export", demo_file, "skos", "--out", tmp_path / name).status == 0
    assert set(Graph().parse(tmp_path / name)) == set(skos_graph(demo_model, Iris()))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["skos", "--base", "my terms"], "absolute IRI"),
        (["skos", "--format", "csv"], "Cannot write RDF as 'csv'"),
        (["glossary", "--definitions"], "--definitions is for"),
        (["tbx", "--format", "csv"], "TBX is XML"),
        (["categories", "--base", BASE], "--base is for"),
        (["categories", "--format", "ttl"], "Cannot write a table as 'ttl'"),
    ],
)
def test_options_that_do_not_fit_are_refused(sortal_command, demo_file, arguments, message):
    run = sortal_command("export", demo_file, *arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_a_model_with_no_terms_has_no_skos(sortal_command, graph_files):
    run = sortal_command("export", graph_files[1], "skos")
    assert run.status == 2
    assert "no categories" in run.err
