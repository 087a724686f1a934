"""Learn and audit a simulated N-Triples file, beside pyoxigraph's bulk load, in CPU time.

The default of a million triples takes about two minutes. `--triples` takes any size.
"""

import argparse
import resource
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.common import SORTAL, cost_of, report

KINDS, RELATIONS, TRIPLES_AN_ENTITY = 60, 400, 6
LITERAL_RELATIONS, WRONG = 0.3, 0.002
ENTITY = "<http://example.org/resource/Entity_number_{}>"
ONTOLOGY = "<http://example.org/ontology/{}>"
TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
LOAD = "import pyoxigraph, sys; pyoxigraph.Store().bulk_load(path=sys.argv[1])"


def write_graph(path: Path, triples: int, seed: int = 0) -> None:
    """Entity i is of kind i % KINDS. Most have a type, and a few tails are hubs."""
    rng, entities = np.random.default_rng(seed), triples // TRIPLES_AN_ENTITY
    domains, ranges = rng.integers(KINDS, size=(2, RELATIONS))
    has_literals = rng.random(RELATIONS) < LITERAL_RELATIONS
    popularity = rng.lognormal(size=RELATIONS)
    typed = np.flatnonzero(rng.random(entities) < 0.8)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(
            f"{ENTITY.format(entity)} {TYPE} {ONTOLOGY.format(f'Kind{entity % KINDS}')} .\n"
            for entity in typed.tolist()
        )
        for start in range(len(typed), triples, 100_000):
            size = min(100_000, triples - start)
            relations = rng.choice(RELATIONS, size, p=popularity / popularity.sum())
            heads, tails = (rng.random((2, size)) ** [[1], [3]] * (entities // KINDS)).astype(int)
            heads, tails = heads * KINDS + domains[relations], tails * KINDS + ranges[relations]
            tails = np.where(rng.random(size) < WRONG, rng.integers(entities, size=size), tails)
            for head, relation, tail in np.stack([heads, relations, tails], axis=1).tolist():
                end = f'"Value {head} {tail}"@en' if has_literals[relation] else ENTITY.format(tail)
                file.write(f"{ENTITY.format(head)} {ONTOLOGY.format(f'link{relation}')} {end} .\n")


def measured(what: str, command: list[object]) -> tuple[float, float]:
    """CPU seconds and peak gigabytes."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, peak = spent(), cost_of(command).peak_gb
    report(what, f"{spent() - before:.1f} CPU s, {peak:.2f} GB")
    return spent() - before, peak


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--triples", type=int, default=1_000_000)
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        graph, model = Path(folder, "graph.nt"), Path(folder, "graph.sortal")
        write_graph(graph, options.triples)
        report("Graph", f"{options.triples:,} triples, {graph.stat().st_size / 1e6:,.0f} MB")
        own = [
            measured("learn-pairs", [*SORTAL, "learn-pairs", graph, "--out", model, "--jobs", 1]),
            measured("audit, listing every row", [*SORTAL, "audit", model, graph]),
        ]
        peer, _ = measured("bulk_load, into memory", [sys.executable, "-c", LOAD, graph])
    ratio, peak = sum(seconds for seconds, _ in own) / peer, max(peak for _, peak in own)
    report("Sortal's time over bulk_load's", f"{ratio:.1f}", "<= 5", ratio <= 5)
    report("Peak memory", f"{peak:.2f} GB", "< 3 GB", peak < 3)


if __name__ == "__main__":
    main()
