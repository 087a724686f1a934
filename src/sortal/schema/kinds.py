"""The kinds that rules are about: a graph's own classes, and learnt kinds where it has none."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from sortal.evidence.arrays import Bools, Floats, Ints, best_in_groups, indicator, sums_by
from sortal.evidence.observations import INVERSE
from sortal.predicability.blocks import softmax
from sortal.schema.strength import SLIP

FEWEST_MEMBERS = 20  # a smaller class says too little, so an entity's larger one is preferred
_ALIKE = 0.4  # clusters whose profiles have this cosine are one kind
_NEARLY_ALL = 0.8
_MOST_COVERING = 8
_SMOOTHING = 0.1
_CELLS_AT_ONCE = 2**21


@dataclass(frozen=True, eq=False)
class Kinds:
    """The classes come first, then the learnt kinds, and last the kind of all things."""

    classes: list[str]
    members: csr_array  # entities by kinds
    has: csr_array  # entities by predicates, 1 or 0
    is_inverse: Bools  # for each predicate

    @classmethod
    def of(
        cls,
        classes: list[str],
        types: csr_array,
        has: csr_array,
        is_inverse: Bools,
        clusters_of: Callable[[Ints], Ints],
    ) -> "Kinds":
        """`clusters_of` gives the flat model's clusters of some entities."""
        types = telling_classes(types, types.sum(axis=0))
        everything = csr_array(np.ones((has.shape[0], 1), np.float32))
        untyped = np.flatnonzero((np.diff(types.indptr) == 0) & (np.diff(has.indptr) > 0))
        learnt = csr_array((has.shape[0], 0), dtype=np.float32)
        if len(untyped):
            clusters = 2 * clusters_of(untyped) + (
                has[untyped] @ ~is_inverse > 0
            )  # mere tails apart
            first = _members(untyped, _merged(clusters, has[untyped]), has.shape[0])
            # Placed once more, as a new entity will be.
            placing = cls([], hstack([first, everything], "csr"), has, is_inverse)
            learnt = _members(untyped, placing.place(has[untyped])[0], has.shape[0])
        return cls(classes, hstack([types, learnt, everything], "csr"), has, is_inverse)

    @property
    def anything(self) -> int:
        return self.members.shape[1] - 1

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.members.indices, minlength=self.members.shape[1])

    @cached_property
    def users(self) -> csr_array:
        """Kinds by predicates: the members that have each. Its stored cells number the rules."""
        return (self.members.T @ self.has).tocsr().sorted_indices()

    def log_fits(self, has: csr_array) -> Floats:
        """Entities by kinds but the last: how well the kind explains what they have and lack."""
        gains, each, bases = self._naive_bayes
        return (has @ gains).toarray() + np.outer(np.diff(has.indptr), each) + bases

    def place(self, has: csr_array) -> tuple[Ints, Floats]:
        """Each entity's likeliest kind, and the chance that it is of another."""
        kinds, doubts = np.zeros(has.shape[0], int), np.ones(has.shape[0])
        step = max(_CELLS_AT_ONCE // (self.anything + 1), 1)
        for start in range(0, has.shape[0] if self.anything else 0, step):
            chances = softmax(self.log_fits(has[start : start + step]))
            kinds[start : start + step] = chances.argmax(axis=1)
            doubts[start : start + step] = 1 - chances.max(axis=1)
        return kinds, doubts

    @cached_property
    def _naive_bayes(self) -> tuple[csr_array, Floats, Floats]:
        """Lacking an inverse predicate tells nothing: the link may be in another file."""
        users, sizes = self.users[:-1].tocoo(), self.sizes[:-1]
        totals = sizes + 2 * _SMOOTHING
        shares, unseen = (
            (users.data + _SMOOTHING) / totals[users.row],
            np.log(_SMOOTHING * np.minimum(1 / totals, SLIP)),
        )
        lacking = np.where(self.is_inverse[users.col], 0, np.log1p(-shares))
        gains = np.log(shares) - lacking - unseen[users.row]
        bases = sums_by(users.row, lacking, len(sizes)) + np.log(np.maximum(sizes, 1e-30))
        return csr_array((gains, (users.col, users.row)), users.shape[::-1]), unseen, bases


def telling_classes(types: csr_array, sizes: Ints) -> csr_array:
    """Without the small classes of an entity that has a larger one."""
    entities, classes = types.nonzero()
    kept = sizes[classes] >= FEWEST_MEMBERS
    kept[best_in_groups(entities, sizes[classes], 1)] = True
    return indicator(entities[kept], classes[kept], types.shape)


def narrowness(kinds: csr_array) -> Floats:
    """For each column of entities by kinds. A kind of all things is worth little, but something."""
    return np.log(1.01 * kinds.shape[0] / np.maximum(kinds.sum(axis=0), 1))


def covering_kinds(groups: Ints, kinds: csr_array, size: int, merits: Floats) -> csr_array:
    """Groups by kinds: the items that each chosen kind adds. `kinds` is items by kinds."""
    items, their_kinds = kinds.nonzero()
    chosen = csr_array((size, kinds.shape[1]))
    for _ in range(_MOST_COVERING):
        if not len(items):
            break
        counts = csr_array(
            (np.ones(len(items)), (groups[items], their_kinds)), chosen.shape
        ).tocoo()
        best = best_in_groups(counts.row, counts.data * merits[counts.col], 1)
        chosen += csr_array((counts.data[best], (counts.row[best], counts.col[best])), chosen.shape)
        choice = np.full(size, -1)
        choice[counts.row[best]] = counts.col[best]
        is_covered = np.zeros(len(groups), bool)
        is_covered[items[their_kinds == choice[groups[items]]]] = True
        items, their_kinds = items[~is_covered[items]], their_kinds[~is_covered[items]]
    return chosen


def group_names(
    members: csr_array, has: csr_array, predicates: list[str], name_of: Callable[[int], str]
) -> list[str]:
    """For each column of entities by groups: what nearly all have, or else a typical member."""
    totals, names = np.maximum(has.sum(axis=0), 1), list[str]()
    by_group = members.T.tocsr()
    for group in range(members.shape[1]):
        entities = by_group[[group]].indices
        users = (own := has[entities]).sum(axis=0)
        merits = users / max(len(entities), 1) * np.sqrt(users / totals)
        order = np.argsort(-merits, kind="stable")
        common = [
            predicates[each] for each in order[users[order] >= max(_NEARLY_ALL * len(entities), 1)]
        ]
        options = [f"things {_things_with(common[:most])}" for most in range(2, 4) if common]
        options += (
            [f"things like {name_of(entities[(own @ merits).argmax()])}"] if len(entities) else []
        )
        names.append(next((name for name in options if name not in names), "no things"))
    return names


def _things_with(predicates: list[str]) -> str:
    heads = [name for name in predicates if not name.endswith(INVERSE)]
    tails = [name.removesuffix(INVERSE) for name in predicates if name.endswith(INVERSE)]
    parts = [("with", heads), ("given as", tails)]
    return ", ".join(f"{lead} {' and '.join(names)}" for lead, names in parts if names)


def _merged(clusters: Ints, has: csr_array) -> Ints:
    """The flat model has more clusters than there are kinds, so those that are alike are joined."""
    from scipy.cluster.hierarchy import fcluster, linkage

    clusters = np.unique(clusters, return_inverse=True)[1]
    if not clusters.any():
        return clusters
    users = (_members(np.arange(len(clusters)), clusters, len(clusters)).T @ has).toarray()
    shares = users / np.bincount(clusters)[:, None]
    rarity = np.log1p(len(shares) / np.maximum(shares.sum(axis=0), 1))
    tree = linkage(np.sqrt(shares) * rarity, "average", "cosine")
    return fcluster(np.maximum(tree, 0), 1 - _ALIKE, "distance")[clusters]


def _members(entities: Ints, kinds: Ints, size: int) -> csr_array:
    """Entities by kinds, with no empty kind and the largest first."""
    _, kinds, sizes = np.unique(kinds, return_inverse=True, return_counts=True)
    ranks = np.argsort(np.argsort(-sizes, kind="stable"))
    return indicator(entities, ranks[kinds], (size, len(sizes)))
