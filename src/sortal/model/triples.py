"""The triples that a model has learnt from, and what its graph calls things."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from sortal.errors import InputError
from sortal.evidence.arrays import Axes, Ints
from sortal.model.graph_types import GraphTypes
from sortal.model.parts import Part, Parts
from sortal.model.predicability import Predicability


@dataclass(frozen=True, eq=False)
class Triples(Part):
    """Each distinct triple and filled cell, with the fields of `Observations`.

    Heads and tails are positions among the objects of the model's pair counts.
    """

    NAME = "triples"
    ABSENT = "This model holds no triples. Learn one from a graph with `sortal learn-pairs`."

    relations: Annotated[list[str], Axes("relations")]
    values: Annotated[list[str], Axes("values")]
    datatypes: Annotated[list[str], Axes("datatypes")]
    head_of_row: Annotated[Ints, Axes("rows")]
    relation_of_row: Annotated[Ints, Axes("rows", into="relations")]
    tail_of_row: Annotated[Ints, Axes("rows")]
    value_of_row: Annotated[Ints, Axes("rows", into="values", or_none=True)]
    datatype_of_row: Annotated[Ints, Axes("rows", into="datatypes", or_none=True)]

    def __len__(self) -> int:
        return len(self.head_of_row)

    @property
    def columns(self) -> Sequence[Ints]:
        ends = self.tail_of_row, self.value_of_row, self.datatype_of_row
        return self.head_of_row, self.relation_of_row, *ends

    @classmethod
    def none(cls) -> "Triples":
        return cls([], [], [], *np.zeros((5, 0), np.int32))

    @classmethod
    def of_model(cls, model: Parts) -> "Triples":
        """A model of text or of format 1 has none."""
        if not model.has(cls):
            return cls.none()
        triples, objects = model.part(cls), model.part(Predicability).counts.objects
        for ends, lowest in ((triples.head_of_row, 0), (triples.tail_of_row, -1)):
            if len(ends) and not lowest <= ends.min() <= ends.max() < len(objects):
                raise InputError("The model is damaged: its triples do not fit its objects.")
        return triples


def has_schema(model: Parts) -> bool:
    """Bare pairs, as from a text, are a sample of what was said and describe nothing whole."""
    return bool(GraphTypes.of_model(model).types or len(Triples.of_model(model)))


@dataclass(frozen=True, eq=False)
class GraphLabels(Part):
    NAME = "graph_labels"
    ABSENT = "This model has no labels. Learn one from a graph with `sortal learn-pairs`."

    labels: dict[str, str]  # of entities, relations and classes
    prefixes: dict[str, str]  # from a namespace to what the files write for it

    @classmethod
    def of_model(cls, model: Parts) -> "GraphLabels":
        return model.part(cls) if model.has(cls) else cls({}, {})

    def __or__(self, newer: "GraphLabels") -> "GraphLabels":
        return GraphLabels(self.labels | newer.labels, self.prefixes | newer.prefixes)
