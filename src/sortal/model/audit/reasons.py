"""The counts behind a finding, in words. A reason names no object, so many rows share one."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.vocabulary import factorize
from sortal.model.audit.knowledge import Knowledge
from sortal.model.audit.lifts import plain_lifts
from sortal.model.audit.written import named
from sortal.model.predicability import NONSENSE, SENSIBLE
from sortal.wording import local_name

EXAMPLES = 3


class Reasons:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._names = [local_name(name) for name in knowledge.names]
        self.usual_company = cache(self._usual_company)

    def of_rows(
        self, predicates: Ints, witnesses: Ints, counted: Ints, verdicts: Ints, repeated: Ints
    ) -> pd.Series:
        size = len(self._names)
        facts = predicates, witnesses + 1, counted, verdicts, repeated
        return worded(self._of_row, facts, (size, size + 1, 2, 3, 2))

    def _of_row(
        self, predicate: int, witness: int, counted: int, verdict: int, repeated: int
    ) -> str:
        if verdict == SENSIBLE and repeated:
            return f"It has {self._names[predicate]} more than once."
        if not witness:
            fit = "fits" if verdict == SENSIBLE else "does not fit"
            return f"{self._names[predicate]} {fit} the kind that its other rows suggest."
        tally = self.tally(predicate, witness - 1, counted)
        if verdict == SENSIBLE:
            return tally
        doubt = "" if verdict == NONSENSE else " It may only be rare, or another row wrong."
        return tally + self.usual_company(predicate) + doubt

    def of_blanks(self, predicates: Ints, verdicts: Ints, filled: Floats) -> pd.Series:
        percents = np.where(verdicts == NONSENSE, 0, np.round(100 * filled)).astype(int)
        return worded(self._of_blank, (predicates, verdicts, percents), (len(self._names), 3, 101))

    def _of_blank(self, predicate: int, verdict: int, percent: int) -> str:
        name = self._names[predicate]
        if not self._knowledge.users[predicate]:
            return f"Nothing that the model has seen has {name}."
        if verdict == NONSENSE:
            return f"Not applicable: its kind lacks {name}.{self.usual_company(predicate)}"
        share = f"{percent}%" if percent else "under 1%"
        likelihood = "Probably" if verdict == SENSIBLE else "Perhaps"
        return f"{likelihood} missing: {share} of its kind have {name}."

    def tally(self, predicate: int, witness: int, left_out: int) -> str:
        knowledge = self._knowledge
        is_type = witness >= knowledge.first_type
        both = int(knowledge.company.others[left_out, predicate, knowledge.witness_of[witness]])
        have = {0: "none has", 1: "1 has"}.get(both, f"{both:,} have")
        return (
            f"It {'is of type' if is_type else 'has'} {self._names[witness]}; "
            f"of {knowledge.users[witness] - left_out:,} others that "
            f"{'are' if is_type else 'do'}, {have} {self._names[predicate]}."
        )

    def _usual_company(self, predicate: int) -> str:
        """The kinds that a predicate belongs to, named by their types or else their predicates."""
        knowledge, tally = self._knowledge, self._knowledge.company
        observed = tally.observed[predicate]
        merit = observed * np.log(plain_lifts(observed, tally.expected[predicate]))
        is_type = knowledge.witnesses >= knowledge.first_type
        by_type = (merit[is_type] > 0).any()
        merit[is_type != by_type] = 0
        best = np.argsort(-merit, kind="stable")[:EXAMPLES]
        best = best[merit[best] > max(merit.max() / 5, 0)]
        listed = ", ".join(self._names[feature] for feature in knowledge.witnesses[best])
        goes_with = f" {self._names[predicate]} goes with {'type ' * int(by_type)}{listed}."
        return goes_with if listed else ""


def worded(word: Callable[..., str], facts: tuple[Ints, ...], sizes: tuple[int, ...]) -> pd.Series:
    """Word each distinct combination of facts once."""
    codes, distinct = pd.factorize(np.ravel_multi_index(facts, sizes))
    columns = (column.tolist() for column in np.unravel_index(distinct, sizes))
    texts, text_of = factorize(map(word, *columns))
    return named(texts, text_of[codes])
