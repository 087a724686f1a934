"""The names by which a saved review knows its model again, after any number of updates."""

from sortal.model.categories import Categories
from sortal.model.corpus import Corpus
from sortal.model.parts import Parts
from sortal.model.predicability import Predicability


def own_names(model: Parts) -> set[str]:
    """Every spelling of its terms or, if it has no categories, its predicates."""
    if not model.has(Categories):
        return set(model.part(Predicability).counts.predicates)
    return {name for term in model.part(Corpus).terms for name in (term.name, *term.variants)}
