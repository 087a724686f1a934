"""The parts that say what terms and categories are. Here a user's pins override what is learnt."""

from dataclasses import replace

from sortal.evidence.text import TextEvidence
from sortal.evidence.vocabulary import positions_in
from sortal.model.broader import Groups
from sortal.model.categories import Categories, FeatureTypes
from sortal.model.parts import Part
from sortal.model.pins import Pins
from sortal.taxonomy.broader import Taxonomy
from sortal.taxonomy.definitions import definitions_of
from sortal.taxonomy.labels import category_labels, feature_type_labels, group_names


def taxonomy_parts(
    evidence: TextEvidence,
    language: str,
    given_labels: dict[int, str],
    pins: Pins,
    categories: Categories,
    types: FeatureTypes | None,
) -> list[Part]:
    """Broader terms, definitions and groups, and the categories and types with their labels."""
    sample = evidence.sample.of_mentioned_terms()
    mentions = evidence.mention_counts[positions_in(evidence.sample.terms, sample.terms)]
    taxonomy = Taxonomy(sample, categories, language, pins.broader)
    labels = category_labels(taxonomy, categories, mentions)
    parts = [
        replace(categories, labels=_with_given(labels, categories.ids.tolist(), given_labels)),
        Groups(group_names(taxonomy, categories, mentions)),
        taxonomy.broader_terms(),
        definitions_of(sample.terms, mentions, evidence.definitions, pins.definitions),
    ]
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
