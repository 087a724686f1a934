"""From a candidate's measures to its chance of being a term: a network with one hidden layer.

`benchmarks/term_ranker.py` fits the numbers in ranker.json, to the terms that people marked in
ACTER 1.5 (Rigouts Terryn, Hoste and Lefever; CC BY-NC-SA 4.0). They hold no word of it.
"""

import json
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from sortal.evidence.arrays import Floats
from sortal.terms.word_measures import Measures

FILE = Path(__file__).with_name("ranker.json")
_COVERED = 0.9  # the share of the marked terms that are candidates at all
_ROWS_AT_ONCE = 2_000


@dataclass(frozen=True, eq=False)
class Ranker:
    measures: list[str]
    low: Floats  # a measure is held to the range that it had in fitting
    high: Floats
    weights: Floats  # measures by hidden units
    biases: Floats
    out_weights: Floats
    out_bias: Floats

    def chances(self, measures: Measures) -> Floats:
        columns = [measures[name] for name in self.measures]
        odds = np.empty(len(columns[0]))
        for start in range(0, len(odds), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            values = np.array([column[rows] for column in columns]).T
            values.clip(self.low, self.high, out=values)
            odds[rows] = (values @ self.weights + self.biases).clip(min=0) @ self.out_weights
        return 0.5 + 0.5 * np.tanh((odds + self.out_bias) / 2)

    def save(self, path: Path) -> None:
        lines = [f'"measures": {json.dumps(self.measures)}']
        for field in fields(self)[1:]:
            lines.append(
                f'"{field.name}": {json.dumps(getattr(self, field.name).round(4).tolist())}'
            )
        path.write_text("{\n" + ",\n".join(lines).replace("], [", "],\n[") + "\n}\n", "utf-8")


@cache
def shipped() -> Ranker:
    stored = json.loads(FILE.read_text("utf-8"))
    return Ranker(stored.pop("measures"), **{name: np.array(row) for name, row in stored.items()})


def best_cut(chances: Floats) -> int:
    """How many to take, of chances in falling order, for the highest F1 that can be expected."""
    right, taken = np.cumsum(chances), np.arange(1, len(chances) + 1)
    return int(np.argmax(right / (taken + chances.sum() / _COVERED))) + 1 if len(chances) else 0
