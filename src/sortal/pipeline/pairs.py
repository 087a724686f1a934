"""From tables of observations, or from pairs counted in text, to predicability."""

from concurrent.futures import Executor
from dataclasses import asdict, replace
from functools import partial
from typing import Unpack

import numpy as np

from sortal.corrections.pairs import PinnedPairs, counts_with_pins, read_pinned_pairs
from sortal.corrections.review import reviewed_rows
from sortal.corrections.tables import read_pins
from sortal.errors import InputError
from sortal.evidence.arrays import Floats
from sortal.evidence.novelty import unseen_rows
from sortal.evidence.pairs import PairCounts
from sortal.inputs import ObservationsInput, PinsInput, TableInput
from sortal.keywords import TableKeywords
from sortal.model.parts import Parts
from sortal.model.pins import TablesRead
from sortal.model.predicability import Predicability
from sortal.model.triples import GraphLabels
from sortal.model_api import Model
from sortal.predicability.selection import PairSettings, Structure, fit_predicability
from sortal.progress import step
from sortal.queries.names import Inflections
from sortal.readers.observations import read_labels, read_observations
from sortal.readers.options import ReadOptions
from sortal.schema.stored_graph import StoredGraph
from sortal.schema.type_column import warn_if_all_alike, with_evident_types
from sortal.signatures import taking
from sortal.workers import workers

__all__ = ["PairSettings", "learn_pairs", "learn_predicability", "pinned_pairs_in"]


@taking(TableKeywords)
def learn_pairs(
    tables: ObservationsInput,
    *,
    structure: Structure = PairSettings.structure,
    max_trees: int = PairSettings.max_trees,
    types: TableInput | None = None,
    type_column: str | None = None,
    labels: TableInput | None = None,
    pins: PinsInput | None = None,
    seed: int = PairSettings.seed,
    jobs: int | None = None,
    executor: Executor | None = None,
    **reading: Unpack[TableKeywords],
) -> Model:
    """Learn what can sensibly be said of what from observed pairs.

    Args:
        tables: A path, a data frame, a matrix of objects by predicates,
            `(matrix, objects, predicates)`, or a list of these.
        structure: "tree" or "flat". By default, the one that predicts held-out pairs best.
        max_trees: The most trees that predicates whose spans cross are shared out among.
        types: A table of entity and type.
        labels: A table of name and label, for entities, relations and classes.
        pins: A table of object, predicate and verdict, or a list of those.
        type_column: The column or relation that gives types. By default, one that evidently does.
    """
    options = ReadOptions.among({**reading, "type_column": type_column})
    settings = PairSettings(structure, seed, max_trees)
    with workers(executor, jobs) as pool:
        with step("Reading"):
            observations = read_observations(tables, options, types, pool)
            if type_column is None:
                observations = with_evident_types(observations)
            counts, graph = observations.pair_counts(), StoredGraph.of(observations)
            warn_if_all_alike(counts, observations)
            if labels is not None:
                given = GraphLabels(read_labels(labels, options.encoding), {})
                graph = graph._replace(labels=graph.labels | given)
            record = TablesRead(
                structure, seed, unseen_rows(observations, np.empty(0, np.uint64))[1]
            )
        pinned_pairs = pinned_pairs_in(pins, counts, options)
        read = {"files": observations.files, "rows": len(observations)}
        del observations  # it is larger than the counts, and learning needs the room
        parts = [*learn_predicability(counts, settings, pool, pinned_pairs), *graph, record]
    return Model(parts, {"source": "pairs", "settings": asdict(settings), "read": read})


def learn_predicability(
    counts: PairCounts,
    settings: PairSettings,
    executor: Executor | None,
    pinned_pairs: PinnedPairs | None = None,
    meanings: Floats | None = None,
) -> list[Predicability]:
    counts, pins = counts_with_pins(counts, pinned_pairs or {})
    if not len(counts.counts):
        raise InputError("No pair has a count above 0, so there is nothing to learn from.")
    return [replace(fit_predicability(counts, settings, executor, meanings), pins=pins)]


def pinned_pairs_in(
    pins: PinsInput | None,
    counts: PairCounts,
    options: ReadOptions,
    model: Parts | None = None,
) -> PinnedPairs:
    rows = read_pins(pins, options.encoding, partial(reviewed_rows, model) if model else None)
    if rows.of_terms:
        raise InputError(
            "A model of tables has no categories to pin terms in. Its pins have the columns "
            "object, predicate and verdict."
        )
    old = model.part(Predicability) if model else None
    return read_pinned_pairs(rows.of_pairs, counts, Inflections.in_pairs(counts), old)
