"""What `develop` gives: the curves, and when each category appears and each term settles."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from sortal.errors import MissingPartError
from sortal.evaluation.category_scores import category_scores
from sortal.evaluation.development.history import appearing_steps, settling_steps
from sortal.evaluation.development.steps import Snapshot
from sortal.evidence.arrays import Ints
from sortal.evidence.stimuli import Stimuli
from sortal.model.predicability import Predicability
from sortal.predicability.trees import ancestors, forest_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_EXAMPLES = 3


@dataclass(frozen=True, eq=False)
class Development:
    """A method's course over a corpus. `curves`, `categories`, `terms` and `history` are tables.

    Where a table shows one run's categories, it is the first seed's.
    """

    by: str
    until: list[float] | list[str]  # the field's value at the end of each step
    names: list[str] = field(repr=False)  # of the listed terms
    sentences: Ints = field(repr=False)  # read by each step
    mentions: Ints = field(repr=False)  # steps by terms
    snapshots: list[list[Snapshot]] = field(repr=False)  # seeds by steps
    trees: list[list[Predicability | None]] = field(repr=False)  # likewise
    gold: pd.DataFrame | None = field(repr=False)  # category, and position among the terms or -1
    stimuli: Stimuli | None = field(repr=False)  # in order of time, for `partial_fit`

    @cached_property
    def runs(self) -> pd.DataFrame:
        """Step, until, seed (counted from 0), measure and value."""
        rows = [
            (step + 1, until, seed, *measured)
            for step, until in enumerate(self.until)
            for seed in range(max(len(self.snapshots), len(self.trees)))
            for measured in self._measures(seed, step)
        ]
        return pd.DataFrame(rows, columns=["step", "until", "seed", "measure", "value"])

    @property
    def curves(self) -> pd.DataFrame:
        """Step, until and measure, with the mean, the lowest and the highest value of the seeds."""
        values = self.runs.groupby(["step", "until", "measure"], sort=False)["value"]
        return values.agg(mean="mean", low="min", high="max").round(6).reset_index()

    @property
    def categories(self) -> pd.DataFrame:
        """The last step's categories and the gold ones, with when each appears."""
        references = [("learnt", self.histories[0, -1], None)]
        if self.gold is not None:
            known = self.gold[self.gold["position"] >= 0]
            labels, names = known["category"].factorize(sort=True)
            of_term = np.full(len(self.names), -1)
            of_term[known["position"]] = labels
            references.append(("gold", np.where(self.mentions[-1] > 0, of_term, -1), names))
        tables = []
        for source, of_term, names in references:
            ids, sizes = np.unique(of_term[of_term >= 0], return_counts=True)
            steps = np.array([appearing_steps(history, of_term)[ids] for history in self.histories])
            columns = {
                "source": source,
                "category": ids.astype(str) if names is None else names[ids],
                "size": sizes,
                "examples": [self.examples(of_term == category) for category in ids],
            }
            tables.append(self._dated(columns, "appears", steps))
        return pd.concat(tables, ignore_index=True)

    @property
    def terms(self) -> pd.DataFrame:
        """Each term that was heard: its last category, when it was first heard, and settles."""
        heard = np.flatnonzero(self.mentions[-1])
        columns = {
            "term": [self.names[term] for term in heard],
            "category": self.histories[0, -1, heard],
            "mentions": self.mentions[-1, heard],
            "first_heard": [self.until[step] for step in (self.mentions > 0).argmax(axis=0)[heard]],
        }
        return self._dated(columns, "settles", self._settling[:, heard])

    @property
    def history(self) -> pd.DataFrame:
        """Step, until, term and category. A category's number holds only within its step."""
        steps, terms = np.nonzero(self.histories[0] >= 0)
        columns = {
            "step": steps + 1,
            "until": np.array(self.until)[steps],
            "term": np.array(self.names, object)[terms],
            "category": self.histories[0][steps, terms],
        }
        return pd.DataFrame(columns)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        names = ["curves", "runs", *["categories", "terms", "history"] * bool(self.snapshots)]
        return {name: getattr(self, name) for name in names}

    @property
    def figures(self) -> dict[str, "Figure"]:
        from sortal.evaluation.development.figures import figures_of

        return figures_of(self)

    @cached_property
    def histories(self) -> Ints:
        """Seeds by steps by terms."""
        if not self.snapshots:
            raise MissingPartError("With --only predicability there are no categories.")
        return np.array([[snapshot.category_of for snapshot in run] for run in self.snapshots])

    def examples(self, is_member: np.ndarray) -> str:
        """The commonest of some terms."""
        members = np.flatnonzero(is_member)
        commonest = members[np.argsort(-self.mentions[-1, members], kind="stable")[:_EXAMPLES]]
        return ", ".join(self.names[term] for term in commonest)

    @cached_property
    def _settling(self) -> Ints:
        return np.array([settling_steps(history) for history in self.histories])

    def _dated(self, columns: Mapping[str, object], event: str, steps: Ints) -> pd.DataFrame:
        """With the median, first and last of the seeds' steps, earliest first. Never is blank."""
        ordered = np.sort(steps, axis=0)
        chosen = {event: ordered[len(steps) // 2], "low": ordered[0], "high": ordered[-1]}
        until = pd.Series([*self.until, None], dtype=object).convert_dtypes().array
        table = pd.DataFrame(dict(columns) | {name: until[own] for name, own in chosen.items()})
        return table.iloc[np.lexsort((steps.sum(axis=0), chosen[event]))].reset_index(drop=True)

    def _measures(self, seed: int, step: int) -> Iterator[tuple[str, float]]:
        yield "sentences", self.sentences[step]
        if self.snapshots:
            category_of, n_types = self.snapshots[seed][step]
            yield "terms", (self.mentions[step] > 0).sum()
            if (category_of >= 0).any():
                yield "categories", len(np.unique(category_of[category_of >= 0]))
                yield from [("feature_types", n_types)] if n_types else []
                yield "settled", np.mean(self._settling[seed, self.mentions[-1] > 0] <= step)
                yield from _scores(self.gold, category_of) if self.gold is not None else []
        if self.trees and (tree := self.trees[seed][step]):
            yield "pairs", len(tree.counts.counts)
            yield "tree_nodes", (forest_of(tree).span_sizes() > 0).sum()
            yield "tree_depth", ancestors(tree.parents)[tree.object_nodes].sum(axis=1).max()


def _scores(gold: pd.DataFrame, category_of: Ints) -> Sequence[tuple[str, float]]:
    """As `evaluate` gives them, over the gold terms that have been heard."""
    learnt = np.append(category_of, -1)[gold["position"]]
    known = learnt >= 0
    can_score = gold["category"][known].nunique() > 1
    scores = category_scores(gold["category"][known], learnt[known])._asdict() if can_score else {}
    return [*scores.items(), ("coverage", known.mean())]
