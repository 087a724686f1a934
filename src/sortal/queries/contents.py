"""What a model holds, in one line."""

from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability
from sortal.wording import counted


def contents_of(model: Parts) -> str:
    held = []
    if model.has(Categories):
        terms, categories = len(model.part(Terms).names), model.part(Categories)
        kinds = counted(len(categories), "category", "categories")
        held.append(f"{counted(terms, 'term')} in {kinds} by {categories.method}")
    if model.has(FeatureTypes):
        held.append(counted(len(model.part(FeatureTypes)), "feature type"))
    if model.has(Predicability):
        counts = model.part(Predicability).counts
        objects = counted(len(counts.objects), "object")
        held.append(f"predicability of {objects} by {counted(len(counts.predicates), 'predicate')}")
    return ", ".join(held)
