"""A model at a glance, in a notebook: plain HTML with no script."""

from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.parts import Parts
from sortal.outputs.report.facts import facts_of
from sortal.outputs.report.page import template

_CATEGORIES, _MEMBERS, _TYPES, _WORDS = 30, 8, 2, 6


def summary_html(model: Parts) -> str:
    rows, left_out = [], 0
    if model.has(Categories):
        categories = model.part(Categories)
        rows = [_row(model, category) for category in range(min(len(categories), _CATEGORIES))]
        left_out = len(categories) - len(rows)
    return template("summary.html").render(
        **facts_of(model), rows=rows, left_out=left_out, has_types=model.has(FeatureTypes)
    )


def _row(model: Parts, category: int) -> dict[str, object]:
    names, categories = model.part(Terms).names, model.part(Categories)
    members, words = categories.members[category], []
    if model.has(FeatureTypes):
        types = model.part(FeatureTypes)
        telling = types.telling(types.associations[category], _TYPES)
        words = [types.words_of(feature_type, _WORDS) for feature_type in telling]
    return {
        "id": categories.ids[category],
        "label": categories.labels[category],
        "size": len(members),
        "members": [names[term] for term in members[:_MEMBERS]],
        "types": words,
    }
