"""The paper's Figures 3 to 5, from our runs."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sortal import plot
from sortal.evaluation.bcf_paper.split import CONDITIONS
from sortal.evaluation.bcf_paper.tables import Runs
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.predictors import MixturePredictor
from sortal.model_api import Model
from sortal.outputs.islands import COLOURS
from sortal.outputs.plots.lettering import clipped, listed

_GRAPH_CATEGORIES, _TOP_RANKS, _SHOWN = 12, 20, 5
_PAPERS_EXAMPLE = "clothing"
_WIDTH_INCHES, _LINE_EMS = 7.5, 56


def graph_figure(model: Model) -> Figure:
    """Figure 3: the largest categories, linked to their feature types."""
    figure = plot.graph(model, most=_GRAPH_CATEGORIES).get_figure()
    assert isinstance(figure, Figure)
    pyplot.close(figure)  # it can still be saved, and pyplot no longer holds it
    return figure


def rank_figure(runs: Runs) -> Figure:
    """Figure 4: how often the right term is among the first guesses."""
    figure, tops = Figure((_WIDTH_INCHES, 3.4), layout="constrained"), np.arange(1, _TOP_RANKS + 1)
    for ax, condition in zip(figure.subplots(1, 2, sharey=True), CONDITIONS, strict=True):
        for (method, own), colour, marker in zip(runs.items(), COLOURS, "os^D", strict=False):
            shares = np.array([(run.ranks[condition][:, None] <= tops).mean(axis=0) for run in own])
            ax.plot(tops, shares.mean(axis=0), c=colour, marker=marker, ms=3, label=method)
            ax.fill_between(tops, shares.min(axis=0), shares.max(axis=0), fc=colour, alpha=0.2)
        ax.set(title=condition, xlabel="rank", xticks=[1, 5, 10, 15, 20])
        ax.spines[["top", "right"]].set_visible(False)
    figure.axes[0].set(ylabel="share of test stimuli at or above", ylim=(0, None))
    figure.legend(
        *ax.get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False
    )
    return figure


def feature_type_figure(models: Mapping[str, Model], gold: pd.Series) -> Figure:
    """Figure 5: each method's feature types for clothing, or else the largest gold category."""
    names = gold.str.casefold()
    example = _PAPERS_EXAMPLE if (names == _PAPERS_EXAMPLE).any() else names.mode().iloc[0]
    figure = Figure((_WIDTH_INCHES, 1.55 * len(models) + 0.4), layout="constrained")
    figure.suptitle(f"The learnt category with the most of {example.upper()}", parse_math=False)
    for ax, (method, model) in zip(figure.subplots(len(models)), models.items(), strict=True):
        categories = model.part(Categories)
        category = int(np.bincount(categories.category_of[names == example]).argmax())
        members = [model.part(Terms).names[term] for term in categories.members[category]]
        heading = f"{method}: {listed(members, _LINE_EMS - 8)}"
        ax.set_title(heading, loc="left", size=9, parse_math=False)
        _draw_word_lists(ax, _word_lists(model, category))
    return figure


def _word_lists(model: Model, category: int) -> list[list[str]]:
    """A category's strongest feature types; for BayesCat, which has none, its likeliest words."""
    if model.has(FeatureTypes):
        types = model.part(FeatureTypes)
        weights = types.associations[category]
        strongest = np.argsort(-weights, kind="stable")[:_SHOWN]
        return [types.words_of(row, _SHOWN) for row in strongest if weights[row] > 0]
    predictor = model.part(MixturePredictor)
    own = predictor.term_weights[model.part(Categories).members[category]].sum(axis=0).argmax()
    words = np.argsort(-predictor.word_log_probabilities[:, own], kind="stable")[:_SHOWN]
    return [[predictor.words[word] for word in words]]


def _draw_word_lists(ax: Axes, lists: list[list[str]]) -> None:
    for place, words in enumerate(lists):
        ax.axvspan(place + 0.03, place + 0.97, fc="0.94")
        lines = "\n".join(clipped(word, _LINE_EMS / _SHOWN - 1) for word in words)
        ax.text(place + 0.5, 0.5, lines, ha="center", va="center", size=9, parse_math=False)
    ax.set_xlim(0, _SHOWN)
    ax.set_axis_off()
