from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from sortal.errors import InputError
from sortal.readers.observations import read_observations
from sortal.readers.options import ReadOptions

PAIRS = {("car", "red"): 1, ("owl", "brown"): 1, ("owl", "winged"): 1}
TURTLE = """@prefix : <http://e.org/> .
:ann a :Person ; :knows :bo ; :name "Änn"@de ; :owns [ :age 3 ] ."""


def counts(source, **options):
    table = read_observations(source, ReadOptions(**options)).pair_counts()
    cells = zip(table.seen.row_of_value(), table.seen.values, table.counts, strict=True)
    return {(table.objects[o], table.predicates[p]): count for o, p, count in cells}


@pytest.mark.parametrize(
    "content",
    [
        "object,predicate\nowl,brown\nowl,winged\ncar,red",
        "Attribute;Entity;N\nbrown;owl;1,0\nwinged;owl;1\nred;car;0,5\nred;car;0,5",
        "owl\tbrown\nowl\twinged\ncar\tred",
        "car,red,1\nowl,brown,1\nowl,winged,1",
        "thing,brown,winged,red\nowl,x,2,\ncar,,,yes",
        ",brown,winged,red\nowl,1,1,0\ncar,0,0,1",
        "brown,winged,red,name\nx,x,,owl\n,,x,car",
    ],
)
def test_pairs_and_wide_sheets_give_the_same_counts(file, content):
    assert counts(file("a.csv", content)) == PAIRS


def test_frames_and_matrices_give_the_same_counts():
    frame = pd.DataFrame(list(PAIRS), columns=["animal", "look"])
    assert counts(frame, object_column="animal", predicate_column="look") == PAIRS
    assert counts(pd.crosstab(frame["animal"], frame["look"])) == PAIRS
    matrix = csr_array(np.array([[1, 0, 0], [0, 1, 1]]))
    assert counts((matrix, ["car", "owl"], ["red", "brown", "winged"])) == PAIRS
    assert counts(matrix) == {("0", "0"): 1, ("1", "1"): 1, ("1", "2"): 1}
    with pytest.raises(InputError, match="row 0, column 0"):
        counts(-matrix)


def test_a_wide_sheets_cells_and_sparse_columns_are_not_taken_for_a_header(file):
    content = "name,size,side,object,property\nowl,S,W,,\ncar,,,x,\nhat,,,,x"
    assert set(counts(file("a.csv", content))) == {
        ("owl", "size"),
        ("owl", "side"),
        ("car", "object"),
        ("hat", "property"),
    }


def test_a_comma_among_whole_counts_marks_thousands(file):
    content = "object\tpredicate\tcount\nowl\tbrown\t1,200\ncar\tred\t3"
    assert counts(file("a.tsv", content))["owl", "brown"] == 1200


@pytest.mark.parametrize("header", ["head,relation,tail\n", "subject,predicate,object\n", ""])
def test_a_relation_is_one_predicate_for_each_end(file, header):
    assert counts(file("a.csv", header + "ann,knows,bo\nbo,knows,cy")) == {
        ("ann", "knows"): 1,
        ("bo", "knows"): 1,
        ("bo", "knows^-1"): 1,
        ("cy", "knows^-1"): 1,
    }


def test_rows_remember_their_file_and_line(file):
    first = file("a/t.csv", "head,relation,tail\n\nann,knows,bo\nann,rdf:type,Person")
    second = file("b/t.csv", "object,predicate\nowl,brown")
    types = file("types.tsv", "entity\ttype\nowl\tBird\nbo\t")
    read = read_observations([second, first, first], types=types)
    assert [read.files[n] for n in read.file_of_row] == ["b/t.csv", "a/t.csv"]
    assert read.line_of_row.tolist() == [2, 3]
    assert read.tail_texts([0, 1]).tolist() == ["", "bo"]
    typed = zip(read.typed_objects, read.their_types, strict=True)
    assert {read.objects[o]: read.types[t] for o, t in typed} == {"ann": "Person", "owl": "Bird"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_turtle_keeps_types_and_literals_apart_from_objects(file, encoding):
    read = read_observations(file("g.ttl", TURTLE.encode(encoding)))
    assert read.objects[0].startswith("_:")
    assert read.objects[1:] == ["http://e.org/ann", "http://e.org/bo"]
    assert read.types == ["http://e.org/Person"]
    assert {"Änn@de", "3"} == set(read.values)
    assert "http://e.org/name^-1" not in read.pair_counts().predicates


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.nt", "<a:b> <a:c> <a:d> .\n\n<a:b> <a:c> oops .\n", "a.nt, line 3"),
        ("a.ttl", TURTLE + "\n:bo x:y :ann .", "a.ttl, line 3"),
        ("a.nt", "# nothing", "no triples"),
        ("a.csv", "object,predicate,count\nowl,brown,-1", "line 2: the count -1 is negative"),
        ("a.csv", "object,predicate\nowl,brown\ncar,", "line 3: the predicate is blank"),
        ("a.csv", "object\nowl", "only one column"),
        ("a.csv", "object,predicate", "no rows"),
        ("a.csv", "a,b,c\nann,knows,bo", "`layout`"),
        ("a.csv", "head,relation,tail,object,predicate\na,b,c,d,e", "`layout`"),
    ],
)
def test_bad_observations_name_the_cause(file, name, content, message):
    with pytest.raises(InputError, match=message):
        counts(file(name, content))


def test_the_layout_option_decides(file):
    path = file("a.csv", "a,b,c\nann,knows,3")
    assert counts(path, layout="pairs") == {("ann", "knows"): 3}
    assert counts(path, layout="triples") == {("ann", "knows"): 1, ("3", "knows^-1"): 1}
    assert counts(path, layout="wide") == {("ann", "b"): 1, ("ann", "c"): 1}


NAMES = st.sampled_from(["NA", "null", "007", "1e5", "é", "a b"])


@given(st.lists(st.tuples(NAMES, NAMES, NAMES), min_size=2), st.randoms())
def test_row_order_and_file_bounds_change_nothing(rows, random):
    def frame(part):
        return pd.DataFrame(part, columns=["head", "relation", "tail"])

    shuffled, cut = random.sample(rows, len(rows)), random.randrange(1, len(rows))
    assert counts([frame(shuffled[:cut]), frame(shuffled[cut:])]) == counts(frame(rows))


@given(st.lists(st.sampled_from(["object", "predicate", "tail", *'a1,;\t\n" '])).map("".join))
def test_any_text_is_read_or_refused(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text(content)
    with suppress(InputError):
        assert read_observations(path).objects


def test_an_attribute_may_share_its_name_with_a_frames_index():
    frame = pd.DataFrame({"name": ["", "x"], "red": ["x", ""]}, pd.Index(["a", "b"], name="name"))
    assert counts(frame) == {("a", "red"): 1, ("b", "name"): 1}
