"""Learn what kinds of things there are, what describes each, and what can be said of what."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sortal import plot
    from sortal.categories.bayescat import BayesCat
    from sortal.categories.bcf import BCF
    from sortal.categories.consensus.estimator import Consensus
    from sortal.categories.nonparametric import NonparametricBCF
    from sortal.categories.strudel import Strudel
    from sortal.comparison.compare import compare
    from sortal.errors import InputError
    from sortal.evaluation.bcf_paper.reproduce import reproduce_categories
    from sortal.evaluation.development.develop import develop
    from sortal.evaluation.evaluate import evaluate
    from sortal.evaluation.m_constraint_paper.reproduce import reproduce_predicability
    from sortal.evaluation.study import make_study
    from sortal.evaluation.study_scores import score_study
    from sortal.evidence.pairs import PairCounts
    from sortal.evidence.stimuli import Stimuli
    from sortal.model_api import Model, load
    from sortal.pipeline.inputs import connector_counts_of, stimuli_of, views_of
    from sortal.pipeline.pairs import learn_pairs
    from sortal.pipeline.terms import find_terms
    from sortal.pipeline.text import learn
    from sortal.pipeline.update.update import update
    from sortal.predicability.estimators import FlatBlocks, SampledTree
    from sortal.predicability.paper.baselines import ClusteringBaseline, ThresholdBaseline
    from sortal.predicability.paper.models import FlatClusters, MConstraint, StructureSelection

__version__ = "0.1.0"
__all__ = [
    "BCF",
    "BayesCat",
    "ClusteringBaseline",
    "Consensus",
    "FlatBlocks",
    "FlatClusters",
    "InputError",
    "MConstraint",
    "Model",
    "NonparametricBCF",
    "PairCounts",
    "SampledTree",
    "Stimuli",
    "StructureSelection",
    "Strudel",
    "ThresholdBaseline",
    "compare",
    "connector_counts_of",
    "develop",
    "evaluate",
    "find_terms",
    "learn",
    "learn_pairs",
    "load",
    "make_study",
    "plot",
    "reproduce_categories",
    "reproduce_predicability",
    "score_study",
    "stimuli_of",
    "update",
    "views_of",
]

# Imported on first use, so that a question never waits for a sampler or a tagger to load.
_MODULE_OF = {
    "BCF": "categories.bcf",
    "BayesCat": "categories.bayescat",
    "ClusteringBaseline": "predicability.paper.baselines",
    "Consensus": "categories.consensus.estimator",
    "FlatBlocks": "predicability.estimators",
    "FlatClusters": "predicability.paper.models",
    "InputError": "errors",
    "MConstraint": "predicability.paper.models",
    "Model": "model_api",
    "NonparametricBCF": "categories.nonparametric",
    "PairCounts": "evidence.pairs",
    "SampledTree": "predicability.estimators",
    "Stimuli": "evidence.stimuli",
    "StructureSelection": "predicability.paper.models",
    "Strudel": "categories.strudel",
    "ThresholdBaseline": "predicability.paper.baselines",
    "compare": "comparison.compare",
    "connector_counts_of": "pipeline.inputs",
    "develop": "evaluation.development.develop",
    "evaluate": "evaluation.evaluate",
    "find_terms": "pipeline.terms",
    "learn_pairs": "pipeline.pairs",
    "learn": "pipeline.text",
    "load": "model_api",
    "make_study": "evaluation.study",
    "reproduce_categories": "evaluation.bcf_paper.reproduce",
    "reproduce_predicability": "evaluation.m_constraint_paper.reproduce",
    "score_study": "evaluation.study_scores",
    "stimuli_of": "pipeline.inputs",
    "update": "pipeline.update.update",
    "views_of": "pipeline.inputs",
}


def __getattr__(name: str) -> Any:
    if name == "plot":
        return import_module("sortal.plot")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'sortal' has no attribute '{name}'")
    return getattr(import_module(f"sortal.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
