"""Why a pair got its verdict, from the structure that gave it, with examples."""

import numpy as np

from sortal.evidence.arrays import Floats, Ints, Ragged, sums_by
from sortal.model.predicability import Predicability
from sortal.predicability.blocks import columns_for, runs_of
from sortal.predicability.scores import HANDFUL
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, UNSURE, VERDICTS, WEAK_AUC, Judgement
from sortal.queries.phrasing import Phrasing
from sortal.wording import counted

EXAMPLES = 4
FEW = 5  # pairs, under which a doubt is put down to a lack of them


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
    best = np.argsort(-scores.round(4), kind="stable")[:most]  # a near tie goes by name
    return others[best[scores[best] > 0]]


def reason(
    part: Predicability, say: Phrasing, item: int, predicate: int, judgement: Judgement
) -> str:
    """A few sentences on one pair, whose judgement is the only one in `judgement`."""
    seen, verdict = judgement.seen[0], judgement.verdicts[0]
    times = {0: "Never seen", 1: "Seen once"}.get(seen, f"Seen {seen:,.10g} times")
    if part.pins and part.pins.find(np.array([item]), np.array([predicate]))[0] >= 0:
        return f"{times}. Pinned as {VERDICTS[verdict]}."
    if judgement.established[0]:
        return f"{times}: too often to be a slip."
    counts = part.counts
    name, said = say.name(counts.objects[item]), f"“{say(counts.predicates[predicate])}”"
    users = columns_for(counts.seen, np.array([predicate]), len(counts.predicates)).values
    if not len(counts.seen[item]) or not len(users):
        return f"{times}. Nothing is known of {name if len(users) else said}."
    others = users[users != item]
    sentences = [
        f"{times}{', which may be a slip' * bool(seen and verdict == NONSENSE)}.",
        _grounds(part, name, said, item, len(others), judgement),
        _examples(part, say, said, item, predicate, others, verdict),
    ]
    auc = part.choices.tree_auc if part.samples else part.choices.flat_auc
    if auc is not None and auc < WEAK_AUC:
        sentences.append("The model predicts held-out pairs poorly, so its verdicts are rough.")
    return " ".join(filter(None, sentences))


def _grounds(
    part: Predicability, name: str, said: str, item: int, others: int, judgement: Judgement
) -> str:
    verdict, share = judgement.verdicts[0], f"{judgement.scores[0]:.0%}"
    if verdict == UNSURE:
        pairs = len(part.counts.seen[item])
        if others < HANDFUL:
            return "Too few other things were seen with the predicate to judge by."
        if pairs < FEW:
            return f"Too little is known of {name} to settle it: {counted(pairs, 'predicate')}."
        return f"What is said of things like {name} does not settle it either way."
    if part.samples:
        return f"{said} applies to {name} in {share} of the trees that were drawn to fit the data."
    if verdict == SENSIBLE:
        return f"It fits what else is said of {name}."
    return f"It does not fit what else is said of {name}."


def _examples(
    part: Predicability,
    say: Phrasing,
    said: str,
    item: int,
    predicate: int,
    others: Ints,
    verdict: int,
) -> str:
    """For a sensible pair, the things most like its object; for any other, the usual ones."""

    def listed(objects: Ints) -> str:
        return ", ".join(say.name(part.counts.objects[other]) for other in objects)

    if not len(others):
        return ""
    if verdict == SENSIBLE and len(similar := similar_objects(part, item, others)):
        return f"{said} was said of similar things: {listed(similar)}."
    return f"{said} was said of things such as {listed(_typical(part, predicate, others))}."


def _typical(part: Predicability, predicate: int, users: Ints) -> Ints:
    """The objects that a predicate favours: seen with it often, and not merely common."""
    counts = part.counts
    cells = counts.seen.positions(users)
    seen = counts.counts[cells[counts.seen.values[cells] == predicate]]
    kin = np.mean([np.bincount(run)[run] for run in part.blocks.object_clusters[:, users]], axis=0)
    scores = seen * np.sqrt(kin) / part.object_totals[users] ** 0.25
    return users[np.argsort(-scores, kind="stable")[:EXAMPLES]]


def _row_sums(rows: Ragged, weights: Floats) -> Floats:
    return sums_by(rows.row_of_value(), weights[rows.values], len(rows))
