import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sortal
from sortal.audit.findings import plausibilities
from sortal.audit.sense import FALSE_DISCOVERY_RATE, wrong_share

TRIPLE = ["head", "relation", "tail"]
COLUMNS = ["file", "line", "object", "predicate", "plausibility", "verdict", "reason"]


def triples(*rows):
    return pd.DataFrame(rows, columns=TRIPLE)


def nonsense(findings):
    return sorted(map(tuple, findings[findings["verdict"] == "nonsense"][TRIPLE].to_numpy()))


def test_wrong_rows_come_first_and_their_entities_right_rows_are_not_blamed(dirty_model, dirty):
    findings = dirty_model.audit(dirty)
    assert list(findings)[:13] == [*COLUMNS, *TRIPLE, "check", "suggestion", "pattern"]
    assert findings["plausibility"].is_monotonic_increasing
    assert sorted(findings["line"][:3]) == [len(dirty) - 2, len(dirty) - 1, len(dirty)]
    assert list(findings["verdict"]) == ["nonsense"] * 3 + ["sensible"] * (len(findings) - 3)
    suspects = set(zip(findings["object"][:3], findings["predicate"][:3], strict=True))
    assert suspects == {("city1", "worksFor"), ("product2", "bornIn^-1")}


def test_a_reason_gives_the_true_counts(typed_model, dirty):
    reason = typed_model.audit(dirty).set_index("head").loc["city1", "reason"].iloc[0]
    # The 80 others are 79 cities and the mistyped person5.
    assert "person5" in set(dirty["head"][dirty["relation"] == "worksFor"])
    assert reason.startswith(
        "city1 works for firm1, but is of type City. Of 80 others like that, 1 "
    )
    assert "type Person" in reason


def test_a_reason_never_offers_the_accused_as_an_example(dirty_model, dirty):
    findings = dirty_model.audit(dirty)
    for row in findings[:3].itertuples():
        accusation, examples = row.reason.split("are like")
        assert accusation.startswith(row.object)
        assert row.object not in examples.replace(".", "").split()
    assert not findings["reason"][3:].str.contains("none|too").any()


def test_new_rows_do_not_vouch_for_each_other(clean_model):
    def lifts(*rows):
        return set(clean_model.audit(triples(*rows))["plausibility"])

    once = lifts(("person1", "bornIn", "firm3"))
    many = [(f"person{number}", "bornIn", "firm3") for number in range(1, 11)]
    assert len(nonsense(clean_model.audit(triples(*many)))) == 10
    assert once < lifts(*many, ("person1", "livesIn", "firm3"), ("firm3", "twinnedWith", "city1"))


@pytest.mark.parametrize("seed", range(4))
def test_a_clean_graph_has_no_nonsense(clean_model, simulate, seed):
    assert not nonsense(clean_model.audit(simulate(seed)))


def test_ask_agrees_in_plain_cases(clean_model):
    rows = triples(("city3", "sells", "product3"), ("firm3", "sells", "product4"))
    verdicts = clean_model.audit(rows).set_index("head")["verdict"]
    assert verdicts["city3"] == clean_model.ask("city3", "sells").verdict == "nonsense"
    assert verdicts["firm3"] == "sensible" != clean_model.ask("city3", "sells").verdict


def test_a_new_entity_is_placed_by_its_other_rows(clean_model):
    rows = [("Ada", "bornIn", "city1"), ("Ada", "livesIn", "city2"), ("Ada", "worksFor", "firm2")]
    wrong = ("Ada", "twinnedWith", "city3")
    assert nonsense(clean_model.audit(triples(*rows, wrong))) == [wrong]


def test_of_two_clashing_rows_neither_is_condemned(clean_model, with_rows):
    clash = ("Bo", "bornIn", "city1"), ("Bo", "sells", "product1")
    for rows in (with_rows(*clash), triples(*clash)):
        findings = clean_model.audit(rows)
        assert not nonsense(findings)
        assert list(findings["head"][:2]) == ["Bo", "Bo"]


def test_rows_that_cannot_be_judged_are_counted(clean_model):
    rows = pd.DataFrame(
        {"object": ["x", "city1", "firm1"], "predicate": ["bornIn", "new", "sells"]}
    )
    findings = clean_model.audit(rows)
    assert findings[["line", "verdict"]].to_numpy().tolist() == [[2, "unknown"], [3, "sensible"]]
    assert findings.attrs == {"rows": 3, "unjudged": 1, "ignored": 0}
    listed = clean_model.audit(rows, unjudged=True)
    assert listed[["line", "reason"]].to_numpy().tolist() == [
        [1, "Nothing else is known of its entities."]
    ]


def test_a_type_places_an_entity_that_has_one_row(typed_model, clean_model, types):
    row, its_type = triples(("Oslo", "sells", "product1")), ["Oslo", "City"]
    assert typed_model.audit(row)["verdict"][0] == "sensible"
    given = pd.DataFrame([its_type], columns=types.columns)
    assert typed_model.audit(row, types=given)["verdict"][0] != "sensible"
    assert clean_model.audit(row, types=pd.concat([types, given]))["verdict"][0] != "sensible"


def test_a_wrong_type_does_not_condemn_right_rows(typed_model, dirty):
    findings = typed_model.audit(dirty)
    assert set(findings["verdict"][findings["head"] == "person5"]) == {"sensible"}
    assert len(nonsense(findings)) == 3


def test_a_relation_that_goes_with_anything_stays_off_the_list(dirty):
    rng = np.random.default_rng(1)
    kinds = rng.choice(["city", "person", "firm", "product"], 70, p=[0.85, 0.05, 0.05, 0.05])
    links = [(f"{kind}{number}", "seeAlso", f"page{number}") for number, kind in enumerate(kinds)]
    graph = pd.concat([dirty, triples(*links)])
    findings = sortal.learn_pairs(graph, structure="flat", jobs=1).audit(graph)
    assert "seeAlso" not in set(findings["relation"][:3])
    assert "seeAlso" not in {relation for _, relation, _ in nonsense(findings)}


def test_pairs_are_audited_and_a_high_count_is_no_slip(clean_model):
    pairs = pd.DataFrame({"object": ["city1", "city2"], "predicate": "sells", "count": [1, 40]})
    findings = clean_model.audit(pairs)
    assert list(findings["object"]) == ["city1", "city2"]
    assert list(findings["verdict"]) == ["nonsense", "sensible"]


def test_ignoring_a_relation_or_rows_leaves_the_other_verdicts(dirty_model, dirty):
    whole = dirty_model.audit(dirty)
    rest = dirty_model.audit(dirty, ignore="bornIn")
    assert rest.equals(whole[whole["relation"] != "bornIn"].reset_index(drop=True))
    assert rest.attrs["ignored"] == (dirty["relation"] == "bornIn").sum()
    assert len(nonsense(dirty_model.audit(dirty, ignore=dirty[-1:]))) == 1
    pair = pd.DataFrame({"object": ["city1"], "predicate": ["worksFor"]})
    assert len(nonsense(dirty_model.audit(dirty, ignore=pair))) == 2


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_the_order_of_rows_does_not_matter(typed_model, dirty, seed):
    def judged(rows):
        findings = typed_model.audit(rows.reset_index(drop=True))
        return sorted(map(tuple, findings[[*TRIPLE, "plausibility", "verdict"]].to_numpy()))

    assert judged(dirty.sample(frac=1, random_state=seed)) == judged(dirty)


@given(st.sampled_from([0.003, 0.01, 0.2]), st.integers(0, 1000))
def test_true_likelihood_ratios_give_the_share_of_slips_and_few_false_discoveries(share, seed):
    rng = np.random.default_rng(seed)
    is_wrong = rng.random(50_000) < share
    log_lifts = rng.normal(np.where(is_wrong, -8, 8), 4)  # the log ratio of these two densities
    found = plausibilities(log_lifts, wrong_share(log_lifts)) <= FALSE_DISCOVERY_RATE
    assert wrong_share(log_lifts) == pytest.approx(min(is_wrong.mean(), 0.01), rel=0.2)
    assert is_wrong[found].mean() > 0.9
    assert found[is_wrong].mean() > 0.3


def test_blanks_that_are_missing_come_before_those_that_do_not_apply(clean_model, clean):
    blanks = clean_model.blanks(clean)
    kinds = blanks["object"].str.rstrip("0123456789")
    domains = dict(zip(clean["relation"], clean["head"].str.rstrip("0123456789"), strict=True))
    applies = kinds == blanks["predicate"].map(domains)
    assert list(blanks) == [*COLUMNS, "suggestion"]
    assert applies[: applies.sum()].mean() > 0.97
    assert ((blanks["verdict"] == "sensible") == applies).mean() > 0.98
    assert blanks.merge(clean, left_on=["object", "predicate"], right_on=TRIPLE[:2]).empty
    assert len(blanks) == blanks.attrs["blanks"]
    assert "sells" not in set(clean_model.blanks(clean, ignore="sells")["predicate"])
    assert clean_model.blanks(clean, ignore=blanks[:1]).equals(blanks[1:].reset_index(drop=True))


def test_types_name_the_kinds(typed_model, clean_model):
    labels = typed_model.object_clusters.set_index("object")["label"]
    assert (labels["firm7"], labels["person5"]) == ("Firm", "Person")
    assert typed_model.tree.set_index("name").loc["product7", "label"] == "Product"
    assert "label" not in clean_model.object_clusters
