"""A model in a few lines: its size, what was read, and the settings."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.corpus import Reading
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.queries.tree_outline import describe
from sortal.wording import counted


def facts_of(model: Parts) -> dict[str, Any]:
    """None of it is text of the corpus."""
    pairs = model.part(Predicability) if model.has(Predicability) else None
    return {
        "headline": _headline(model),
        "read": _what_was_read(model),
        "skipped": model.part(Reading).skipped if model.has(Reading) else [],
        "settings": list(_settings(model.summary.get("settings"))),
        "pairNotes": describe(pairs).splitlines() if pairs else [],
    }


def _headline(model: Parts) -> str:
    if not model.has(Categories):
        counts = model.part(Predicability).counts
        return f"What can be said of {counted(len(counts.objects), 'object')}"
    terms = counted(len(model.part(Terms).names), "term")
    return f"{terms} in {counted(len(model.part(Categories)), 'category', 'categories')}"


def _what_was_read(model: Parts) -> str:
    if not model.has(Reading):
        read = model.summary.get("read", {})
        if not isinstance(rows := read.get("rows"), int):
            return ""
        files = ", ".join(PurePath(name).name for name in read.get("files", [])[:5])
        return f"Learnt from {counted(rows, 'row')}{f' of {files}' * bool(files)}."
    read = model.part(Reading)
    said = (
        f"Learnt from {counted(read.documents, 'document')} with {counted(read.words, 'word')}, "
        f"in which {counted(read.sentences, 'sentence')} counted."
    )
    dropped = [(read.duplicates, "duplicate"), (read.templates, "templated sentence")]
    if listed := " and ".join(counted(*amount) for amount in dropped if amount[0]):
        said += f" Dropped: {listed}."
    if model.has(FeatureTypes):
        types = counted(len(model.part(FeatureTypes)), "feature type")
        said += f" The categories are described by {types}."
    return said


def _settings(settings: Any) -> Iterator[tuple[str, str]]:
    """Those that were set, whatever their group. A pipeline's or encoder's folder is left out."""
    for name, value in settings.items() if isinstance(settings, dict) else ():
        if isinstance(value, dict):
            yield from _settings(value)
            continue
        if isinstance(value, list | tuple):
            value = f"{len(value):,} listed"
        elif isinstance(value, bool):
            value = "yes" if value else "no"
        elif isinstance(value, str) and PurePath(value).is_absolute():
            value = PurePath(value).name
        if value is not None:
            yield name.replace("_", " "), str(value)
