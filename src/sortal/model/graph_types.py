"""What a graph says beside its pairs: its entities' types, and which names are IRIs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Annotated

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Axes, Ints
from sortal.evidence.observations import Observations
from sortal.evidence.vocabulary import unite
from sortal.model.parts import Part, Parts
from sortal.model.predicability import Predicability

_NONE = np.zeros(0, np.int32)


@dataclass(frozen=True, eq=False)
class GraphTypes(Part):
    """Object `typed_objects[i]`, a position in the model's pair counts, has `their_types[i]`."""

    NAME = "graph_types"
    ABSENT = "This model has no types. Learn one from a table with `sortal learn-pairs`."

    types: Annotated[list[str], Axes("types")]
    typed_objects: Annotated[Ints, Axes("statements")]
    their_types: Annotated[Ints, Axes("statements", into="types")]
    iris: list[str]  # the relations and types that the input gave as IRIs
    type_relations: list[str] = field(default_factory=list)  # the rows or column that gave types

    @classmethod
    def none(cls) -> "GraphTypes":
        return cls([], _NONE, _NONE, [])

    @classmethod
    def of_model(cls, model: Parts) -> "GraphTypes":
        """A model learnt from text has none."""
        graph = model.part(cls) if model.has(cls) else cls.none()
        typed, objects = graph.typed_objects, model.part(Predicability).counts.objects
        if len(typed) and not 0 <= typed.min() <= typed.max() < len(objects):
            raise InputError("The model is damaged: its types do not fit its objects.")
        return graph

    @classmethod
    def of(cls, rows: Observations) -> "GraphTypes":
        """Its objects are numbered as in `rows`, and so as in `rows.pair_counts()`."""
        iris = [
            *compress(rows.relations, rows.relation_is_iri),
            *compress(rows.types, rows.type_is_iri),
        ]
        return cls(
            rows.types, rows.typed_objects, rows.their_types, sorted(set(iris)), rows.type_relations
        )

    @classmethod
    def merge(cls, parts: Sequence["GraphTypes"], object_ids: Sequence[Ints]) -> "GraphTypes":
        """`object_ids` takes each part's objects to their new positions, or to -1 to drop them."""
        types, type_ids = unite([part.types for part in parts])
        objects = np.concatenate(
            [ids[part.typed_objects] for part, ids in zip(parts, object_ids, strict=True)]
        )
        their_types = np.concatenate(
            [ids[part.their_types] for part, ids in zip(parts, type_ids, strict=True)]
        )
        iris = sorted({name for part in parts for name in part.iris})
        relations = sorted({name for part in parts for name in part.type_relations})
        keys = np.unique((objects.astype(np.int64) << 32 | their_types)[objects >= 0])
        return cls(types, (keys >> 32).astype(np.int32), keys.astype(np.int32), iris, relations)
