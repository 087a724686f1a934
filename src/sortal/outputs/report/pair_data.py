"""What the explorer shows of predicability. Every verdict is reached here, and none in the page."""

from typing import Any

import numpy as np

from sortal.evidence.arrays import Ints, best_in_groups
from sortal.evidence.vocabulary import positions_in
from sortal.model.categories import Terms
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.model.sketch import Sketch, sketches
from sortal.model.tree_reading import TreeReading
from sortal.outputs.names import short_names
from sortal.outputs.report.page import columns

MOST_PAGES = 30_000  # for objects, and again for predicates: those seen in the most pairs
_LISTED, _OBJECTS_A_PREDICATE = 8, 12


def pair_data(model: Parts) -> dict[str, Any]:
    part = model.part(Predicability)
    counts, reading = part.counts, TreeReading(part)
    terms = model.part(Terms).names if model.has(Terms) else []
    named = positions_in(counts.objects, terms)
    objects = _Pages(counts.objects, counts.seen.lengths, named[named >= 0])
    outlines = sketches(part, objects.items, _LISTED)
    uses = np.bincount(counts.seen.values, minlength=len(counts.predicates))
    predicates = _Pages(counts.predicates, uses, np.concatenate([np.hstack(s) for s in outlines]))
    lists = zip(Sketch._fields, zip(*outlines, strict=True), strict=True)
    return {
        "objects": {
            **objects.table(part.object_nodes),
            **{name: [predicates.of(row) for row in rows] for name, rows in lists},
            "cluster": part.blocks.likeliest_clusters(counts.seen)[objects.items].tolist(),
        },
        "predicates": {
            **predicates.table(part.predicate_nodes),
            "seen": _favoured(part, objects, predicates),
        },
        "nodes": columns(
            {
                "parent": int(part.parents[node]),
                "span": int(span),
                "objects": objects.of(reading.objects[node]),
                "predicates": predicates.of(reading.predicates[node]),
            }
            for node, span in enumerate(part.tree.span_sizes())
        ),
        "objectsLeftOut": len(counts.objects) - len(objects.items),
    }


class _Pages:
    """The objects or predicates that get a page: the best known, and those that are `needed`."""

    def __init__(self, names: list[str], pairs: Ints, needed: Ints) -> None:
        self.items = np.union1d(np.argsort(-pairs, kind="stable")[:MOST_PAGES], needed)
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
