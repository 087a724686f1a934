"""The speed and memory of reading and writing, beside rdflib and pandas. About two minutes."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import cost_of, parser, report, timed
from sortal.outputs.tables import write_table
from sortal.readers.documents.corpus import read_documents
from sortal.readers.tables.columns import COUNT, OBJECT, PREDICATE
from sortal.readers.tables.table import read_table

READ = "import sys, sortal.readers.observations as o; o.read_observations(sys.argv[1])"
RDFLIB_TRIPLES = 200_000  # it slows as its graph grows, so a small graph flatters it


def corpus(path: Path) -> None:
    length, seconds = timed(lambda: sum(len(document.text) for document in read_documents(path)))
    report(f"Reading and cleaning {path.name}", f"{length / seconds / 1e6:.0f} MB/s")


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
    figure = f"{own:,.0f} a second, {own / peer:.1f} times rdflib's rate on {RDFLIB_TRIPLES:,}"
    report(f"Reading {size:,} N-Triples", figure, "2 times", own >= 2 * peer)
    report("Its peak memory", f"{cost.peak_gb:.2f} GB", "2.5 GB", cost.peak_gb < 2.5)


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--triples", type=int, default=10_000_000)
    given = arguments.parse_args()
    corpus(given.data / "corpora/wikipedia-articles.jsonl.xz")
    with tempfile.TemporaryDirectory() as scratch:
        tables(Path(scratch))
        triples(Path(scratch), given.triples)
