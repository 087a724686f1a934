"""Learn what kinds of things there are, what describes each, and what can be said of what."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sortal import plot as plot
    from sortal.categories.bayescat import BayesCat as BayesCat
    from sortal.categories.bcf import BCF as BCF
    from sortal.categories.strudel import Strudel as Strudel
    from sortal.comparison.compare import compare as compare
    from sortal.errors import InputError as InputError
    from sortal.evaluation.bcf_paper.reproduce import reproduce_categories as reproduce_categories
    from sortal.evaluation.evaluate import evaluate as evaluate
    from sortal.evaluation.study import make_study as make_study
    from sortal.evaluation.study_scores import score_study as score_study
    from sortal.evidence.pairs import PairCounts as PairCounts
    from sortal.evidence.stimuli import Stimuli as Stimuli
    from sortal.model_api import Model as Model
    from sortal.model_api import load as load
    from sortal.pipeline.inputs import connector_counts_of as connector_counts_of
    from sortal.pipeline.inputs import stimuli_of as stimuli_of
    from sortal.pipeline.pairs import learn_pairs as learn_pairs
    from sortal.pipeline.terms import find_terms as find_terms
    from sortal.pipeline.text import learn as learn
    from sortal.pipeline.update.update import update as update
    from sortal.predicability.flat import FlatBlocks as FlatBlocks
    from sortal.predicability.paper.baselines import ClusteringBaseline as ClusteringBaseline
    from sortal.predicability.paper.baselines import ThresholdBaseline as ThresholdBaseline
    from sortal.predicability.paper.models import FlatClusters as FlatClusters
    from sortal.predicability.paper.models import MConstraint as MConstraint
    from sortal.predicability.paper.models import StructureSelection as StructureSelection
    from sortal.predicability.tree.estimator import SampledTree as SampledTree

__version__ = "0.1.0"

# Imported on first use, so that a question never waits for a sampler or a tagger to load.
_MODULE_OF = {
    "BCF": "categories.bcf",
    "BayesCat": "categories.bayescat",
    "ClusteringBaseline": "predicability.paper.baselines",
    "FlatBlocks": "predicability.flat",
    "FlatClusters": "predicability.paper.models",
    "InputError": "errors",
    "MConstraint": "predicability.paper.models",
    "Model": "model_api",
    "PairCounts": "evidence.pairs",
    "SampledTree": "predicability.tree.estimator",
    "Stimuli": "evidence.stimuli",
    "StructureSelection": "predicability.paper.models",
    "Strudel": "categories.strudel",
    "ThresholdBaseline": "predicability.paper.baselines",
    "compare": "comparison.compare",
    "connector_counts_of": "pipeline.inputs",
    "evaluate": "evaluation.evaluate",
    "find_terms": "pipeline.terms",
    "learn_pairs": "pipeline.pairs",
    "learn": "pipeline.text",
    "load": "model_api",
    "make_study": "evaluation.study",
    "reproduce_categories": "evaluation.bcf_paper.reproduce",
    "score_study": "evaluation.study_scores",
    "stimuli_of": "pipeline.inputs",
    "update": "pipeline.update.update",
}


def __getattr__(name: str) -> Any:
    if name == "plot":
        return import_module("sortal.plot")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'sortal' has no attribute '{name}'")
    return getattr(import_module(f"sortal.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*_MODULE_OF, "plot"])
