"""The categories of an update: what the old model hands to the learner."""

from dataclasses import replace

import numpy as np

from sortal.categories.fit import EarlierFit
from sortal.corrections.categories import Scheme
from sortal.evidence.arrays import Ints
from sortal.evidence.mentions import MentionSample
from sortal.evidence.term import former_name
from sortal.evidence.vocabulary import positions_in
from sortal.model.categories import Categories, Terms
from sortal.model.corpus import Corpus, MentionTypes, Reading
from sortal.model.parts import Parts
from sortal.model.pins import Pins
from sortal.pipeline.update.evidence import mention_keys
from sortal.settings import LearnSettings


def earlier_fit(
    model: Parts, terms: Terms, sample: MentionSample, settings: LearnSettings, reconsider: bool
) -> EarlierFit:
    old, category_of = model.part(Terms), Scheme.of(model).category_of
    known = set(old.names)
    names = [former_name(*term, known) for term in zip(terms.names, terms.variants, strict=True)]
    places = positions_in(old.names, names)
    # A term that is new to the categories has no vector yet.
    vectors = None if reconsider or (places < 0).any() else model.part(Categories).vectors[places]
    shares = (np.append(old.mentions, 0)[places] / np.maximum(terms.mentions, 1)).clip(max=1)
    types = _old_types(model, sample) if model.has(MentionTypes) else None
    asked = model.part(Reading).settings.categories.feature_types
    if types is not None and settings.categories.feature_types != asked:
        types = np.full_like(types, -1)  # settled types would leave no room for more
    ids = np.array([category_of.get(name, -1) for name in names])
    return EarlierFit(ids, shares, types, vectors)


def moves_a_term(pins: Pins, scheme: Scheme) -> bool:
    moved = (scheme.category_of.get(term) != known for term, known in pins.category_of.items())
    return any(moved) or pins.excluded != scheme.pins.excluded


def with_grown_number(model: Parts, settings: LearnSettings, n_terms: int) -> LearnSettings:
    """A number of categories that was asked for follows the pins, and grows with the terms."""
    asked = settings.categories.categories
    if not asked or asked != model.part(Reading).settings.categories.categories:
        return settings
    count, growth = len(model.part(Categories)), n_terms / len(model.part(Terms).names)
    count = min(round(count * max(growth, 1)), n_terms)
    return replace(settings, categories=replace(settings.categories, categories=count))


def _old_types(model: Parts, sample: MentionSample) -> Ints:
    old, new = mention_keys(model.part(Corpus).evidence.sample), mention_keys(sample)
    order = np.argsort(old)
    places = order.take(np.searchsorted(old, new, sorter=order), mode="clip")
    return np.where(old[places] == new, model.part(MentionTypes).types[places], -1)
