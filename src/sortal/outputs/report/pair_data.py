"""What the explorer shows of predicability. Every verdict is reached here, and none in the page."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sortal.evidence.arrays import Ints, best_in_groups
from sortal.evidence.vocabulary import positions_in
from sortal.model.categories import Terms
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.outputs.names import short_names
from sortal.outputs.report.page import columns
from sortal.predicability.blocks import likeliest_clusters
from sortal.predicability.trees import forest_of
from sortal.queries.kind_names import cluster_names, node_names
from sortal.queries.suggestions import Sketch, sketches
from sortal.queries.tree_outline import TreeReading

# Pages for objects, and as many for predicates. Terms, if there are any, need most of the room.
MOST_PAGES, MOST_PAGES_BESIDE_TERMS = 100_000, 30_000
_LISTED, _OBJECTS_A_PREDICATE, _OBJECTS_A_KIND, _PREDICATES_A_KIND = 8, 12, 60, 4


def pair_data(model: Parts) -> dict[str, Any]:
    part = model.part(Predicability)
    counts, reading = part.counts, TreeReading(part)
    terms = model.part(Terms).names if model.has(Terms) else []
    named = positions_in(counts.objects, terms)
    most = MOST_PAGES_BESIDE_TERMS if terms else MOST_PAGES
    objects = _Pages(counts.objects, counts.seen.lengths, most, named[named >= 0])
    outlines = sketches(part, objects.items, _LISTED)
    uses = np.bincount(counts.seen.values, minlength=len(counts.predicates))
    listed = np.concatenate([row for outline in outlines for row in outline])
    predicates = _Pages(counts.predicates, uses, most, listed)
    kinds = likeliest_clusters(part.blocks, counts.seen)
    lists = zip(Sketch._fields, zip(*outlines, strict=True), strict=True)
    return {
        "objects": {
            **objects.table(part.object_nodes),
            **{name: [predicates.of(row) for row in rows] for name, rows in lists},
            "kind": kinds[objects.items].tolist(),
        },
        "predicates": {
            **predicates.table(part.predicate_nodes),
            "seen": _favoured(part, objects, predicates),
        },
        "nodes": columns(
            {
                "parent": int(part.parents[node]),
                "label": label,
                "span": int(span),
                "objects": objects.of(reading.objects[node]),
                "predicates": predicates.of(reading.predicates[node]),
            }
            for node, (label, span) in enumerate(
                zip(node_names(model), forest_of(part).span_sizes(), strict=True)
            )
        ),
        "kinds": columns(_kinds(model, kinds, objects, predicates)),
        "objectsLeftOut": len(counts.objects) - len(objects.items),
    }


class _Pages:
    """The objects or predicates that get a page: the best known, and any that are `needed`."""

    def __init__(self, names: list[str], pairs: Ints, most: int, needed: Ints) -> None:
        self.items = np.union1d(np.argsort(-pairs, kind="stable")[:most], needed)
        self.page_of = np.full(len(names), -1)
        self.page_of[self.items] = np.arange(len(self.items))
        self._names, self._pairs = names, pairs

    def of(self, items: Ints) -> list[int]:
        return [page for page in self.page_of[items].tolist() if page >= 0]

    def table(self, nodes: Ints) -> dict[str, list[Any]]:
        return {
            "name": short_names([self._names[item] for item in self.items]),
            "pairs": self._pairs[self.items].tolist(),
            "node": nodes[self.items].tolist(),
        }


def _kinds(
    model: Parts, kinds: Ints, objects: _Pages, predicates: _Pages
) -> Iterator[dict[str, Any]]:
    """The flat model's clusters, named by their objects' types if they have any."""
    seen = model.part(Predicability).counts.seen
    for kind, name in enumerate(cluster_names(model, kinds)):
        members = np.flatnonzero(kinds == kind)
        shares = np.bincount(seen.take(members).values) / len(members)
        said = np.argsort(-shares, kind="stable")[
            : min(_PREDICATES_A_KIND, np.count_nonzero(shares))
        ]
        best_known = members[np.argsort(-seen.lengths[members], kind="stable")]
        yield {
            "label": f"Kind {kind}: {name}",
            "size": len(members),
            "objects": objects.of(best_known[:_OBJECTS_A_KIND]),
            "predicates": [
                (page, round(float(shares[each]), 2))
                for each, page in zip(said, predicates.page_of[said].tolist(), strict=True)
                if page >= 0
            ],
        }


def _favoured(part: Predicability, objects: _Pages, predicates: _Pages) -> list[list[int]]:
    """Each predicate's objects: those seen with it often, and not merely common."""
    counts = part.counts
    rows = counts.seen.row_of_value()
    pages = objects.page_of[rows], predicates.page_of[counts.seen.values]
    cells = np.flatnonzero(np.minimum(*pages) >= 0)
    rates = counts.counts[cells] / np.sqrt(part.object_totals[rows[cells]])
    best = cells[best_in_groups(pages[1][cells], rates, _OBJECTS_A_PREDICATE)]
    starts = np.searchsorted(pages[1][best], np.arange(1, len(predicates.items)))
    return [row.tolist() for row in np.split(pages[0][best], starts)]
