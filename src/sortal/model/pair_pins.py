"""Pairs that a user has marked as sensible or as nonsense."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class PairPins:
    """Sorted by object and predicate. Pins guide a model through its counts, in which a sensible
    pair stands at least once and a nonsensical one not at all. `seen` keeps the true counts.
    """

    objects: Annotated[Ints, Axes("pins", into="objects")]
    predicates: Annotated[Ints, Axes("pins", into="predicates")]
    sensible: Annotated[Bools, Axes("pins")]
    seen: Annotated[Floats, Axes("pins")]

    def find(self, objects: Ints, predicates: Ints) -> Ints:
        """Each pair's position among the pins, or -1."""
        own, asked = _keys(self.objects, self.predicates), _keys(objects, predicates)
        places = np.searchsorted(own, asked)
        return np.where(np.append(own, -(2**62))[places] == asked, places, -1)


def _keys(objects: Ints, predicates: Ints) -> Ints:
    return objects.astype(np.int64) * 2**32 + predicates
