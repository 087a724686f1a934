import pytest

from sortal.model.corpus import Corpus
from tests.pipeline.planted import column, learn, texts, update

AGAIN = "Look at the owl. Look at the owl."


@pytest.mark.parametrize(("keep", "mentions"), [(False, 7), (True, 12)])
def test_frequency_counts_duplicates_at_once_or_in_parts(keep, mentions):
    first = [*texts(0, documents=5), AGAIN]
    whole = [*first, AGAIN, *texts(1, documents=1), AGAIN]
    once = learn(whole, keep_duplicates=keep)
    parts = update(learn(first, keep_duplicates=keep), texts=whole)
    for model in once, parts:
        assert (column(model, "mentions")["owl"], column(model, "frequency")["owl"]) == (
            mentions,
            12,
        )
    assert len(parts.part(Corpus).evidence.sample.mentions) == 17 * 6 + mentions
    assert update(parts, texts=whole) is parts


def test_a_short_sentence_keeps_the_words_around_it_in_its_own_document():
    talk = [
        "The kettle boils. " * 9,
        "Drink the milk. Look at the owl. Look at the owl. The tree sways.",
    ]
    sentences = learn(texts(0, documents=3) + talk).part(Corpus).evidence.sample.sentences
    row = [sentences.sentence_text(row) for row in range(len(sentences))].index("Look at the owl.")
    around = sentences.words.lemmas[sentences.surrounding_words[row]]
    words = {sentences.words.spellings[lemma] for lemma in around}
    assert {"milk", "tree"} <= words
    assert "kettle" not in words
