"""The default method: views and chains settle the categories, then BCF finds the feature types."""

import operator
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from sortal.categories import consensus
from sortal.categories.embedding import View, embed, word_vectors
from sortal.categories.ensemble import Ensemble
from sortal.categories.feature_types import fit_feature_types
from sortal.categories.membership import largest_first, membership, reliability_of
from sortal.categories.summaries import neighbour_predictor, summarise_features, summarise_types
from sortal.errors import InputError
from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.stimuli import Stimuli
from sortal.model.categories import Traces
from sortal.model.predictors import NeighbourPredictor
from sortal.pipeline.outcome import Material, Outcome
from sortal.progress import step
from sortal.text.contexts import context_tokens, distances, stimuli_from, stimuli_of
from sortal.text.encoder import encode_terms, load_encoder
from sortal.text.views import count_cooccurrences, count_views
from sortal.workers import run_each

FEWEST_MENTIONS = 20
# Below this many mentions, starting a task in another process costs more than the task.
_WORTH_SHARING = 20_000


def learn_consensus(material: Material, executor: Executor | None) -> Outcome:
    check_enough(material)
    settings = material.settings
    stimuli = describing_stimuli(material)
    views = gather_views(material, stimuli, executor)
    with step("Settling the categories"):
        wanted = settings.categories.categories
        ensemble, categories = settle(views, material.mentions, wanted, settings.seed)
    list_partners = views["lists"].rows
    del views
    outcome = describe_categories(material, stimuli, ensemble, categories)
    return replace(outcome, list_partners=list_partners)


def settle(
    views: Mapping[str, View], mentions: Ints, n_categories: int | None, seed: int
) -> tuple[Ensemble, Ints]:
    """The categories come in order of size and confidence, so that a catch-all does not lead."""
    ensemble = ensemble_over(views, mentions, n_categories, seed)
    categories = ensemble.categories(n_categories, seed)
    confidence = membership(ensemble, categories, mentions).confidence
    return ensemble, largest_first(categories, confidence**2)


def ensemble_over(
    views: Mapping[str, View], mentions: Ints, n_categories: int | None, seed: int
) -> Ensemble:
    reliability = reliability_of(mentions)
    return Ensemble.of(embed(list(views.values()), reliability), reliability, n_categories, seed)


def describing_stimuli(material: Material) -> Stimuli:
    """Names and the rarest words make feature types that are hard to read, so they are left out."""
    text = material.settings.text
    contexts = replace(text.contexts, only_nouns_verbs_adjectives=True)
    stimuli = stimuli_of(material.sample, contexts, text.language)
    common = stimuli.without_rare_words(max(2, round(len(stimuli) ** 0.5 / 55)))
    return next((some for some in (common, stimuli) if some.words), material.stimuli)


def gather_views(
    material: Material, stimuli: Stimuli, executor: Executor | None, with_chains: bool = True
) -> dict[str, View]:
    settings = material.settings.categories
    if len(material.sample.mentions) < _WORTH_SHARING:
        executor = None
    chains = np.random.SeedSequence(material.settings.seed).spawn(
        (settings.chains or consensus.CHAINS) if with_chains else 0
    )
    balanced = consensus.balanced(stimuli)
    tasks: list[Callable[[], Any]] = [
        partial(counted_views, material),
        partial(_word_vector_view, material),
        *(partial(consensus.short_chain, balanced, settings.sweeps, seed) for seed in chains),
    ]
    results = []
    with step("Running chains and views", len(tasks)) as advance:
        for result in run_each(executor, operator.call, ((task,) for task in tasks)):
            results.append(result)
            advance(1)
    counted, vectors, *profiles = results
    views = counted | {"word vectors": vectors}
    if profiles:
        views["chains"] = consensus.chains_view(profiles)
    if settings.encoder:
        with step("Encoding the terms"):
            language = material.settings.text.language
            encoded = encode_terms(load_encoder(settings.encoder), material.sample.terms, language)
        views["encoder"] = consensus.encoder_view(encoded)
    return views


def describe_categories(
    material: Material,
    stimuli: Stimuli,
    ensemble: Ensemble,
    categories: Ints,
    start: Ints | None = None,
) -> Outcome:
    """Run BCF with the categories fixed, from a feature type for each mention if there is one."""
    settings = material.settings
    fit = fit_feature_types(
        stimuli, categories, settings.categories.feature_types, settings.seed, start
    )
    return Outcome(
        categories,
        ensemble,
        summarise_features(stimuli, fit.type_of_stimulus),
        _predictor(material, ensemble.vectors),
        summarise_types(stimuli, categories, fit.type_of_stimulus),
        fit.type_of_stimulus,
        Traces(fit.sweeps, fit.log_joint[None]),
    )


def check_enough(material: Material) -> None:
    mentions, terms = len(material.sample.mentions), material.sample.terms
    if len(terms) < 2:
        raise InputError(
            f"The corpus is too small to learn from: it mentions only '{terms[0]}', and "
            "categories need at least 1 more term."
        )
    if mentions < FEWEST_MENTIONS:
        raise InputError(
            f"The corpus is too small to learn from: it has {mentions} mentions of the terms, "
            f"and needs at least {FEWEST_MENTIONS - mentions} more. Good categories take about "
            "20 mentions of each term."
        )


def counted_views(material: Material) -> dict[str, View]:
    text = material.settings.text
    counts = count_views(material.sample, material.pairs, text.contexts, text.language)
    return consensus.counted_views(counts)


def _word_vector_view(material: Material) -> View:
    text = material.settings.text
    counts, rows = count_cooccurrences(material.sample, text.contexts, text.language)
    return consensus.word_vector_view(word_vectors(counts, rows, material.settings.seed))


def _predictor(material: Material, vectors: Floats) -> NeighbourPredictor:
    sample, text = material.sample, material.settings.text
    whole_sentences = replace(text.contexts, window=None)
    tokens = context_tokens(sample, whole_sentences, text.language)
    return neighbour_predictor(
        stimuli_from(sample, tokens), distances(sample.mentions, tokens), vectors
    )
