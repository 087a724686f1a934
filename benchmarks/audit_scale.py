"""Learn and audit simulated N-Triples files, beside pyoxigraph's bulk load, in CPU time.

It reads nothing from the data folder, and takes about three minutes. `--triples` takes other sizes.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.common import SORTAL, cost_of, parser, report, timed
from sortal.readers.observations import read_observations
from sortal.workers import workers

SIZES = [200_000, 1_000_000, 2_000_000]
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


def measured(what: str, command: list[object]) -> float:
    """Its CPU seconds."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, peak = spent(), cost_of(command).peak_gb
    report(what, f"{spent() - before:.1f} CPU s, {peak:.2f} GB")
    return spent() - before


def measure_commands(graph: Path) -> dict[str, float]:
    """The CPU seconds of each."""
    model = graph.with_suffix(".sortal")
    commands = {
        "learn-pairs": [*SORTAL, "learn-pairs", graph, "--out", model, "--jobs", 1],
        "audit, listing every row": [*SORTAL, "audit", model, graph],
    }
    seconds = {what: measured(f"  {what}", command) for what, command in commands.items()}
    ratio = sum(seconds.values()) / measured("  bulk_load", [sys.executable, "-c", LOAD, graph])
    report("  Sortal's time over bulk_load's", f"{ratio:.1f}", "<= 5", ratio <= 5)
    return seconds


def measure_reading(graph: Path, warm_up: Path) -> None:
    _, alone = timed(lambda: read_observations(graph))
    with workers(None, 2) as pool:
        read_observations(warm_up, executor=pool)  # so that the workers have their imports
        before = time.process_time()
        _, shared = timed(lambda: read_observations(graph, executor=pool))
        own = time.process_time() - before
    report("Reading the largest", f"{alone:.1f} s alone, {shared:.1f} s on two workers")
    report("  the main process, with workers", f"{own:.1f} CPU s")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--triples", type=int, nargs="+", default=SIZES)
    sizes, seconds = sorted(arguments.parse_args().triples), {}
    with tempfile.TemporaryDirectory() as folder:
        graphs = {size: Path(folder, f"{size}.nt") for size in sizes}
        for size, graph in graphs.items():
            write_graph(graph, size)
            report("Graph", f"{size:,} triples, {graph.stat().st_size / 1e6:,.0f} MB")
            seconds[size] = measure_commands(graph)
        measure_reading(graphs[sizes[-1]], graphs[sizes[0]])
    for size in (size for size in sizes if 10 * size in sizes):
        for what, own in seconds[size].items():
            ratio = seconds[10 * size][what] / own
            report(f"{what}, ten times {size:,}", f"{ratio:.1f} times", "<= 11", ratio <= 11)


if __name__ == "__main__":
    main()
