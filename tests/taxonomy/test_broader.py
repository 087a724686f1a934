from graphlib import TopologicalSorter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sortal.evidence.arrays import Ragged
from sortal.evidence.term import Term
from sortal.model.broader import BroaderTerms
from sortal.readers.documents.corpus import documents_of
from sortal.settings import TextSettings
from sortal.taxonomy.broader import _Link, _without_cycles, broader_terms
from sortal.taxonomy.heads import heads_of
from sortal.taxonomy.statements import statements_in
from sortal.text.gather import gather_evidence
from sortal.text.spool import fill_spool


@pytest.fixture
def sample_of(tmp_path):
    def sample(text, terms, language="en"):
        settings = TextSettings(language)
        spool = fill_spool(documents_of([text]), tmp_path, settings, None)
        return gather_evidence(spool, list(map(Term, sorted(terms))), settings, 0, None).sample

    return sample


@pytest.mark.parametrize(
    ("language", "text", "kind"),
    [
        ("en", "We feed birds such as the robin.", "bird"),
        ("en", "The robin is a kind of bird.", "bird"),
        ("en", "They saw robins and other birds.", "bird"),
        ("en", "We feed the guests of gardens, such as the robin.", None),
        ("en", "The nest of the robin is a cup.", None),
        ("en", "The robin is a sign of spring.", None),
        ("de", "Der Robin ist ein kleiner Vogel.", "Vogel"),
        ("de", "Dort leben Vögel wie der Robin.", "Vogel"),
        ("de", "Das Nest von dem Robin ist eine Schale.", None),
    ],
)
def test_only_plain_statements_count(sample_of, language, text, kind):
    name = "robin" if language == "en" else "Robin"
    kinds = statements_in(sample_of(text, [name], language), language).plain().kinds()
    assert kinds.get(name) == (kind and {kind: 1})


@pytest.mark.parametrize(
    ("name", "language", "heads"),
    [
        ("small cell carcinoma", "en", ["cell carcinoma", "carcinoma"]),
        ("neurofibromatosis type 1", "en", ["neurofibromatosis"]),
        ("cholestasis of pregnancy", "en", ["cholestasis"]),
        ("New Mexico", "en", []),
        ("Apfelbaum", "de", ["Baum"]),
        ("cancer du sein", "fr", ["cancer du", "cancer"]),
    ],
)
def test_heads_come_longest_first(name, language, heads):
    assert list(heads_of(name, language)) == heads


def test_a_link_comes_with_its_evidence(sample_of):
    text = """Lung cancer is a disease. Asthma is a disease. We treat diseases such as asthma.
        Cancer spreads. A disease is a cancer."""
    sample = sample_of(text, ["asthma", "cancer", "disease", "lung cancer"])
    links = broader_terms(sample, statements_in(sample, "en"), np.ones((4, 1)), "en")
    assert [links.of_term[term].tolist() for term in range(4)] == [[2], [], [], [1]]
    assert links.evidence == ["such as (1), is a (1)", "shared head"]
    assert links.sentences == ["Asthma is a disease.", ""]
    assert links.kinds == ["disease", "", "", ""]


@given(st.dictionaries(st.tuples(st.integers(0, 6), st.integers(0, 6)), st.integers(1, 4)))
def test_there_is_never_a_cycle(weights):
    links = {pair: _Link(sentences=set(range(weight))) for pair, weight in weights.items()}
    rows = _without_cycles(links, 7)
    assert len(list(TopologicalSorter(dict(enumerate(rows))).static_order())) == 7
    assert any(rows) == any(narrower != broader for narrower, broader in weights)


def test_a_stored_cycle_is_refused():
    blank = ["", ""]
    with pytest.raises(ValueError, match="cycle"):
        BroaderTerms(Ragged.of_rows([[1], [0]]), blank, blank, blank, blank).check()
