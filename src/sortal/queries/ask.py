"""Asking a model whether a predicate can sensibly be said of an object."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from sortal.evidence.arrays import best_in_groups
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.predicability.verdicts import UNKNOWN, VERDICTS, judge
from sortal.queries.names import Inflections, pair_names
from sortal.queries.phrasing import Phrasing
from sortal.queries.reasons import reason
from sortal.readers.options import ReadOptions

if TYPE_CHECKING:
    import pandas as pd

    from sortal.inputs import TableInput

DIGITS = 5
_DOUBTS = np.array([("sensible", "unsure", "nonsense", "unknown").index(name) for name in VERDICTS])


@dataclass(frozen=True)
class Answer:
    """The verdict on one pair, with the names as the model spells them.

    `seen` is the pair's count. A word that stands in several relations is answered for the one that
    makes most sense, and of equals for the most frequent, so it is nonsense only if every reading
    is. `other_readings` holds the answers for the rest. `in_words` is the pair as people read it.
    """

    object: str
    predicate: str
    seen: float
    plausibility: float | None
    verdict: str
    reason: str
    other_readings: tuple["Answer", ...] = ()
    in_words: str = ""

    @property
    def readings(self) -> list["Answer"]:
        return [replace(self, other_readings=()), *self.other_readings]

    @property
    def headline(self) -> str:
        figure = "" if self.plausibility is None else f" (plausibility {self.plausibility:.3f})"
        return f"{self.in_words or f'{self.object} + {self.predicate}'}: {self.verdict}{figure}"

    def table(self) -> "pd.DataFrame":
        """A row for each reading."""
        import pandas as pd

        table = pd.DataFrame(self.readings).drop(columns=["other_readings", "in_words"])
        return table.astype({"plausibility": float}).round({"plausibility": DIGITS})

    def __str__(self) -> str:
        return "\n\n".join(f"{answer.headline}\n{answer.reason}" for answer in self.readings)


class Asker:
    """Answers questions from one model."""

    def __init__(self, model: Parts) -> None:
        self.part = part = model.part(Predicability)
        inflections = Inflections.in_pairs(part.counts, model)
        self.objects, self.predicates = pair_names(part.counts, inflections)
        self.say = Phrasing.of(model)

    def _phrased(self, asked: str) -> list[int]:
        """The predicate that is shown in these words, so that a user can type what they read."""
        return [
            place
            for place, name in enumerate(self.part.counts.predicates)
            if self.say.briefly(name) == asked.removesuffix(" something")
        ]

    def one(self, asked_object: str, asked_predicate: str) -> Answer:
        items = self.objects.readings(asked_object)
        predicates = self.predicates.readings(asked_predicate) or self._phrased(asked_predicate)
        if not items or not predicates:
            lacks = [] if items else [self.objects.lacking("object", asked_object)]
            lacks += [] if predicates else [self.predicates.lacking("predicate", asked_predicate)]
            return Answer(asked_object, asked_predicate, 0, None, "unknown", " ".join(lacks))
        answers: dict[str, Answer] = {}
        for answer in sorted((self._answer(items[0], said) for said in predicates), key=_doubt):
            answers.setdefault(answer.in_words, answer)  # an adjective may read as a verb does
        first, *others = answers.values()
        return replace(first, other_readings=tuple(others))

    def _answer(self, item: int, predicate: int) -> Answer:
        judgement = judge(self.part, np.array([item]), np.array([predicate]))
        name, said = self.part.counts.objects[item], self.part.counts.predicates[predicate]
        return Answer(
            name,
            said,
            _whole_if_possible(judgement.seen).item(),
            judgement.plausibility.item(),
            VERDICTS[judgement.verdicts.item()],
            reason(self.part, self.say, item, predicate, judgement),
            in_words=f"{self.say.name(name)} + {self.say(said)}",
        )

    def many(self, pairs: "TableInput", options: ReadOptions) -> "pd.DataFrame":
        """A row for each row of a table, in order. `read_as` is the predicate answered for."""
        import pandas as pd

        from sortal.readers.tables.columns import OBJECT, PREDICATE
        from sortal.readers.tables.table import read_table

        table = read_table(pairs, [OBJECT, PREDICATE], options=options)
        (object_of, objects), (predicate_of, predicates) = (
            table[name].factorize() for name in ("object", "predicate")
        )
        objects, predicates = objects.tolist(), predicates.tolist()
        items = self.objects.positions(objects)[object_of]
        readings = self.predicates.all_readings(predicates).take(predicate_of)
        said = np.append(readings.values, -1)[np.where(readings.lengths, readings.offsets[:-1], -1)]
        readings = readings.where(items[readings.row_of_value()] >= 0)
        rows = readings.row_of_value()
        judgement = judge(self.part, items[rows], readings.values)
        best = best_in_groups(rows, -_DOUBTS[judgement.verdicts], 1)
        seen, plausibility = np.zeros(len(items)), np.full(len(items), np.nan)
        verdicts, known = np.full(len(items), UNKNOWN), rows[best]
        seen[known], plausibility[known] = judgement.seen[best], judgement.plausibility[best]
        verdicts[known], said[known] = judgement.verdicts[best], readings.values[best]
        columns = {
            "object": pd.Index(objects).take(object_of),
            "predicate": pd.Index(predicates).take(predicate_of),
            "seen": _whole_if_possible(seen),
            "plausibility": plausibility.round(DIGITS),
            "verdict": pd.Index(VERDICTS).take(verdicts),
            "read_as": pd.Index([*self.part.counts.predicates, None]).take(said),
        }
        return pd.DataFrame(columns)


def _doubt(answer: Answer) -> int:
    return int(_DOUBTS[VERDICTS.index(answer.verdict)])


def _whole_if_possible(counts: np.ndarray) -> Any:
    whole = (counts % 1 == 0).all() and counts.max(initial=0) < 2**53
    return counts.astype(np.int64) if whole else counts
