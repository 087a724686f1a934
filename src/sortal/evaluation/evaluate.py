"""`sortal.evaluate`: a model's scores against human data and held-out text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from sortal.errors import InputError
from sortal.evaluation.category_scores import category_scores
from sortal.evaluation.gold import confusions, read_gold
from sortal.evaluation.prediction import prediction_scores, ranks_of
from sortal.evaluation.ratings import rated_items, spearman_interval
from sortal.files import PathLike
from sortal.inputs import CorpusInput, TableInput
from sortal.model.categories import Categories, Terms
from sortal.model_api import Model, opened
from sortal.queries.guess import Guesser
from sortal.queries.names import term_positions
from sortal.readers.options import ReadOptions
from sortal.workers import workers


@dataclass(eq=False)
class Evaluation(Mapping[str, float]):
    """Scores by name, as `result["f1"]`, or as the table `measures`.

    `counts` and `missing` have an entry for each of "gold", "ratings" and "texts" that was given:
    how many items were scored, and those that the model lacks.
    """

    scores: dict[str, float] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict, repr=False)
    missing: dict[str, list[str]] = field(default_factory=dict, repr=False)
    confusions: pd.DataFrame = field(default_factory=pd.DataFrame, repr=False)

    @property
    def measures(self) -> pd.DataFrame:
        return pd.DataFrame(self.scores.items(), columns=["measure", "value"])

    def __getitem__(self, measure: str) -> float:
        return self.scores[measure]

    def __iter__(self) -> Iterator[str]:
        return iter(self.scores)

    def __len__(self) -> int:
        return len(self.scores)


def evaluate(
    model: Model | PathLike,
    *,
    gold: TableInput | None = None,
    ratings: TableInput | None = None,
    texts: CorpusInput | None = None,
    seed: int = 0,
    jobs: int | None = None,
    term_column: str | None = None,
    text_column: str | None = None,
    where: str | Sequence[str] | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> Evaluation:
    """Score a model against any of three things, each a file or a data frame.

    Args:
        model: A model, or its file.
        gold: A table of term and category.
        ratings: A table of term and rating, for typicality; or of object, predicate and
            rating, for plausibility.
        texts: Held-out text, as `learn` takes it or as strings; or a table of term and text.
        seed: The seed of the bootstrap.
        jobs: How many local processes do the work. By default, one for each core.
        term_column: The column that holds the terms.
        text_column: The column or field that holds the text.
        where: Conditions on a document's fields, such as "year>=1945". All must hold.
        sheet: A workbook's sheet, by name or number.
        encoding: The files' encoding, if it is not Unicode.
    """
    if gold is None and ratings is None and texts is None:
        raise InputError("Give something to score the model against: --gold, --ratings or --texts.")
    options, model, result = ReadOptions.among(locals()), opened(model), Evaluation()
    if gold is not None:
        _score_gold(result, model, read_gold(gold, options))
    if ratings is not None:
        _score_ratings(result, rated_items(model, ratings, options), seed)
    if texts is not None:
        _score_texts(result, model, texts, options, jobs)
    return result


def _score_gold(result: Evaluation, model: Model, gold: pd.DataFrame) -> None:
    names = model.part(Terms).names
    terms = term_positions(model, gold["term"])
    known = terms >= 0
    if not known.any():
        raise InputError(
            f"{gold.attrs['source']} has no term in common with the model. Its terms begin "
            f"{', '.join(gold['term'][:3])}; the model's begin {', '.join(names[:3])}."
        )
    learnt = model.part(Categories).category_of[terms[known]]
    result.scores |= category_scores(gold["category"][known], learnt)._asdict()
    result.scores["coverage"] = float(known.mean())
    result.counts["gold"], result.missing["gold"] = len(learnt), gold["term"][~known].tolist()
    result.confusions = confusions(gold[known], learnt)


def _score_ratings(result: Evaluation, items: pd.DataFrame, seed: int) -> None:
    known, names = items["value"].notna(), ("spearman", "spearman_low", "spearman_high")
    result.scores |= zip(names, spearman_interval(items, seed), strict=True)
    result.scores["ratings_coverage"] = float(known.mean())
    result.counts["ratings"] = int(known.sum())
    result.missing["ratings"] = items["item"][~known].tolist()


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
    result.scores |= prediction_scores(ranks_of(predictor, stimuli))._asdict()
    result.counts["texts"], result.missing["texts"] = len(stimuli), missing
