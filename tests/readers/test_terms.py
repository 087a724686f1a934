import pandas as pd
import pytest

from sortal.errors import InputError
from sortal.evidence.term import Term
from sortal.readers.options import ReadOptions
from sortal.readers.terms import read_terms

NAMES = ["word", "diabetes, type 2", "NA", "007", "Piñata"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("terms.txt", "word\ndiabetes, type 2\n\nNA\n007 \nPiñata\nNA"),
        ("terms.txt", "term\r\nword\r\ndiabetes, type 2\r\nNA\r\n007\r\nPin\u0303ata\r\n"),
        ("terms.txt", "term\tscore\n" + "".join(f"{name}\t1\n" for name in NAMES)),
        ("terms.csv", 'Term\nword\n"diabetes, type 2"\nNA\n007\nPiñata\n'),
        ("terms.csv", "term\nword\ndiabetes, type 2\nNA\n007\nPiñata\n"),
        ("terms.csv", "My terms;\n;\nid;TERM\n" + "".join(f"1;{name}\n" for name in NAMES)),
    ],
)
def test_lists_and_tables_give_the_same_terms(file, name, content):
    assert read_terms(file(name, content)) == list(map(Term, NAMES))


def test_a_plain_list_is_never_split_and_loses_no_line(file):
    for names in ["diabetes, type 1", "diabetes, type 2"], ["contract", "term", "clause"]:
        assert read_terms(file("terms.txt", "\n".join(names))) == list(map(Term, names))


def test_strings_and_data_frames_are_term_lists():
    assert read_terms(["term", " barn  owl", "term"]) == [Term("term"), Term("barn owl")]
    frame = pd.DataFrame({"animal": ["owl", "cat"], "variants": ["hooter | owlet;owl", None]})
    assert read_terms(frame, ReadOptions(term_column="animal")) == [
        Term("owl", ("hooter", "owlet")),
        Term("cat"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,variants\nowl,bird\n\nhen,bird", r"'bird' .* 'owl' \(line 2\) and 'hen' \(line 4\)"),
        ("animal,kind\nowl,bird", "no column 'term'.*`term_column`"),
        ("term\n", "no terms"),
        ("", "empty"),
        ("owl\n" + "x" * 501, "line 2 is past the limit of 500 characters"),
    ],
    ids=range(5),
)
def test_a_bad_list_is_refused_with_the_cause(file, content, message):
    with pytest.raises(InputError, match=message):
        read_terms(file("terms.csv", content))
