"""Whether the audited triples are true: the chance, the facts for and against, and other tails."""

import numpy as np
import pandas as pd

from sortal.audit.batch import Batch
from sortal.audit.fact_table import BARE, Facts, Witnesses
from sortal.audit.findings import rounded
from sortal.audit.truth import EVEN, SYMMETRIC, Truth, facts_of, is_whole
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.observations import INVERSE
from sortal.queries.phrasing import Phrasing

_UNKNOWN = "The rest of the graph does not tell whether it is true."
_NO_GROUNDS = "No other fact about either end is known to go with it."


class FactCheck:
    def __init__(self, batch: Batch) -> None:
        self._batch, self._facts = batch, facts_of(batch.triples)
        self._truth = Truth(batch.schema.triples, batch.triples, len(batch.entities))

    def truths(self, statements: Ints) -> Floats:
        """NaN for a statement that is no triple, or if the model holds none."""
        truths = np.full(len(self._batch.rows) + 1, np.nan)
        if len(self._batch.schema.triples):
            rows = np.flatnonzero(is_whole(self._facts))
            truths[rows] = rounded(self._truth.of(self._facts.take(rows)))
        return truths[np.minimum(statements, len(truths) - 1)]

    def ranked(self, table: pd.DataFrame, statements: Ints, say: Phrasing) -> pd.DataFrame:
        """An audit's triples, the least likely first. A finding keeps its reason and suggestion."""
        order = np.argsort(table["truth"].to_numpy(), kind="stable")[: table["truth"].count()]
        table, facts = table.iloc[order].reset_index(drop=True), self._facts.take(statements[order])
        own = (table["reason"] + " ").where(table["verdict"] != "sensible", "")
        is_known = table["truth"].to_numpy() != EVEN
        reasons = pd.Series(_UNKNOWN, table.index, dtype=object)
        reasons[is_known] = self._reasons(facts.take(is_known), say)
        table["reason"] = own + reasons
        doubted = ((table["truth"] < EVEN) & (table["suggestion"] == "")).to_numpy()
        heads, predicates, _ = facts.take(doubted)
        table.loc[doubted, "suggestion"] = self.suggestions(heads, predicates // 2)
        return table

    def suggestions(self, heads: Ints, relations: Ints) -> list[str]:
        """For each, a tail or value that it probably has, or ""."""
        return list(map(self._name, self._truth.suggestions(heads, relations).ends.tolist()))

    def _name(self, end: int) -> str:
        names = self._batch.triples.values if end % 2 else self._batch.entities
        return "" if end == BARE else names[end // 2]

    def _reasons(self, facts: Facts, say: Phrasing) -> list[str]:
        grounds, relations = self._truth.grounds(facts), self._batch.schema.predicates
        subjects = np.where(grounds.at_tail, facts.ends, 2 * facts.entities)

        def witness(side: str, witnesses: Witnesses, row: int) -> str:
            predicate, end, holders, agreeing = (int(column[row]) for column in witnesses)
            if predicate < 0:
                return ""
            said = say(relations[predicate // 2] + INVERSE * (predicate % 2), self._name(end))
            return (
                f"{side}: {say.name(self._name(subjects[row]))} {said}, and this holds for "
                f"{f'{agreeing:,}' if agreeing else 'none'} of the {holders:,} others like that."
            )

        def mirror(row: int) -> str:
            share = f"as it is for {grounds.symmetry[row]:.0%} of such triples"
            if grounds.symmetry[row] < SYMMETRIC:
                return ""
            if grounds.is_mirrored[row]:
                return f"For: the reverse is stated, {share}."
            return f"Against: the reverse is not stated, {share}."

        def reason(row: int) -> str:
            sentences = [
                mirror(row),
                "For: another triple links the two." * bool(grounds.is_linked[row]),
                witness("For", grounds.speaking_for, row),
                witness("Against", grounds.speaking_against, row),
            ]
            return " ".join(filter(None, sentences)) or _NO_GROUNDS

        return list(map(reason, range(len(subjects))))
