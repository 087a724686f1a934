"""What a model knows of which pairs make sense: the counts, the flat model and the tree."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import numpy as np

from sortal.evidence.arrays import Axes, Floats, Ints, Ragged, sums_by
from sortal.evidence.pairs import PairCounts
from sortal.model.parts import Part
from sortal.model.pins import PairPins


@dataclass(frozen=True, eq=False)
class Blocks:
    """Independent runs of the flat model."""

    object_clusters: Annotated[Ints, Axes("runs", "objects", into="object_clusters")]
    predicate_clusters: Annotated[Ints, Axes("runs", "predicates", into="predicate_clusters")]
    block_counts: Annotated[Floats, Axes("runs", "object_clusters", "predicate_clusters")]

    def check(self) -> None:
        counts = self.block_counts
        if not counts.size or counts.min() < 0 or not counts.any((1, 2)).all():
            raise ValueError("the blocks hold no counts")


@dataclass(frozen=True, eq=False)
class TreeSamples:
    """As many samples from each chain. A tree with fewer nodes is padded with empty leaves."""

    parents: Annotated[Ints, Axes("chains", "samples", "sampled", into="sampled", or_none=True)]
    object_nodes: Annotated[Ints, Axes("chains", "samples", "objects", into="sampled")]
    predicate_nodes: Annotated[Ints, Axes("chains", "samples", "predicates", into="sampled")]
    crossing_object_nodes: Annotated[
        Ints | None, Axes("chains", "samples", "sampled_crossing", "objects", into="sampled")
    ] = None

    def check(self) -> None:
        if not self.parents.size:
            raise ValueError("there are no trees")
        for sample in np.ndindex(self.parents.shape[:2]):
            crossing = self.crossing_object_nodes
            others = None if crossing is None else crossing[sample]
            _check_trees(self.parents[sample], self.object_nodes[sample], others)


@dataclass(frozen=True)
class Choices:
    """What was chosen, and the AUCs of held-out pairs against unseen ones that it rests on."""

    likelihood: Literal["counts", "presence"]
    popularity_exponent: float = 0.0
    held_out: int = 0
    tree_auc: float | None = None
    flat_auc: float | None = None
    max_trees: int = 1
    trees_of_kinds: bool = False  # an object is placed by the kind that the flat model gives it


@dataclass(frozen=True, eq=False)
class Calibration:
    """The scores of real pairs that the model had not seen, and the thresholds set by them.

    A pair is nonsense if its score is surely under `line`, and sensible if it is surely over
    `sure_line`, or over `line` where there is none. Only format 1 has `panel_lines`.
    `band_lines` are stricter than `line`, and take its place according to how well an object is
    known. One is under any score if the held-out pairs gave no ground to call a pair nonsense.
    """

    scores: Annotated[Floats, Axes("held_out")]  # sorted
    line: float
    panel_lines: Annotated[Floats, Axes("panels")]
    sure_line: float | None = None
    band_lines: Annotated[Floats | None, Axes("bands")] = None


@dataclass(frozen=True, eq=False)
class Predicability(Part):
    """The unpruned counts and both structures. The tree answers if its samples were kept."""

    NAME = "predicability"
    ABSENT = (
        "This model has no predicability. Learn one from a table with `sortal learn-pairs`, "
        "or from text with `sortal learn` (without `--only categories`)."
    )

    counts: PairCounts
    blocks: Blocks
    parents: Annotated[Ints, Axes("nodes", into="nodes", or_none=True)]
    object_nodes: Annotated[Ints, Axes("objects", into="nodes")]
    predicate_nodes: Annotated[Ints, Axes("predicates", into="nodes")]
    samples: TreeSamples | None
    calibration: Calibration
    choices: Choices
    pins: PairPins | None = None
    # Predicates that are used alike have vectors that point the same way.
    predicate_vectors: Annotated[Floats | None, Axes("predicates", "dimensions")] = None
    # What is typically said of each object's kind, where text shows its kind.
    borrowed: Annotated[Ragged | None, Axes("objects", "loans", into="predicates")] = None
    # `parents` has a root for each tree. `object_nodes` is for the first, and this for the others.
    crossing_object_nodes: Annotated[Ints | None, Axes("crossing", "objects", into="nodes")] = None

    def check(self) -> None:
        _check_trees(self.parents, self.object_nodes, self.crossing_object_nodes)

    @property
    def structure(self) -> Literal["tree", "flat"]:
        return "tree" if self.samples else "flat"

    @cached_property
    def object_totals(self) -> Floats:
        counts = self.counts
        return sums_by(counts.seen.row_of_value(), counts.counts, len(counts.objects))

    @cached_property
    def predicate_totals(self) -> Floats:
        counts = self.counts
        return sums_by(counts.seen.values, counts.counts, len(counts.predicates))


def _check_trees(parents: Ints, object_nodes: Ints, crossing: Ints | None) -> None:
    roots = np.where(parents < 0, np.arange(len(parents)), parents)
    for _ in range(len(parents).bit_length()):  # each round doubles the distance climbed
        roots = roots[roots]
    used = roots[np.vstack([object_nodes, *([] if crossing is None else crossing)])]
    has_one_row_a_tree = (used == used[:, :1]).all() and set(used[:, 0]) == set(roots)
    if (parents[roots] >= 0).any() or not has_one_row_a_tree:
        raise ValueError("the nodes do not form trees")
