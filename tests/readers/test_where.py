from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sortal.errors import InputError
from sortal.readers.documents.document import Document
from sortal.readers.documents.where import parse_conditions, picked

DOCUMENTS = [
    Document("a", "a", "Owls and Cats", {"year": 999, "party": "Whig", "tags": ["x", "y"]}),
    Document("b", "b", "Fish", {"year": "1945", "party": "None", "meta": {"day": "1945-05-08"}}),
    Document("c", "c", "Trees", {"year": None, "party": "Green"}),
]


def chosen(where):
    return "".join(document.text for document in picked(DOCUMENTS, parse_conditions(where)))


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("year>=1945", "b"),
        ("Year < 1945", "a"),
        ("party=whig|green", "ac"),
        ("party != 'Whig'", "bc"),
        ("year>900 and party==None", "b"),
        (["year>900", "year<1000"], "a"),
        ("title=Owls and Cats", "a"),
        ("title~ree", "c"),
        ("tags=y", "a"),
        ("meta.day>1945-01-01", "b"),
        ("meta.day=1945", "b"),
    ],
)
def test_conditions_pick_documents(where, expected):
    assert chosen(where) == expected


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("yaer>1", "no field 'yaer'. It has: .*'year'.*Did you mean 'year'"),
        ("year>3000", "No document meets"),
        ("year", "Cannot understand"),
        ("year=>1", "Cannot understand"),
        ("year<1 or year>2", "Cannot understand"),
        ("len('a')", "Cannot understand"),
        ("", "Cannot understand"),
    ],
)
def test_a_bad_condition_names_the_cause(where, message):
    with pytest.raises(InputError, match=message):
        chosen(where)


@given(st.lists(st.sampled_from(["year", "party", *"<>=!~|'\" 1", " and "])).map("".join))
def test_any_condition_picks_something_or_is_refused(where):
    with suppress(InputError):
        assert chosen(where)
