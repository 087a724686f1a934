"""How typical each term is of its category, and how sure its place is."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.ensemble import Ensemble, centroids
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.linear import indicator

_HALF_RELIABLE = 20  # mentions
_HALF_SURE = 6  # mentions


class Membership(NamedTuple):
    category_of: Ints
    second_choice: Ints
    typicality: Floats
    confidence: Floats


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
        categories, second, typicality.astype(np.float32), confidence.astype(np.float32)
    )


def _resemblance(features: csr_array, categories: Ints) -> Floats | float:
    """Family resemblance, from 0 to 1: the features that a term shares with its fellows."""
    members = indicator(categories).T
    shared = (features @ (features.T @ members)).toarray()[np.arange(len(categories)), categories]
    shared -= (features * features).sum(axis=1)
    means = shared.clip(min=0) / members.sum(axis=0)[categories]
    return np.sqrt(means / means.max()) if means.max() > 1e-3 else 1.0


def largest_first(labels: Ints, weights: Floats | None = None) -> Ints:
    """The same groups, numbered from the largest or the heaviest, with none empty."""
    _, first, groups = np.unique(labels, return_index=True, return_inverse=True)
    sizes = np.bincount(groups, weights)
    return np.argsort(np.lexsort((first, -sizes)))[groups].astype(np.int32)
