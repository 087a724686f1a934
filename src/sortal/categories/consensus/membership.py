"""How typical each term is of its category, and how sure its place is."""

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.consensus.embedding import View, embed
from sortal.categories.consensus.ensemble import Ensemble
from sortal.categories.fit import Membership
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import centroids, indicator, ppmi

_HALF_RELIABLE = 20  # mentions
_HALF_SURE = 6  # mentions


def reliability_of(mentions: Ints) -> Floats:
    return (mentions / (mentions + _HALF_RELIABLE)).astype(np.float32)


def membership(
    ensemble: Ensemble, categories: Ints, mentions: Ints, list_partners: csr_array | None = None
) -> Membership:
    """Confidence is how far the runs prefer a term's category to the next, cut by few mentions.

    Typicality is closeness to the category's centre, raised by familiarity and by being listed
    with the same things as the other members, which best follows people's ratings.
    """
    terms, agreement = np.arange(len(categories)), ensemble.agreement(categories, leave_out=True)
    own = agreement[terms, categories].clip(0, 1)
    agreement[terms, categories] = -np.inf
    second = agreement.argmax(axis=1) if agreement.shape[1] > 1 else np.full(len(terms), -1)
    preference = own / np.maximum(own + agreement.max(axis=1).clip(0, 1), 1e-6)
    centres = centroids(ensemble.vectors, categories, ensemble.reliability)
    closeness = (ensemble.vectors * centres[categories]).sum(axis=1).clip(0, 1)
    confidence = np.sqrt(own) * preference * closeness * mentions / (mentions + _HALF_SURE)

    familiarity = np.log1p(mentions) / np.log1p(mentions.max())
    resemblance = 1.0 if list_partners is None else _resemblance(list_partners, categories)
    typicality = closeness * (0.2 + 0.2 * familiarity + 0.6 * resemblance)
    return Membership(
        categories,
        second,
        typicality.astype(np.float32),
        confidence.astype(np.float32),
        ensemble.vectors,
    )


def membership_by_counts(
    counts: csr_array, categories: Ints, mentions: Ints, seed: int
) -> Membership:
    """For another method's categories, from that method's own counts for each term."""
    reliability = reliability_of(mentions)
    vectors = embed([View(ppmi(counts), 1.0)], reliability)
    ensemble = Ensemble.of(vectors, reliability, int(categories.max()) + 1, seed)
    return membership(ensemble, categories, mentions)


def _resemblance(features: csr_array, categories: Ints) -> Floats | float:
    """Family resemblance, from 0 to 1: the features that a term shares with its fellows."""
    members = indicator(categories).T
    shared = (features @ (features.T @ members)).toarray()[np.arange(len(categories)), categories]
    shared -= (features * features).sum(axis=1)
    means = shared.clip(min=0) / members.sum(axis=0)[categories]
    return np.sqrt(means / means.max()) if means.max() > 1e-3 else 1.0
