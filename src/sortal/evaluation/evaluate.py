"""`sortal.evaluate`: a model's scores against human data and held-out text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Unpack

import pandas as pd

from sortal.errors import InputError
from sortal.evaluation.bootstrap import Scorer
from sortal.evaluation.category_scores import category_scores
from sortal.evaluation.gold import confusions, no_common_term, read_gold
from sortal.evaluation.norms import scored_norms
from sortal.evaluation.prediction import prediction_scores, ranks_of
from sortal.evaluation.ratings import correlation, rated_items, rated_pairs
from sortal.evidence.arrays import Bools, Floats, Ints
from sortal.files import PathLike
from sortal.inputs import CorpusInput, TableInput
from sortal.keywords import TextAndTermKeywords
from sortal.model.categories import Categories, Terms
from sortal.model_api import Model, opened
from sortal.queries.guess import Guesser
from sortal.queries.names import term_positions
from sortal.readers.options import ReadOptions
from sortal.signatures import taking
from sortal.workers import workers


@dataclass(eq=False)
class Evaluation(Mapping[str, float]):
    """Scores by name, as `result["f1"]`, or as the table `measures`.

    `counts` and `missing` have an entry for each of "gold", "ratings", "norms", "similarity" and
    "texts" that was given: how many items were scored, and those that the model lacks.
    """

    scores: dict[str, float] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict, repr=False)
    missing: dict[str, list[str]] = field(default_factory=dict, repr=False)
    confusions: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)
    seed: int = field(default=0, repr=False)
    _scorers: list[Scorer] = field(default_factory=list, repr=False)

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """Each measure's 95% bootstrap interval."""
        found = (scorer.intervals(self.seed) for scorer in self._scorers)
        return {measure: bounds for some in found for measure, bounds in some.items()}

    @property
    def measures(self) -> pd.DataFrame:
        """Measure, value, and the interval's low and high."""
        rows = [
            (measure, value, *self.intervals.get(measure, (value, value)))
            for measure, value in self.scores.items()
        ]
        return pd.DataFrame(rows, columns=["measure", "value", "low", "high"])

    def _add(self, scorer: Scorer) -> None:
        self._scorers.append(scorer)
        self.scores |= scorer.scores()

    def _cover(self, source: str, measure: str, names: pd.Series, known: Bools) -> None:
        self._add(_means(pd.DataFrame({measure: known})))
        self.counts[source], self.missing[source] = int(known.sum()), names[~known].tolist()

    def __getitem__(self, measure: str) -> float:
        return self.scores[measure]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)


@taking(TextAndTermKeywords)
def evaluate(
    model: Model | PathLike,
    *,
    gold: TableInput | None = None,
    ratings: TableInput | None = None,
    norms: TableInput | None = None,
    similarity: TableInput | None = None,
    texts: CorpusInput | None = None,
    seed: int = 0,
    jobs: int | None = None,
    **reading: Unpack[TextAndTermKeywords],
) -> Evaluation:
    """Score a model against any of five things, each a file or a data frame.

    Args:
        gold: A table of term and category.
        ratings: A table of term and rating, for typicality; or of object, predicate and
            rating, for plausibility.
        norms: A table of concept and feature, with a row for each feature that people listed.
        similarity: A table of two terms and a rating of how alike they are.
        texts: Held-out text, as `learn` takes it or as strings; or a table of term and text.
        seed: The seed of the bootstrap.
    """
    if all(given is None for given in (gold, ratings, norms, similarity, texts)):
        raise InputError(
            "Give something to score the model against: --gold, --ratings, --norms, --similarity "
            "or --texts."
        )
    options, model, result = ReadOptions.among(reading), opened(model), Evaluation(seed=seed)
    if gold is not None:
        _score_gold(result, model, read_gold(gold, options))
    if ratings is not None:
        _score_ratings(result, rated_items(model, ratings, options))
    if norms is not None:
        items = scored_norms(model, norms, options)
        result._add(_means(items.dropna().drop(columns="item")))
        result._cover("norms", "norms_coverage", items["item"], _is_known(items))
    if similarity is not None:
        items = rated_pairs(model, similarity, options)
        result._add(correlation(items, "similarity_spearman"))
        result._cover("similarity", "similarity_coverage", items["item"], _is_known(items))
    if texts is not None:
        _score_texts(result, model, texts, options, jobs)
    return result


def _score_gold(result: Evaluation, model: Model, gold: pd.DataFrame) -> None:
    names = model.part(Terms).names
    terms = term_positions(model, gold["term"])
    known = terms >= 0
    if not known.any():
        raise no_common_term(gold.attrs["source"], gold["term"].tolist(), names)
    learnt = model.part(Categories).category_of[terms[known]]
    labels = gold["category"][known].factorize(sort=True)[0]
    result._add(Scorer(len(learnt), partial(_agreement, labels, learnt), is_clustering=True))
    result._cover("gold", "coverage", gold["term"], known)
    result.confusions = confusions(gold[known], learnt)


def _score_ratings(result: Evaluation, items: pd.DataFrame) -> None:
    scorer = correlation(items, "spearman")
    result._add(scorer)
    bounds = scorer.intervals(result.seed)["spearman"]
    result.scores |= zip(("spearman_low", "spearman_high"), bounds, strict=True)
    result._cover("ratings", "ratings_coverage", items["item"], _is_known(items))


def _score_texts(
    result: Evaluation, model: Model, texts: CorpusInput, options: ReadOptions, jobs: int | None
) -> None:
    from sortal.evaluation import held_out  # only this needs a tagger

    predictor, missing = Guesser(model).predictor, list[str]()
    if (table := held_out.descriptions_in(texts, options)) is not None:
        stimuli, missing = held_out.described_terms(model, table)
    else:
        with workers(None, jobs) as executor:
            stimuli = held_out.unseen_mentions(model, texts, options, executor)
    result._add(Scorer(len(stimuli), partial(_prediction, ranks_of(predictor, stimuli))))
    result.counts["texts"], result.missing["texts"] = len(stimuli), missing


def _is_known(items: pd.DataFrame) -> Bools:
    return items.notna().all(axis="columns").to_numpy()


def _means(items: pd.DataFrame) -> Scorer:
    """Each column's mean, as a measure of its name."""
    return Scorer(len(items), partial(_column_means, list(items), items.to_numpy(float)))


def _column_means(names: list[str], columns: Floats, rows: Ints) -> dict[str, float]:
    return dict(zip(names, columns[rows].mean(axis=0).tolist(), strict=True))


def _agreement(gold: Ints, learnt: Ints, rows: Ints) -> dict[str, float]:
    return category_scores(gold[rows], learnt[rows])._asdict()


def _prediction(ranks: Floats, rows: Ints) -> dict[str, float]:
    return prediction_scores(ranks[rows])._asdict()
