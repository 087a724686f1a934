import sys
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import sortal
from sortal.evidence.arrays import Ragged
from sortal.model.broader import BroaderTerms
from sortal.model.categories import Categories, Terms
from sortal.model.predicability import Predicability
from sortal.pipeline.predicability import predicate_meanings, with_loans
from sortal.predicability.embedding import RANK, predicate_vectors
from sortal.text.encoder import load_encoder

SAID = {
    "fruit": ["eat", "peel", "slice", "pick", "bake"],
    "event": ["end", "plan", "hold", "miss", "host"],
}


@pytest.fixture(scope="module")
def part():
    """Of the quince, it is known only that it is liked."""
    rows = [
        (f"{kind} {number}", f"obj:{verb}")
        for kind, verbs in SAID.items()
        for number in range(12)
        for verb in [*verbs, "like"]
    ]
    pairs = pd.DataFrame([*rows, ("quince", "obj:like")], columns=["object", "predicate"])
    return sortal.learn_pairs(pairs, structure="flat", jobs=1).part(Predicability)


@pytest.fixture
def encoder(monkeypatch):
    def encode(words, **options):
        return np.eye(2)[[int(word.startswith(("event", *SAID["event"]))) for word in words]]

    library = SimpleNamespace(SentenceTransformer=lambda name: SimpleNamespace(encode=encode))
    monkeypatch.setitem(sys.modules, "sentence_transformers", library)
    yield "stand-in"
    load_encoder.cache_clear()


def lead_of_eating(part):
    model = sortal.Model([part], {})
    return model.ask("quince", "eat").plausibility - model.ask("quince", "plan").plausibility


def loans(part):
    return {part.counts.predicates[each][4:] for each in part.borrowed[len(part.borrowed) - 1]}


def terms(demo_model, part, vectors, broader):
    return [
        replace(demo_model.part(Terms), names=part.counts.objects),
        replace(demo_model.part(Categories), vectors=vectors),
        replace(demo_model.part(BroaderTerms), of_term=Ragged.of_rows(broader)),
    ]


def test_a_rare_term_borrows_from_those_with_the_nearest_vectors(demo_model, part):
    vectors = np.eye(2)[[0] * 12 + [1] * 13]
    informed = with_loans(part, terms(demo_model, part, vectors, [[]] * 25), None)
    assert loans(informed) >= set(SAID["fruit"]) and not loans(informed) & set(SAID["event"])
    assert abs(lead_of_eating(part)) < lead_of_eating(informed)


def test_a_rare_term_borrows_from_its_broader_term(demo_model, part, monkeypatch):
    monkeypatch.setattr("sortal.predicability.borrowing.NEIGHBOURS", 0)
    learnt = terms(demo_model, part, np.eye(25), [[]] * 24 + [[12]])
    assert loans(with_loans(part, learnt, None)) == set(SAID["fruit"])


def test_an_encoder_finds_kin_for_any_noun_and_adds_to_the_predicates_vectors(part, encoder):
    assert loans(with_loans(part, [], encoder)) >= set(SAID["fruit"])
    meanings, rng = predicate_meanings(part.counts, encoder), np.random.default_rng(0)
    vectors = predicate_vectors(part.counts.matrix(), rng, meanings)[:, min(RANK, len(meanings)) :]
    eat, peel, plan = (
        vectors[part.counts.predicates.index(f"obj:{v}")] for v in ("eat", "peel", "plan")
    )
    assert eat @ peel > 0 > eat @ plan


def test_learning_from_text_stores_loans(demo_model):
    assert len(demo_model.part(Predicability).borrowed.values)
