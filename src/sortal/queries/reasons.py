"""Why a pair got its verdict: similar things seen with the predicate, and the tree."""

import numpy as np

from sortal.evidence.arrays import Floats, Ints, Ragged, sums_by
from sortal.model.predicability import Predicability
from sortal.predicability.blocks import columns_for, runs_of
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, VERDICTS, WEAK_AUC, Judgement
from sortal.queries.tree_outline import TreeReading

EXAMPLES = 4


def likeness(part: Predicability, item: int, others: Ints) -> Floats:
    """How like an object some others are: the cosine of their predicates, rare ones weighing more.

    It is multiplied by how often the flat model's runs would put them in one cluster.
    """
    rows, size = part.counts.seen, len(part.counts.predicates)
    own, theirs = rows.take(np.array([item])), rows.take(others)
    weights = np.log1p(len(rows) / np.maximum(np.bincount(rows.values, minlength=size), 1))
    shared = np.zeros(size)
    shared[own.values] = weights[own.values]
    norms = np.sqrt(_row_sums(theirs, weights) * shared.sum())
    cosines = _row_sums(theirs, shared) / np.maximum(norms, 1e-9)
    together = [
        run.memberships(run.profiles(own))[0, run.object_clusters[others]]
        for run in runs_of(part.blocks)
    ]
    return cosines * np.mean(together, axis=0) ** 0.25


def similar_objects(part: Predicability, item: int, among: Ints, most: int = EXAMPLES) -> Ints:
    """Those of some objects that are most like this one, and have something in common with it."""
    others = among[among != item]
    scores = likeness(part, item, others)
    best = np.argsort(-scores, kind="stable")[:most]
    return others[best[scores[best] > 0]]


def reason(
    part: Predicability, reading: TreeReading, item: int, predicate: int, judgement: Judgement
) -> str:
    """A few sentences on one pair, whose judgement is the only one in `judgement`."""
    if part.pins and part.pins.find(np.array([item]), np.array([predicate]))[0] >= 0:
        return f"{_sightings(judgement)} Pinned as {VERDICTS[judgement.verdicts[0]]}."
    sentences = [
        _sightings(judgement),
        _company(part, item, predicate, judgement.verdicts[0]),
        _places(part, reading, item, predicate, judgement.verdicts[0]),
    ]
    auc = part.choices.tree_auc if part.samples else part.choices.flat_auc
    if auc is not None and auc < WEAK_AUC:
        sentences.append("The model predicts held-out pairs poorly, so its verdicts are rough.")
    return " ".join(sentences)


def _sightings(judgement: Judgement) -> str:
    seen = judgement.seen[0]
    times = {0: "Never seen", 1: "Seen once"}.get(seen, f"Seen {seen:,.10g} times")
    if judgement.established[0]:
        return f"{times}: too often to be a slip, though unusual for things of its kind."
    return f"{times}."


def _company(part: Predicability, item: int, predicate: int, verdict: int) -> str:
    counts = part.counts
    name, said = counts.objects[item], counts.predicates[predicate]
    users = columns_for(counts.seen, np.array([predicate]), len(counts.predicates)).values
    others = users[users != item]
    if not len(counts.seen[item]):
        return f"Nothing was said of {name}."
    if not len(others):
        return f"{said} was said of nothing else."
    similar = similar_objects(part, item, others)
    if verdict == NONSENSE or not len(similar):
        listed = _listed(counts.objects, _typical(part, predicate, others))
        unlike = "things unlike it, such as " if verdict == NONSENSE else ""
        return f"{said} was said of {unlike}{listed}."
    listed = _listed(counts.objects, similar)
    return f"Of the things seen with {said}, the most like {name}: {listed}."


def _typical(part: Predicability, predicate: int, users: Ints) -> Ints:
    """The objects that a predicate favours: seen with it often, and not merely common."""
    counts = part.counts
    cells = counts.seen.positions(users)
    seen = counts.counts[cells[counts.seen.values[cells] == predicate]]
    kin = np.mean([np.bincount(run)[run] for run in part.blocks.object_clusters[:, users]], axis=0)
    scores = seen * np.sqrt(kin) / part.object_totals[users] ** 0.25
    return users[np.argsort(-scores, kind="stable")[:EXAMPLES]]


def _places(
    part: Predicability, reading: TreeReading, item: int, predicate: int, verdict: int
) -> str:
    own, its = part.object_nodes[item], part.predicate_nodes[predicate]
    name, said = part.counts.objects[item], part.counts.predicates[predicate]
    spanned = its in reading.path(own)
    if own == its:
        places = f"In the tree, both are at {reading.label(own)}."
    else:
        relation = "above it" if spanned else "not above it"
        places = (
            f"In the tree, {name} is at {reading.label(own)}, "
            f"and {said} is {relation}, at {reading.label(its)}."
        )
    if verdict == (NONSENSE if spanned else SENSIBLE):
        judges = "many sampled trees" if part.samples else "the flat model, which is finer"
        return f"{places} The verdict comes from {judges}."
    return places


def _listed(names: list[str], positions: Ints) -> str:
    return ", ".join(names[position] for position in positions)


def _row_sums(rows: Ragged, weights: Floats) -> Floats:
    return sums_by(rows.row_of_value(), weights[rows.values], len(rows))
