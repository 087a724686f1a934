import numpy as np

from sortal.categories.consensus.type_words import with_coherent_words
from sortal.categories.summaries import summarise_types
from sortal.evidence.stimuli import Stimuli


def test_a_word_that_never_meets_the_others_of_its_type_comes_last():
    contexts = [["wing", "beak", "nest"]] * 5 + [["idiom"]] * 9 + [["wheel", "road"]] * 9
    stimuli = Stimuli.from_contexts(("owl", words) for words in contexts)
    types = summarise_types(stimuli, np.zeros(1, int), np.repeat([0, 1], [14, 9]))
    assert types.words_of(0, 4)[0] == "idiom"
    assert with_coherent_words(types, stimuli).words_of(0, 4)[-1] == "idiom"
