"""Learn and audit a simulated N-Triples file, beside rdflib loading it into a graph.

With the default of 10 million triples it takes about a quarter of an hour, most of it rdflib's,
which also needs about 12 GB. `--triples 1000000` takes two minutes.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
from common import SORTAL, cost_of, report

KINDS, RELATIONS, TRIPLES_AN_ENTITY = 60, 400, 6
LITERAL_RELATIONS, WRONG = 0.3, 0.002
ENTITY = "<http://example.org/resource/Entity_number_{}>"
ONTOLOGY = "<http://example.org/ontology/{}>"
TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
LOAD = "import rdflib, sys; rdflib.Graph().parse(sys.argv[1], format='nt')"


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


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--triples", type=int, default=10_000_000)
    arguments.add_argument("--no-rdflib", action="store_true", help="measure Sortal alone")
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        graph, model = Path(folder, "graph.nt"), Path(folder, "graph.sortal")
        write_graph(graph, options.triples)
        report("Graph", f"{options.triples:,} triples, {graph.stat().st_size / 1e6:,.0f} MB")
        learning = cost_of([*SORTAL, "learn-pairs", graph, "--out", model])
        report("learn-pairs", f"{learning.seconds:.0f} s, {learning.peak_gb:.2f} GB")
        audit = cost_of([*SORTAL, "audit", model, graph])
        report("audit, listing every row", f"{audit.seconds:.0f} s, {audit.peak_gb:.2f} GB")
        peak, seconds = max(learning.peak_gb, audit.peak_gb), learning.seconds + audit.seconds
        report("Peak memory", f"{peak:.2f} GB", "< 4 GB", peak < 4)
        if not options.no_rdflib:
            peer = cost_of([sys.executable, "-c", LOAD, graph])
            report("rdflib, loading", f"{peer.seconds:.0f} s, {peer.peak_gb:.2f} GB")
            ratio = peer.seconds / seconds
            report("rdflib's time over Sortal's", f"{ratio:.2f}", "> 1", ratio > 1)


if __name__ == "__main__":
    main()
