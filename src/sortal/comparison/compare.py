"""`sortal.compare`."""

from typing import TYPE_CHECKING

import pandas as pd

from sortal.comparison.categories import category_changes
from sortal.comparison.features import feature_changes
from sortal.comparison.sides import Sides
from sortal.errors import InputError
from sortal.files import PathLike
from sortal.model.categories import Categories, Terms
from sortal.model.comparison import Changes
from sortal.model.corpus import Corpus, Reading
from sortal.model_api import Model, opened
from sortal.wording import counted
from sortal.workers import on_one_thread

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FIRST_COLUMNS = ["term", "flagged", "change", "p", "q", "gained", "lost", "moved"]


class Comparison(Changes):
    """The changes, with their plot and their page."""

    def plot(self, *, ax: "Axes | None" = None, most: int = 20) -> "Axes":
        """The most changed terms, each between the words that it lost and those that it gained."""
        from sortal.plot import changes

        return changes(self, ax=ax, most=most)

    def report(self, path: PathLike, *, title: str = "What changed") -> None:
        """Write one HTML file. It holds sentences of both corpora."""
        from sortal.outputs.report.changes import write_changes

        write_changes(self, path, title)


def compare(
    before: Model | PathLike, after: Model | PathLike, *, fdr: float = 0.05, seed: int = 0
) -> Comparison:
    """What changed between two models of text.

    Args:
        before: The earlier model, or its file.
        after: The later model, or its file.
        fdr: The share of the flagged terms that may be flagged by chance.
        seed: The seed of the random re-splits.
    """
    if not 0.001 <= fdr < 1:
        raise InputError(f"--fdr takes a share from 0.001 to below 1, such as 0.05, not {fdr}.")
    old, new = opened(before), opened(after)
    language = _common_language(old, new)
    names = [set(model.part(Terms).names) for model in (old, new)]
    if not (terms := sorted(names[0] & names[1])):
        raise InputError("The models have no term in common. Learn both with the same --terms.")
    links, places = category_changes(old, new, terms)
    sides = Sides.of(old.part(Corpus), new.part(Corpus), terms, language)
    table = on_one_thread(feature_changes, sides, fdr, seed).merge(places, on="term")
    table = table[_FIRST_COLUMNS + list(table.columns.drop(_FIRST_COLUMNS))]
    table = table.sort_values(["flagged", "change"], ascending=False, kind="stable")
    notes = [_on_terms(names, table), _on_tests(table, sides, fdr), _on_categories(links, table)]
    if old.part(Reading).settings.text.tagger != new.part(Reading).settings.text.tagger:
        notes.append("The models had different taggers, which can itself be flagged as a change.")
    compared = [_on_model("first", old), _on_model("second", new)]
    lone = [sorted(own.difference(terms)) for own in names]
    return Comparison(table.reset_index(drop=True), links, notes, compared, lone)


def _common_language(*models: Model) -> str:
    if not all(model.has(Categories) for model in models):
        raise InputError(
            "Only categories and their terms are compared, and a model here has none. "
            "Both must come from `sortal learn`, without `--only predicability`."
        )
    first, second = (model.part(Reading).settings.text.language for model in models)
    if first != second:
        raise InputError(f"The models differ in --language: '{first}' and '{second}'.")
    return first


def _on_model(which: str, model: Model) -> str:
    read, name = model.part(Reading), f", {model.file_name}," * bool(model.file_name)
    sizes = f"{counted(read.documents, 'document')} with {counted(read.words, 'word')}"
    return f"The {which} model{name} was learnt from {sizes}."


def _on_terms(names: list[set[str]], table: pd.DataFrame) -> str:
    first, second = (len(own) - len(table) for own in names)
    apart = f"; {first:,} only in the first, and {second:,} only in the second"
    return f"{counted(len(table), 'term')} in both models{apart * bool(first or second)}."


def _on_tests(table: pd.DataFrame, sides: Sides, fdr: float) -> str:
    tested, flagged = int(table["p"].notna().sum()), int(table["flagged"].sum())
    if not tested:
        return "No term could be tested: the models have too little text that they do not share."
    note = (
        f"{flagged:,} of the {tested:,} that could be tested changed by more than chance, "
        f"at a false discovery rate of {100 * fdr:g}%."
    )
    if sides.by_document:
        return note
    return f"{note} With so few documents, sentences were re-split: a change of topic is a change."


def _on_categories(links: pd.DataFrame, table: pd.DataFrame) -> str:
    counts = []
    for kind in ("matched", "split", "merged", "new", "gone"):
        side = "category_after" if kind in ("merged", "new") else "category_before"
        if count := links.loc[links["change"] == kind, side].nunique():
            counts.append(f"{count:,} {'formed by merging' if kind == 'merged' else kind}")
    return f"Categories: {', '.join(counts)}. {counted(int(table['moved'].sum()), 'term')} moved."
