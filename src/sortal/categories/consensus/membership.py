"""How typical each term is of its category, and how sure its place is."""

from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.consensus.confidence import Halves
from sortal.categories.consensus.embedding import Pool, pools_of
from sortal.categories.consensus.ensemble import Ensemble
from sortal.categories.consensus.views import Views
from sortal.categories.fit import Membership
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import centroids, grouping, ppmi
from sortal.model.categories import FEWEST_MENTIONS, LOW_CONFIDENCE

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence

_FAMILIARITY_SHARE, _RESEMBLANCE_SHARE = 0.2, 0.75
_NOTHING_LIKE = 0.25  # a cosine


def membership(
    categories: Ints,
    ensemble: Ensemble,
    halves: Halves,
    mentions: Ints,
    list_partners: csr_array | None = None,
    vectors: Floats | None = None,
) -> Membership:
    """Typicality is closeness to the category's centre, raised by being listed with the same things
    as the other members, and then by familiarity, which best follows people's ratings.

    A category is a heap if rare terms have most of the say in it, and it would not stay together.
    """
    terms, agreement = np.arange(len(categories)), ensemble.agreement(categories)
    agreement[terms, categories] = -np.inf
    second = agreement.argmax(axis=1) if agreement.shape[1] > 1 else np.full(len(terms), -1)
    vectors = ensemble.vectors if vectors is None else vectors
    centres = centroids(vectors, categories, ensemble.reliability)
    closeness = (vectors * centres[categories]).sum(axis=1).clip(0, 1)
    resemblance = 1.0 if list_partners is None else _resemblance(list_partners, categories)
    central = closeness * (1 + _RESEMBLANCE_SHARE * (resemblance - 1))
    familiar = closeness * np.log1p(mentions) / np.log1p(max(mentions.max(), 1))
    confidence, sizes = halves.confidence(ensemble, categories), np.bincount(categories)
    are_rare = (
        np.bincount(categories, np.where(mentions < FEWEST_MENTIONS, 1, -1) * ensemble.reliability)
        > 0
    )
    return Membership(
        categories,
        second,
        (central + _FAMILIARITY_SHARE * (familiar - central)).astype(np.float32),
        confidence.astype(np.float32),
        vectors,
        central.astype(np.float32),
        are_rare & (np.bincount(categories, confidence) < LOW_CONFIDENCE * sizes),
        halves.replication,
    )


def with_heap(categories: Ints, ensemble: Ensemble, mentions: Ints) -> Ints:
    """Rare terms that are nothing like the other members of their category are set apart in one."""
    is_rare, vectors = mentions < FEWEST_MENTIONS, ensemble.vectors
    centres = centroids(vectors, categories, ensemble.reliability * ~is_rare)[categories]
    is_astray = is_rare & centres.any(axis=1) & ((vectors * centres).sum(axis=1) < _NOTHING_LIKE)
    return (
        np.where(is_astray, categories.max() + 1, categories) if is_astray.sum() > 1 else categories
    )


def membership_by_counts(
    counts: csr_array, categories: Ints, evidence: "TermEvidence", seed: int
) -> Membership:
    """For another method's categories. The vectors come from that method's own counts for each
    term, and the confidence from clusterings of the words of the stimuli.
    """
    stimuli, count = evidence.stimuli, int(categories.max()) + 1
    halves = evidence.half_of_sentence[evidence.sample.sentence_of_mention]
    whole, *parts = pools_of(Views.of_stimuli(stimuli, halves))
    ensemble = Ensemble.of(whole.vectors(), whole.reliability, count, seed)
    vectors = Pool.of_rows(ppmi(counts), evidence.mentions).vectors()
    return membership(
        categories, ensemble, Halves.of(parts, count, seed), evidence.mentions, None, vectors
    )


def _resemblance(features: csr_array, categories: Ints) -> Floats | float:
    """Family resemblance, from 0 to 1: the features that a term shares with its fellows."""
    members = grouping(categories).T
    shared = (features @ (features.T @ members)).toarray()[np.arange(len(categories)), categories]
    shared -= (features * features).sum(axis=1)
    means = shared.clip(min=0) / members.sum(axis=0)[categories]
    return np.sqrt(means / means.max()) if means.max() > 1e-3 else 1.0
