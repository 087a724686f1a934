"""The steps of the default method: views settle the categories, then BCF finds feature types."""

from concurrent.futures import Executor
from typing import TYPE_CHECKING

import numpy as np

from sortal.categories.alignment import largest_first, positions_of, with_old_ids
from sortal.categories.consensus.embedding import embed
from sortal.categories.consensus.ensemble import Ensemble
from sortal.categories.consensus.feature_types import fit_feature_types
from sortal.categories.consensus.membership import membership, reliability_of
from sortal.categories.consensus.pins import around_pins, following_pins
from sortal.categories.consensus.predictor import neighbour_predictor
from sortal.categories.consensus.revision import revised
from sortal.categories.consensus.views import Views, gather_views
from sortal.categories.fit import EarlierFit, Fit, Membership, PinnedIds
from sortal.categories.summaries import summarise_features, summarise_types
from sortal.errors import InputError
from sortal.evidence.arrays import Ints
from sortal.model.categories import Traces
from sortal.progress import step
from sortal.settings import LearnSettings
from sortal.workers import run_each

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence

_FEWEST_MENTIONS = 20


def learn(
    evidence: "TermEvidence",
    settings: LearnSettings,
    pins: PinnedIds,
    earlier: EarlierFit | None,
    executor: Executor | None,
) -> Fit:
    _check_enough(evidence)
    wanted, seed, stimuli = settings.categories, settings.seed, evidence.describing_stimuli
    views = gather_views(evidence, settings)
    with step("Settling the categories"):
        ids, placed = settle(views, wanted.categories, seed, pins, earlier)
    del views
    start = earlier.types if earlier else None
    chains = [
        (stimuli, placed.category_of, wanted.feature_types, seed + chain, start, wanted.sweeps)
        for chain in range(wanted.chains or 1)
    ]
    fit = max(run_each(executor, fit_feature_types, chains), key=lambda chain: chain.log_joint[-1])
    return Fit(
        ids,
        placed,
        summarise_features(stimuli, fit.type_of_stimulus),
        neighbour_predictor(*evidence.whole_sentences(), placed.vectors),
        summarise_types(stimuli, placed.category_of, fit.type_of_stimulus),
        fit.type_of_stimulus,
        Traces(fit.sweeps, fit.log_joint[None]),
    )


def settle(
    views: Views,
    n_categories: int | None,
    seed: int,
    pins: PinnedIds | None = None,
    earlier: EarlierFit | None = None,
) -> tuple[Ints, Membership]:
    """Each term's category id, and how it belongs there."""
    reliability, pins = reliability_of(views.mentions), pins or PinnedIds.none(len(views.terms))
    vectors = earlier.vectors if earlier else None
    if vectors is None:
        vectors = embed(list(views.by_name.values()), reliability)
    ensemble = Ensemble.of(vectors, reliability, n_categories, seed)
    if earlier:
        ids = _carried_on(ensemble, earlier, pins, n_categories, seed)
    elif pins.is_pinned.any():
        ids = around_pins(ensemble, pins.of_term, n_categories, seed, pins.next_id)
    else:  # in order of size and confidence, so that a catch-all does not lead
        ids = ensemble.categories(n_categories, seed)
        ids = largest_first(ids, membership(ensemble, ids, views.mentions).confidence ** 2)
    lists = views.by_name["lists"].rows if "lists" in views.by_name else None
    return ids, membership(ensemble, positions_of(ids), views.mentions, lists)


def _carried_on(
    ensemble: Ensemble, earlier: EarlierFit, pins: PinnedIds, n_categories: int | None, seed: int
) -> Ints:
    ids = earlier.ids
    if earlier.vectors is None:
        ids = with_old_ids(revised(ensemble, earlier, n_categories, seed), ids, pins.next_id)
        # A category that the user has named or pinned is never lost.
        ids = np.where(np.isin(earlier.ids, np.setdiff1d(pins.kept, ids)), earlier.ids, ids)
    # An old pin has had its say, and one that leaves a term where it was asks for no change.
    is_new = pins.is_pinned & (pins.of_term != earlier.ids)
    ids = np.where(pins.is_pinned, pins.of_term, ids)
    return following_pins(ensemble, ids, pins.is_pinned, is_new)


def _check_enough(evidence: "TermEvidence") -> None:
    mentions, terms = int(evidence.mentions.sum()), evidence.terms
    if len(terms) < 2:
        raise InputError(
            f"The corpus is too small to learn from: it mentions only '{terms[0]}', and "
            "categories need at least 1 more term."
        )
    if mentions < _FEWEST_MENTIONS:
        raise InputError(
            f"The corpus is too small to learn from: it has {mentions} mentions of the terms, "
            f"and needs at least {_FEWEST_MENTIONS - mentions} more. Good categories take about "
            "20 mentions of each term."
        )
