import numpy as np
import pytest

from sortal.evaluation.bcf_paper.split import split_sample
from sortal.model.corpus import Corpus
from sortal.settings import ContextSettings, TextSettings
from sortal.text.contexts import stimuli_of

SETTINGS = TextSettings(contexts=ContextSettings(window=None, keep_repeats=True))


@pytest.fixture
def evidence(demo_model):
    return demo_model.part(Corpus).evidence


def sentences_of(stimuli):
    """A whole sentence's content words, whichever of its terms is the one mentioned."""
    rows = enumerate(stimuli.term_of_stimulus)
    found = ({stimuli.terms[t], *(stimuli.words[w] for w in stimuli.contexts[r])} for r, t in rows)
    return {frozenset(words) for words in found if len(words) > 4}


def test_no_sentence_is_in_two_parts_and_the_shares_are_the_papers(evidence):
    split = split_sample(evidence.sample, SETTINGS, 10**6, 0)
    training = stimuli_of(split.training.sample, SETTINGS.contexts, "en")
    parts = [training, split.development["full"], split.test["full"]]
    sets = list(map(sentences_of, parts))
    assert len(set.union(*sets)) == sum(map(len, sets))
    assert [len(part) / split.size for part in parts] == pytest.approx([0.6, 0.2, 0.2], abs=0.04)


def test_pairs_come_from_the_training_sentences_alone(evidence):
    pairs = split_sample(evidence.sample, SETTINGS, 10**6, 0).training.pairs
    assert 0.4 < pairs.counts.sum() / evidence.pairs.counts.sum() < 0.7


def test_the_conditions_differ_only_by_the_terms_repeats(evidence):
    full, without = split_sample(evidence.sample, SETTINGS, 10**6, 0).test.values()
    assert np.array_equal(full.term_of_stimulus, without.term_of_stimulus)
    assert len(without.contexts.values) < len(full.contexts.values)
    for row, term in enumerate(full.term_of_stimulus):
        kept = [without.words[word] for word in without.contexts[row]]
        words = [full.words[word] for word in full.contexts[row]]
        assert kept == [word for word in words if word != full.terms[term]]


@pytest.mark.parametrize("wanted", [300, 601, 1000])
def test_the_sample_is_within_one_mention_a_term_of_the_size_wanted(evidence, wanted):
    size = split_sample(evidence.sample, SETTINGS, wanted, 0).size
    assert wanted <= size < wanted + len(evidence.sample.terms)
