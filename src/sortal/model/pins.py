"""What a user has settled, and what a model must remember from one update to the next."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import numpy as np

from sortal.evidence.arrays import Axes, Bools, Floats, Hashes, Ints
from sortal.evidence.mentions import MentionSample
from sortal.model.parts import Part, Parts

EXCLUDED = "(excluded)"


@dataclass(frozen=True)
class Pins(Part):
    """Corrections to the categories, by id. A pinned term with no mention waits for one."""

    NAME = "pins"
    ABSENT = "This model has no pins."

    category_of: dict[str, int] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)
    excluded: list[str] = field(default_factory=list)
    # The edits that exported tables have made, so that passing one again changes nothing.
    rows: dict[str, str] = field(default_factory=dict, compare=False)
    # These stand in place of what was learnt. An empty one says that the term has none.
    broader: dict[str, list[str]] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    respelt: list[str] = field(default_factory=list)  # terms whose name or variants a user set
    # For a term, the `words` of the sense that is to be its main one. Numbers do not last.
    main_senses: dict[str, list[str]] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)  # of the `definitions`, where given

    @property
    def ids(self) -> set[int]:
        """The categories that are named, or hold a pin."""
        return {*self.category_of.values(), *self.labels}

    @classmethod
    def of(cls, model: Parts) -> "Pins":
        return model.part(cls) if model.has(cls) else cls()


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


@dataclass(frozen=True, eq=False)
class SetAside(Part):
    """The mentions of the excluded terms, so that an exclusion can be undone."""

    NAME = "set_aside"
    ABSENT = "This model excludes no term."

    sample: MentionSample


@dataclass(frozen=True)
class Lineage(Part):
    """What updates hand on. A model that was never updated has none."""

    NAME = "lineage"
    ABSENT = "This model was never updated."

    next_id: int  # every lower id has been a category's
    calibrated_cells: int  # the distinct pairs that there were when the verdicts were calibrated


@dataclass(frozen=True, eq=False)
class TablesRead(Part):
    """How a model was learnt from tables, and hashes by which it knows them again."""

    NAME = "tables_read"
    ABSENT = "This model was not learnt from tables, or is too old to update. Learn it again."

    structure: Literal["auto", "tree", "flat"]
    seed: int
    seen: Annotated[Hashes, Axes("seen")]
