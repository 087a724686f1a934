"""What is learnt by the end of each step: afresh from all the text so far, or by a filter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

import numpy as np

from sortal.categories.consensus.method import categories_and_types
from sortal.categories.fit import fit_categories
from sortal.errors import InputError
from sortal.evidence.arrays import Hashes, Ints
from sortal.evidence.pairs import PairCounts
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.text import TextEvidence
from sortal.evidence.vectors import TermVectors
from sortal.evidence.vocabulary import keep_used, positions_in
from sortal.model.predicability import Predicability
from sortal.pipeline.categories import checked_evidence
from sortal.predicability.selection import PairSettings, fit_predicability
from sortal.settings import LearnSettings
from sortal.text.spool import Spool
from sortal.text.term_evidence import TermEvidence

FILTERS = {"bcf": "BCF", "bayescat": "BayesCat", "nonparametric": "NonparametricBCF"}


class Snapshot(NamedTuple):
    """The categories at one step."""

    category_of: Ints  # for each listed term, or -1 if it has not been heard
    n_feature_types: int | None = None


def hashes_and_times(spool: Spool) -> tuple[Hashes, Ints]:
    """Of the sentences that count, as they were read."""
    hashes, times = zip(*(shard.hashes_and_times() for shard in spool.shards), strict=True)
    return np.concatenate(hashes), np.concatenate(times)


def last_times(all_times: Ints, n_steps: int) -> Ints:
    """The time at which each step ends, such that the steps have about as many sentences."""
    times, sentences = np.unique(all_times, return_counts=True)
    steps = np.arange(min(n_steps, len(times)))
    ends = np.searchsorted(np.cumsum(sentences) * len(steps), (steps + 1) * len(all_times))
    # Every step has a time of its own, even where one time holds most of the text.
    return times[steps + np.maximum.accumulate(ends - steps).clip(0, len(times) - len(steps))]


def categories_at(
    evidence: TextEvidence, vectors: TermVectors | None, settings: LearnSettings, is_last: bool
) -> Snapshot:
    """What `learn` would find. An early step may have too little text for any categories."""
    category_of = np.full(len(evidence.sample.terms), -1)
    try:
        heard = checked_evidence(evidence, settings, vectors=vectors)
        ids, n_types = _ids_and_type_count(heard, settings)
    except InputError:
        if is_last:
            raise
        return Snapshot(category_of)
    category_of[positions_in(evidence.sample.terms, heard.terms)] = ids
    return Snapshot(category_of, n_types)


def _ids_and_type_count(evidence: TermEvidence, settings: LearnSettings) -> tuple[Ints, int | None]:
    if settings.categories.method == "consensus":  # its predictor is costly, and not needed
        ids, _, types = categories_and_types(evidence, settings)
        return ids, int(types.type_of_stimulus.max()) + 1
    fit = fit_categories(evidence, settings)
    return fit.id_of_term, len(fit.feature_types) if fit.feature_types else None


def tree_at(
    pairs: PairCounts, terms: Sequence[str], seed: int, last: Predicability | None = None
) -> Predicability | None:
    """Over the terms, if there are any: among all nouns, the mistagged ones blur the tree.

    If the `last` step's tree is over the flat model's kinds, so is this one.
    """
    rows = pairs.seen.row_of_value()
    kept = (positions_in(terms, pairs.objects) >= 0)[rows] | (not terms)
    if not kept.any():
        return None
    objects, object_ids = keep_used(pairs.objects, rows[kept])
    predicates, predicate_ids = keep_used(pairs.predicates, pairs.seen.values[kept])
    own = PairCounts.from_rows(objects, predicates, object_ids, predicate_ids, pairs.counts[kept])
    of_kinds = last is not None and last.choices.trees_of_kinds
    settings = PairSettings(seed=seed, max_trees=1, only_trees_of_kinds=of_kinds)
    return fit_predicability(own, settings, None)


def stimuli_in_order(
    evidence: TextEvidence, hashes: Hashes, times: Ints, settings: LearnSettings
) -> tuple[Stimuli, Ints]:
    """The sampled stimuli by time, and at one time as they were read; and the time of each."""
    heard, by_hash = checked_evidence(evidence, settings), np.argsort(hashes)
    sample = heard.sample
    own_hashes = sample.sentences.hashes[sample.sentence_of_mention]
    sentence = by_hash[np.searchsorted(hashes, own_hashes, sorter=by_hash)]
    order = np.lexsort((sample.mentions.starts, sentence, times[sentence]))
    return heard.stimuli.take(order), times[sentence[order]]


def filtered(
    stimuli: Stimuli, ends: Ints, terms: Sequence[str], settings: LearnSettings, n_particles: int
) -> list[Snapshot]:
    """One pass of the method's particle filter, looked at after so many stimuli."""
    method = settings.categories.method
    kind = getattr(import_module(f"sortal.categories.{method}"), FILTERS[method])
    learner = kind.as_asked(settings, len(stimuli.terms)).set_params(n_particles=n_particles)
    positions, snapshots = positions_in(terms, stimuli.terms), []
    for rows, end in zip(np.split(np.arange(len(stimuli)), ends[:-1]), ends, strict=True):
        learner.partial_fit(stimuli.take(rows))
        heard, category_of = np.unique(stimuli.term_of_stimulus[:end]), np.full(len(terms), -1)
        category_of[positions[heard]] = learner.labels_[heard]
        types = getattr(learner, "term_type_counts_", None)
        snapshots.append(Snapshot(category_of, None if types is None else types.any(axis=0).sum()))
    return snapshots


def with_seeds(settings: LearnSettings, n_seeds: int) -> Iterator[LearnSettings]:
    return (replace(settings, seed=settings.seed + more) for more in range(n_seeds))
