"""The one way to fit categories: what every method is given, and what it gives back."""

from concurrent.futures import Executor
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sortal.categories.alignment import with_old_ids
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.model.categories import FeatureTypes, Replication, Traces
from sortal.model.descriptions import Features
from sortal.model.predictors import Predictor
from sortal.settings import LearnSettings

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence

_PAPERS_CATEGORIES, _PAPERS_TERMS = 40, 492


class PinnedIds(NamedTuple):
    """A user's pins, as category ids."""

    of_term: Ints  # -1 for a term that is not pinned
    kept: tuple[int, ...] = ()  # the categories that are named or hold a pin
    next_id: int = 0  # no category has had this id, or a higher one

    @classmethod
    def none(cls, n_terms: int) -> "PinnedIds":
        return cls(np.full(n_terms, -1))

    @property
    def is_pinned(self) -> Bools:
        return self.of_term >= 0


class EarlierFit(NamedTuple):
    """What an earlier model says of the same terms and mentions."""

    ids: Ints  # each term's category, or -1
    shares: Floats  # of each term's mentions, that the earlier model had
    types: Ints | None  # each mention's feature type, or -1
    vectors: Floats | None  # the terms', if there is no new evidence


class Membership(NamedTuple):
    """The last fields of `Categories`, which are numbered from 0 in the order of their ids."""

    category_of: Ints
    second_choice: Ints
    typicality: Floats
    confidence: Floats
    vectors: Floats
    typicality_without_frequency: Floats
    is_heap: Bools
    replication: Replication


@dataclass(frozen=True, eq=False)
class Fit:
    """Feature types are numbered from 0, with none empty."""

    id_of_term: Ints
    membership: Membership
    features: Features
    predictor: Predictor
    feature_types: FeatureTypes | None = None
    type_of_mention: Ints | None = None
    traces: Traces | None = None


def fit_categories(
    evidence: "TermEvidence",
    settings: LearnSettings,
    pins: PinnedIds | None = None,
    earlier: EarlierFit | None = None,
    executor: Executor | None = None,
    **priors: float,
) -> Fit:
    """Run the function `learn` of the module of this package that bears the method's name."""
    method = import_module(f"sortal.categories.{settings.categories.method}")
    pins = pins or PinnedIds.none(len(evidence.terms))
    fit: Fit = method.learn(evidence, settings, pins, earlier, executor, **priors)
    return fit


def lasting_ids(groups: Ints, pins: PinnedIds, earlier: EarlierFit | None) -> Ints:
    """Groups that were learnt afresh, under the ids of the earlier categories that they match."""
    return with_old_ids(groups, earlier.ids, pins.next_id) if earlier else groups


def papers_categories(n_terms: int, asked: int | None) -> int:
    """The user's number; else the paper's, scaled down for fewer terms than it had."""
    scaled = round(_PAPERS_CATEGORIES * min(1, n_terms / _PAPERS_TERMS) ** 0.5)
    return asked or min(scaled, max(1, n_terms // 2))
