"""The parts that say what kinds of things the terms and categories are."""

from dataclasses import replace

from sortal.model.broader import Groups
from sortal.model.categories import Categories, FeatureTypes
from sortal.model.parts import Part
from sortal.model.pins import Pins
from sortal.settings import LearnSettings
from sortal.taxonomy.broader import Clues, Taxonomy
from sortal.taxonomy.labels import category_labels, feature_type_labels, group_names
from sortal.text.term_evidence import TermEvidence


def taxonomy_parts(
    evidence: TermEvidence,
    clues: Clues,
    categories: Categories,
    types: FeatureTypes | None,
    settings: LearnSettings,
    given_labels: dict[int, str],
    pins: Pins,
) -> list[Part]:
    """Broader terms and groups, and the categories and types with their labels."""
    sample, mentions, language = evidence.sample, evidence.mentions, settings.text.language
    taxonomy = Taxonomy(sample, clues, categories, language, pins.broader)
    labels = category_labels(taxonomy, categories, mentions)
    categories = replace(
        categories, labels=_with_given(labels, categories.ids.tolist(), given_labels)
    )
    parts = [categories, Groups(group_names(taxonomy, categories)), taxonomy.broader_terms()]
    if types:
        labels = feature_type_labels(taxonomy.statements, types, language)
        parts.append(replace(types, labels=labels))
    return parts


def _with_given(labels: list[str], ids: list[int], given: dict[int, str]) -> list[str]:
    """A learnt label gains its category's id if a given one is the same."""
    taken = {given[known] for known in ids if given.get(known)}
    return [
        given.get(known) or (f"{label} ({known})" if label in taken else label)
        for known, label in zip(ids, labels, strict=True)
    ]
