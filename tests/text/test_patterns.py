import numpy as np
import pytest

from sortal.readers.documents.document import Document, ParsedToken
from sortal.settings import ContextSettings, TextSettings
from sortal.text.contexts import stimuli_of
from sortal.text.lists import PATTERNS, broader_nouns, noun_lists
from sortal.text.matching import TermMatcher
from sortal.text.pairs import count_pairs, links_by_pattern
from sortal.text.phrases import Phrases
from sortal.text.taggers.parsed import tag_parsed
from sortal.text.views import count_views
from tests.text.helpers import cells, names_at, phrases_of, sample_of


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Such a ripe, sweet pear!", {"pear amod:ripe", "pear amod:sweet"}),
        ("She peeled the ripe pears.", {"pear amod:ripe", "pear obj:peel"}),
        ("The dogs barked.", {"dog nsubj:bark"}),
        ("The owl hunts at night.", {"owl nsubj:hunt"}),
        ("The owl sleeps.", {"owl nsubj:sleep"}),
        ("The pear was eaten.", {"pear obj:eat"}),
        ("The pear is very ripe.", {"pear amod:ripe"}),
        ("The roof of the barn collapsed.", set()),
        ("They fed a hungry polar bear.", {"polar bear amod:hungry", "polar bear obj:feed"}),
        ("They visited sunny Paris.", set()),
    ],
)
def test_tag_patterns_find_what_is_said_of_a_noun(text, pairs):
    phrases = phrases_of(text, ["polar bear"])
    assert cells(count_pairs(phrases, links_by_pattern(phrases), "en")) == pairs


def test_a_parse_gives_its_own_pairs():
    rows = [("Pears", "pear", "NOUN", 4, "obj"), (",", ",", "PUNCT", 4, "punct")]
    rows += [("wasps", "wasp", "NOUN", 4, "nsubj"), ("love", "love", "VERB", 0, "root")]
    sentence = tuple(ParsedToken(*row, True) for row in rows)
    tagged = tag_parsed([Document("", "parsed", parsed=(sentence,))], "en")
    phrases = Phrases.of(tagged.sentences, TermMatcher([], "en").find(tagged.sentences), [])
    assert cells(count_pairs(phrases, tagged.links, "en")) == {"pear obj:love", "wasp nsubj:love"}


def test_lists_join_nouns_but_not_clauses():
    phrases = phrases_of("In the morning, owls sleep. We like pears, ripe plums and the figs.")
    lists = noun_lists(phrases)
    assert [names_at(phrases, lists[row]) for row in range(len(lists))] == [
        ["morning"],
        ["owl"],
        ["pear", "plum", "fig"],
    ]


@pytest.mark.parametrize(
    ("text", "narrower", "pattern"),
    [
        ("We like birds such as owls and herons.", ["owl", "heron"], "such as"),
        ("We like birds, including the owl.", ["owl"], "including"),
        ("We like owls, herons and other birds.", ["owl", "heron"], "and other"),
        ("The owl is a kind of bird.", ["owl"], "is a"),
    ],
)
def test_patterns_give_the_broader_noun(text, narrower, pattern):
    phrases = phrases_of(text)
    found = broader_nouns(phrases, noun_lists(phrases))
    assert names_at(phrases, found.narrower) == narrower
    assert set(names_at(phrases, found.broader)) == {"bird"}
    assert {PATTERNS[position] for position in found.patterns} == {pattern}


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (ContextSettings(window=2), "Paris hungry chase mouse"),
        (ContextSettings(window=None), "winter Paris hungry chase mouse field"),
        (ContextSettings(None, keep_repeats=True), "winter Paris hungry chase mouse field owl"),
        (ContextSettings(2, only_nouns_verbs_adjectives=True), "winter hungry chase mouse"),
        (ContextSettings(1, familiar_words=("winter", "field")), "winter field"),
    ],
)
def test_a_context_stays_inside_its_sentence(settings, words):
    text = "Rain fell. In winter in Paris a hungry owl chased mice across the field of owls. Go."
    stimuli = stimuli_of(sample_of(text, ["owl"]), settings, "en")
    assert [stimuli.words[word] for word in stimuli.contexts[0]] == words.split()


def test_an_endless_list_gives_each_mention_a_bounded_context():
    names = [f"fruit{number}" for number in range(100)]
    sample = sample_of("We eat " + ", ".join(names) + " and pie.", names)
    settings = ContextSettings(window=None)
    assert stimuli_of(sample, settings, "en").contexts.lengths.max() == 60
    lists = count_views(sample, np.zeros(len(sample.sentences), int), TextSettings())["lists"]
    assert (lists.tables[0] > 0).sum(axis=1).max() == 40
