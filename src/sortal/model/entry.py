"""All that a model says about one term."""

from dataclasses import dataclass
from difflib import get_close_matches

from sortal.errors import InputError
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.corpus import WordForms
from sortal.model.descriptions import Examples, Features
from sortal.model.parts import Parts

_NEIGHBOURS = 8


@dataclass(frozen=True)
class Entry:
    term: str
    mentions: int
    category: int
    label: str
    typicality: float
    confidence: float
    neighbours: list[str]
    features: list[tuple[str, list[str]]]
    examples: list[tuple[str, str, str, str]]


def find_term(model: Parts, name: str) -> int | None:
    """A term's position, by its own spelling, a variant, another letter case or an inflection."""
    terms = model.part(Terms)
    if name in terms.names:
        return terms.names.index(name)
    spellings = zip(terms.names, terms.variants, strict=True)
    folded = {
        spelling.lower(): term
        for term, (own, variants) in enumerate(spellings)
        for spelling in (*variants, own)
    }
    if name.lower() in folded:
        return folded[name.lower()]
    return folded.get(model.part(WordForms).lemma_of(name).lower())


def entry_of(model: Parts, name: str) -> Entry:
    terms, categories, term = model.part(Terms), model.part(Categories), find_term(model, name)
    if name in terms.unmentioned:
        raise InputError(f"The corpus has no mention of '{name}', so the model says nothing of it.")
    if term is None:
        near = ", ".join(get_close_matches(name, terms.names))
        raise InputError(
            f"The model has no term '{name}'." + f" The nearest are: {near}." * bool(near)
        )
    category, features, examples = (
        categories.category_of[term],
        model.part(Features),
        model.part(Examples),
    )
    grouped: dict[str, list[str]] = {}
    span = features.of_term.span(term)
    for word, feature_type in zip(
        features.of_term[term], features.feature_types[span], strict=True
    ):
        label = model.part(FeatureTypes).labels[feature_type] if feature_type >= 0 else "features"
        grouped.setdefault(label, []).append(features.words[word])
    return Entry(
        terms.names[term],
        int(terms.mentions[term]),
        int(categories.ids[category]),
        categories.labels[category],
        float(categories.typicality[term]),
        float(categories.confidence[term]),
        [terms.names[other] for other in categories.neighbours(term, _NEIGHBOURS)],
        list(grouped.items()),
        [
            (
                examples.before[row],
                examples.mention[row],
                examples.after[row],
                examples.sources[row],
            )
            for row in examples.of_term[term]
        ],
    )
