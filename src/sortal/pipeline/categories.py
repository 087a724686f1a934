"""From evidence to the parts of a model that hold its categories."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np

from sortal.categories.membership import membership
from sortal.categories.summaries import features_used
from sortal.errors import InputError
from sortal.evidence.arrays import Ragged
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.evidence.vocabulary import positions_in
from sortal.model.categories import Categories, Terms
from sortal.model.corpus import MentionTypes
from sortal.model.descriptions import Examples
from sortal.model.parts import Part
from sortal.pipeline.outcome import Material, Outcome
from sortal.progress import step
from sortal.settings import LearnSettings, Method
from sortal.taxonomy.broader import broader_terms
from sortal.taxonomy.labels import Labeller
from sortal.taxonomy.statements import statements_in
from sortal.text.examples import choose_examples, cut_at_mentions

Learner = Callable[[Material, Executor | None], Outcome]


def learn_categories(
    evidence: TextEvidence,
    terms: Sequence[Term],
    settings: LearnSettings,
    executor: Executor | None,
) -> list[Part]:
    material = material_of(evidence, settings)
    outcome = learner_of(settings.categories.method)(material, executor)
    with step("Describing the categories"):
        return [terms_part(evidence, terms), *category_parts(material, outcome)]


def material_of(evidence: TextEvidence, settings: LearnSettings) -> Material:
    material = Material(evidence.sample.of_mentioned_terms(), evidence.pairs, settings)
    wanted, found = settings.categories.categories or 0, len(material.sample.terms)
    if wanted > found:
        raise InputError(
            f"There are more categories ({wanted:,}) than terms with a mention ({found:,}). "
            "Lower --categories, or leave it out."
        )
    if not material.stimuli.words:
        raise InputError(
            "The corpus is too small to learn from: no mention of a term has a content word "
            "beside it. It needs whole sentences, about 20 for each term."
        )
    return material


def terms_part(evidence: TextEvidence, terms: Sequence[Term]) -> Terms:
    placed = np.bincount(evidence.sample.mentions.term_ids, minlength=len(terms)) > 0
    kept = [term for term, is_placed in zip(terms, placed, strict=True) if is_placed]
    return Terms(
        [term.name for term in kept],
        [term.variants for term in kept],
        evidence.mention_counts[placed],
        [term.name for term, is_placed in zip(terms, placed, strict=True) if not is_placed],
    )


def category_parts(material: Material, outcome: Outcome) -> list[Part]:
    placed = membership(
        outcome.ensemble, outcome.category_of, material.mentions, outcome.list_partners
    )
    count = int(outcome.category_of.max()) + 1
    categories = Categories(
        material.settings.categories.method,
        np.arange(count),
        [""] * count,
        *placed,
        outcome.ensemble.vectors,
    )
    sample, language = material.sample, material.settings.text.language
    stated = statements_in(sample, language)
    labeller = Labeller(stated, sample.terms, language)
    labels = labeller.categories(categories, material.mentions)
    parts = [replace(categories, labels=labels), outcome.features, outcome.predictor]
    parts.append(_examples(material, outcome))
    parts.append(broader_terms(sample, stated, categories.vectors, language))
    if types := outcome.feature_types:
        parts.append(replace(types, labels=labeller.feature_types(types)))
    if outcome.type_of_mention is not None:
        parts.append(MentionTypes(outcome.type_of_mention))
    return [*parts, outcome.traces] if outcome.traces else parts


def _examples(material: Material, outcome: Outcome) -> Examples:
    stimuli, features, types = material.stimuli, outcome.features, outcome.type_of_mention
    types = np.full(len(stimuli), -1) if types is None else types
    feature_words = positions_in(stimuli.words, features.words)[features.of_term.values]
    own = Ragged(features.of_term.offsets, feature_words).where(feature_words >= 0)
    uses = np.bincount(
        stimuli.contexts.row_of_value(), features_used(stimuli, own) >= 0, len(stimuli)
    )
    chosen = choose_examples(material.sample, np.minimum(uses, 3) / 2, types)
    cuts = cut_at_mentions(material.sample, chosen.values)
    before, mention, after, sources = ([cut[column] for cut in cuts] for column in range(4))
    of_term = Ragged(chosen.offsets, np.arange(len(cuts), dtype=np.int32))
    return Examples(of_term, before, mention, after, sources, types[chosen.values])


def learner_of(method: Method) -> Learner:
    if method == "consensus":
        from sortal.pipeline.consensus import learn_consensus

        return learn_consensus
    from sortal.pipeline import papers, strudel  # scikit-learn takes a second to import

    if method == "strudel":
        return strudel.learn_strudel
    return papers.learn_bcf if method == "bcf" else papers.learn_bayescat
