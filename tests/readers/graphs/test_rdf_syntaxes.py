from pathlib import Path

import pytest
from pyoxigraph import RdfFormat, parse, serialize

from sortal.errors import InputError
from sortal.readers.observations import read_observations

CASES = Path(__file__).parent / "cases"
TURTLE = '''@prefix : <http://e/> .
# A comment, and a blank line.

:ann a :Person ;
    :name "Ann"
    ; :motto """One,
two""" ;
    :knows :bo ,
        :cy ;
    :age 41
    .
:bo :name "Bö"@de .
'''


def triples(rows):
    heads = [rows.objects[head] for head in rows.head_of_row]
    relations = [rows.relations[relation] for relation in rows.relation_of_row]
    return list(zip(heads, relations, rows.tail_texts(slice(None)), strict=True))


@pytest.mark.parametrize(
    ("name", "syntax"),
    [
        ("g.nt", RdfFormat.N_TRIPLES),
        ("g.nq", RdfFormat.N_QUADS),
        ("g.trig", RdfFormat.TRIG),
        ("g.rdf", RdfFormat.RDF_XML),
        ("g.xml", RdfFormat.RDF_XML),
        ("g.owl", RdfFormat.TURTLE),
        ("g.jsonld", RdfFormat.JSON_LD),
        ("g.json", RdfFormat.JSON_LD),
    ],
)
def test_every_syntax_gives_the_same_rows(file, name, syntax):
    has_graphs = syntax in (RdfFormat.N_QUADS, RdfFormat.TRIG)
    prefix, body = TURTLE.split("\n", 1)
    quads = parse(f"{prefix} :g {{ {body} }}" if has_graphs else TURTLE, RdfFormat.TRIG)
    rows = read_observations(file(name, serialize(quads, format=syntax)))
    assert set(triples(rows)) == set(triples(read_observations(file("g.ttl", TURTLE))))
    assert rows.types == ["http://e/Person"]


def test_a_row_has_the_line_on_which_it_ends(file):
    rows = read_observations(file("g.ttl", TURTLE))
    assert (rows.line_of_row.tolist(), rows.line_of_typing.tolist()) == ([5, 7, 8, 9, 10, 12], [4])
    long = "x" * 10_000
    rows = read_observations(file("g.nt", f'#\n<a:a> <a:b> "{long}" .\n\n<a:a> <a:b> <a:c> .'))
    assert (rows.line_of_row.tolist(), rows.values) == ([2, 4], [long])


def test_json_ld_may_have_its_context_last_but_not_on_the_web(file):
    late = '{"@id": "e:a", "e:b": 1, "@type": "e:T", "@context": {"e": "http://e/"}}'
    assert triples(read_observations(file("g.jsonld", late))) == [("http://e/a", "http://e/b", "1")]
    with pytest.raises(InputError, match="makes no request"):
        read_observations(file("g.jsonld", '{"@context": "https://example.org/c", "name": "x"}'))


def test_rdf_xml_may_be_in_latin_1(file):
    text = """<?xml version="1.0" encoding="ISO-8859-1"?>
    <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://e/">
    <e:City r:about="http://e/k"><e:name>Köln</e:name></e:City></r:RDF>"""
    assert read_observations(file("g.rdf", text.encode("latin-1"))).values == ["Köln"]


@pytest.mark.parametrize("names", [("a/data.ttl", "b/data.ttl"), ("ann.ttl", "acme.ttl")])
def test_blank_nodes_and_relative_iris_belong_to_their_file(names):
    first, second = triples(read_observations([CASES / name for name in names]))
    assert first[0] != second[0]


def test_unlabelled_nodes_stay_apart_and_keep_their_names_when_a_file_grows(file):
    text = "[] <a:saw> <a:owl> . [] <a:saw> <a:owl> ."
    before = set(triples(read_observations(file("g.ttl", text))))
    after = set(triples(read_observations(file("g.ttl", "[] <a:saw> <a:cat> . " + text))))
    assert len(before) == 2
    assert before < after


def test_a_repeated_triple_counts_once_even_in_two_files(file):
    copy = file("copy.nt", (CASES / "dup.nt").read_bytes())
    assert read_observations([CASES / "dup.nt", copy]).pair_counts().counts.tolist() == [1, 1]


def test_wikidatas_instance_of_is_a_type():
    rows = read_observations(CASES / "wikidata.nt")
    assert rows.types == ["http://www.wikidata.org/entity/Q5"]
    assert rows.objects == ["http://www.wikidata.org/entity/Q42"]


def test_like_nodes_that_are_nested_in_unlike_ones_stay_apart_across_files(file):
    paths = [
        file(f"{name}.ttl", f"<a:{name}> <a:port> [ <a:step> [ <a:is> 1 ] ] .") for name in "xy"
    ]
    assert len(read_observations(paths).objects) == 6
