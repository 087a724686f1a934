"""The order of a feature type's words: first those that mark it and that go together."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csc_array

from sortal.categories.summaries import presence
from sortal.evidence.arrays import Floats, Ragged, best_in_groups
from sortal.evidence.stimuli import Stimuli
from sortal.evidence.vocabulary import positions_in
from sortal.model.categories import FeatureTypes

_LEADING, _ROUNDS, _POWER = 10, 3, 4


def with_coherent_words(types: FeatureTypes, stimuli: Stimuli) -> FeatureTypes:
    """A word that marks a type but seldom meets its other words, as an idiom's does, comes late."""
    top, present = types.top_words, presence(stimuli)
    columns = positions_in(stimuli.words, types.words)[top.values]
    weights = np.concatenate(
        [
            coherent_weights(types.word_weights[span], present[:, columns[span]])
            for span in map(top.span, range(len(top)))
        ]
    )
    order = best_in_groups(top.row_of_value(), weights, len(weights))
    return replace(
        types, top_words=Ragged(top.offsets, top.values[order]), word_weights=weights[order]
    )


def coherent_weights(marks: Floats, present: csc_array) -> Floats:
    """Each word's mark, times a power of its mean NPMI with the leading words. They sum to 1."""
    joint = (present.T @ present).toarray().clip(min=1e-9) / (present.shape[0] + 1)
    npmi = (np.log(joint / np.outer(np.diag(joint), np.diag(joint))) / -np.log(joint)).clip(min=0)
    others, weights = 1 - np.eye(len(marks)), marks
    for _ in range(_ROUNDS):
        leading = np.argsort(-weights, kind="stable")[:_LEADING]
        fits = (npmi * others)[:, leading].sum(axis=1) / others[:, leading].sum(axis=1).clip(min=1)
        weights = marks * (fits + 0.01) ** _POWER
    return weights / weights.sum()
