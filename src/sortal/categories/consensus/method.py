"""The steps of the default method: views settle the categories, then BCF finds feature types."""

from concurrent.futures import Executor
from typing import TYPE_CHECKING

import numpy as np

from sortal.categories.alignment import largest_first, positions_of, with_old_ids
from sortal.categories.consensus.confidence import Halves
from sortal.categories.consensus.embedding import pools_of
from sortal.categories.consensus.ensemble import Ensemble
from sortal.categories.consensus.feature_types import TypeFit, fit_feature_types
from sortal.categories.consensus.membership import membership, with_heap
from sortal.categories.consensus.pins import following_pins, merged_down_to, named_by_pins
from sortal.categories.consensus.predictor import neighbour_predictor
from sortal.categories.consensus.revision import revised
from sortal.categories.consensus.type_words import with_coherent_words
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
    ids, placed, fit = categories_and_types(evidence, settings, pins, earlier, executor)
    stimuli = evidence.describing_stimuli
    places = evidence.places[evidence.sample.sentence_of_mention]
    types = summarise_types(stimuli, placed.category_of, fit.type_of_stimulus)
    return Fit(
        ids,
        placed,
        summarise_features(stimuli, fit.type_of_stimulus),
        neighbour_predictor(*evidence.whole_sentences(), places, placed.vectors),
        with_coherent_words(types, stimuli),
        fit.type_of_stimulus,
        Traces(fit.sweeps, fit.log_joint[None]),
    )


def categories_and_types(
    evidence: "TermEvidence",
    settings: LearnSettings,
    pins: PinnedIds | None = None,
    earlier: EarlierFit | None = None,
    executor: Executor | None = None,
) -> tuple[Ints, Membership, TypeFit]:
    """What is learnt, without the summaries and the predictor that are made from it."""
    _check_enough(evidence)
    wanted, seed = settings.categories, settings.seed
    views = gather_views(evidence, settings)
    with step("Settling the categories"):
        ids, placed = settle(views, wanted.categories, seed, pins, earlier)
    del views
    stimuli, start = evidence.describing_stimuli, earlier.types if earlier else None
    chains = [
        (stimuli, placed.category_of, wanted.feature_types, seed + chain, start, wanted.sweeps)
        for chain in range(wanted.chains or 1)
    ]
    fits = run_each(executor, fit_feature_types, chains)
    return ids, placed, max(fits, key=lambda chain: chain.log_joint[-1])


def settle(
    views: Views,
    n_categories: int | None,
    seed: int,
    pins: PinnedIds | None = None,
    earlier: EarlierFit | None = None,
) -> tuple[Ints, Membership]:
    """Each term's category id, and how it belongs there."""
    (whole, *parts), pins = pools_of(views), pins or PinnedIds.none(len(views.terms))
    vectors = whole.vectors() if earlier is None or earlier.vectors is None else earlier.vectors
    ensemble = Ensemble.of(vectors, whole.reliability, n_categories, seed)
    if earlier:
        ids = _carried_on(ensemble, earlier, pins, n_categories, seed)
    else:
        ids = ensemble.categories(n_categories, seed)
        ids = ids if n_categories else with_heap(ids, ensemble, whole.mentions)
    halves = Halves.of(parts, len(np.unique(ids)), seed)
    lists = views.whole.by_name["lists"].rows if "lists" in views.whole.by_name else None
    if not earlier:  # the large, sure categories come first, and a heap last
        free = membership(ids, ensemble, halves, whole.mentions)
        ids = largest_first(ids, np.where(free.is_heap[ids], 0, free.confidence**2 + 1e-6))
    if not earlier and pins.kept:
        ids = following_pins(ensemble, named_by_pins(ids, pins), pins)
        ids = merged_down_to(n_categories or len(ids), ensemble, ids, pins.is_pinned)
    placed = membership(positions_of(ids), ensemble, halves, whole.mentions, lists)
    return ids, placed._replace(is_heap=placed.is_heap & ~np.isin(np.unique(ids), pins.kept))


def _carried_on(
    ensemble: Ensemble, earlier: EarlierFit, pins: PinnedIds, n_categories: int | None, seed: int
) -> Ints:
    ids = earlier.ids
    if earlier.vectors is None:
        ids = with_old_ids(revised(ensemble, earlier, n_categories, seed), ids, pins.next_id)
        # A category that the user has named or pinned is never lost.
        ids = np.where(np.isin(earlier.ids, np.setdiff1d(pins.kept, ids)), earlier.ids, ids)
    # An old pin has had its say: it holds its own term, and draws no other.
    is_old = pins.is_pinned & (pins.of_term == earlier.ids)
    return following_pins(ensemble, np.where(is_old, earlier.ids, ids), pins)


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
