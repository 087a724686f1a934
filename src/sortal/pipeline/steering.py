"""Learning categories that must hold a user's pins, and carry on from an earlier model's ids."""

import logging
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from sortal.categories.alignment import with_old_ids
from sortal.categories.ensemble import Ensemble
from sortal.categories.guidance import around_pins, guided
from sortal.categories.membership import reliability_of
from sortal.categories.revision import Past, revised
from sortal.corrections.categories import Scheme
from sortal.evidence.arrays import Floats, Ints
from sortal.model.categories import Categories, Terms
from sortal.model.corpus import Corpus
from sortal.model.parts import Part
from sortal.model.pins import Pins
from sortal.pipeline import consensus
from sortal.pipeline.categories import category_parts, learner_of, material_of, terms_part
from sortal.pipeline.outcome import Material, Outcome
from sortal.progress import step
from sortal.settings import LearnSettings
from sortal.wording import some_of

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Steering:
    """The pins, and what an earlier model says of the same terms and mentions, if there is one."""

    terms: list[str]
    pins: Pins
    scheme: Scheme = field(default_factory=Scheme)
    shares: Floats | None = None  # of each term's mentions, that the earlier model had
    types: Ints | None = None  # each mention's earlier feature type, or -1
    vectors: Floats | None = None  # the earlier ones, if there is no new evidence

    @cached_property
    def pinned_ids(self) -> Ints:
        return np.array([self.pins.category_of.get(term, -1) for term in self.terms])

    @cached_property
    def old_ids(self) -> Ints:
        return np.array([self.scheme.category_of.get(term, -1) for term in self.terms])

    @property
    def next_id(self) -> int:
        return max(self.scheme.next_id, max(self.pins.ids, default=-1) + 1)

    def ids_by(self, ensemble: Ensemble, n_categories: int | None, seed: int) -> Ints:
        """Each term's category by the consensus, with the pins in place."""
        if self.shares is None:
            return around_pins(ensemble, self.pinned_ids, n_categories, seed, self.next_id)
        ids, pinned = self.old_ids, self.pinned_ids >= 0
        if self.vectors is None:
            ids = self.aligned(revised(ensemble, Past(ids, self.shares), n_categories, seed))
        # An old pin has had its say, and one that leaves a term where it was asks for no change.
        guiding = pinned & (self.pinned_ids != self.old_ids)
        return guided(ensemble, np.where(pinned, self.pinned_ids, ids), pinned, guiding)

    def aligned(self, groups: Ints) -> Ints:
        """The groups under their old ids. One that the user has named or pinned is never lost."""
        ids = with_old_ids(groups, self.old_ids, self.next_id)
        lost = np.setdiff1d(sorted(self.pins.ids), ids)
        return np.where(np.isin(self.old_ids, lost), self.old_ids, ids)


def pinned_categories(
    corpus: Corpus, pins: Pins, settings: LearnSettings, executor: Executor | None
) -> list[Part]:
    """What `learn` stores of its categories, when it is given pins."""
    material, terms = material_of(corpus.evidence, settings), pinned_terms(corpus, pins)
    return [terms, *steered_parts(material, Steering(terms.names, pins), executor), pins]


def pinned_terms(corpus: Corpus, pins: Pins) -> Terms:
    part = terms_part(corpus.evidence, corpus.terms)
    if waiting := [term for term in part.unmentioned if term in pins.category_of]:
        logger.warning("Pinned, and waiting for a mention: %s.", some_of(waiting))
    return replace(part, unmentioned=sorted(set(part.unmentioned) - set(pins.excluded)))


def steered_parts(material: Material, steering: Steering, executor: Executor | None) -> list[Part]:
    """The parts that describe the categories, under their lasting ids and labels."""
    method = material.settings.categories.method
    learn = {"consensus": _consensus, "bcf": _bcf}.get(method, _afresh)
    outcome, ids = learn(material, steering, executor)
    with step("Describing the categories"):
        parts = category_parts(material, outcome)
    labels = steering.scheme.labels | steering.pins.labels
    return [
        labelled(replace(part, ids=np.unique(ids)), labels)
        if isinstance(part, Categories)
        else part
        for part in parts
    ]


def labelled(categories: Categories, given: dict[int, str]) -> Categories:
    """With the given labels. One that is left as it was gains its id if it is no longer unique."""
    ids = categories.ids.tolist()
    taken = {given[known] for known in ids if given.get(known)}
    labels = [
        given.get(known) or (f"{label} ({known})" if label in taken else label)
        for known, label in zip(ids, categories.labels, strict=True)
    ]
    return replace(categories, labels=labels)


def _positions(ids: Ints) -> Ints:
    return np.unique(ids, return_inverse=True)[1].astype(np.int32)


def _consensus(
    material: Material, steering: Steering, executor: Executor | None
) -> tuple[Outcome, Ints]:
    wanted, seed = material.settings.categories.categories, material.settings.seed
    consensus.check_enough(material)
    stimuli = consensus.describing_stimuli(material)
    if steering.shares is None:
        views = consensus.gather_views(material, stimuli, executor)
    elif steering.vectors is None:
        # The old categories stand in for the chains, and the rest is too little to share out.
        views = consensus.gather_views(material, stimuli, None, with_chains=False)
    else:
        views = consensus.counted_views(material)
    with step("Settling the categories"):
        if steering.vectors is None:
            ensemble = consensus.ensemble_over(views, material.mentions, wanted, seed)
        else:
            ensemble = Ensemble.of(
                steering.vectors, reliability_of(material.mentions), wanted, seed
            )
        ids = steering.ids_by(ensemble, wanted, seed)
    outcome = consensus.describe_categories(
        material, stimuli, ensemble, _positions(ids), steering.types
    )
    return replace(outcome, list_partners=views["lists"].rows), ids


def _bcf(material: Material, steering: Steering, executor: Executor | None) -> tuple[Outcome, Ints]:
    from sortal.pipeline import papers

    ids, types, pinned = steering.old_ids, steering.types, steering.pinned_ids >= 0
    if types is None:
        free = papers.learn_bcf(material, executor)
        ids = with_old_ids(free.category_of, steering.pinned_ids, steering.next_id)
        types = free.type_of_mention
    assert types is not None
    ids = np.where(pinned, steering.pinned_ids, ids)
    # With no new evidence, only the terms of the categories that a pin has changed are free.
    moved = ids != steering.old_ids
    is_left = ~np.isin(ids, np.append(ids[moved], steering.old_ids[moved]))
    fixed = pinned | (is_left & (steering.vectors is not None))
    next_id = max(steering.next_id, int(ids.max()) + 1)
    return papers.carry_on_bcf(material, ids, types, fixed, next_id)


def _afresh(
    material: Material, steering: Steering, executor: Executor | None
) -> tuple[Outcome, Ints]:
    """BayesCat and the Strudel-style method learn again from all the evidence."""
    outcome = learner_of(material.settings.categories.method)(material, executor)
    ids = with_old_ids(outcome.category_of, steering.old_ids, steering.next_id)
    if types := outcome.feature_types:
        rows = outcome.category_of[np.unique(ids, return_index=True)[1]]
        outcome = replace(
            outcome, feature_types=replace(types, associations=types.associations[rows])
        )
    return replace(outcome, category_of=_positions(ids)), ids
