"""The schema as a table, as a sketch, as SHACL and as OWL."""

from pathlib import Path

import pandas as pd
import pyshacl
import pytest
from rdflib import OWL, RDF, RDFS, SH, SKOS, Graph, Namespace

import sortal

CASES = Path(__file__).parent / "cases"
META = Namespace("http://www.semwebtech.org/mondial/10/meta#")


def exported(model, what, folder):
    model.export(what, folder / "out.ttl")
    return Graph().parse(folder / "out.ttl")


def violations(data, shapes):
    results = pyshacl.validate(data, shacl_graph=shapes)[1]
    found = results.objects(results.value(None, RDF.type, SH.ValidationReport), SH.result)
    return {(str(results.value(r, SH.focusNode)), results.value(r, SH.resultPath)) for r in found}


def test_the_table_has_tails_values_counts_and_classes(sortal_command, atlas):
    table = sortal.load(atlas[0]).schema
    assert list(table)[:7] == [
        "kind",
        "relation",
        "values",
        "least",
        "most",
        "support",
        "exceptions",
    ]
    rows = table.fillna({"most": -1}).set_index(["kind", "relation"])[
        ["values", "least", "most", "support"]
    ]
    assert list(rows.loc["Country", "hasCity"]) == ["City", 1, -1, 40]
    assert list(rows.loc["City", "locatedAt"]) == ["River", 0, 1, 80]
    assert list(rows.loc["Volcano", "type"]) == ["Mountain", 1, -1, 30]
    assert list(rows.loc["Mountain", "type"]) == ["Volcano", 0, -1, 30]
    assert rows.loc[("Country", "carCode"), "values"] == "text like AA-999"
    assert set(rows.loc[("Country", "government"), "values"].split('"')[1::2]) == {
        "crown",
        "republic",
    }
    assert rows.loc[("City", "latitude"), "values"].startswith("number, 36.")
    assert "City [160]" in sortal_command("show", atlas[0]).out


def test_learnt_kinds_stand_in_for_classes_and_are_named_by_their_relations(clean_model):
    rows = clean_model.schema.sort_values("support").groupby("relation").last()
    assert rows["kind"]["bornIn"] == rows["kind"]["worksFor"] != rows["kind"]["sells"]
    assert rows["values"]["worksFor"].startswith(rows["kind"]["sells"])
    assert any(name in rows["kind"]["bornIn"] for name in ("bornIn", "livesIn", "worksFor"))


def test_one_shape_a_class_passes_its_own_graph_and_catches_mistakes(atlas, tmp_path):
    shapes = exported(sortal.load(atlas[0]), "shacl", tmp_path)
    targets = sorted(shapes.objects(None, SH.targetClass))
    assert targets == [
        META[name] for name in ("City", "Country", "Language", "Mountain", "River", "Volcano")
    ]
    assert min(int(most) for most in shapes.objects(None, SH.maxCount)) == 1
    data, clean = Graph().parse(atlas[1]), (CASES / "mondial-clean.ttl").read_text()
    mistakes = pd.read_csv(CASES / "mondial-mistakes.tsv", sep="\t", quoting=3).to_numpy()
    for number, (_, line) in enumerate(mistakes):  # each on entities of its own
        text = clean + line
        for name in ("Neustadt", "Kalmit", "N2"):
            text = text.replace(f"/{name}/", f"/case{number}/{name}/")
        data.parse(data=text.replace("<countries/D/> :hasCity", "<elsewhere> :hasCity"))
    caught = {node.split("/")[-3] for node, _ in violations(data, shapes)}
    # No shape of a class can see an entity whose class is misspelt.
    assert caught == {
        f"case{n}" for n, (kind, _) in enumerate(mistakes) if kind != "misspelt class"
    }


def test_shapes_follow_wikidatas_types_and_reasons_use_labels(tmp_path):
    start = "@prefix wdt: <http://www.wikidata.org/prop/direct/> . @prefix : <http://e/> .\n"
    lines = [
        f":p{n} wdt:P31 :Q5 ; wdt:P19 :c{n} . :c{n} wdt:P31 :Q515 ; wdt:P1 {n} ." for n in range(40)
    ]
    (tmp_path / "g.ttl").write_text(start + "\n".join(lines))
    labels = pd.DataFrame({"name": ["http://e/Q5", "http://e/Q515"], "label": ["human", "city"]})
    model = sortal.learn_pairs(tmp_path / "g.ttl", labels=labels, structure="flat", jobs=1)
    wrong = f':x wdt:P31 :Q5 ; wdt:P19 :p1 . :p1 <{SKOS.prefLabel}> "Zoé"@fr, "Ann"@en .'
    (tmp_path / "new.ttl").write_text(start + wrong)
    reason = model.audit(tmp_path / "new.ttl", ignore="prefLabel")["reason"][0]
    assert reason.startswith("The wdt:P19 of x is Ann, of type human.")
    assert reason.endswith("all 40 values are city.")
    data = Graph().parse(tmp_path / "g.ttl").parse(data=start + wrong.partition(" . ")[0] + " .")
    assert {node for node, _ in violations(data, exported(model, "shacl", tmp_path))} == {
        "http://e/x"
    }


def test_owl_keeps_the_graphs_classes_and_says_only_what_holds(atlas, tmp_path):
    owl = exported(sortal.load(atlas[0]), "owl", tmp_path)
    assert set(owl.subject_objects(RDFS.subClassOf)) == {(META.Volcano, META.Mountain)}
    assert (owl.value(META.hasCity, RDFS.domain), owl.value(META.hasCity, RDFS.range)) == (
        META.Country,
        META.City,
    )
    union = owl.value(owl.value(META.population, RDFS.domain), OWL.unionOf)
    assert set(owl.items(union)) == {META.City, META.Country}
    assert len(set(owl.subjects(RDF.type, META.River))) == 80


def test_owl_leaves_other_vocabularies_alone(tmp_path):
    model = sortal.learn_pairs(CASES / "with-skos-and-list.ttl", structure="flat", jobs=1)
    owl, own = exported(model, "owl", tmp_path), Namespace("http://e/")
    assert not [subject for subject in owl.subjects() if "w3.org" in subject]
    assert not set(owl.subjects(RDF.type, OWL.ObjectProperty)) & set(
        owl.subjects(RDF.type, OWL.DatatypeProperty)
    )
    assert (own.bornIn, RDF.type, OWL.ObjectProperty) in owl
    assert (own.Person, RDFS.subClassOf, own.Agent) in owl
    individuals = set(owl.subjects(RDF.type, OWL.NamedIndividual))
    assert (len(individuals), own.Person in individuals) == (180, False)


def test_bare_pairs_have_no_schema():
    model = sortal.load(Path(__file__).parents[1] / "model/formats/v1-consensus.sortal")
    with pytest.raises(sortal.InputError, match="no schema"):
        model.export("schema", "unwritten.tsv")
