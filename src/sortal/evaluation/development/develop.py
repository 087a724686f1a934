"""`sortal.develop`: learning curves from one reading of a corpus."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import pandas as pd

from sortal.arguments import check_count
from sortal.errors import InputError
from sortal.evaluation.development import SEEDS, STEPS
from sortal.evaluation.development import steps as stepping
from sortal.evaluation.development.result import Development
from sortal.evaluation.gold import no_common_term, read_gold
from sortal.evidence.term import Term
from sortal.evidence.text import TextEvidence
from sortal.inputs import CorpusInput, TableInput
from sortal.model.corpus import Reading
from sortal.model.predicability import Predicability
from sortal.pipeline.reading import read_options, spooled
from sortal.pipeline.request import request_among
from sortal.pipeline.terms import without_templates
from sortal.pipeline.text import learn, report_unmentioned
from sortal.pipeline.vectors import vectors_of
from sortal.progress import hidden, step
from sortal.queries.names import Inflections, TermNames
from sortal.readers.documents.corpus import beside
from sortal.readers.documents.ordering import Ordering
from sortal.settings import LearnSettings
from sortal.signatures import arguments_of, taking_options_of
from sortal.terms.discovery import discover
from sortal.text.gather import gather_evidence
from sortal.text.matching import fitted_matcher
from sortal.text.spool import Spool
from sortal.workers import Result, run_each, workers


@taking_options_of(learn, but=("texts", "pins"))
def develop(
    corpus: CorpusInput,
    *,
    by: str,
    gold: TableInput | None = None,
    steps: int = STEPS,
    seeds: int = SEEDS,
    particles: int | None = None,
    **of_learn: Any,
) -> Development:
    """Learn from more and more of a corpus, in the order of a field, and measure each step.

    Args:
        corpus: A file, a folder, a list of those, or a data frame.
        by: A field of the documents that holds numbers or dates, such as "age_months".
        gold: A table of term and category, to score each step against.
        steps: How many steps. Each adds about as many sentences.
        seeds: How many runs, with seeds from `seed` up.
        particles: Learn in one pass, by a particle filter of this size. For the methods "bcf",
            "bayescat" and "nonparametric". By default, each step learns from all the text so far.
    """
    given = arguments_of(develop, corpus=corpus, by=by, **of_learn)
    settings, options, terms, table = request_among(given)
    _check(settings, gold, steps, seeds, particles)
    options, ordering = read_options(options, settings, gold), Ordering(by)
    answers = None if gold is None else read_gold(gold, beside(corpus, options))
    with (
        workers(given["executor"], given["jobs"]) as pool,
        spooled(corpus, None, options, settings, pool, ordering=ordering) as (whole, read),
    ):
        spool, read = without_templates(whole, read, pool)
        if given["terms"] is None and settings.only != "predicability":
            terms = discover(spool, settings.text.language, pool)
        hashes, times = stepping.hashes_and_times(spool)
        terms, ends = sorted(terms, key=lambda term: term.name), stepping.last_times(times, steps)
        placed = None if answers is None else _among(answers, terms, settings)
        vectors = vectors_of(table, terms, settings.text.language)
        stretches = [spool.between(*span) for span in pairwise([-1, *ends])]
        so_far = _evidence_so_far(spool, stretches, terms, read, pool)
    report_unmentioned(so_far[-1], settings)
    names, runs = [term.name for term in terms], list(stepping.with_seeds(settings, seeds))
    stimuli, snapshots, trees = None, [], []
    with workers(given["executor"], given["jobs"]) as pool:
        if settings.only != "predicability":
            stimuli, times = stepping.stimuli_in_order(so_far[-1], hashes, times, settings)
            if particles:
                stops = np.searchsorted(times, ends, "right")
                passes = [(stimuli, stops, names, run, particles) for run in runs]
                snapshots = _each(pool, "Filtering", stepping.filtered, passes)
            else:
                fits = [(some, vectors, run, some is so_far[-1]) for run in runs for some in so_far]
                found = _each(pool, "Learning categories", stepping.categories_at, fits)
                snapshots = _by_seed(found, seeds)
        if settings.only != "categories":
            trees = _trees(so_far, names, [run.seed for run in runs], pool)
    values = ordering.times().values
    return Development(
        by,
        [values[end] for end in ends],
        names,
        np.cumsum([stretch.n_sentences for stretch in stretches]),
        np.array([some.mention_counts for some in so_far]),
        snapshots,
        trees,
        placed,
        stimuli,
    )


def _check(
    settings: LearnSettings, gold: object, steps: int, seeds: int, particles: int | None
) -> None:
    check_count("--steps", steps)
    check_count("--seeds", seeds)
    if particles is not None:
        check_count("--particles", particles)
    if settings.only == "predicability" and (gold is not None or particles):
        raise InputError("--gold and --particles need categories, and --only leaves those out.")
    if particles and settings.categories.method not in stepping.FILTERS:
        raise InputError(f"--particles needs one of the methods {', '.join(stepping.FILTERS)}.")


def _among(gold: pd.DataFrame, terms: list[Term], settings: LearnSettings) -> pd.DataFrame:
    names = TermNames(terms, Inflections.in_language(settings.text.language))
    positions = names.positions(gold["term"].tolist())
    if (positions < 0).all():
        own = [term.name for term in terms]
        raise no_common_term(gold.attrs["source"], gold["term"].tolist(), own)
    return gold.assign(position=positions)


def _evidence_so_far(
    spool: Spool, stretches: list[Spool], terms: list[Term], read: Reading, pool: Executor | None
) -> list[TextEvidence]:
    """Letter case is decided once, so that the last is the evidence that `learn` would have."""
    text, seed = read.settings.text, read.settings.seed
    matcher, _ = fitted_matcher(spool, terms, text.language, pool)
    with step("Finding mentions"), hidden():
        parts = (
            gather_evidence(stretch, terms, text, seed, pool, matcher) for stretch in stretches
        )
        return list(
            accumulate(parts, lambda *two: TextEvidence.merge(two, text.max_mentions, seed))
        )


def _trees(
    so_far: list[TextEvidence], names: list[str], seeds: list[int], pool: Executor | None
) -> list[list[Predicability | None]]:
    """Seeds by steps. The last step comes first, since it settles the sort of tree."""
    *early, whole = (some.pairs for some in so_far)
    lasts = _each(pool, "Growing trees", stepping.tree_at, [(whole, names, seed) for seed in seeds])
    tasks = [(pairs, names, *run) for run in zip(seeds, lasts, strict=True) for pairs in early]
    found = _by_seed(_each(pool, "Growing earlier trees", stepping.tree_at, tasks), len(seeds))
    return [[*trees, last] for trees, last in zip(found, lasts, strict=True)]


def _each(
    pool: Executor | None,
    doing: str,
    function: Callable[..., Result],
    tasks: Sequence[tuple[Any, ...]],
) -> list[Result]:
    results = []
    with step(doing, len(tasks)) as advance, hidden():
        for result in run_each(pool, function, tasks):
            results.append(result)
            advance(1)
    return results


def _by_seed(results: list[Result], n_seeds: int) -> list[list[Result]]:
    n_steps = len(results) // n_seeds
    return [results[seed * n_steps : (seed + 1) * n_steps] for seed in range(n_seeds)]
