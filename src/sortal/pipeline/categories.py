"""From evidence to the parts of a model that hold its categories."""

import logging
from concurrent.futures import Executor

import numpy as np

from sortal.categories.fit import Fit, PinnedIds, fit_categories
from sortal.categories.summaries import features_used
from sortal.corrections.categories import Scheme
from sortal.descriptions.describe import Usage, describe, usage_in
from sortal.errors import InputError
from sortal.evidence.arrays import Ragged
from sortal.evidence.text import TextEvidence
from sortal.evidence.vectors import TermVectors
from sortal.evidence.vocabulary import positions_in
from sortal.model.categories import Categories, Terms
from sortal.model.corpus import Corpus, MentionTypes
from sortal.model.descriptions import Examples, lacks_descriptions
from sortal.model.parts import Part, Parts
from sortal.model.pins import Pins
from sortal.pipeline.taxonomy import taxonomy_parts
from sortal.pipeline.update.categories import earlier_fit, moves_a_term, with_grown_number
from sortal.progress import step
from sortal.settings import LearnSettings
from sortal.taxonomy.broader import Clues, clues_in
from sortal.taxonomy.definitions import definitions_of
from sortal.text.examples import choose_examples
from sortal.text.term_evidence import TermEvidence
from sortal.wording import some_of
from sortal.workers import begun

logger = logging.getLogger(__name__)

_WORTH_A_WORKER = 20_000  # mentions; with fewer, handing a task over costs more than the task


def learn_categories(
    corpus: Corpus,
    settings: LearnSettings,
    pins: Pins,
    old: Parts | None,
    executor: Executor | None,
    reconsider: bool = True,
) -> list[Part]:
    """Unless told to `reconsider`, a term of an old model moves only by a pin, or to follow one."""
    scheme = Scheme.of(old) if old else Scheme()
    terms = terms_part(corpus, pins, needs_mention=not settings.categories.encoder)
    is_same = old is not None and not reconsider and not moves_a_term(pins, scheme)
    terms = old.part(Terms) if old and is_same else terms
    labels = scheme.labels | pins.labels
    definitions = definitions_of(terms, corpus.evidence.definitions, pins.definitions)
    if old and is_same:
        evidence = TermEvidence.of(corpus.evidence, settings.text, terms.names)
        same, found = old.part(Categories), clues_in(evidence.sample, settings.text.language)
        parts = [definitions, *taxonomy_parts(evidence, found, same, None, settings, labels, pins)]
        if lacks_descriptions(old) or pins.main_senses != scheme.pins.main_senses:
            types = old.part(MentionTypes).types if old.has(MentionTypes) else None
            used = usage_in(evidence.sample, settings)
            parts += describe(evidence.sample, used, same, types, pins.main_senses, settings)
        return parts
    if waiting := [term for term in terms.unmentioned if term in pins.category_of]:
        logger.warning("Pinned, and waiting for a mention: %s.", some_of(waiting))
    settings = with_grown_number(old, settings, len(terms.names)) if old else settings
    evidence = checked_evidence(corpus.evidence, settings, terms.names, corpus.vectors)
    earlier = earlier_fit(old, terms, evidence.sample, settings, reconsider) if old else None
    pinned = PinnedIds(
        np.array([pins.category_of.get(term, -1) for term in terms.names]),
        tuple(sorted(pins.ids)),
        max(scheme.next_id, max(pins.ids, default=-1) + 1),
    )
    aside = executor if len(evidence.sample.mentions) >= _WORTH_A_WORKER else None
    usage = begun(aside, usage_in, evidence.sample, settings)
    clues = begun(aside, clues_in, evidence.sample, settings.text.language)
    fit = fit_categories(evidence, settings, pinned, earlier, executor)
    with step("Describing the categories"):
        parts = category_parts(evidence, fit, usage(), clues(), settings, labels, pins)
    return [terms, definitions, *parts]


def checked_evidence(
    text: TextEvidence,
    settings: LearnSettings,
    terms: list[str] | None = None,
    vectors: TermVectors | None = None,
) -> TermEvidence:
    evidence = TermEvidence.of(text, settings.text, terms, vectors)
    wanted, found = settings.categories.categories or 0, len(evidence.terms)
    if wanted > found:
        raise InputError(
            f"There are more categories ({wanted:,}) than terms with a mention ({found:,}). "
            "Lower --categories, or leave it out."
        )
    if not evidence.stimuli.words:
        raise InputError(
            "The corpus is too small to learn from: no mention of a term has a content word "
            "beside it. It needs whole sentences, about 20 for each term."
        )
    return evidence


def terms_part(corpus: Corpus, pins: Pins, needs_mention: bool = True) -> Terms:
    evidence, terms = corpus.evidence, corpus.terms
    placed = np.bincount(evidence.sample.mentions.term_ids, minlength=len(terms)) > 0
    if not needs_mention:
        placed = ~np.isin(evidence.sample.terms, pins.excluded)
    kept = [term for term, is_placed in zip(terms, placed, strict=True) if is_placed]
    left_out = evidence.left_out_counts
    return Terms(
        [term.name for term in kept],
        [term.variants for term in kept],
        evidence.mention_counts[placed],
        sorted({term.name for term in terms} - {term.name for term in kept} - set(pins.excluded)),
        None if left_out is None else (evidence.mention_counts + left_out)[placed],
    )


def category_parts(
    evidence: TermEvidence,
    fit: Fit,
    usage: Usage,
    clues: Clues,
    settings: LearnSettings,
    labels: dict[int, str],
    pins: Pins,
) -> list[Part]:
    ids = np.unique(fit.id_of_term).astype(np.int64)
    categories = Categories(settings.categories.method, ids, [""] * len(ids), *fit.membership)
    if not fit.membership.replication.beats_chance:
        logger.warning(
            "The categories cannot be told from chance: two halves of the text do not agree on "
            "which terms are alike. There may be too little text, or too few terms."
        )
    parts = taxonomy_parts(evidence, clues, categories, fit.feature_types, settings, labels, pins)
    parts += [fit.features, fit.predictor, _examples(evidence, fit)]
    parts += describe(
        evidence.sample, usage, categories, fit.type_of_mention, pins.main_senses, settings
    )
    if fit.type_of_mention is not None:
        parts.append(MentionTypes(fit.type_of_mention))
    return [*parts, fit.traces] if fit.traces else parts


def _examples(evidence: TermEvidence, fit: Fit) -> Examples:
    stimuli, features, types = evidence.stimuli, fit.features, fit.type_of_mention
    types = np.full(len(stimuli), -1) if types is None else types
    feature_words = positions_in(stimuli.words, features.words)[features.of_term.values]
    own = Ragged(features.of_term.offsets, feature_words).where(feature_words >= 0)
    uses = np.bincount(
        stimuli.contexts.row_of_value(), features_used(stimuli, own) >= 0, len(stimuli)
    )
    chosen = choose_examples(evidence.sample, np.minimum(uses, 3) / 2, types)
    of_term = Ragged(chosen.offsets, np.arange(len(chosen.values), dtype=np.int32))
    return Examples(of_term, *evidence.sample.concordance(chosen.values), types[chosen.values])
