from hypothesis import given
from hypothesis import strategies as st

from sortal.text.tokens import LONGEST_SENTENCE, split_words
from tests.text.helpers import tagged


def texts(sentences):
    return [sentences.sentence_text(row) for row in range(len(sentences))]


def test_words_keep_their_hyphens_and_lose_their_clitics():
    assert split_words("The owl's hour-long hunt didn't cost 1,000.50, e.g. (today).") == [
        *("The", "owl", "'s", "hour-long", "hunt", "did", "n't", "cost", "1,000.50", ","),
        *("e.g.", "(", "today", ")", "."),
    ]


def test_sentences_come_back_as_they_were_written():
    written = ['She said, "Peel the pear (gently)!"', "It's 3.5 kg.", "A heading"]
    assert texts(tagged(f"{written[0]}\n{written[1]}\n{written[2]}")) == written


def test_a_line_with_no_full_stop_is_cut_and_nothing_is_lost():
    pieces = texts(tagged("owl pear " * 2000))
    assert max(map(len, pieces)) <= LONGEST_SENTENCE
    assert " ".join(pieces) == ("owl pear " * 2000).strip()


def test_equal_sentences_have_equal_hashes_and_order_matters():
    first, same, swapped = tagged("Owls eat mice.\nOwls  eat mice .\nmice eat Owls.").hashes
    assert first == same != swapped


@given(st.text(max_size=80), st.sampled_from(["en", "es"]))
def test_any_text_is_tagged_with_no_character_lost(text, language):
    kept = "".join(texts(tagged(text, language)))
    assert "".join(kept.split()) == "".join(text.replace("\0", "").split())
