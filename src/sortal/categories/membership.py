"""How typical each term is of its category, and how sure its place is."""

from typing import NamedTuple

import numpy as np

from sortal.categories.ensemble import Ensemble, centroids
from sortal.evidence.arrays import Floats, Ints

_HALF_RELIABLE = 20  # mentions
_HALF_SURE = 6  # mentions


class Membership(NamedTuple):
    category_of: Ints
    second_choice: Ints
    typicality: Floats
    confidence: Floats


def reliability_of(mentions: Ints) -> Floats:
    return (mentions / (mentions + _HALF_RELIABLE)).astype(np.float32)


def membership(ensemble: Ensemble, categories: Ints, mentions: Ints) -> Membership:
    """Confidence is how far the runs prefer a term's category to the next, cut by few mentions.

    Typicality is closeness to the category's centre, raised by familiarity, as in people's ratings.
    """
    terms, agreement = np.arange(len(categories)), ensemble.agreement(categories, leave_out=True)
    own = agreement[terms, categories].clip(0, 1)
    agreement[terms, categories] = -np.inf
    second = agreement.argmax(axis=1) if agreement.shape[1] > 1 else np.full(len(terms), -1)
    rival = agreement.max(axis=1).clip(0, 1)
    confidence = own * own / np.maximum(own + rival, 1e-6) * mentions / (mentions + _HALF_SURE)

    centres = centroids(ensemble.vectors, categories, ensemble.reliability)
    closeness = (ensemble.vectors * centres[categories]).sum(axis=1).clip(0, 1)
    familiarity = np.log1p(mentions) / np.log1p(mentions.max())
    typicality = closeness * (0.6 + 0.4 * familiarity)
    return Membership(
        categories, second, typicality.astype(np.float32), confidence.astype(np.float32)
    )


def largest_first(labels: Ints) -> Ints:
    """The same groups, numbered from the largest, with none empty."""
    _, first, groups, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    return np.argsort(np.lexsort((first, -sizes)))[groups].astype(np.int32)
