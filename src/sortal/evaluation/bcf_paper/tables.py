"""The paper's Tables 1 to 3 and its significance test, from our runs."""

import warnings
from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.stats import f_oneway, tukey_hsd

from sortal.categories.prediction import text_scores
from sortal.evaluation.bcf_paper.runs import Run
from sortal.evaluation.bcf_paper.split import CONDITIONS
from sortal.evaluation.category_scores import category_scores
from sortal.evaluation.prediction import PredictionScores, known_contexts, prediction_scores
from sortal.evidence.stimuli import Stimuli
from sortal.model_api import Model
from sortal.queries.guess import Guesser

Runs = Mapping[str, list[Run]]

_PAPERS_TABLE_1 = pd.DataFrame(
    {
        "BCF": (0.68, 0.64, 0.66, 0.59, 0.52, 0.55),
        "BayesCat": (0.65, 0.59, 0.62, 0.57, 0.45, 0.50),
        "Strudel-style": (0.70, 0.62, 0.66, 0.61, 0.48, 0.54),
    },
    ["homogeneity", "completeness", "v", "purity", "collocation", "f1"],
)
_PAPERS_TABLE_2 = pd.DataFrame(
    {
        ("BCF", "full"): (0.12, 0.50, 0.63, 56.1),
        ("BCF", "no-tgt"): (0.09, 0.40, 0.53, 78.5),
        ("BayesCat", "full"): (0.11, 0.49, 0.64, 37.7),
        ("BayesCat", "no-tgt"): (0.09, 0.39, 0.53, 52.4),
        ("Strudel-style", "full"): (0.07, 0.33, 0.47, 64.4),
        ("Strudel-style", "no-tgt"): (0.07, 0.35, 0.49, 62.2),
    },
    list(PredictionScores._fields),
)
_PAPERS_EXAMPLES = {
    "salmon": "journey move hundred mile strong current reproduce",
    "finger": "avoid cut quick claw tip painful",
}
_OWN_EXAMPLES, _GUESSES = 2, 5


def category_table(runs: Runs, gold: pd.Series) -> pd.DataFrame:
    """Table 1. `gold` has the category of each term that was learnt, in order."""
    order = [*_PAPERS_TABLE_1.index, "ami"]
    tables = [
        _beside_paper(
            pd.DataFrame(category_scores(gold, run.category_of) for run in own)[order],
            _PAPERS_TABLE_1.get(method),
            method=method,
        )
        for method, own in runs.items()
    ]
    return pd.concat(tables, ignore_index=True)


def prediction_table(runs: Runs) -> pd.DataFrame:
    """Table 2."""
    tables = [
        _beside_paper(
            pd.DataFrame(prediction_scores(run.ranks[condition]) for run in own),
            _PAPERS_TABLE_2.get((method, condition)),
            method=method,
            condition=condition,
        )
        for method, own in runs.items()
        for condition in CONDITIONS
    ]
    return pd.concat(tables, ignore_index=True)


def _beside_paper(scores: pd.DataFrame, papers: pd.Series | None, **names: str) -> pd.DataFrame:
    """From runs by measures, a row for each measure."""
    columns = {
        "measure": scores.columns,
        "mean": scores.mean().to_numpy(),
        "sd": scores.std().to_numpy(),
        "paper": np.nan if papers is None else papers.reindex(scores.columns).to_numpy(),
    }
    return pd.DataFrame(names | columns).round(4)


def example_table(models: Mapping[str, Model], test: Stimuli) -> pd.DataFrame:
    """Table 3: the paper's two contexts, if we have their terms, and our first test stimuli."""
    examples = [
        (term, words.split()) for term, words in _PAPERS_EXAMPLES.items() if term in test.terms
    ]
    examples += [
        (test.terms[test.term_of_stimulus[row]], [test.words[word] for word in test.contexts[row]])
        for row in range(_OWN_EXAMPLES)
    ]
    rows = [
        (term, " ".join(words), method, ", ".join(_guesses(model, term, words)))
        for term, words in examples
        for method, model in models.items()
    ]
    return pd.DataFrame(rows, columns=["term", "context", "method", "guesses"])


def _guesses(model: Model, term: str, words: list[str]) -> list[str]:
    guesser = Guesser(model)
    context = known_contexts(guesser.predictor, Stimuli.from_contexts([(term, words)]))
    if not len(context.values):
        return []
    best = np.argsort(-text_scores(guesser.predictor, context)[0], kind="stable")[:_GUESSES]
    return [guesser.terms[guess] for guess in best]


def significance_table(runs: Runs, gold: pd.Series) -> pd.DataFrame:
    """One-way ANOVA and Tukey's HSD: on F1 over runs, and on mean rank over test stimuli."""
    samples = {
        "f1": [[category_scores(gold, run.category_of).f1 for run in own] for own in runs.values()]
    }
    for condition in CONDITIONS:
        samples[f"rank, {condition}"] = [
            np.mean([run.ranks[condition] for run in own], axis=0) for own in runs.values()
        ]
    rows = []
    for measure, groups in samples.items():
        if len(groups[0]) < 2:
            continue
        with warnings.catch_warnings():  # with no variance at all, the tests give NaN or 0
            warnings.simplefilter("ignore")
            anova, tukey = f_oneway(*groups), tukey_hsd(*groups)
            gaps, p = tukey.statistic.round(4), tukey.pvalue
        for (one, method), (other, versus) in combinations(enumerate(runs), 2):
            rows.append((measure, method, versus, gaps[one, other], p[one, other], *anova))
    columns = ["measure", "method", "versus", "difference", "tukey_p", "anova_f", "anova_p"]
    return pd.DataFrame(rows, columns=columns)
