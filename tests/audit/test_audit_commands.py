import io
import sys

import pandas as pd
import pyshacl
import pytest
from rdflib import RDF, SH, Graph, URIRef

import sortal

EX = "http://example.org/"


def table(run):
    return pd.read_csv(io.StringIO(run.out), sep="\t", keep_default_na=False)


@pytest.fixture
def files(tmp_path, dirty, dirty_model):
    dirty.to_csv(tmp_path / "graph.tsv", sep="\t", index=False)
    dirty_model.save(tmp_path / "graph.sortal")
    return tmp_path / "graph.sortal", tmp_path / "graph.tsv"


@pytest.fixture(scope="module")
def rdf(tmp_path_factory, dirty):
    """The graph as N-Triples, where every city has a motto, as does one product; and its model."""
    folder = tmp_path_factory.mktemp("rdf")
    lines = [" ".join(f"<{EX}{name}>" for name in row) + " ." for row in dirty.to_numpy()]
    owners = [*(f"city{number}" for number in range(80)), "product9"]
    lines += [f'<{EX}{name}> <{EX}motto> "Vorwärts"@de .' for name in owners]
    lines += [f"_:someone <{EX}bornIn> <{EX}city1> ."]
    (folder / "graph.nt").write_text("\n".join(lines), encoding="utf-8")
    sortal.learn_pairs(folder / "graph.nt", structure="flat", jobs=1).save(folder / "graph.sortal")
    return folder / "graph.sortal", folder / "graph.nt"


def violators(data, shapes):
    _, results, _ = pyshacl.validate(data, shacl_graph=shapes)
    return {str(node).split("/")[-1] for node in results.objects(None, SH.focusNode)}


def test_a_piped_audit_lists_every_row_at_its_line(sortal_command, files, dirty):
    run = sortal_command("audit", *files)
    lines = files[1].read_text().splitlines()
    assert run.status == 0
    assert len(table(run)) == len(dirty)
    for row in table(run).itertuples():
        assert lines[row.line - 1] == f"{row.head}\t{row.relation}\t{row.tail}"
    assert "3 nonsense" in run.err


def test_strict_fails_until_the_findings_are_accepted(sortal_command, files, tmp_path):
    accepted = tmp_path / "accepted.tsv"
    assert sortal_command("audit", *files, "--strict", "--top", 3, "--out", accepted).status == 1
    run = sortal_command("audit", *files, "--strict", "--ignore", accepted)
    assert (run.status, "3 ignored" in run.err) == (0, True)
    (tmp_path / "relations.txt").write_text("bornIn\n\nworksFor\n")
    assert not sortal_command(
        "audit", *files, "--strict", "--ignore", tmp_path / "relations.txt"
    ).status


def test_a_terminal_gets_only_the_doubtful_rows(sortal_command, files, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    run = sortal_command("audit", *files)
    assert run.out.count("nonsense") == 3
    assert "city1  worksFor  firm1" in run.out
    assert "Probably missing" in sortal_command("audit", *files, "--blanks").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--blanks", "--strict"], "cannot go with --blanks"),
        (["--ignore", "absent.tsv"], "absent.tsv"),
        (["--out", "findings.doc"], "Cannot write a table as 'doc'"),
    ],
)
def test_bad_options_name_their_cause(sortal_command, files, options, cause):
    run = sortal_command("audit", *files, *options)
    assert (run.status, cause in run.err) == (2, True)


def test_a_misspelt_relation_to_ignore_is_noted(sortal_command, files):
    assert "relation or file 'bornin'" in sortal_command("audit", *files, "--ignore", "bornin").err


def test_rdf_rows_are_listed_as_written_and_ignored_by_local_name(sortal_command, rdf):
    worst = table(sortal_command("audit", *rdf, "--top", 4))
    assert [f"{EX}product9", "Vorwärts@de"] in worst[["head", "tail"]].to_numpy().tolist()
    rest = table(sortal_command("audit", *rdf, "--ignore", "ex:motto"))
    assert f"{EX}motto" not in set(rest["relation"])


def test_a_wide_sheet_is_audited_cell_by_cell(sortal_command, files, dirty, tmp_path):
    sheet = dirty.pivot_table("tail", "head", "relation", "first")
    sheet.to_csv(tmp_path / "sheet.csv")
    worst = table(sortal_command("audit", files[0], tmp_path / "sheet.csv")).iloc[0]
    assert (worst["object"], worst["predicate"], worst["tail"]) == ("city1", "worksFor", "firm1")
    blank = table(sortal_command("audit", files[0], tmp_path / "sheet.csv", "--blanks")).iloc[0]
    assert sheet.index[blank["line"] - 2] == blank["object"]
    assert pd.isna(sheet.loc[blank["object"], blank["predicate"]])


def test_shapes_without_types_use_the_graphs_iris_and_catch_its_errors(sortal_command, rdf):
    run = sortal_command("export", rdf[0], "shacl")
    shapes = Graph().parse(data=run.out)
    assert run.out == sortal_command("export", rdf[0], "shacl").out
    assert (None, SH.targetClass, None) not in shapes
    assert violators(Graph().parse(rdf[1]), shapes) == {"city1", "product2", "product9"}


def test_shapes_with_types_target_classes_under_the_base(sortal_command, typed_model, tmp_path):
    typed_model.save(tmp_path / "typed.sortal")
    run = sortal_command("export", tmp_path / "typed.sortal", "shacl", "--base", EX)
    shapes, data = Graph().parse(data=run.out), Graph()
    for thing, kind in [("Oslo", "City"), ("Acme", "Firm")]:
        data.add((URIRef(EX + thing), RDF.type, URIRef(f"{EX}class/{kind}")))
        data.add((URIRef(EX + thing), URIRef(f"{EX}property/sells"), URIRef(f"{EX}soap")))
    data.add((URIRef(f"{EX}soap"), RDF.type, URIRef(f"{EX}class/Product")))
    assert violators(data, shapes) == {"Oslo"}
    shape = shapes.value(None, SH.targetClass, URIRef(f"{EX}class/City"))
    assert int(shapes.value(shape, URIRef(f"{EX}measure/support"))) == 81
