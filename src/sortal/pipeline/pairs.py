"""From tables of observations, or from pairs counted in text, to predicability."""

from concurrent.futures import Executor
from dataclasses import asdict
from typing import Any

from sortal.errors import InputError
from sortal.evidence.pairs import PairCounts
from sortal.model.graph_types import GraphTypes
from sortal.model.model import Model
from sortal.model.parts import Part
from sortal.predicability.selection import PairSettings, Structure, fit_predicability
from sortal.progress import step
from sortal.readers.observations import read_observations
from sortal.readers.options import ReadOptions
from sortal.workers import workers

__all__ = ["PairSettings", "learn_pairs", "learn_predicability"]


def learn_pairs(
    tables: Any,
    *,
    structure: Structure = PairSettings.structure,
    types: Any = None,
    seed: int = PairSettings.seed,
    jobs: int | None = None,
    executor: Executor | None = None,
    **reading: Any,
) -> Model:
    """Learn what can sensibly be said of what from observed pairs.

    `tables` is a path, a data frame, a matrix of objects by predicates,
    `(matrix, objects, predicates)`, or a list of these. `structure` is "tree" or "flat" to say
    which answers; by default it is the one that predicts held-out pairs best. `types` is a table
    of entity and type. The work goes to `executor`, or else to `jobs` local processes. Other
    keywords say how to read the tables, such as `encoding`, `layout` and `object_column`.
    """
    settings = PairSettings(structure, seed)
    with step("Reading"):
        observations = read_observations(tables, ReadOptions(**reading), types)
        counts, graph = observations.pair_counts(), GraphTypes.of(observations)
    read = {"files": observations.files, "rows": len(observations)}
    del observations  # it is larger than the counts, and learning needs the room
    with workers(executor, jobs) as pool:
        parts = [*learn_predicability(counts, settings, pool), graph]
    return Model(parts, {"source": "pairs", "settings": asdict(settings), "read": read})


def learn_predicability(
    counts: PairCounts, settings: PairSettings, executor: Executor | None
) -> list[Part]:
    if not len(counts.counts):
        raise InputError("No pair has a count above 0, so there is nothing to learn from.")
    return [fit_predicability(counts, settings, executor)]
