"""The BCF paper's own methods, as `sortal learn` runs them."""

from concurrent.futures import Executor
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.alignment import numbered_like
from sortal.categories.bayescat import BayesCat
from sortal.categories.bcf import BCF
from sortal.categories.bcf_chain import BCFPriors, BCFState
from sortal.categories.embedding import View, embed, ppmi
from sortal.categories.ensemble import Ensemble
from sortal.categories.membership import largest_first, reliability_of
from sortal.categories.mixture_estimator import MixtureEstimator
from sortal.categories.summaries import summarise_features, summarise_types
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.model.categories import Traces
from sortal.model.predictors import MixturePredictor
from sortal.pipeline.outcome import Material, Outcome

_PAPERS_CATEGORIES, _PAPERS_TERMS = 40, 492
_WARM_SWEEPS = 100


def learn_bcf(material: Material, executor: Executor | None, **priors: Any) -> Outcome:
    stimuli, n_types = material.stimuli, material.settings.categories.feature_types
    given = _given(material) | ({"n_feature_types": n_types} if n_types else {})
    bcf = BCF(**given | priors).fit(stimuli, executor=executor)
    return _bcf_outcome(
        material, bcf, largest_first(bcf.labels_), largest_first(bcf.feature_types_)
    )


def carry_on_bcf(
    material: Material, ids: Ints, types: Ints, fixed: Bools, next_id: int
) -> tuple[Outcome, Ints]:
    """From each term's category id and each mention's type, or -1. It gives the new ids too."""
    settings, known = material.settings.categories, np.unique(ids[ids >= 0])
    # Only new terms get room for new kinds, or an old kind could drift to a new id.
    room = round(len(known) * (ids < 0).sum() / (ids >= 0).sum())
    known = np.append(known, next_id + np.arange(room))
    n_types = settings.feature_types or BCFPriors.n_feature_types
    bcf = BCF(
        len(known),
        n_feature_types=n_types,
        n_sweeps=min(settings.sweeps or _WARM_SWEEPS, _WARM_SWEEPS),
        random_state=material.settings.seed,
    )
    start = np.where(ids < 0, -1, np.searchsorted(known, ids)), np.where(types < n_types, types, -1)
    bcf.carry_on(material.stimuli, BCFState(*start), fixed)
    categories = np.unique(bcf.labels_, return_inverse=True)[1]
    types = numbered_like(largest_first(bcf.feature_types_), types)
    return _bcf_outcome(material, bcf, categories, types), known[bcf.labels_]


def _bcf_outcome(material: Material, bcf: BCF, categories: Ints, types: Ints) -> Outcome:
    stimuli = material.stimuli
    return Outcome(
        categories,
        ensemble_of(material, csr_array(bcf.term_type_counts_), categories),
        summarise_features(stimuli, types),
        _predictor(bcf, bcf.term_type_probabilities_),
        summarise_types(stimuli, categories, types),
        types,
        _traces(bcf),
    )


def learn_bayescat(material: Material, executor: Executor | None, **priors: Any) -> Outcome:
    bayescat = BayesCat(**_given(material) | priors).fit(material.stimuli, executor=executor)
    categories = largest_first(bayescat.labels_)
    return Outcome(
        categories,
        ensemble_of(material, csr_array(bayescat.term_category_counts_), categories),
        summarise_features(material.stimuli, None),
        _predictor(bayescat, bayescat.term_probabilities_),
        traces=_traces(bayescat),
    )


def papers_categories(material: Material) -> int:
    """The user's number; else the paper's, scaled down for fewer terms than it had."""
    terms = len(material.sample.terms)
    scaled = round(_PAPERS_CATEGORIES * min(1, terms / _PAPERS_TERMS) ** 0.5)
    return material.settings.categories.categories or min(scaled, max(1, terms // 2))


def ensemble_of(material: Material, profiles: csr_array, categories: Ints) -> Ensemble:
    """Neighbours, typicality and confidence come from the method's own counts for each term."""
    reliability = reliability_of(material.mentions)
    vectors = embed([View(ppmi(profiles), 1.0)], reliability)
    return Ensemble.of(vectors, reliability, int(categories.max()) + 1, material.settings.seed)


def _given(material: Material) -> dict[str, Any]:
    settings = material.settings.categories
    given = {
        "n_categories": papers_categories(material),
        "n_sweeps": settings.sweeps,
        "n_chains": settings.chains,
        "random_state": material.settings.seed,
    }
    return {name: value for name, value in given.items() if value is not None}


def _predictor(fitted: MixtureEstimator, term_weights: Floats) -> MixturePredictor:
    logs = np.log(fitted.word_probabilities_).astype(np.float32)
    return MixturePredictor(fitted.words_, term_weights.astype(np.float32), logs)


def _traces(fitted: MixtureEstimator) -> Traces:
    return Traces(fitted.recorded_sweeps_, fitted.log_joint_)
