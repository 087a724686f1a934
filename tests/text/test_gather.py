import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sortal.errors import InputError
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.model.records import encode_record
from sortal.readers.documents.document import Document
from sortal.settings import TextSettings
from sortal.text import spool
from sortal.text.duplicates import Seen, without_duplicates
from sortal.text.gather import gather_evidence
from sortal.text.tagging import tag_corpus

TERMS = [Term("owl"), Term("pear"), Term("polar bear")]
FEW = TextSettings(max_mentions=3)

sentences = st.builds(
    "The {} {} {} the {}.".format,
    st.sampled_from(["old", "small", "hungry"]),
    st.sampled_from(["owl", "polar bear", "farmer"]),
    st.sampled_from(["ate", "found", "dropped"]),
    st.sampled_from(["pear", "owl", "basket"]),
)


def evidence_of(documents, settings=FEW, seed=0, shard_size=10**6):
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(spool, "SHARD_CHARACTERS", shard_size),
    ):
        tagged = tag_corpus(documents, Path(folder), settings, None)
        filled = without_duplicates(tagged.shards, tagged.words, Path(folder), None, False, Seen())
        return gather_evidence(filled, TERMS, settings, seed, None)


def stored(evidence):
    return dict(encode_record(evidence, "evidence"))


def as_documents(texts):
    return [Document(text, f"file:{number}") for number, text in enumerate(texts)]


@given(st.lists(sentences, min_size=1, max_size=15), st.randoms(), st.integers(1, 200))
def test_order_and_shard_size_change_nothing(texts, random, shard_size):
    documents = as_documents(texts)
    shuffled = random.sample(documents, len(documents))
    assert stored(evidence_of(shuffled, shard_size=shard_size)) == stored(evidence_of(documents))


@given(st.lists(sentences, min_size=3, max_size=15, unique=True))
def test_merging_is_associative_and_equals_reading_at_once(texts):
    documents = as_documents(texts)
    a, b, c = (evidence_of(documents[start::3]) for start in range(3))

    def merged(*parts):
        return TextEvidence.merge(parts, FEW.max_mentions, 0)

    at_once = stored(evidence_of(documents))
    assert stored(merged(merged(a, b), c)) == at_once == stored(merged(a, merged(b, c)))


def test_a_duplicate_counts_once_under_the_source_that_sorts_first():
    evidence = evidence_of([Document("An owl slept.", f"file:{line}") for line in (10, 9, 11)])
    assert evidence.mention_counts.tolist() == [1, 0, 0]
    assert evidence.sample.sentences.sources == ["file:9"]


def test_all_mentions_are_counted_and_the_seed_picks_the_sample():
    documents = as_documents(f"An owl slept for {hours} hours." for hours in range(40))
    first, second = evidence_of(documents), evidence_of(documents, seed=1)
    assert (first.mention_counts[0], len(first.sample.mentions)) == (40, 3)
    assert first.sample.sentences.sources != second.sample.sentences.sources


def test_a_terms_own_article_gives_every_sentence_once():
    documents = [Document("An owl hunts. It has soft feathers.", "a", "Owl")]
    documents.append(Document("It has sweet flesh.", "b", "Plum"))
    mentions = evidence_of(documents, TextSettings(own_articles=True)).sample.mentions
    assert mentions.term_ids.tolist() == [0, 0]
    assert sorted(mentions.stops - mentions.starts) == [0, 1]


def test_text_in_another_language_names_the_option():
    text = "Der Hund und die Katze sind nicht in dem Haus, weil sie mit einer Maus spielen."
    with pytest.raises(InputError, match=r"language.? de"):
        evidence_of(as_documents([text]))
