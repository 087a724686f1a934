"""A model at a glance, in the terminal."""

import re
from collections import Counter
from textwrap import shorten

from rich.text import Text

from sortal.model.broader import BroaderTerms
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.corpus import Reading
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.model.triples import has_schema
from sortal.outputs.terminal.console import out, shown
from sortal.outputs.terminal.predicability import describe, show_predicability
from sortal.outputs.terminal.prose import indented, some
from sortal.queries.entry import definitions_of, groups_of
from sortal.wording import counted

_MEMBERS, _TYPES_A_CATEGORY, _WORDS_A_TYPE, _BROADER = 12, 3, 7, 5
_TEMPLATE_WIDTH = 140


def show_overview(model: Parts, brief: bool = False) -> None:
    """With `brief`, the categories alone, and a few lines about the rest."""
    if model.has(Reading):
        _show_reading(model.part(Reading), brief)
    if model.has(Categories):
        _show_categories(model, brief)
    if model.has(Predicability):
        if brief:
            out.print(describe(model))
        else:
            if has_schema(model):
                from sortal.outputs.terminal.schema import show_schema

                show_schema(model)
            show_predicability(model)


def _show_reading(read: Reading, brief: bool) -> None:
    dropped = [
        counted(number, kind)
        for number, kind in ((read.duplicates, "duplicate"), (read.templates, "template sentence"))
        if number
    ]
    share = (read.duplicates + read.templates) / (read.duplicates + read.templates + read.sentences)
    out.print(
        f"Read {counted(read.documents, 'document')}, {counted(read.words, 'word')}. "
        f"Kept {counted(read.sentences, 'sentence')}"
        + (f"; dropped {' and '.join(dropped)} ({share:.1%})." if dropped else ".")
    )
    for sentence, alike in [] if brief else read.template_examples:
        example = shorten(shown(sentence), _TEMPLATE_WIDTH, placeholder=" …")
        indented(Text(f"{alike:,} like: {example}", "dim"))
    if read.skipped:
        named = [f"{source} ({reason})" for source, reason in read.skipped]
        out.print(f"Files skipped ({len(named):,}): {some(named, 3)}")


def _show_categories(model: Parts, brief: bool) -> None:
    terms, categories = model.part(Terms), model.part(Categories)
    types = model.part(FeatureTypes) if model.has(FeatureTypes) else None
    found = ", found in the text," * model.part(Reading).discovered
    with_types = f" and {counted(len(types), 'feature type')}" if types else ""
    out.print(
        f"{counted(len(terms.names), 'term')}{found} in "
        f"{counted(len(categories), 'category', 'categories')}{with_types}, "
        f"by the method {categories.method}."
    )
    if found_again := categories.replication:
        out.print(
            "Two halves of the text agree on which terms are alike with a correlation of "
            f"{found_again.agreement:.2f}, where chance gives up to {found_again.by_chance:.2f}."
            + " The categories cannot be told from chance."
            * (not found_again.beats_chance)
        )
    out.print()
    for group, rows in _by_group(categories, groups_of(model)):
        if group:
            size = int(categories.members.lengths[rows].sum())
            sizes = f" ({counted(len(rows), 'category', 'categories')}, {counted(size, 'term')})"
            out.print(Text.assemble((f"Group: {shown(group)}", "bold underline"), (sizes, "dim")))
        elif len(rows) < len(categories):
            out.print("In no group", style="bold underline")
        for category in rows:
            _show_category(terms, categories, category)
            if types and not brief:
                _show_types(types, category)
        out.print()
    if unsure := int(categories.low_confidence.sum()):
        out.print(f"A ? marks low confidence: {counted(unsure, 'term')}.", style="dim")
    if not types:
        out.print(FeatureTypes.ABSENT, style="dim")
    _show_broader(terms, model.part(BroaderTerms))
    if defined := sum(map(bool, definitions_of(model).sentences)):
        out.print(f"Definitions: {defined:,} (`sortal export MODEL glossary`).")
    if terms.unmentioned:
        out.print(
            f"No mention, so not placed ({len(terms.unmentioned):,}): {some(terms.unmentioned)}"
        )
    out.print()


def _by_group(categories: Categories, groups: list[str]) -> list[tuple[str, list[int]]]:
    """The group with the most terms comes first, and the categories that are in none come last."""
    rows_of: dict[str, list[int]] = {}
    for row, group in enumerate(groups):
        rows_of.setdefault(group, []).append(row)
    sizes = categories.members.lengths
    return sorted(rows_of.items(), key=lambda item: (not item[0], -sizes[item[1]].sum()))


def _show_category(terms: Terms, categories: Categories, row: int) -> None:
    members, low_confidence = categories.members[row], categories.low_confidence
    heading = (f"{categories.ids[row]}. {shown(categories.labels[row])}", "bold")
    out.print(Text.assemble(heading, (f" ({counted(len(members), 'term')})", "dim")))
    names = [terms.names[at] + "?" * bool(low_confidence[at]) for at in members[: _MEMBERS + 1]]
    indented(Text(some(names, _MEMBERS)))


def _show_types(types: FeatureTypes, category: int) -> None:
    for feature_type in types.telling(types.associations[category], _TYPES_A_CATEGORY):
        share = types.associations[category, feature_type]
        label, words = types.labels[feature_type], types.words_of(feature_type, _WORDS_A_TYPE)
        named = set(re.split("[:,] ", label))
        more = "".join(f", {word}" for word in words if word not in named)
        indented(
            Text.assemble(
                (shown(f"{share:4.0%} type {feature_type}: {label}"), "cyan"), (shown(more), "dim")
            )
        )


def _show_broader(terms: Terms, links: BroaderTerms) -> None:
    narrower = Counter(terms.names[term] for term in links.of_term.values)
    if narrower:
        main = [f"{name} ({count:,})" for name, count in narrower.most_common()]
        out.print(
            f"Broader terms: {counted(narrower.total(), 'link')}, to {some(main, _BROADER)} "
            "(`sortal export MODEL broader`)."
        )
