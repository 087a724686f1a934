"""What a model knows of which pairs make sense, and its verdict on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import numpy as np

from sortal.evidence.arrays import Axes, Bools, Floats, Ints, Ragged
from sortal.evidence.pairs import PairCounts
from sortal.model.blocks import Blocks
from sortal.model.pair_pins import PairPins
from sortal.model.parts import Part
from sortal.model.tree_samples import TreeSamples, check_is_tree, spans
from sortal.model.trees import Tree

VERDICTS = ("sensible", "nonsense", "unsure", "unknown")
SENSIBLE, NONSENSE, UNSURE, UNKNOWN = range(len(VERDICTS))

NONSENSE_SHARE = 0.02  # of real but unseen pairs, which fall below the line
PANELS = 4  # the runs are split into this many independent panels, and each has a vote
ESTABLISHED = (
    5  # a pair seen this many times, and this many times as often as by chance, is no slip
)
TRUSTED_SHARE = 0.95  # an untested tree that holds fewer of the seen pairs may not condemn one
WEAK_AUC = 0.65


@dataclass(frozen=True)
class Choices:
    """What was chosen, and the AUCs of held-out pairs against unseen ones that it rests on."""

    likelihood: Literal["counts", "presence"]
    popularity_exponent: float = 0.0
    held_out: int = 0
    tree_auc: float | None = None
    flat_auc: float | None = None


@dataclass(frozen=True, eq=False)
class Calibration:
    """The scores of real pairs that the model had not seen, and where each panel draws the line.

    An unseen pair that is above the line but below `sure_line`, where there is one, is unsure.
    """

    scores: Annotated[Floats, Axes("held_out")]  # sorted
    line: float
    panel_lines: Annotated[Floats, Axes("panels")]
    sure_line: float | None = None

    @classmethod
    def of(cls, panel_scores: Floats, sure_line: float | None = None) -> "Calibration":
        """From panels by real pairs. No line is drawn above `sure_line`."""
        scores = np.sort(panel_scores.mean(axis=0))
        highest_line = np.inf if sure_line is None else sure_line
        line = min(float(np.quantile(scores, NONSENSE_SHARE)), highest_line)
        panel_lines = np.quantile(panel_scores, NONSENSE_SHARE, axis=1)
        return cls(scores, line, np.minimum(panel_lines, highest_line), sure_line)

    def percentiles(self, scores: Floats) -> Floats:
        """The share of real pairs that score no higher. With none at hand, the score is P(R)."""
        if not len(self.scores):
            return scores
        return np.searchsorted(self.scores, scores, side="right") / len(self.scores)


class Judgement(NamedTuple):
    """For each pair. `established` marks those that only their count saves from being nonsense."""

    seen: Floats
    plausibility: Floats
    verdicts: Ints
    established: Bools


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

    def check(self) -> None:
        check_is_tree(self.parents)
        panels = len(self.samples.parents) if self.samples else PANELS
        if len(self.calibration.panel_lines) != panels or len(self.blocks.runs) < PANELS:
            raise ValueError("the runs do not fit their calibration")

    @property
    def structure(self) -> Literal["tree", "flat"]:
        return "tree" if self.samples else "flat"

    @property
    def tree(self) -> Tree:
        """The tree to read, collapsed and numbered depth first."""
        return Tree(self.parents, self.object_nodes, self.predicate_nodes)

    @cached_property
    def is_spanned(self) -> Bools:
        """For each seen pair, whether the tree to read allows it."""
        return spans(self.tree, self.counts.seen.row_of_value(), self.counts.seen.values)

    @cached_property
    def object_totals(self) -> Floats:
        counts = self.counts
        return sums_by(counts.seen.row_of_value(), counts.counts, len(counts.objects))

    @cached_property
    def predicate_totals(self) -> Floats:
        counts = self.counts
        return sums_by(counts.seen.values, counts.counts, len(counts.predicates))

    def panel_scores(self, objects: Ints, predicates: Ints, seen: Bools) -> Floats:
        """Panels by pairs: a chain's P(R), or the flat model's score. Their mean is the score."""
        if self.samples:
            return np.array(list(self.samples.probabilities(objects, predicates)))
        rows, size = self.counts.seen, len(self.counts.predicates)
        popularity = log_popularity(rows, size, objects, predicates)
        lifts = panel_log_lifts(self.blocks, rows, objects, predicates, seen)
        return lifts + self.choices.popularity_exponent * popularity

    def judge(self, objects: Ints, predicates: Ints) -> Judgement:
        """Judge pairs, given as positions in `counts`."""
        seen = np.append(self.counts.counts, 0)[
            cell_positions(self.counts.seen, objects, predicates)
        ]
        panels, calibration = self.panel_scores(objects, predicates, seen > 0), self.calibration
        scores, votes = panels.mean(axis=0), panels > calibration.panel_lines[:, None]
        above = scores > calibration.line
        verdicts = np.where(above, SENSIBLE, NONSENSE)
        verdicts[(votes != above).any(axis=0)] = UNSURE
        if calibration.sure_line is not None:
            verdicts[above & (seen == 0) & (scores < calibration.sure_line)] = UNSURE
        if not len(calibration.scores) and self.is_spanned.mean() < TRUSTED_SHARE:
            verdicts[(verdicts == NONSENSE) & (seen > 0)] = UNSURE

        chance = self.object_totals[objects] * self.predicate_totals[predicates]
        verdicts[chance == 0] = UNSURE  # a name that was never seen with anything
        established = (verdicts != SENSIBLE) & (seen >= ESTABLISHED)
        established &= seen * self.object_totals.sum() >= ESTABLISHED * chance
        verdicts[established] = SENSIBLE
        scores[established] = np.maximum(scores[established], calibration.line)
        plausibility = calibration.percentiles(scores)
        if self.pins:
            pinned = np.flatnonzero((places := self.pins.find(objects, predicates)) >= 0)
            sensible, seen[pinned] = (
                self.pins.sensible[places[pinned]],
                self.pins.seen[places[pinned]],
            )
            verdicts[pinned], plausibility[pinned] = (
                np.where(sensible, SENSIBLE, NONSENSE),
                sensible,
            )
            established[pinned] = False
        return Judgement(seen, plausibility, verdicts, established)


def panel_log_lifts(
    blocks: Blocks, rows: Ragged, objects: Ints, predicates: Ints, seen: Bools
) -> Floats:
    """Panels by pairs: the mean log lift over each panel's runs."""
    runs = len(blocks.block_counts)
    sums = np.zeros((min(PANELS, runs), len(objects)))
    for run, lifts in enumerate(blocks.log_lifts(rows, objects, predicates, seen)):
        sums[run % PANELS] += lifts
    return sums / np.bincount(np.arange(runs) % PANELS)[:, None]


def log_popularity(rows: Ragged, size: int, objects: Ints, predicates: Ints) -> Floats:
    """The log of the rate at which the margins alone predict each pair, out of `size` columns."""
    margins = rows.lengths[objects], np.bincount(rows.values, minlength=size)[predicates]
    return np.log(np.maximum(margins, 1)).sum(axis=0) - np.log(len(rows.values))


def sums_by(groups: Ints, weights: np.ndarray, size: int) -> Floats:
    return np.bincount(groups, weights, size).astype(float)


def cell_positions(rows: Ragged, objects: Ints, predicates: Ints) -> Ints:
    """Where each pair lies among the cells, or -1: a binary search in all their rows at once."""
    low, end = rows.offsets[objects].astype(np.int64), rows.offsets[objects + 1]
    high, last = end.astype(np.int64), len(rows.values) - 1
    while (searching := low < high).any():
        middle = (low + high) // 2
        before = searching & (rows.values[np.minimum(middle, last)] < predicates)
        low, high = np.where(before, middle + 1, low), np.where(before, high, middle)
    return np.where((low < end) & (rows.values[np.minimum(low, last)] == predicates), low, -1)
