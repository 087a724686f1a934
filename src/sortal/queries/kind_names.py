"""Names for the tree's nodes and the flat model's clusters, by what all their members are."""

from typing import TYPE_CHECKING

import numpy as np

from sortal.evidence.arrays import Ints, indicator
from sortal.evidence.vocabulary import positions_in
from sortal.model.graph_types import GraphTypes
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.predicability.trees import ancestors, forest_of
from sortal.queries.display import DisplayNames
from sortal.wording import listed

if TYPE_CHECKING:
    import pandas as pd

MOST_CLASSES = 4
NEARLY_ALL = 0.9
_MOST_SAMPLED = 200_000


def class_names(model: Parts, objects: Ints, groups: Ints, size: int) -> list[str]:
    """For each group, the few classes that cover its typed members, or "". An object may repeat."""
    graph, display = GraphTypes.of_model(model), DisplayNames.of(model)
    if not graph.types:
        return [""] * size
    from sortal.schema.kinds import covering_kinds, narrowness  # SciPy is slow to load

    shape = len(model.part(Predicability).counts.objects), len(graph.types)
    types = indicator(graph.typed_objects, graph.their_types, shape)
    theirs, merits = types[objects], narrowness(types)
    typed = np.bincount(groups, np.diff(theirs.indptr) > 0, size)
    having = indicator(groups, np.arange(len(groups)), (size, len(groups))) @ theirs
    covers, names = covering_kinds(groups, theirs, size, merits), []
    for group, members in enumerate(np.bincount(groups, minlength=size)):
        enough = max(NEARLY_ALL * typed[group], members / 2, 1)
        common = np.flatnonzero(having[[group]].toarray()[0] >= enough)
        added = covers[[group]].toarray()[0]
        order = np.argsort(-added, kind="stable")[:MOST_CLASSES]
        needed = np.searchsorted(np.cumsum(added[order]), enough) + 1
        chosen = common[np.argsort(-merits[common])[:1]] if len(common) else order[:needed]
        is_covered = len(common) or needed <= len(order)
        names.append(listed([display(graph.types[each]) for each in chosen]) if is_covered else "")
    return names


def cluster_names(model: Parts, clusters: Ints) -> list[str]:
    """By their members' classes or else by their predicates, so that none is nameless."""
    from sortal.schema.kinds import group_names

    counts, size = model.part(Predicability).counts, clusters.max() + 1
    objects, display = np.arange(len(clusters)), DisplayNames.of(model)
    members, predicates = (
        indicator(objects, clusters, (len(objects), size)),
        [*map(display, counts.predicates)],
    )
    said = group_names(
        members, counts.matrix().sign(), predicates, lambda at: display(counts.objects[at])
    )
    named = class_names(model, objects, clusters, size)
    return [own or other for own, other in zip(named, said, strict=True)]


def node_names(model: Parts) -> list[str]:
    """A node stands for all the objects that it spans, and not only for its own."""
    part = model.part(Predicability)
    sampled = np.arange(0, len(part.object_nodes), len(part.object_nodes) // _MOST_SAMPLED + 1)
    places, nodes = np.nonzero(
        ancestors(part.parents)[forest_of(part).object_nodes[:, sampled]].any(axis=0)
    )
    return class_names(model, sampled[places], nodes, len(part.parents))


def with_node_labels(model: Parts, tree: "pd.DataFrame") -> "pd.DataFrame":
    if not GraphTypes.of_model(model).types:
        return tree
    return tree.assign(label=np.array(node_names(model), object)[tree["node"]])


def with_cluster_labels(model: Parts, table: "pd.DataFrame") -> "pd.DataFrame":
    if not GraphTypes.of_model(model).types:
        return table
    clusters = table["cluster"].to_numpy()
    row_of = positions_in(table["object"].tolist(), model.part(Predicability).counts.objects)
    return table.assign(label=np.array(cluster_names(model, clusters[row_of]), object)[clusters])
