"""An object's predicates at a glance: the telling, the likeliest unseen, and the least sensible."""

from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.model.predicability import NONSENSE, SENSIBLE, Predicability

CANDIDATES = 2_000  # the most widely used predicates, about which the model knows most
FAMILIAR = 0.25  # the share of those from which nonsense is picked: a reader knows their meaning


class Sketch(NamedTuple):
    seen: Ints
    likeliest: Ints
    least_sensible: Ints


def sketch(part: Predicability, item: int, most: int) -> Sketch:
    counts = part.counts
    own, own_counts = counts.seen[item], counts.counts[counts.seen.span(item)]
    telling = np.argsort(-own_counts / np.sqrt(part.predicate_totals[own]), kind="stable")

    uses = np.bincount(counts.seen.values, minlength=len(counts.predicates))
    uses[own] = 0
    unseen = np.argsort(-uses, kind="stable")[: min(CANDIDATES, np.count_nonzero(uses))]
    judged = part.judge(np.full(len(unseen), item), unseen)
    # Ties in plausibility, which a tree has many of, go to the predicate with the narrower span.
    spans = part.tree.span_sizes()[part.predicate_nodes[unseen]]
    best = np.lexsort((spans, -judged.plausibility))
    worst = np.argsort(judged.plausibility[: max(int(FAMILIAR * len(unseen)), 50)], kind="stable")
    return Sketch(
        own[telling[:most]],
        unseen[best[judged.verdicts[best] == SENSIBLE][:most]],
        unseen[worst[judged.verdicts[worst] == NONSENSE][:most]],
    )
