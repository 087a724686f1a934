from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from sortal.evidence.vocabulary import unite
from sortal.readers.documents.document import Document
from sortal.text.tokens import END_FORM, split_words, tokenize

PIECES = ["owl", "U", "S", "n't", "'s", "NET", "3", "C++", "extraordinarily", *'.,;:()" \t\u3000-/']


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_cutting_the_bytes_gives_the_tokens_of_the_pattern(text):
    with patch("sortal.text.tokens.split_sentences", lambda text, language: [text]):
        tokens = tokenize([Document(text, "")], "en")
    forms = [tokens.forms[form] for form in tokens.form_of]
    assert forms == [*split_words(text), END_FORM]
    written = "".join(" " * bool(s) + form for s, form in zip(tokens.spaced, forms, strict=True))
    assert written.split() == text.split()


@given(st.lists(st.lists(st.text("ab\0é\U0001f989", max_size=11))).filter(len))
def test_names_are_united_in_the_order_of_their_characters(name_lists):
    names, positions = unite(name_lists)
    assert names == sorted({name for some in name_lists for name in some})
    assert [[names[position] for position in own] for own in positions] == name_lists
