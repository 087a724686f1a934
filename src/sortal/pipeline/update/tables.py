"""Updating a model that was learnt from tables."""

import logging
from concurrent.futures import Executor
from dataclasses import replace

from sortal.corrections.pairs import pinned_pairs_of, true_counts
from sortal.errors import InputError
from sortal.evidence.novelty import unseen_rows
from sortal.evidence.pairs import PairCounts
from sortal.evidence.vocabulary import positions_in
from sortal.inputs import ObservationsInput, PinsInput, TableInput
from sortal.model.pins import Lineage, TablesRead
from sortal.model.predicability import Predicability
from sortal.model_api import Model
from sortal.pipeline.pairs import pinned_pairs_in
from sortal.pipeline.update.predicability import Refit
from sortal.progress import step
from sortal.readers.observations import read_observations
from sortal.readers.options import ReadOptions
from sortal.schema.stored_graph import StoredGraph
from sortal.wording import counted

logger = logging.getLogger(__name__)


def update_tables(
    model: Model,
    tables: ObservationsInput | None,
    types: TableInput | None,
    pins: PinsInput | None,
    executor: Executor | None,
    options: ReadOptions,
    given: dict[str, object],
) -> Model:
    record, old = model.part(TablesRead), model.part(Predicability)
    _check_settings(record, given | ({"where": options.where} if options.where else {}))
    before, graph = true_counts(old), StoredGraph.of_model(model)
    counts, read, new_rows = before, dict(model.summary.get("read", {})), 0
    if tables is not None:
        with step("Reading"):
            rows = read_observations(tables, options, types, executor)
            rows = rows.typed_by(graph.types.type_relations)
            is_new, seen = unseen_rows(rows, record.seen)
            more = replace(rows, count_of_row=rows.count_of_row * is_new).pair_counts()
        new_rows, record = int(is_new.sum()), replace(record, seen=seen)
        if new_rows < len(rows):
            logger.info("Seen before, and passed over: %s.", counted(len(rows) - new_rows, "row"))
        counts = PairCounts.merge([before, more])
        old_ids, new_ids = (positions_in(counts.objects, table.objects) for table in (before, more))
        graph = graph.extended(old_ids, rows, new_ids)
        read["files"] = sorted({*read.get("files", ()), *rows.files})
        read["rows"] = read.get("rows", 0) + new_rows
    pinned_pairs = pinned_pairs_in(pins, counts, options, model)
    cells = model.part(Lineage).calibrated_cells if model.has(Lineage) else len(before.counts)
    if new_rows or pinned_pairs != pinned_pairs_of(old) or _shape(counts) != _shape(before):
        refit = Refit(old, cells, counts, pinned_pairs, record.seed, record.structure)
        part, cells = refit.run(executor), refit.newly_calibrated_cells
    elif _size(graph) != _size(StoredGraph.of_model(model)):
        part = old
    else:
        return model
    return Model([part, *graph, record, Lineage(0, cells)], model.summary | {"read": read})


def _check_settings(record: TablesRead, given: dict[str, object]) -> None:
    for name in sorted(given):
        option = f"--{name.replace('_', '-')}"
        if name not in ("structure", "seed"):
            raise InputError(f"{option} is for a model of text, and this one is of tables.")
        if given[name] != getattr(record, name):
            raise InputError(
                f"An update cannot change {option}: the model was learnt with "
                f"'{getattr(record, name)}'. Leave it out, or use `sortal learn-pairs`."
            )


def _shape(counts: PairCounts) -> tuple[int, int]:
    return len(counts.objects), len(counts.predicates)


def _size(graph: StoredGraph) -> tuple[int, int]:
    return len(graph.types.typed_objects), len(graph.triples)
