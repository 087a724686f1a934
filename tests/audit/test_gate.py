"""`audit --strict` on the mistakes that pipelines make."""

import io
import re
from pathlib import Path

import pandas as pd
import pytest

import sortal

CASES = Path(__file__).parent / "cases"
META = "http://www.semwebtech.org/mondial/10/meta#"
XSD = "http://www.w3.org/2001/XMLSchema#"
MISTAKES = dict(pd.read_csv(CASES / "mondial-mistakes.tsv", sep="\t", quoting=3).to_numpy())
CHECKS = {
    "ends swapped": "reversed",
    "tail of the wrong kind": "tail-kind",
    "head of the wrong kind": "head-kind",
    "text for a number": "datatype",
    "number out of range": "out-of-range",
    "negative count": "out-of-range",
    "literal for an entity": "datatype",
    "entity for a literal": "datatype",
    "second value": "too-many",
    "required value missing": "missing",
    "misspelt relation": "unknown-relation",
    "misspelt class": "unknown-class",
    "contradictory class": "class-clash",
    "dangling entity": "undescribed",
    "wrong namespace": "unknown-namespace",
}
SUGGESTIONS = {
    "misspelt relation": "population",
    "misspelt class": "City",
    "wrong namespace": "elevation",
}
COUNTRY = (
    '<countries/N/> a :Country ; :name "N" ; :population 9000000 ; :capital <cities/City1/> ; '
    ':hasCity <cities/City1/> ; :speaks <languages/L1/> ; :government "{}" ; :carCode "{}" .'
)


@pytest.fixture(scope="module")
def model(atlas):
    return sortal.load(atlas[0])


def odd(findings):
    return findings[findings["verdict"] != "sensible"]


def test_clean_rows_pass(sortal_command, atlas, model, batch):
    assert sortal_command("audit", atlas[0], batch(), "--strict").status == 0
    assert odd(model.audit([atlas[1], batch(COUNTRY.format("crown", "NX-200"))])).empty


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_fails_once_and_thirty_times(sortal_command, atlas, model, batch, mistake):
    path = batch(MISTAKES[mistake])
    run = sortal_command("audit", atlas[0], path, "--strict")
    found = odd(pd.read_csv(io.StringIO(run.out), sep="\t", keep_default_na=False))
    assert (run.status, set(found["check"])) == (1, {CHECKS[mistake]})
    assert found["line"].max() == 6
    if mistake in SUGGESTIONS:
        assert list(found["suggestion"]) == [META + SUGGESTIONS[mistake]]

    text = path.read_text()
    copies = (re.sub("/(Neustadt|Kalmit|N2)/", rf"/\g<1>-{n}/", text) for n in range(30))
    repeated = odd(model.audit(batch(*copies, clean=False)))
    assert list(repeated["verdict"]) == ["nonsense"] * 30 * len(found)
    assert set(repeated["plausibility"]) == set(found["plausibility"])
    assert repeated["pattern"].nunique() == 1


def test_ten_rivers_into_france_are_one_pattern(sortal_command, atlas, model):
    findings = model.audit(CASES / "ten-rivers-into-france.ttl")
    is_flow = findings["relation"] == META + "flowsInto"
    assert list(findings["verdict"] == "nonsense") == list(is_flow)
    assert list(findings["line"][is_flow]) == list(range(3, 13))
    assert findings["reason"][0].startswith(
        "The flowsInto of rivers/R0 is countries/F, of type Country"
    )
    run = sortal_command("audit", atlas[0], CASES / "ten-rivers-into-france.ttl")
    assert "10 rows: flowsInto ends in Country" in run.err


def test_the_rhine_is_no_capital_in_json_ld_either(model):
    found = odd(model.audit(CASES / "rhine-as-capital.jsonld"))
    assert found[["relation", "verdict"]].to_numpy().tolist() == [[META + "capital", "nonsense"]]


@pytest.mark.parametrize(
    ("line", "check", "suggestion"),
    [
        (f'<cities/City0/> :population "12.5"^^<{XSD}integer> .', "ill-formed", ""),
        (f'<cities/City0/> :name "2023-02-29"^^<{XSD}date> .', "ill-formed", ""),
        (
            f'<cities/City0/> :population "5"^^<{XSD}interger> .',
            "unknown-datatype",
            XSD + "integer",
        ),
        ("<cities/City0/> :population 52000.5 .", "datatype", ""),
        ("<cities/City0/> :mascot <languages/L1/> .", "unknown-relation", ""),
        ("<cities/City0/> :locatedAt <rivers/Rhien/> .", "undescribed", "rivers/Rhein/"),
        (COUNTRY.format("repubic", "NX-200"), "unlisted-value", "republic"),
        (COUNTRY.format("crown", "200 NX"), "value-pattern", ""),
        (
            COUNTRY.format("crown", "NX-200").replace("a :Country", "a :River"),
            "wrong-class",
            "Country",
        ),
        (COUNTRY.format("crown", "NX-200").replace("a :Country ;", ""), "missing", "Country"),
        (
            '<https://semwebtech.org/l> a :Language ; :name "l" .',
            "unknown-namespace",
            "www.semwebtech.org/l",
        ),
    ],
)
def test_one_fault_is_one_finding(model, batch, line, check, suggestion):
    (found,) = odd(model.audit(batch(line))).itertuples()
    assert (found.check, found.line) == (check, 6)
    assert found.suggestion.endswith(suggestion)
    assert bool(found.suggestion) == bool(suggestion)


def test_an_edited_copy_replaces_the_learnt_rows_and_a_lone_row_adds_to_them(atlas, model, batch):
    text = re.sub(r":length \d+", ":length 77", atlas[1].read_text(), count=1)
    assert odd(model.audit(batch(text))).empty
    assert list(model.audit(batch("<rivers/Rhein/> :length 77 .", clean=False))["check"]) == [
        "too-many"
    ]
    found = odd(model.audit(batch(text.replace(":length 77 ;", "", 1))))
    assert found[["check", "relation"]].to_numpy().tolist() == [["missing", META + "length"]]


def test_strict_fails_on_an_unknown_name_and_when_nothing_is_judged(
    sortal_command, clean_model, tmp_path
):
    model, rows = tmp_path / "m.sortal", tmp_path / "rows.tsv"
    clean_model.save(model)
    for row, note in [("x\tbornIn", "No row could be judged"), ("city1\tmayor", "1 unknown")]:
        rows.write_text(f"object\tpredicate\n{row}\n")
        run = sortal_command("audit", model, rows, "--strict")
        assert (run.status, note in run.err) == (1, True)


def test_ignore_takes_a_check_a_row_or_a_pattern(sortal_command, atlas, model, batch, tmp_path):
    kinds = ["ends swapped", "required value missing", "contradictory class", "misspelt relation"]
    path = batch(*(MISTAKES[kind] for kind in kinds), "<cities/City1/> :hasCity <countries/F/> .")
    found = odd(model.audit(path))

    def left(ignore):
        return sorted(odd(model.audit(path, ignore=ignore))["check"])

    others = ["class-clash", "missing", "unknown-relation"]
    assert left(None) == sorted([*others, "reversed", "reversed"])
    assert left("reversed") == others
    assert left(pd.DataFrame({"pattern": ["hasCity is reversed"]})) == others
    assert (
        left(pd.DataFrame({"check": ["reversed", "missing"], "relation": ["hasCity", "length"]}))
        == others
    )
    assert left(found[found["check"] == "reversed"][:1]) == sorted([*others, "reversed"])
    accepted = tmp_path / "accepted.xlsx"
    assert (
        sortal_command("audit", atlas[0], path, "--strict", "--top", 5, "--out", accepted).status
        == 1
    )
    assert sortal_command("audit", atlas[0], path, "--strict", "--ignore", accepted).status == 0


def test_an_update_teaches_the_schema_and_keeps_the_rest(model, batch):
    rivers = CASES / "ten-rivers-into-france.ttl"
    updated = sortal.update(model, rivers, jobs=1)
    row = updated.schema.set_index(["kind", "relation"]).loc["River", "flowsInto"]
    assert (row["values"], row["support"]) == ("River or Country", 90)
    assert "nonsense" not in set(updated.audit(rivers)["verdict"])
    assert set(odd(updated.audit(batch(MISTAKES["negative count"])))["check"]) == {"out-of-range"}


def test_a_model_of_format_1_audits_what_it_can_and_says_so(sortal_command, tmp_path):
    old = Path(__file__).parents[1] / "model/formats/v1-graph.sortal"
    (rows := tmp_path / "rows.tsv").write_text("head\trelation\ttail\nperson1\tborn inn\tx\n")
    run = sortal_command("audit", old, rows, "--strict")
    assert (run.status, "older Sortal" in run.err, "\tborn in\t" in run.out) == (1, True, True)
    assert "born in" in set(sortal.load(old).schema["relation"])


def test_a_learnt_record_passes_the_gate_and_a_learnt_fault_of_form_does_not(atlas, model, batch):
    records = [
        '<rivers/Nile/> a :River ; :name "Nile", "Nil" ; :length 900000 ; :flowsInto <Sea> .',
        "<languages/L1/> :locatedIn <countries/D/> .",
    ]
    fault = '<cities/City0/> :population "many" ; :flowsInto <rivers/Rhein/> .'
    path = batch(*records, fault, clean=False)
    checks = ["datatype", "head-kind", "missing", "out-of-range", "too-many", "undescribed"]
    new = odd(model.audit(path))
    assert sorted(set(new["check"][new["verdict"] == "nonsense"])) == checks

    learnt = odd(
        sortal.learn_pairs([atlas[1], path], structure="flat", jobs=1).audit([atlas[1], path])
    )
    assert set(learnt["check"]) >= set(checks)
    assert list(learnt["head"][learnt["verdict"] == "nonsense"].str[-6:]) == ["City0/"] * 2


def test_bare_names_are_no_kind_of_tail_and_a_blank_node_goes_by_its_name(tmp_path):
    ports = [f'[] a <Port> ; <x://v#name> "p{n}" ; <unit> <unit{n % 3 // 2}> .' for n in range(60)]
    (graph := tmp_path / "g.ttl").write_text("\n".join([*ports, "<hz> a <Unit> ."]))
    model = sortal.learn_pairs(graph, structure="flat", jobs=1)
    values = model.schema.set_index("relation")["values"]
    assert values["unit"] == "entity, such as unit0 or unit1"
    graph.write_text(
        '[] a <Port> ; <x://v#name> "a" ; <unit> <hz> . [] a <Port> ; <x://v#name> "b" .'
    )
    (found,) = odd(model.audit(graph))["reason"]
    assert found.startswith("b has no unit")


def learnt_from(path, lines):
    path.write_text("\n".join(lines))
    return sortal.learn_pairs(path, structure="flat", jobs=1)


def test_only_what_most_of_a_kind_have_is_probably_missing(tmp_path):
    lines = [
        f"<p{n}> a <Port> ; <replaces> <old{n % 3}> "
        + f"; <index> {n} " * (n > 0)
        + f"; <step> {n} " * (n % 10 == 1)
        + "."
        for n in range(60)
    ]
    blanks = learnt_from(graph := tmp_path / "g.ttl", lines).blanks(graph)
    probable = blanks[blanks["reason"].str.startswith("Probably missing")]
    assert probable[["object", "predicate"]].to_numpy().tolist() == [["p0", "index"]]
    reasons = blanks.set_index(["object", "predicate"])["reason"]
    assert reasons["p2", "step"].startswith("Applicable, but optional: 10%")
    assert reasons["old0", "index"].startswith("Not applicable: under 1%")


def test_a_range_that_ends_in_a_fraction_is_not_of_whole_numbers(tmp_path):
    lines = [f"<p{n}> a <Port> ; <most> {n or 0.99} ; <index> {n} ." for n in range(600)]
    values = learnt_from(tmp_path / "g.ttl", lines).schema.set_index("relation")["values"]
    assert (values["most"], values["index"]) == ("number, 0.99 to 599", "whole number, 0 to 599")


def test_a_learnt_oddity_with_precedents_is_unsure_and_a_lone_one_comes_first(tmp_path):
    lines = [f"<c{n}> a <Control> ; <most> {n} ." for n in range(1500)]
    lines += [f"<c{n}> <role> <left> ." for n in range(4)]
    for n in range(200):
        group = f"<{'Mono' if n < 6 else 'Stereo'}>, <{'Out' if n % 2 and n > 4 else 'In'}>"
        lines += [f"<a{n}> a <Audio> ; <role> <left> ; <group> <g{n}> . <g{n}> a {group} ."]
    model = learnt_from(graph := tmp_path / "g.ttl", [*lines, "<a9> <most> 7 ."])
    found = odd(model.audit(graph)).drop_duplicates("head").set_index("head")["verdict"]
    assert (found.index[0], found["a9"]) == ("a9", "nonsense")
    assert set(found[1:]) == {"unsure"}
    assert {"c0", "g5"} <= set(found.index)


def test_accepted_blank_nodes_survive_a_new_file_name_and_an_edit_is_told(
    sortal_command, atlas, batch, tmp_path
):
    path, accepted = batch('[] a :Language ; :name "Old" ; :length 5 .'), tmp_path / "accepted.tsv"
    sortal_command("audit", atlas[0], path, "--top", 1, "--out", accepted)
    path = path.rename(tmp_path / "renamed.ttl")
    for name, status in [("Old", 0), ("New", 1)]:
        path.write_text(path.read_text().replace("Old", name))
        run = sortal_command("audit", atlas[0], path, "--strict", "--ignore", accepted)
        assert (run.status, "1 row of --ignore matched nothing" in run.err) == (status, status)


def test_an_empty_text_and_another_tail_than_the_only_one_are_found(tmp_path):
    row = '<p{}> a <Plugin> ; <name> "{}" ; <licence> <{}> ; <by> <team> .'.format
    lines = [row(n, "ab" * (n + 1), "gpl") for n in range(43)]
    model = learnt_from(graph := tmp_path / "g.ttl", [*lines, "<team> a <Person> ."])
    graph.write_text(row(99, "", "team"))
    assert odd(model.audit(graph))[["verdict", "reason"]].to_numpy().tolist() == [
        ["nonsense", 'The name of p99 is "". For Plugin, all 43 values have some text.'],
        ["unsure", "The licence of p99 is team. For Plugin, all 43 values are gpl."],
    ]
