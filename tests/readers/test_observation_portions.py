"""Workers give exactly the rows that one reader gives."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import numpy as np
import pytest

from sortal.errors import InputError
from sortal.readers import observation_portions, observations
from sortal.readers.observations import read_observations
from sortal.readers.tables import triples

TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
NTRIPLES = "".join(
    f'<x:e{n % 17}> <x:r{n % 3}> <x:e{n % 11}> .\n_:b{n % 5} <x:label> "n\\u00e9 {n}"@en .\r\n'
    f'# a comment\n\n<x:e{n}> {TYPE} <x:K{n % 2}> <x:graph> .\n<x:e{n}> <x:size> "{n}"^^<x:int> .\n'
    for n in range(40)
)
ROWS = "".join(
    f"e{n % 17}\tr{n % 3}\te{n}\n\ne{n}\tflies\t{'no' if n < 90 else 'yes'}\n" for n in range(99)
)
HEADER = "head\trelation\ttail\n"
SHARED_OUT = {
    "N-Quads": {"g.nq": NTRIPLES},
    "several graphs": {"a.nt": NTRIPLES, "b.ttl": "<a> <b> [ <c> 1 ] .", "c.nt.gz": NTRIPLES},
    "a header": {"g.tsv": "tail\trelation\thead\n" + ROWS},
    "no header": {"g.txt": ROWS},
    "quoted cells": {"g.csv": (HEADER + ROWS).replace("\t", ",").replace("e7,", '"e,7",')},
    "a graph and a table in two files": {"a.tsv": HEADER + ROWS, "g.nt": NTRIPLES, "b.tsv": ROWS},
}
READ_BY_ONE = {
    "made-up labels": {"g.nt": NTRIPLES.replace("_:b", "_:" + "f" * 30)},
    "a cell of many lines": {"g.csv": 'head,relation,tail\na,b,"' + "line\n" * 300 + '"\nc,d,e\n'},
    "quotes in a TSV": {"g.tsv": HEADER + 'a\tb\t"c, d"\n' + ROWS + 'a\tb\t"c"\n'},
    "pairs": {"g.tsv": "object\tpredicate\tcount\n" + "owl\thoots\t2\n" * 99},
}


@pytest.fixture
def read(monkeypatch, tmp_path):
    """Some files' rows by workers, whether one reader had to step in, and the paths."""
    monkeypatch.setattr(observation_portions, "SMALLEST_PORTION", 100)
    monkeypatch.setattr(observation_portions, "LARGEST_PORTION", 300)
    monkeypatch.setattr(triples, "SAMPLED_ROWS", 100)
    calls, in_turn = [], observations._read_in_turn
    monkeypatch.setattr(observations, "_read_in_turn", lambda *a: calls.append(1) or in_turn(*a))

    def read(files):
        for name, text in files.items():
            pack = gzip.compress if name.endswith(".gz") else bytes
            (tmp_path / name).write_bytes(pack(text.encode()))
        paths = [tmp_path / name for name in files]
        with ThreadPoolExecutor(2) as pool:
            return read_observations(paths, executor=pool), bool(calls), paths

    return read


@pytest.mark.parametrize("case", SHARED_OUT | READ_BY_ONE)
def test_the_rows_are_those_of_one_reader(read, case):
    rows, by_one, paths = read((SHARED_OUT | READ_BY_ONE)[case])
    assert by_one == (case in READ_BY_ONE)
    alone = read_observations(paths)
    for field in fields(rows):
        own, expected = getattr(rows, field.name), getattr(alone, field.name)
        np.testing.assert_equal(own, expected, field.name)
        assert getattr(own, "dtype", None) == getattr(expected, "dtype", None)


def test_an_error_has_its_line_in_the_whole_file(read):
    with pytest.raises(InputError, match=r"g\.nt, line 241:"):
        read({"g.nt": NTRIPLES + "<x:a> <x:b> oops .\n" + NTRIPLES})


def test_the_pattern_reads_a_line_as_the_parser_does(tmp_path):
    text = NTRIPLES.replace(" <x:graph>", "") + '<x:a> <x:b> "plain" .\n<x:a> <x:b> "" .\n'
    for name in ("g.nt", "g.ttl"):
        (tmp_path / name).write_text(text)
    quick, parsed = (read_observations(tmp_path / name) for name in ("g.nt", "g.ttl"))
    for name in {field.name for field in fields(quick)} - {"files"}:
        np.testing.assert_equal(getattr(quick, name), getattr(parsed, name), name)


def test_blank_nodes_of_files_with_one_name_and_one_folder_name_stay_apart(tmp_path):
    paths = [tmp_path / year / "dump" / "g.nt" for year in ("2020", "2021")]
    for path in paths:
        path.parent.mkdir(parents=True)
        path.write_text('_:b <x:size> "1" .\n')
    assert read_observations(paths).objects == ["_:2020_dump_g.b", "_:2021_dump_g.b"]
