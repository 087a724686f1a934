import numpy as np
import pytest

from sortal.audit import fact_table
from sortal.audit.fact_table import BARE, Facts, FactTable
from sortal.audit.truth import Truth, facts_of
from sortal.model.triples import Triples

BORN_IN, SPEAKS, SPOUSE = range(3)
PEOPLE, CITY, LANGUAGE = 600, 600, 604  # four cities, each with its own language


def triples(rows):
    heads, relations, tails = np.array(rows).reshape(-1, 3).T
    none = np.full(len(heads), -1)
    return Triples(["bornIn", "speaks", "spouse"], [], [], heads, relations, tails, none, none)


@pytest.fixture(scope="module")
def learnt():
    """Person 0 has no language, and person 1 a foreign one."""
    rows = [(person, BORN_IN, CITY + person % 4) for person in range(PEOPLE)]
    rows += [(person, SPEAKS, LANGUAGE + person % 4) for person in range(2, PEOPLE)]
    rows += [(person, SPOUSE, person ^ 1) for person in range(1, PEOPLE)]
    return triples([*rows, (1, SPEAKS, LANGUAGE + 3)])


def fitted(learnt, audited):
    return Truth(learnt, audited, 10 * PEOPLE)


def truths(learnt, rows):
    audited = triples(rows)
    return fitted(learnt, audited).of(facts_of(audited))


@pytest.mark.parametrize("inputs", [3, 100], ids=["rare facts", "common facts"])
def test_a_prediction_is_that_of_a_regression_fitted_without_the_entity(monkeypatch, inputs):
    monkeypatch.setattr(fact_table, "MOST_INPUTS", inputs)
    table = np.random.default_rng(0).random((40, 6)) < np.linspace(0.9, 0.3, 6)
    table[:, 0] |= ~table.any(axis=1)
    entities, ends = np.nonzero(table)
    facts = Facts(entities, 0 * ends, ends)
    asked = Facts(np.full(6, 5), np.zeros(6, int), np.arange(6))
    found = FactTable(facts, facts.take(ends[:0]), 40).predict(asked)

    table = np.c_[table, np.ones(40)]
    common, others = np.argsort(-table.sum(axis=0))[:inputs], np.delete(table, 5, axis=0)
    for end in range(6):
        used = common[common != end]
        ridge = fact_table.RIDGE + fact_table.RIDGE_A_HOLDER * table[:, used].sum(axis=0)
        gram = others[:, used].T @ others[:, used] + np.diag(ridge)
        weights = np.linalg.solve(gram, others[:, used].T @ others[:, end])
        assert found[end] == pytest.approx(table[5, used] @ weights, abs=1e-4)


def test_a_learnt_mistake_does_not_vouch_for_itself(learnt):
    wrong, right = truths(learnt, [(1, SPEAKS, LANGUAGE + 3), (3, SPEAKS, LANGUAGE + 3)])
    assert wrong < 0.2 < 0.8 < right


def test_a_new_entity_is_judged_by_its_other_rows(learnt):
    rows = [(700, BORN_IN, CITY), (700, SPEAKS, LANGUAGE)]
    rows += [(701, BORN_IN, CITY), (701, SPEAKS, LANGUAGE + 1)]
    _, right, _, wrong = truths(learnt, rows)
    assert wrong < 0.2 < 0.8 < right


def test_the_reverse_of_a_symmetric_triple_speaks_for_it(learnt):
    right, wrong = truths(learnt, [(0, SPOUSE, 1), (0, SPOUSE, 3)])
    assert wrong < 0.5 < right


def test_the_likelier_tail_is_suggested_where_one_is_likely(learnt):
    found = fitted(learnt, learnt).suggestions(np.array([0, 1, 2]), np.full(3, SPEAKS))
    assert found.ends.tolist() == [2 * LANGUAGE, 2 * (LANGUAGE + 1), BARE]


def test_witnesses_come_with_counts_that_leave_the_entity_out(learnt):
    audited = triples([(1, SPEAKS, LANGUAGE + 3), (3, SPEAKS, LANGUAGE + 3)])
    grounds = fitted(learnt, audited).grounds(facts_of(audited))
    assert np.array(grounds.speaking_against)[:, 0].tolist() == [0, 2 * (CITY + 1), 149, 0]
    assert np.array(grounds.speaking_for)[:, 1].tolist() == [0, 2 * (CITY + 3), 149, 149]


@pytest.mark.parametrize("rows", [[], [(0, BORN_IN, 1)]])
def test_with_nothing_to_learn_from_a_triple_is_as_likely_as_not(rows):
    assert truths(triples(rows or np.zeros(0, int)), [(2, BORN_IN, 1)]) == pytest.approx(0.5)


def test_a_relation_whose_tails_nothing_foretells_stays_even(learnt):
    rng, people = np.random.default_rng(0), np.arange(PEOPLE)
    at_random = np.c_[people, np.full(PEOPLE, SPOUSE), 1000 + rng.zipf(1.3, PEOPLE) % 3000]
    rows = np.r_[np.transpose(learnt.columns[:3])[learnt.relation_of_row != SPOUSE], at_random]
    *unforeseen, foreseen = truths(triples(rows), [*at_random, (3, SPEAKS, LANGUAGE + 3)])
    assert set(unforeseen) == {0.5} and foreseen > 0.8
