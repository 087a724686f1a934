import numpy as np
import pytest

from sortal.evidence.term import Term
from sortal.model.categories import Categories
from sortal.pipeline.reading import spooled
from sortal.readers.options import ReadOptions
from sortal.settings import LearnSettings, TextSettings
from sortal.taxonomy.broader import Taxonomy, clues_in
from sortal.text.gather import gather_evidence


@pytest.fixture
def evidence_of():
    def evidence(text, terms, language="en", **settings):
        settings = TextSettings(language, **settings)
        with spooled(None, [text], ReadOptions(), LearnSettings(settings), None) as (spool, _):
            return gather_evidence(spool, list(map(Term, sorted(terms))), settings, 0, None)

    return evidence


@pytest.fixture
def taxonomy_of(evidence_of):
    """Each of `sets` is a category, whose members are one another's nearest neighbours."""

    def taxonomy(text, sets, language="en", pinned=None):
        number_of = {term: n for n, terms in enumerate(sets) for term in terms.split(", ")}
        sample = evidence_of(text, number_of, language).sample
        numbers, ones = np.array([number_of[t] for t in sample.terms]), np.ones(len(sample.terms))
        ids, vectors = np.arange(len(sets)), np.eye(len(sets))[numbers]
        categories = Categories("", ids, [""] * len(ids), numbers, numbers, ones, ones, vectors)
        clues = clues_in(sample, language)
        return Taxonomy(sample, clues, categories, language, pinned or {}), categories

    return taxonomy
