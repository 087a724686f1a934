"""What an audit can find, and how a lift becomes a plausibility and a verdict.

A row's lift is the ratio of its likelihood if it is right to its likelihood if it is a slip. For a
row that breaks a rule, that is the share of right rows that break it.
"""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from sortal.evidence.arrays import Floats, Ints
from sortal.predicability.verdicts import NONSENSE, UNKNOWN, UNSURE
from sortal.schema.strength import FIRM, SLIP

CERTAIN = 1e-18  # the lift of a row that cannot be right


class Check(StrEnum):
    """Of a row's findings with one verdict, the first in this order is given."""

    PINNED = "pinned"
    UNKNOWN_NAMESPACE = "unknown-namespace"
    UNKNOWN_RELATION = "unknown-relation"
    UNKNOWN_CLASS = "unknown-class"
    UNKNOWN_DATATYPE = "unknown-datatype"
    ILL_FORMED = "ill-formed"
    CLASS_CLASH = "class-clash"
    WRONG_CLASS = "wrong-class"
    REVERSED = "reversed"
    HEAD_KIND = "head-kind"
    DATATYPE = "datatype"
    TAIL_KIND = "tail-kind"
    UNDESCRIBED = "undescribed"
    OUT_OF_RANGE = "out-of-range"
    MISPLACED_VALUE = "misplaced-value"
    UNLISTED_VALUE = "unlisted-value"
    VALUE_PATTERN = "value-pattern"
    TOO_MANY = "too-many"
    MISSING = "missing"
    SENSE = "sense"


class Finding(NamedTuple):
    """`statement` numbers the audited rows and, after them, their statements of type."""

    statement: int
    check: Check
    lift: float  # NaN for a name of which the model knows nothing
    pattern: str  # what is wrong, in words that other rows may share
    reason: str
    suggestion: str = ""
    at_tail: bool = False  # whether the tail is the suspect end
    lacked: tuple[str, str] | None = None  # an entity and a relation, for a row that is not there
    is_doubtful: bool = False  # it is unsure, however low its lift

    @property
    def verdict(self) -> int:
        if np.isnan(self.lift):
            return UNKNOWN
        return NONSENSE if self.lift <= FIRM and not self.is_doubtful else UNSURE


def plausibilities(log_lifts: Floats, wrong_share: float = SLIP) -> Floats:
    """The probability that each row is right, if so many of all rows are wrong."""
    return expit(log_lifts - logit(wrong_share))


def rounded(values: Floats, digits: int = 4) -> Floats:
    """To significant digits, since the smallest values matter most."""
    values = np.maximum(values, CERTAIN, dtype=float)
    scales = 10 ** (digits - 1 - np.floor(np.log10(values)))
    return np.round(values * scales) / scales


def column_of(names: list[str] | tuple[str, ...], positions: Ints) -> pd.Series:
    """Its rows share the names, so that millions of rows stay small."""
    return pd.Series(np.array(names, object)[positions], dtype=object, copy=False)
