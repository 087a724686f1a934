import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sortal.readers.documents import plain
from sortal.readers.documents.corpus import documents_of

PARAGRAPHS = [
    "Owls",
    "The barn owl's face is pale, and it hunts at night over the fields near the café in Zürich. "
    'Dr. Smith calls it a "well-known hunter" of mice, voles and other animals of the long grass. '
    "It is rare in Northern Scotland and in Norway. Few have seen it there.",
    "A piñata is made of paper and filled with sweets. Children in Mexico break it with a stick "
    "at parties, and everyone shares what falls out of it onto the floor.",
]


def cleaned(text):
    return "\n".join(document.text for document in documents_of([text]))


@pytest.mark.parametrize("width", range(30, 121, 3))
def test_hard_wrapping_changes_nothing(width):
    wrapped = "\r\n\r\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert cleaned(wrapped) == "\n".join(PARAGRAPHS)


def test_typography_changes_nothing():
    text = "\n".join(PARAGRAPHS)
    typeset = text.replace("'", "’").replace('"well', "“well").replace("fi", "ﬁ")
    typeset = "\ufeff" + typeset.replace("paper", "pa\xadper").replace(". ", ".\xa0 ")
    assert cleaned(unicodedata.normalize("NFD", typeset)) == text


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("migra-\ntory", "migratory"),
        ("well-\nknown", "well-known"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_in_a_compound(broken, mended):
    sentence = "All along the northern coast we saw many of these {} birds."
    assert cleaned(sentence.format(broken)) == sentence.format(mended)


@pytest.mark.parametrize(
    "text",
    [
        "Owls hunt at night.\nThey eat mice and other small animals.\nSalmon swim upstream.",
        "The birds of the northern coast\nOwls hunt at night, and they sleep through the day.",
        "We saw these birds on the first day of our long walk:\n- an owl\n- two sparrows",
        "do you want to look at the doggie in the big book with me\nyes\nwhere is the doggie",
    ],
)
def test_headings_lists_and_lines_of_one_sentence_stay_apart(text):
    assert cleaned(text) == text


def test_html_left_in_text_is_removed_but_other_angle_brackets_stay():
    assert cleaned("<p>An <b>owl</b> &amp; a cat.</p><p>So 1 < 2.</p>") == (
        "An owl & a cat.\nSo 1 < 2."
    )


def test_one_long_line_is_cut_between_words():
    documents = list(documents_of(["barn owl " * 300_000]))
    assert {document.source for document in documents} == {"text 1"}
    assert max(len(document.text) for document in documents) <= plain.PIECE_LENGTH
    assert " ".join(document.text for document in documents) == ("barn owl " * 300_000).strip()


@given(st.text("ab. \n", max_size=200), st.integers(1, 30))
def test_cuts_do_not_depend_on_the_size_of_blocks(text, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plain, "PIECE_LENGTH", 16)
        pieces = list(plain.pieces(text[at : at + size] for at in range(0, len(text), size)))
        assert pieces == list(plain.pieces([text]))
    assert "".join(pieces) == text
