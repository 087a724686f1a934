"""Fit the term ranker to ACTER's nine corpora. --write makes it src/sortal/terms/ranker.json.

ACTER 1.5 is by Rigouts Terryn, Hoste and Lefever. terms.py measures fits that leave a part out.
"""

import warnings
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import simplemma
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.common import parser, report
from sortal.pipeline.reading import spooled
from sortal.readers.options import ReadOptions
from sortal.settings import LearnSettings, TextSettings
from sortal.terms.abbreviations import definitions_in
from sortal.terms.candidates import Candidates
from sortal.terms.measures import measures_of
from sortal.terms.naming import Namer
from sortal.terms.ranker import FILE, Ranker, shipped
from sortal.terms.vocabulary import from_candidates
from sortal.text.templates import drop_templates

FIELDS, LANGUAGES = ("corruption", "dressage", "wind"), ("en", "fr", "nl")
NETWORKS, UNITS, PENALTY, EPOCHS = 6, 16, 0.5, 6
KEPT = 0.25  # of the candidates that are no terms, for each network


class Examples(NamedTuple):
    """One corpus's candidates."""

    candidates: Candidates
    names: list[str]
    measures: list[str]
    values: np.ndarray
    is_term: np.ndarray


def corpus_of(data: Path, field: str, language: str) -> Path:
    return data / f"terms/{field}-{language}.jsonl.xz"


def gold_of(data: Path, field: str, language: str) -> set[str]:
    rows = (data / f"terms/{field}-{language}-gold.tsv").read_text("utf-8").splitlines()[1:]
    return {plain(row.split("\t")[0], language) for row in rows}


def plain(term: str, language: str) -> str:
    return " ".join(_lemma(word, language) for word in term.lower().split())


@cache
def _lemma(word: str, language: str) -> str:
    return simplemma.lemmatize(word, language).lower()


def candidates_of(corpus: Path, language: str) -> Candidates:
    options, settings = ReadOptions(language=language), LearnSettings(TextSettings(language))
    with spooled(corpus, None, options, settings, None) as (spool, _):
        return from_candidates(drop_templates(spool, None)[0], language, None, lambda found: found)


@cache
def examples_of(data: Path, field: str, language: str) -> Examples:
    candidates = candidates_of(corpus_of(data, field, language), language)
    measures = measures_of(candidates, definitions_in(candidates))
    terms, gold = (
        Namer(candidates).terms(np.arange(len(candidates))),
        gold_of(data, field, language),
    )
    is_term = [
        any(plain(text, language) in gold for text in (term.name, *term.variants)) for term in terms
    ]
    values = np.array(list(measures.values()), np.float32).T
    names = [term.name for term in terms]
    return Examples(candidates, names, list(measures), values, np.array(is_term))


def fitted(corpora: Iterable[Examples]) -> Ranker:
    """Several small networks, side by side as one that gives the mean of their log odds."""
    corpora = list(corpora)
    values = np.vstack([corpus.values for corpus in corpora])
    is_term = np.concatenate([corpus.is_term for corpus in corpora])
    # The floor keeps a rare flag from being blown up.
    means, spreads = values.mean(axis=0), values.std(axis=0) + 0.05
    networks = [_network((values - means) / spreads, is_term, seed) for seed in range(NETWORKS)]
    weights = np.hstack([network.coefs_[0] for network in networks]) / spreads[:, None]
    numbers = (
        values.min(axis=0),
        values.max(axis=0),
        weights,
        np.concatenate([network.intercepts_[0] for network in networks]) - means @ weights,
        np.concatenate([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        np.mean([network.intercepts_[1] for network in networks], axis=0) + np.log(KEPT),
    )
    return Ranker(corpora[0].measures, *(some.astype(float) for some in numbers))


def _network(values: np.ndarray, is_term: np.ndarray, seed: int) -> MLPClassifier:
    rows = is_term | (np.random.default_rng(seed).random(len(is_term)) < KEPT)
    network = MLPClassifier(
        (UNITS,),
        alpha=PENALTY,
        batch_size=256,
        learning_rate_init=2e-3,
        max_iter=EPOCHS,
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return network.fit(values[rows], is_term[rows])


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--write", action="store_true", help="replace the shipped ranker")
    given = arguments.parse_args()
    corpora = [examples_of(given.data, field, code) for field in FIELDS for code in LANGUAGES]
    ranker, values = fitted(corpora), np.vstack([corpus.values for corpus in corpora])
    measures = dict(zip(ranker.measures, values.T, strict=True))
    if given.write:
        ranker.save(FILE)
    else:
        agreement = np.corrcoef(ranker.chances(measures), shipped().chances(measures))[0, 1]
        report("Correlation of a fresh fit's scores with the shipped ranker's", f"{agreement:.3f}")


if __name__ == "__main__":
    main()
