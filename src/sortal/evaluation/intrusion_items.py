"""Intrusion items (Chang et al. 2009): five things that belong together, and one that does not."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.linear import unit_rows
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.parts import Parts

SHOWN = 5  # words of a feature type, and feature types of a category
_MEMBERS = 10


class Item(NamedTuple):
    subject: int  # the id of the feature type or the category that is tested
    category: str  # the members that are shown, if any
    belonging: list[str]
    intruder: str


def word_items(model: Parts, rng: np.random.Generator) -> Iterator[Item]:
    """A type's top words, and a top word of an unrelated type that is not among this one's.

    Only types that some category draws on take part: BCF leaves many nearly empty.
    """
    types = model.part(FeatureTypes)
    tops = [types.top_words[row][:SHOWN] for row in range(len(types))]
    used = np.flatnonzero(types.associations.max(axis=0) >= 1 / len(types))
    users = unit_rows(types.term_associations.T[used])
    for row, likeness in zip(used.tolist(), users @ users.T, strict=True):
        unrelated = used[np.argsort(likeness, kind="stable")[: (len(used) + 1) // 2]]
        words = np.concatenate([tops[other] for other in unrelated])
        candidates = np.setdiff1d(words, types.top_words[row])
        if len(tops[row]) == SHOWN and len(candidates):
            yield Item(row, "", types.words_of(row, SHOWN), types.words[rng.choice(candidates)])


def feature_type_items(model: Parts, rng: np.random.Generator) -> Iterator[Item]:
    """A category's strongest types, and one that is strong for another but weak for this one."""
    types, categories, names = (
        model.part(FeatureTypes),
        model.part(Categories),
        model.part(Terms).names,
    )
    strongest = np.argsort(-types.associations, axis=1, kind="stable")[:, :SHOWN]
    drawn_on = np.take_along_axis(types.associations, strongest, axis=1) > 0
    strong_somewhere = np.unique(strongest[drawn_on])
    for row, own in enumerate(strongest):
        weights = types.associations[row]
        weak = strong_somewhere[weights[strong_somewhere] <= np.median(weights)]
        candidates = [other for other in weak if not _share_a_word(types, other, own)]
        if drawn_on[row].sum() == SHOWN and candidates:
            lists = [types.words_of(shown, SHOWN) for shown in (*own, rng.choice(candidates))]
            *belonging, intruder = (", ".join(words) for words in lists)
            members = ", ".join(names[term] for term in categories.members[row][:_MEMBERS])
            yield Item(int(categories.ids[row]), members, belonging, intruder)


def _share_a_word(types: FeatureTypes, one: int, others: Ints) -> bool:
    words = set(types.words_of(one, SHOWN))
    return not words or any(words.intersection(types.words_of(other, SHOWN)) for other in others)
