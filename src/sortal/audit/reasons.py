"""The counts behind a finding, in words. A reason names no object, so many rows share one."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
import pandas as pd
from scipy.sparse import csc_array

from sortal.audit.knowledge import Knowledge
from sortal.audit.lifts import plain_lifts
from sortal.audit.written import named
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.observations import INVERSE
from sortal.evidence.vocabulary import factorize
from sortal.predicability.verdicts import NONSENSE, SENSIBLE
from sortal.wording import counted, local_name

EXAMPLES = 2


class Reasons:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._names = [local_name(name) for name in knowledge.names]
        self._usual_users = cache(self._find_usual_users)

    def of_rows(
        self, predicates: Ints, witnesses: Ints, left_out: Ints, verdicts: Ints, repeated: Ints
    ) -> pd.Series:
        size = len(self._names)
        facts = predicates, witnesses + 1, left_out, verdicts, repeated
        return worded(self._of_row, facts, (size, size + 1, 2, 3, 2))

    def _of_row(
        self, predicate: int, witness: int, left_out: int, verdict: int, repeated: int
    ) -> str:
        if verdict == SENSIBLE and repeated:
            return f"It {self._having(predicate)} more than once."
        if not witness:
            fit = "fits" if verdict == SENSIBLE else "does not fit"
            return f"{self._names[predicate]} {fit} the kind that its other rows suggest."
        tally = self._tally(predicate, witness - 1, left_out)
        return tally if verdict == SENSIBLE else tally + self._usual_users(predicate)

    def of_blanks(self, predicates: Ints, verdicts: Ints, filled: Floats) -> pd.Series:
        percents = np.where(verdicts == NONSENSE, 0, np.round(100 * filled)).astype(int)
        return worded(self._of_blank, (predicates, verdicts, percents), (len(self._names), 3, 101))

    def _of_blank(self, predicate: int, verdict: int, percent: int) -> str:
        name = self._names[predicate]
        if not self._knowledge.users[predicate]:
            return f"Nothing that the model has seen has {name}."
        if verdict == NONSENSE:
            return f"Not applicable: its kind lacks {name}.{self._usual_users(predicate)}"
        share = f"{percent}%" if percent else "under 1%"
        likelihood = "Probably" if verdict == SENSIBLE else "Perhaps"
        return f"{likelihood} missing: {share} of its kind have {name}."

    def _tally(self, predicate: int, witness: int, left_out: int) -> str:
        knowledge = self._knowledge
        both = int(knowledge.company.others[left_out, predicate, knowledge.witness_of[witness]])
        others, has_witness = knowledge.users[witness] - left_out, self._having(witness)
        if not others:
            return f"It {has_witness}, which nothing else does."
        return (
            f"It {has_witness}. Of {counted(others, 'other')} like that, "
            f"{f'{both:,}' if both else 'none'} {self._having(predicate, both > 1)}."
        )

    def _having(self, feature: int, plural: bool = False) -> str:
        name = self._names[feature]
        if feature >= self._knowledge.first_type:
            return f"is of type {name}"
        if name.endswith(INVERSE):
            return f"{'are' if plural else 'is'} the tail of {name.removesuffix(INVERSE)}"
        return f"{'have' if plural else 'has'} {name}"

    def _find_usual_users(self, predicate: int) -> str:
        """The kinds that a predicate belongs to, named by their types or else by examples."""
        knowledge, tally = self._knowledge, self._knowledge.company
        observed = tally.observed[predicate]
        merit = observed * np.log(plain_lifts(observed, tally.expected[predicate]))
        merit[knowledge.witnesses < knowledge.first_type] = 0
        best = np.argsort(-merit, kind="stable")[:EXAMPLES]
        best = best[merit[best] > max(merit.max() / 5, 0)]
        if len(best):
            types = ", ".join(self._names[feature] for feature in knowledge.witnesses[best])
            return f" That is usual for type {types}."
        return f" That is usual for things like {', '.join(self._examples(predicate))}."

    def _examples(self, predicate: int) -> list[str]:
        """Its most frequent users, and of those the best known."""
        part, columns = self._knowledge.part, self._columns
        span = slice(*columns.indptr[predicate : predicate + 2])
        users = columns.indices[span]
        best = np.lexsort((-part.object_totals[users], -columns.data[span]))[:EXAMPLES]
        return [local_name(part.counts.objects[user]) for user in users[best]]

    @cached_property
    def _columns(self) -> csc_array:
        return self._knowledge.part.counts.matrix().tocsc()


def worded(word: Callable[..., str], facts: tuple[Ints, ...], sizes: tuple[int, ...]) -> pd.Series:
    """Word each distinct combination of facts once."""
    codes, distinct = pd.factorize(np.ravel_multi_index(facts, sizes))
    columns = (column.tolist() for column in np.unravel_index(distinct, sizes))
    texts, text_of = factorize(map(word, *columns))
    return named(texts, text_of[codes])
