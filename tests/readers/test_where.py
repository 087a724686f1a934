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


def days(dates, where):
    dated = [Document(str(n), f"a.csv:{n}", "", {"date": day}) for n, day in enumerate(dates)]
    return "".join(document.text for document in picked(dated, parse_conditions(where)))


@pytest.mark.parametrize(
    "dates",
    [
        ["03/11/2024", "11/03/2024", "21/06/2025", ""],
        ["11/3/24", "3/11/24", "6/21/25", "unknown"],
        ["3.11.2024", "11.3.2024", "1.6.2025"],
        ["3 November 2024", "March 11th, 2024", "21-Jun-25"],
        ["2024-11-03T23:00:00Z", "2024/3/11", "20250621"],
        ["11/03/2024 9:30 PM", "03/11/2024 9:30 AM", "06/21/2025 1:00 PM"],
        ["2024年11月3日", "2024年3月11日", "2025"],
    ],
)
def test_dates_compare_as_dates_in_any_spelling(dates):
    assert days(dates, "date>=2024-06-01") == days(dates, "date>June 2024") == "02"
    assert days(dates, "date=2024") == days(dates, "date<=2024-11-03") == "01"
    assert days(dates, "date=2024-11") == "0"


@pytest.mark.parametrize(
    ("dates", "where", "message"),
    [
        (["03/11/2024", "05/06/2024"], "date>2024-06-01", "'03/11/2024' may have its day or"),
        (["2024-06-01"], "date>03/11/2024", "'03/11/2024' may have its day or"),
        (["21/06/2024", "06/21/2024"], "date>2024-06-01", "a.csv:1: .* another order"),
        (["44197"], "date>2024-06-01", "'44197' cannot be read as a date"),
    ],
)
def test_dates_that_cannot_be_told_get_a_message(dates, where, message):
    with pytest.raises(InputError, match=message):
        days(dates, where)


@given(st.lists(st.sampled_from(["year", "party", *"<>=!~|'\" 1", " and "])).map("".join))
def test_any_condition_picks_something_or_is_refused(where):
    with suppress(InputError):
        assert chosen(where)
