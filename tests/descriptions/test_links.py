import numpy as np
import pytest

from sortal.descriptions.links import find_links, with_materials
from sortal.descriptions.word_space import WordSpace
from sortal.evidence.term import Term
from sortal.languages.english import ENGLISH
from sortal.model.descriptions import RELATIONS
from sortal.pipeline.reading import spooled
from sortal.readers.options import DEFAULT_OPTIONS
from sortal.settings import LearnSettings
from sortal.text.gather import gather_evidence
from sortal.text.lists import noun_lists
from sortal.text.phrases import Phrases

SAID = {
    "The knife is a tool.": {("is a", "tool")},
    "A knife usually has a blade and a handle.": {("has", "blade"), ("has", "handle")},
    "The knife's blade.": {("has", "blade")},
    "Knives are made of steel or wood.": {("made of", "steel"), ("made of", "wood")},
    "A spoon that is made from steel or wood.": {("made of", "steel"), ("made of", "wood")},
    "A steel spoon.": {("made of", "steel")},
    "A wooden spoon.": {("made of", "wood")},
    "A wood fork.": {("made of", "wood")},
    "A wood duck.": set(),
    "A sharp knife.": {("looks", "sharp")},
    "The knife is used to cut.": {("is used for", "cut")},
    "Spoons are kept in drawers.": {("is found in", "drawer")},
    "A spoon has no blade.": set(),
    "Spoons are not made of glass.": set(),
    "The spoon maker has a tool.": set(),
}
# A word that is used once has no vector.
PADDING = "Keep the handle sharp, cut the wooden drawer, and make the glass by the fork."


@pytest.fixture(scope="module")
def sure_links():
    settings = LearnSettings()
    texts = [*SAID, PADDING]
    with spooled(None, texts, DEFAULT_OPTIONS, settings, None) as (spool, _):
        terms = [Term(name) for name in ("Drawer", "duck", "fork", "knife", "spoon")]
        sample = gather_evidence(spool, terms, settings.text, 0, None).sample
    phrases = Phrases.of(sample.sentences, sample.mentions, sample.terms)
    space = WordSpace.of(sample, phrases, "en", 0)
    links = find_links(phrases, sample.mentions, noun_lists(phrases), space, ENGLISH)
    links = with_materials(
        links, sample.mentions.term_ids, np.array([0, 0, 1, 1, 1]), space.words, ENGLISH
    )
    found = {text: set() for text in texts}
    for mention, word, relation, is_sure in zip(*links, strict=True):
        if is_sure:
            text = sample.sentences.sentence_text(sample.sentence_of_mention[mention])
            found[text].add((RELATIONS[relation], space.words[word]))
    return found


@pytest.mark.parametrize("sentence", SAID)
def test_a_sentence_gives_what_it_says_and_no_more(sure_links, sentence):
    assert sure_links[sentence] == SAID[sentence]
