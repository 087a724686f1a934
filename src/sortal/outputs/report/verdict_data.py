"""What the page needs to judge any pair as `ask` does, in a size that is linear in the pairs seen.

Those, and the pinned ones, are judged here. For the rest, explorer/verdicts.js has the formulas.
"""

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Ints, Ragged
from sortal.model.predicability import Predicability, TreeSamples
from sortal.outputs.report.page import Record, packed
from sortal.predicability import blocks, scores
from sortal.predicability.verdicts import VERDICTS, judge, nonsense_lines


def verdict_data(part: Predicability, objects: Ints) -> Record:
    """`objects` are those that have a page, in order."""
    seen, calibration = part.counts.seen.take(objects), part.calibration
    judged = judge(part, objects[seen.row_of_value()], seen.values)
    scorer = scores.scorer_of(part)
    if isinstance(scorer, scores.FlatScorer):
        data = _flat_model(part, scorer, objects)
    else:
        assert part.samples
        data = _trees(part.samples, objects)
    data["arrays"] |= _rows("seen", seen) | {
        "counts": packed(judged.seen, "float32"),
        "verdicts": packed(judged.verdicts, "uint8"),
        "lines": packed(nonsense_lines(part, objects), "float64"),
        "objectTotals": packed(part.object_totals[objects], "float32"),
        "predicateShares": packed(part.predicate_totals / part.predicate_totals.sum(), "float32"),
    }
    return data | {
        "names": VERDICTS,
        "pins": _pins(part, objects),
        "sureLine": calibration.line if calibration.sure_line is None else calibration.sure_line,
    }


def _rows(name: str, rows: Ragged) -> Record:
    return {name: packed(rows.values, "int32"), f"{name}Offsets": packed(rows.offsets, "int32")}


def _pins(part: Predicability, objects: Ints) -> list[tuple[int, int, float, str]]:
    if not (pins := part.pins):
        return []
    verdicts = np.where(pins.sensible, "sensible", "nonsense")
    fields = (np.searchsorted(objects, pins.objects), pins.predicates, pins.seen, verdicts)
    return list(zip(*(field.tolist() for field in fields), strict=True))


def _trees(samples: TreeSamples, objects: Ints) -> Record:
    nodes = samples.object_nodes[:, :, None, objects]
    if samples.crossing_object_nodes is not None:
        nodes = np.concatenate([nodes, samples.crossing_object_nodes[..., objects]], axis=2)
    arrays = {
        "parents": packed(samples.parents, "int16"),
        "objectNodes": packed(nodes, "int16"),
        "predicateNodes": packed(samples.predicate_nodes, "int16"),
    }
    return {"trees": (*samples.parents.shape, nodes.shape[2]), "arrays": arrays}


def _flat_model(part: Predicability, scorer: scores.FlatScorer, objects: Ints) -> Record:
    stored, predicates = part.blocks, np.arange(len(part.counts.predicates))
    # A pair's popularity is a sum of one term for its object and one for its predicate.
    popularity = scorer.seen.log_popularity
    of_objects = popularity(objects, predicates[:1])
    of_predicates = popularity(objects[:1], predicates) - of_objects[0]
    nothing = Ragged.of_lengths(np.zeros(len(objects), int), objects[:0])
    left_out = _users_left_out(part, objects)
    arrays = {
        "blocks": packed(stored.block_counts, "float32"),
        "objectClusters": packed(stored.object_clusters[:, objects], "int16"),
        "predicateClusters": packed(stored.predicate_clusters, "int16"),
        "objectPriors": packed([run.log_prior() for run in scorer.runs], "float32"),
        "predicatePriors": packed([run.transposed().log_prior() for run in scorer.runs], "float32"),
        "objectPopularity": packed(scorer.popularity_exponent * of_objects, "float32"),
        "predicatePopularity": packed(scorer.popularity_exponent * of_predicates, "float32"),
        "vectors": packed([] if scorer.vectors is None else scorer.vectors, "float32"),
        **_rows("borrowed", nothing if scorer.borrowed is None else scorer.borrowed.take(objects)),
        **_rows("leftOut", Ragged(left_out.indptr, left_out.indices)),
        "leftOutCounts": packed(left_out.data, "int32"),
    }
    return {
        "blocks": stored.block_counts.shape,
        "arrays": arrays,
        "blockPrior": blocks.BLOCK_PRIOR,
        "predicatePrior": blocks.PREDICATE_PRIOR,
        "independentCells": blocks.INDEPENDENT_CELLS,
        "borrowedWeight": scores.BORROWED_WEIGHT,
        "handful": scores.HANDFUL,
        "fittingLift": scores.FITTING_LIFT,
        "priorSightings": scores.PRIOR_SIGHTINGS,
    }


def _users_left_out(part: Predicability, objects: Ints) -> csr_array:
    """Predicates by the clusters of every run: how many of their objects have no page."""
    others = np.setdiff1d(np.arange(len(part.counts.objects)), objects)
    rows, (runs, height, _) = part.counts.seen.take(others), part.blocks.block_counts.shape
    owners, counts = (
        others[rows.row_of_value()],
        csr_array((len(part.counts.predicates), runs * height)),
    )
    for run, clusters in enumerate(part.blocks.object_clusters):
        placed = clusters[owners] >= 0
        cells = rows.values[placed], run * height + clusters[owners[placed]].astype(int)
        counts += csr_array((np.ones(placed.sum()), cells), counts.shape)
    return counts
