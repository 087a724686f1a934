"""The views of the terms, each with its weight."""

import operator
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sortal.categories.annealing import reheating
from sortal.categories.bcf_chain import BCFPriors, count_tables, random_start, run_chain
from sortal.categories.consensus.embedding import View, word_vectors
from sortal.categories.summaries import word_counts
from sortal.evidence.arrays import Floats, Ints, rank_in_group
from sortal.evidence.linear import centred, ppmi
from sortal.evidence.stimuli import Stimuli
from sortal.progress import step
from sortal.settings import LearnSettings
from sortal.workers import run_each

if TYPE_CHECKING:
    from sortal.text.term_evidence import TermEvidence

# Below this many mentions, starting a task in another process costs more than the task.
_WORTH_SHARING = 20_000
_CHAINS = 4
_SWEEPS, _STIMULI_A_TERM, _MOST_STIMULI = 40, 300, 400_000

# For each counted view: its weight, and the power to which a cell's log count is raised.
_COUNTED_VIEWS = {
    "wide window": (0.9, 1.0),
    "narrow window": (0.2, 1.0),
    "nearest words": (0.15, 0.5),
    "lists": (1.3, 0.5),
    "broader nouns": (0.8, 1.0),
    "connectors": (0.35, 0.5),
    "predicates": (0.15, 0.5),
    "head noun": (0.3, 0.0),
}
_CHAINS_WEIGHT, _WORD_VECTORS_WEIGHT, _ENCODER_WEIGHT = 0.35, 0.9, 4.0


class Views(NamedTuple):
    """What `Consensus` learns from."""

    terms: list[str]
    mentions: Ints
    by_name: dict[str, View]

    @classmethod
    def of_stimuli(cls, stimuli: Stimuli) -> "Views":
        """One view: the words of each term's stimuli."""
        terms, n_terms = stimuli.term_of_stimulus, len(stimuli.terms)
        view = View(ppmi(word_counts(stimuli, terms, n_terms)), 1.0)
        return cls(stimuli.terms, np.bincount(terms, minlength=n_terms), {"words": view})


def gather_views(
    evidence: "TermEvidence",
    settings: LearnSettings,
    executor: Executor | None,
    with_chains: bool = True,
) -> Views:
    wanted = settings.categories
    if not with_chains or evidence.mentions.sum() < _WORTH_SHARING:
        executor = None
    chains = np.random.SeedSequence(settings.seed).spawn(
        (wanted.chains or _CHAINS) if with_chains else 0
    )
    stimuli = balanced(evidence.describing_stimuli)
    tasks: list[Callable[[], Any]] = [
        partial(_counted_views, evidence),
        partial(_word_vector_view, evidence, settings.seed),
        *(partial(short_chain, stimuli, wanted.sweeps, seed) for seed in chains),
    ]
    results = []
    with step("Running chains and views", len(tasks)) as advance:
        for result in run_each(executor, operator.call, ((task,) for task in tasks)):
            results.append(result)
            advance(1)
    counted, vectors, *profiles = results
    views = counted | {"word vectors": vectors}
    if profiles:
        views["chains"] = chains_view(profiles)
    if wanted.encoder:
        with step("Encoding the terms"):
            views["encoder"] = encoder_view(evidence.encoded(wanted.encoder))
    return Views(evidence.terms, evidence.mentions, views)


def _counted_views(evidence: "TermEvidence") -> dict[str, View]:
    counts = evidence.view_counts()
    return {
        name: View(ppmi(counts[name], power), weight)
        for name, (weight, power) in _COUNTED_VIEWS.items()
    }


def _word_vector_view(evidence: "TermEvidence", seed: int) -> View:
    counts, rows = evidence.cooccurrences()
    return View(centred(word_vectors(counts, seed)[rows]), _WORD_VECTORS_WEIGHT)


def encoder_view(vectors: Floats) -> View:
    return View(centred(vectors), _ENCODER_WEIGHT)


def chains_view(profiles: Sequence[Ints]) -> View:
    """The chains' feature-type counts for each term, side by side."""
    return View(ppmi(csr_array(np.hstack(profiles)), 0.0), _CHAINS_WEIGHT)


def balanced(stimuli: Stimuli) -> Stimuli:
    """The first stimuli of each term, so that frequent terms do not outweigh the rest."""
    most = min(_STIMULI_A_TERM, max(10, _MOST_STIMULI // len(stimuli.terms)))
    return stimuli.take(np.flatnonzero(rank_in_group(stimuli.term_of_stimulus) < most))


def short_chain(stimuli: Stimuli, sweeps: int | None, seed: np.random.SeedSequence) -> Ints:
    """Terms by feature types: the counts after a short run of the paper's sampler."""
    priors = BCFPriors(
        n_categories=int(np.clip(1.5 * len(stimuli.terms) ** 0.5, 2, 64)),
        n_feature_types=int(np.clip(len(stimuli) ** 0.5 / 3, 4, 72)),
    )
    rng = np.random.default_rng(seed)
    start = random_start(stimuli, priors, rng)
    state, _ = run_chain(stimuli, priors, start, reheating(sweeps or _SWEEPS), rng)
    return count_tables(stimuli, priors, state).term_type_counts
