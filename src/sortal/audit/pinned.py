"""Which ends of a table's rows the user has pinned."""

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.observations import INVERSE, Observations
from sortal.evidence.vocabulary import positions_in
from sortal.model.predicability import Predicability
from sortal.predicability.verdicts import NONSENSE, SENSIBLE, UNKNOWN


def pinned_ends(part: Predicability, rows: Observations) -> Ints:
    """Heads and tails by rows: the pinned verdict, or `UNKNOWN`."""
    assert part.pins
    objects = np.append(positions_in(part.counts.objects, rows.objects), -1)
    verdicts = np.append(np.where(part.pins.sensible, SENSIBLE, NONSENSE), UNKNOWN)
    ends = []
    for items, suffix in ((rows.head_of_row, ""), (rows.tail_of_row, INVERSE)):
        said = positions_in(part.counts.predicates, [name + suffix for name in rows.relations])
        ends.append(verdicts[part.pins.find(objects[items], said[rows.relation_of_row])])
    return np.stack(ends)
