"""`sortal.reproduce_categories`: the paper's experiments, from a corpus and gold categories."""

import logging
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Unpack

import pandas as pd
from matplotlib.figure import Figure

from sortal.arguments import check_count
from sortal.categories.fit import papers_categories
from sortal.errors import InputError
from sortal.evaluation.bcf_paper import figures, tables
from sortal.evaluation.bcf_paper.runs import METHODS, Bench, Priors, Run
from sortal.evaluation.bcf_paper.settings import Effort
from sortal.evaluation.bcf_paper.split import Split, split_sample
from sortal.evaluation.gold import read_gold
from sortal.evidence.term import Term
from sortal.inputs import CorpusInput, TableInput
from sortal.keywords import TextAndTermKeywords
from sortal.model.categories import FeatureTypes
from sortal.model.corpus import Corpus, Reading
from sortal.model.pins import Pins
from sortal.model_api import Model
from sortal.pipeline.categories import checked_evidence, terms_part
from sortal.pipeline.reading import read_options, spooled
from sortal.pipeline.settings import checked, familiar_words
from sortal.pipeline.terms import without_templates
from sortal.pipeline.text_model import model_of
from sortal.readers.documents.corpus import beside
from sortal.readers.options import ReadOptions
from sortal.readers.terms import read_terms
from sortal.settings import (
    PAPERS_MAX_AGE,
    CategorySettings,
    ContextSettings,
    LearnSettings,
    TextSettings,
)
from sortal.signatures import taking
from sortal.text.gather import gather_evidence
from sortal.text.term_evidence import TermEvidence
from sortal.wording import some_of
from sortal.workers import workers

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Reproduction:
    """Tables and figures by name, and the model of each method's first run."""

    tables: dict[str, pd.DataFrame]
    figures: dict[str, Figure]
    models: dict[str, Model]


@taking(TextAndTermKeywords)
def reproduce_categories(
    corpus: CorpusInput,
    gold: TableInput,
    *,
    age_of_acquisition: TableInput | None = None,
    categories: int | None = None,
    runs: int = Effort.runs,
    sweeps: int = Effort.sweeps,
    stimuli: int = Effort.stimuli,
    tune: bool = False,
    language: str = TextSettings.language,
    seed: int = LearnSettings.seed,
    jobs: int | None = None,
    executor: Executor | None = None,
    **reading: Unpack[TextAndTermKeywords],
) -> Reproduction:
    """Train BCF, BayesCat, Strudel-style and the default on one split, and score them.

    Args:
        gold: A table of term and category.
        age_of_acquisition: A table of word and age. Only words learnt by the age of 10 count.
        categories: How many categories. By default 40, or fewer for few terms.
        runs: Runs of each method.
        sweeps: Sweeps of BCF and BayesCat.
        stimuli: The mentions that are sampled before the split.
        tune: Pick the priors on the development split.
    """
    options = ReadOptions.among(reading)
    check_count("--runs", runs)
    check_count("--stimuli", stimuli)
    text = TextSettings(language, own_articles=True, contexts=_papers_contexts(age_of_acquisition))
    wanted = CategorySettings(categories=categories, sweeps=sweeps)
    settings = checked(LearnSettings(text, wanted, "categories", seed))
    options = read_options(options, settings, gold, age_of_acquisition)
    gold_table = read_gold(gold, beside(corpus, options))
    terms = read_terms(gold_table["term"])
    terms.sort(key=lambda term: term.name)
    with workers(executor, jobs) as pool:
        with spooled(corpus, None, options, settings, pool) as (whole, read):
            spool, read = without_templates(whole, read, pool)
            sample = gather_evidence(spool, terms, settings.text, seed, pool).sample
        if not len(sample.mentions):
            raise InputError(f"The corpus mentions no term of {gold_table.attrs['source']}.")
        split = split_sample(sample, settings.text, stimuli, seed)
        training = checked_evidence(split.training, settings)
        truth = _gold_of_learnt_terms(gold_table, training)
        tuning = Bench(training, settings, split.development, pool).tune(sweeps) if tune else None
        priors = {} if tuning is None else _best_priors(tuning)
        results = Bench(training, settings, split.test, pool).compare(runs, sweeps, priors)

    models = {method: _model(read, terms, split, own[0]) for method, own in results.items()}
    made = {
        "data": _data_table(split, training, categories, len(terms), Effort(runs, sweeps, stimuli)),
        "table-1": tables.category_table(results, truth),
        "table-2": tables.prediction_table(results),
        "table-3": tables.example_table(models, split.test["full"]),
        "significance": tables.significance_table(results, truth),
    }
    return Reproduction(
        made if tuning is None else made | {"tuning": tuning},
        _figures(results, models, truth),
        {METHODS[method]: model for method, model in models.items()},
    )


def _papers_contexts(ages: TableInput | None) -> ContextSettings:
    if ages is None:
        logger.info("Without --age-of-acquisition, words learnt late stay in, unlike the paper's.")
    familiar = None if ages is None else familiar_words(ages, PAPERS_MAX_AGE)
    return ContextSettings(
        window=None, only_nouns_verbs_adjectives=True, familiar_words=familiar, keep_repeats=True
    )


def _gold_of_learnt_terms(gold: pd.DataFrame, training: TermEvidence) -> pd.Series:
    categories = gold.set_index("term")["category"]
    if missing := categories.index.difference(training.terms).tolist():
        logger.warning(
            "Gold terms with no training mention (%d): %s.", len(missing), some_of(missing)
        )
    return categories[training.terms]


def _best_priors(tuning: pd.DataFrame) -> dict[str, Priors]:
    chosen = tuning[tuning["chosen"]].set_index("method")
    return chosen[["alpha", "beta", "gamma"]].to_dict("index")


def _model(read: Reading, terms: list[Term], split: Split, run: Run) -> Model:
    """It has seen only the training sentences."""
    evidence = split.training
    corpus = Corpus([term.variants for term in terms], evidence, evidence.sample.sentences.hashes)
    parts = [terms_part(corpus, Pins()), *run.parts]
    return model_of(replace(read, settings=run.settings), corpus, parts)


def _data_table(
    split: Split, training: TermEvidence, categories: int | None, gold_terms: int, effort: Effort
) -> pd.DataFrame:
    rows = {
        "gold terms": (gold_terms, 492),
        "terms with a training mention": (len(training.terms), 492),
        "stimuli": (split.size, Effort.stimuli),
        "training stimuli": (len(training.stimuli), None),
        "test stimuli scored": (len(split.test["full"]), 2000),
        "distinct context words": (len(training.stimuli.words), None),
        "categories": (papers_categories(len(training.terms), categories), 40),
        "runs": (effort.runs, Effort.runs),
        "sweeps": (effort.sweeps, Effort.sweeps),
    }
    table = pd.DataFrame(rows.values(), list(rows), ["ours", "paper"], dtype="Int64")
    return table.reset_index(names="what")


def _figures(runs: tables.Runs, models: dict[str, Model], gold: pd.Series) -> dict[str, Figure]:
    graphs = {
        f"figure-3-{METHODS[method]}": figures.graph_figure(model)
        for method, model in models.items()
        if model.has(FeatureTypes)
    }
    return graphs | {
        "figure-4": figures.rank_figure(runs),
        "figure-5": figures.feature_type_figure(models, gold),
    }
