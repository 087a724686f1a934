"""Names for the learnt kinds, from their members' types."""

from typing import TYPE_CHECKING

import numpy as np

from sortal.evidence.arrays import Ints, best_in_groups
from sortal.evidence.vocabulary import positions_in
from sortal.model.graph_types import GraphTypes
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.wording import local_name

if TYPE_CHECKING:
    import pandas as pd

MOST_NAMES = 3
RIVAL_SHARE = 0.35  # of the best type's merit, for another to be named beside it


def kind_names(graph: GraphTypes, kind_of_object: Ints, kinds: int) -> list[str]:
    """For each kind, the types that are common in it and not common to all things, or ""."""
    size = max(len(graph.types), 1)
    keys = kind_of_object[graph.typed_objects].astype(np.int64) * size + graph.their_types
    distinct, members = np.unique(keys, return_counts=True)
    groups, types = np.divmod(distinct, size)
    totals = np.bincount(graph.their_types)[types]
    merit = members * np.log(np.maximum(len(kind_of_object) / totals, 1.01))
    highest = np.zeros(kinds)
    np.maximum.at(highest, groups, merit)
    names: list[list[str]] = [[] for _ in range(kinds)]
    for best in best_in_groups(groups, merit, MOST_NAMES):
        if merit[best] >= RIVAL_SHARE * highest[groups[best]]:
            names[groups[best]].append(local_name(graph.types[types[best]]))
    return [", ".join(own) for own in names]


def node_names(model: Parts) -> list[str]:
    """A name for each node of the tree, from the types of its own objects."""
    part = model.part(Predicability)
    return kind_names(GraphTypes.of_model(model), part.object_nodes, len(part.parents))


def with_node_labels(model: Parts, tree: "pd.DataFrame") -> "pd.DataFrame":
    names = node_names(model)
    return tree.assign(label=np.array(names, object)[tree["node"]]) if any(names) else tree


def with_cluster_labels(model: Parts, table: "pd.DataFrame") -> "pd.DataFrame":
    graph, clusters = GraphTypes.of_model(model), table["cluster"].to_numpy()
    if not graph.types:
        return table
    row_of = positions_in(table["object"].tolist(), model.part(Predicability).counts.objects)
    names = kind_names(graph, clusters[row_of], clusters.max() + 1)
    return table.assign(label=np.array(names, object)[clusters])
