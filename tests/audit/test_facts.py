import io

import pandas as pd
import pytest

import sortal

TRIPLE = ["head", "relation", "tail"]
LANGUAGES = {"Lima": "Spanish", "Lyon": "French", "Graz": "German", "Pisa": "Italian"}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The first person has no language, and the second that of another city."""
    folder, homes = tmp_path_factory.mktemp("facts"), [*LANGUAGES] * 150
    rows = [(f"p{n}", "birthPlace", city) for n, city in enumerate(homes)]
    rows += [(f"p{n}", "language", LANGUAGES[city]) for n, city in enumerate(homes) if n > 1]
    graph = pd.DataFrame([*rows, ("p1", "language", "German")], columns=TRIPLE)
    graph.to_csv(folder / "graph.csv", index=False)
    sortal.learn_pairs(graph, structure="flat", jobs=1).save(folder / "model")
    return folder / "model", folder / "graph.csv"


def listed(sortal_command, files, *options):
    run = sortal_command("audit", *files, *options, "--format", "tsv")
    assert run.status == 0, run.err
    return pd.read_csv(io.StringIO(run.out), sep="\t", keep_default_na=False)


def test_a_false_but_sensible_triple_comes_first_with_what_speaks_against_it(sortal_command, files):
    table = listed(sortal_command, files, "--facts")
    assert table["truth"].is_monotonic_increasing
    assert set(table["head"][:2]) == {"p1"}
    wrong = table[:2].set_index("relation").loc["language"]
    assert (wrong["verdict"], wrong["suggestion"]) == ("sensible", "French")
    assert wrong["reason"] == (
        "Against: p1 has the birth place Lyon, and this holds for none of the 149 others like that."
    )
    assert table.loc[table["head"] == "p0", "truth"].item() == 0.5
    assert wrong["truth"] < 0.2 and table["truth"].median() > 0.8


def test_every_audit_gives_truth_and_the_gate_takes_no_notice_of_it(sortal_command, files):
    table = listed(sortal_command, files, "--strict", "--ignore", "missing")
    assert table.columns[-1] == "truth"
    assert table.loc[table["truth"].idxmin(), "head"] == "p1"


def test_a_blank_gets_its_likely_value(sortal_command, files):
    first = listed(sortal_command, files, "--blanks").iloc[0]
    assert list(first[["object", "predicate", "suggestion"]]) == ["p0", "language", "Spanish"]


def test_an_entity_with_a_type_and_no_triple_has_blanks():
    rows = [
        (f"p{n}", *said) for n in range(30) for said in (("rdf:type", "P"), ("speaks", "Occitan"))
    ]
    model = sortal.learn_pairs(pd.DataFrame(rows, columns=TRIPLE), structure="flat", jobs=1)
    batch = pd.DataFrame([*rows[:2], ("z", "rdf:type", "P"), ("p1", "knows", "z")], columns=TRIPLE)
    assert "z" in model.blanks(batch)["object"].tolist()


def test_facts_need_a_model_of_triples(demo_model):
    with pytest.raises(sortal.InputError, match="holds triples"):
        demo_model.audit(pd.DataFrame({"object": ["owl"], "predicate": ["obj:eat"]}), facts=True)
