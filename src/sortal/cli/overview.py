"""A model at a glance, in the terminal."""

from rich.padding import Padding
from rich.text import Text

from sortal.cli.console import out
from sortal.cli.pairs_view import describe, show_predicability
from sortal.cli.tables import shown
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.corpus import Reading
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability

_MEMBERS, _TYPES_A_CATEGORY, _WORDS_A_TYPE, _MOST_NAMED = 12, 3, 7, 20


def show_overview(model: Parts, brief: bool = False) -> None:
    """With `brief`, the categories alone, and a few lines about the rest."""
    if model.has(Reading):
        _show_reading(model.part(Reading))
    if model.has(Categories):
        _show_categories(model, brief)
    if model.has(Predicability):
        if brief:
            out.print(describe(model))
        else:
            show_predicability(model)


def _show_reading(read: Reading) -> None:
    out.print(
        f"Read {read.documents:,} documents, {read.words:,} words. {read.sentences:,} sentences "
        f"count; {read.duplicates:,} duplicates were dropped."
    )
    if read.skipped:
        named = [f"{source} ({reason})" for source, reason in read.skipped]
        out.print(f"Files skipped ({len(named):,}): {_some(named)}")


def _show_categories(model: Parts, brief: bool) -> None:
    terms, categories = model.part(Terms), model.part(Categories)
    types = model.part(FeatureTypes) if model.has(FeatureTypes) else None
    with_types = f" and {len(types)} feature types" if types else ""
    out.print(
        f"{len(terms.names):,} terms in {len(categories)} categories{with_types}, "
        f"by the method {categories.method}.\n"
    )
    low_confidence = categories.low_confidence
    for category, label in enumerate(categories.labels):
        members = categories.members[category]
        heading = (f"{categories.ids[category]}. {shown(label)}", "bold")
        out.print(Text.assemble(heading, (f" ({len(members):,})", "dim")))
        names = [terms.names[term] + "?" * bool(low_confidence[term]) for term in members]
        indented(Text(_some(names, _MEMBERS)))
        if types and not brief:
            for feature_type in types.telling(types.associations[category], _TYPES_A_CATEGORY):
                share = types.associations[category, feature_type]
                words = shown(", ".join(types.words_of(feature_type, _WORDS_A_TYPE)))
                indented(
                    Text.assemble((f"{share:4.0%} type {feature_type}: ", "cyan"), (words, "dim"))
                )
    out.print()
    if low_confidence.any():
        out.print(f"A ? marks low confidence: {low_confidence.sum():,} terms.", style="dim")
    if not types:
        out.print(FeatureTypes.ABSENT, style="dim")
    if terms.unmentioned:
        out.print(
            f"No mention, so not placed ({len(terms.unmentioned):,}): {_some(terms.unmentioned)}"
        )
    out.print()


def indented(text: Text) -> None:
    out.print(Padding(text, (0, 0, 0, 3), expand=False))


def _some(names: list[str], most: int = _MOST_NAMED) -> str:
    return shown(", ".join(names[:most])) + ", …" * (len(names) > most)
