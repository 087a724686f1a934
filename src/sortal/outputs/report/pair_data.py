"""What the explorer shows of predicability: objects, predicates, the trees, kinds and a schema."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from sortal.evidence.arrays import Ints, sums_by
from sortal.evidence.vocabulary import positions_in
from sortal.model.categories import Terms
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.model.triples import has_schema
from sortal.outputs.report.page import Record, columns, frame_columns
from sortal.outputs.report.verdict_data import verdict_data
from sortal.predicability.blocks import likeliest_clusters
from sortal.predicability.trees import forest_of
from sortal.queries.display import DisplayNames
from sortal.queries.kind_names import cluster_names, node_names
from sortal.queries.phrasing import Phrasing
from sortal.queries.suggestions import sketches
from sortal.queries.tree_outline import TreeReading
from sortal.wording import local_name

# Pages for objects. Terms, if there are any, need most of the room.
MOST_PAGES, MOST_PAGES_BESIDE_TERMS = 100_000, 30_000
_SUGGESTED, _PREDICATES_A_KIND = 8, 24


def pair_data(model: Parts) -> Record:
    part, display = model.part(Predicability), DisplayNames.of(model)
    counts, reading, forest = part.counts, TreeReading(part), forest_of(part)
    pages = _Pages(model)
    objects, kinds = pages.objects, likeliest_clusters(part.blocks, counts.seen)
    outlines = sketches(part, objects, _SUGGESTED)
    return {
        "objects": {
            **_names([counts.objects[item] for item in objects], display),
            "pairs": counts.seen.lengths[objects].tolist(),
            "nodes": forest.object_nodes[:, objects].T.tolist(),
            "kind": kinds[objects].tolist(),
            "likeliest": [outline.likeliest.tolist() for outline in outlines],
            "least_sensible": [outline.least_sensible.tolist() for outline in outlines],
        },
        "predicates": {
            **_names(counts.predicates, display),
            "phrase": list(map(Phrasing.of(model), counts.predicates)),
            "pairs": np.bincount(counts.seen.values, minlength=len(counts.predicates)).tolist(),
            "node": forest.predicate_nodes.tolist(),
        },
        "nodes": {
            "parent": forest.parents.tolist(),
            "label": node_names(model),
            "span": forest.span_sizes().tolist(),
            "objects": [pages.of(reading.objects[node]) for node in range(len(forest))],
            "predicates": [reading.predicates[node].tolist() for node in range(len(forest))],
        },
        "kinds": columns(_kinds(model, kinds, pages)),
        "schema": _schema(model) if has_schema(model) else {},
        "verdicts": verdict_data(part, objects),
        "objectsLeftOut": len(counts.objects) - len(objects),
    }


def _schema(model: Parts) -> Record:
    from sortal.queries.schema_table import schema_table  # slow to import, and only for graphs

    return frame_columns(schema_table(model))


class _Pages:
    """The objects that get a page: the best known, the terms, and any with a pin."""

    def __init__(self, model: Parts) -> None:
        part = model.part(Predicability)
        terms = model.part(Terms).names if model.has(Terms) else []
        named = positions_in(part.counts.objects, terms)
        most = MOST_PAGES_BESIDE_TERMS if terms else MOST_PAGES
        chosen = [np.argsort(-part.counts.seen.lengths, kind="stable")[:most], named[named >= 0]]
        chosen += [part.pins.objects] if part.pins else []
        self.objects = np.unique(np.concatenate(chosen))
        self._page_of = np.full(len(part.counts.objects), -1)
        self._page_of[self.objects] = np.arange(len(self.objects))

    def of(self, objects: Ints) -> list[int]:
        return [page for page in self._page_of[objects].tolist() if page >= 0]


def _names(names: list[str], display: DisplayNames) -> Record:
    """As people read them, unless two would then look the same. `whole` is "" if the same."""
    # A name that is a long path, as countries/F/cities/Paris is, goes by its last part.
    short = [
        local_name(name) if "/" in own and own == display.prefixed(name) else own
        for name, own in zip(names, map(display, names), strict=True)
    ]
    uses = Counter(short)
    pairs = zip(names, short, strict=True)
    shown = [own if uses[own] == 1 else display.prefixed(name) or name for name, own in pairs]
    whole = [name * (name != own) for name, own in zip(names, shown, strict=True)]
    return {"name": shown, "whole": whole}


def _kinds(model: Parts, kinds: Ints, pages: _Pages) -> Iterator[Record]:
    """The flat model's clusters. A typical member has the kind's predicates, and few others."""
    seen = model.part(Predicability).counts.seen
    for kind, name in enumerate(cluster_names(model, kinds)):
        members = np.flatnonzero(kinds == kind)
        rows = seen.take(members)
        shares = np.bincount(rows.values) / len(members)
        fits = sums_by(rows.row_of_value(), shares[rows.values], len(rows))
        typical = members[np.argsort(-fits / np.sqrt(rows.lengths.clip(1)), kind="stable")]
        said = np.argsort(-shares, kind="stable")[:_PREDICATES_A_KIND].tolist()
        yield {
            "label": name,
            "size": len(members),
            "objects": pages.of(typical),
            "predicates": [(each, round(float(shares[each]), 3)) for each in said if shares[each]],
        }
