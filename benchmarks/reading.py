"""The speed of reading text on one worker and two, and of tables and triples. Two minutes."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import cost_of, parser, report, timed
from benchmarks.stimuli import ARTICLES, DEFAULTS, gold_of
from sortal.evidence.term import Term
from sortal.outputs.tables import write_table
from sortal.pipeline.reading import spooled
from sortal.readers.documents.corpus import read_documents
from sortal.readers.options import DEFAULT_OPTIONS
from sortal.readers.tables.columns import COUNT, OBJECT, PREDICATE
from sortal.readers.tables.table import read_table
from sortal.text.gather import gather_evidence
from sortal.workers import workers

READ = "import sys, sortal.readers.observations as o; o.read_observations(sys.argv[1])"
RDFLIB_TRIPLES = 200_000  # it slows as its graph grows, so a small graph flatters it


def corpus(path: Path) -> None:
    length, seconds = timed(lambda: sum(len(document.text) for document in read_documents(path)))
    report(f"Reading and cleaning {path.name}", f"{length / seconds / 1e6:.0f} MB/s")


def two_workers(path: Path, terms: list[Term]) -> None:
    """Starting the workers counts. One worker is this process. Each is the median of three."""

    def read_and_count(jobs: int) -> None:
        with (
            workers(None, jobs) as pool,
            spooled(path, None, DEFAULT_OPTIONS, DEFAULTS, pool) as (spool, _),
        ):
            gather_evidence(spool, terms, DEFAULTS.text, 0, pool)

    rounds = [[timed(partial(read_and_count, jobs))[1] for jobs in (2, 1)] for _ in range(3)]
    two, one = np.median(rounds, axis=0)
    result = f"{one / two:.2f} times as fast ({two:.1f} and {one:.1f} s)"
    report("Reading and counting on two workers beside one", result, ">= 1.85", one >= 1.85 * two)


def tables(folder: Path) -> None:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "object": [f"thing {n}" for n in random.integers(100_000, size=10**6)],
            "predicate": [f"amod:word{n}" for n in random.integers(10_000, size=10**6)],
            "count": random.random(10**6),
        }
    )
    path = folder / "pairs.tsv"
    _, peer = timed(lambda: frame.to_csv(path, sep="\t", index=False))
    _, own = timed(lambda: write_table(frame, path))
    report("Writing a million rows", f"{own:.1f} s; pandas {peer:.1f} s")
    _, peer = timed(lambda: pd.read_csv(path, sep="\t", dtype=str, na_filter=False))
    _, own = timed(lambda: read_table(path, [OBJECT, PREDICATE, COUNT]))
    report("Reading a million rows", f"{own:.1f} s; pandas, with no cleaning, {peer:.1f} s")


def write_triples(path: Path, size: int) -> None:
    """A fifth as many entities as triples, and one triple in four with a literal."""
    random, base = np.random.default_rng(0), "http://example.org/resource"
    with path.open("w") as file:
        for _ in range(size // 100_000):
            for head, link, tail in random.integers(size // 5, size=(100_000, 3)).tolist():
                end = f"<{base}/Entity_{tail}>" if link % 4 else f'"Some words on {tail}"@en'
                file.write(f"<{base}/Entity_{head}> <{base}/relation{link % 500}> {end} .\n")


def triples(folder: Path, size: int) -> None:
    from rdflib import Graph

    path = folder / "graph.nt"
    write_triples(path, RDFLIB_TRIPLES)
    peer = RDFLIB_TRIPLES / timed(lambda: Graph().parse(path))[1]
    write_triples(path, size)
    cost = cost_of([sys.executable, "-c", READ, path])
    own = size / cost.seconds
    result = f"{own:,.0f} a second, {own / peer:.1f} times rdflib's rate on {RDFLIB_TRIPLES:,}"
    report(f"Reading {size:,} N-Triples", result, "2 times", own >= 2 * peer)
    report("Its peak memory", f"{cost.peak_gb:.2f} GB")


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--triples", type=int, default=2_000_000)
    given = arguments.parse_args()
    two_workers(given.data / ARTICLES, list(map(Term, gold_of(given.data, "fountain-lapata"))))
    corpus(given.data / ARTICLES)
    with tempfile.TemporaryDirectory() as scratch:
        tables(Path(scratch))
        triples(Path(scratch), given.triples)
