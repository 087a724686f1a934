"""What the explorer shows of terms, categories and feature types. They refer by position."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from sortal.evidence.arrays import Floats, Ints, rank_in_group
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.descriptions import Examples, Features
from sortal.model.parts import Parts
from sortal.model.pins import Pins
from sortal.outputs.islands import COLOURS, Islands, centroids, lay_out
from sortal.outputs.links import LINKS_A_CATEGORY, links_of
from sortal.outputs.report.page import columns
from sortal.queries.entry import Entries, Entry

SENTENCE_BYTES = 8_000_000  # past this, each term has fewer sentences, but never none
_NEAR_CATEGORIES, _SHARED_WORDS, _CORE_MEMBERS, _TERMS_A_TYPE, _CATEGORIES_A_TYPE = 4, 20, 50, 24, 8

Record = dict[str, Any]


def text_data(model: Parts, sentences: bool) -> Record:
    categories = model.part(Categories)
    islands, terms = lay_out(categories), _Terms(model, sentences)
    data = {
        "colours": COLOURS,
        "terms": columns(terms.records(islands)),
        "sources": list(terms.sources),
        "unmentioned": model.part(Terms).unmentioned,
        "pinned": sorted(Pins.of(model).category_of),
        "excluded": Pins.of(model).excluded,
        "categories": columns(_categories(model, islands)),
    }
    if model.has(FeatureTypes):
        types = model.part(FeatureTypes)
        graph = links_of(types, np.arange(len(categories)))
        data["types"] = columns(_types(types, model.part(Terms).mentions))
        data["graph"] = {"left": graph.categories.tolist(), "right": graph.feature_types.tolist()}
    return data


class _Terms:
    def __init__(self, model: Parts, sentences: bool) -> None:
        self._model, self._has_sentences = model, sentences
        self._most_sentences = _sentences_a_term(model.part(Examples)) if sentences else 0
        self._position = {name: term for term, name in enumerate(model.part(Terms).names)}
        self.sources: dict[str, int] = {}

    def records(self, islands: Islands) -> Iterator[Record]:
        model = self._model
        entries, categories = Entries(model), model.part(Categories)
        types = model.part(FeatureTypes) if model.has(FeatureTypes) else None
        for term, place in enumerate(islands.places):
            entry = entries[term]
            yield {
                "name": entry.term,
                "variants": entry.variants,
                "mentions": entry.mentions,
                "kind": entry.kind,
                "category": int(categories.category_of[term]),
                "second": int(categories.second_choice[term]),
                "typicality": round(entry.typicality, 2),
                "confidence": round(entry.confidence, 2),
                "doubtful": int(entry.low_confidence),
                **_place(place),
                **self._evidence(entry, types.term_associations[term] if types else None),
            }

    def _evidence(self, entry: Entry, shares: Floats | None) -> Record:
        def share_of(feature_type: int) -> float | None:
            if shares is None or feature_type < 0:
                return None
            return round(float(shares[feature_type]), 2)

        position = self._position
        return {
            "neighbours": [position[name] for name in entry.neighbours],
            "features": [
                (g.feature_type, share_of(g.feature_type), g.words) for g in entry.features
            ],
            "contrasts": [(position[c.neighbour], c.own, c.theirs) for c in entry.contrasts],
            "broader": [
                (position[link.term], link.evidence, *self._stating(link.sentence, link.source))
                for link in entry.broader
            ],
            "sentences": [
                (ex.before, ex.mention, ex.after, self._source(ex.source), ex.feature_type)
                for ex in entry.examples[: self._most_sentences]
            ],
        }

    def _stating(self, sentence: str, source: str) -> tuple[str, int] | tuple[()]:
        return (sentence, self._source(source)) if sentence and self._has_sentences else ()

    def _source(self, source: str) -> int:
        return self.sources.setdefault(source, len(self.sources))


def _sentences_a_term(examples: Examples) -> int:
    fields = zip(examples.before, examples.mention, examples.after, examples.sources, strict=True)
    sizes = np.array([len("".join(row).encode()) for row in fields], int)
    rows = examples.of_term
    by_rank = np.bincount(rank_in_group(rows.row_of_value()), sizes[rows.values])
    return max(int((by_rank.cumsum() <= SENTENCE_BYTES).sum()), 1)


def _categories(model: Parts, islands: Islands) -> Iterator[Record]:
    categories, means = model.part(Categories), centroids(model.part(Categories))
    types = model.part(FeatureTypes) if model.has(FeatureTypes) else None
    for category, label in enumerate(categories.labels):
        members, near = categories.members[category], np.argsort(-means @ means[category])
        shares = types.associations[category] if types else np.empty(0)
        yield {
            "id": int(categories.ids[category]),
            "label": label,
            "members": members.tolist(),
            "types": _weighted(types.telling(shares, LINKS_A_CATEGORY), shares) if types else [],
            "words": _shared_words(model.part(Features), members[:_CORE_MEMBERS]),
            "near": near[near != category][:_NEAR_CATEGORIES].tolist(),
            "colour": int(islands.colours[category]),
            "radius": round(float(islands.radii[category]), 2),
            **_place(islands.centres[category]),
        }


def _shared_words(features: Features, members: Ints) -> list[str]:
    """The words that mark most members."""
    uses = Counter(features.of_term.take(members).values.tolist()).most_common(_SHARED_WORDS)
    return [features.words[word] for word, count in uses if count >= min(len(members), 2)]


def _types(types: FeatureTypes, mentions: Ints) -> Iterator[Record]:
    for position, label in enumerate(types.labels):
        by_category, by_term = types.associations[:, position], types.term_associations[:, position]
        weights = types.word_weights[types.top_words.span(position)].astype(float).round(4)
        yield {
            "label": label,
            "share": round(float(types.shares[position]), 4),
            "words": types.words_of(position, len(weights)),
            "weights": weights.tolist(),
            "categories": _weighted(_strongest(by_category, _CATEGORIES_A_TYPE), by_category),
            "terms": _strongest(by_term * np.log1p(mentions), _TERMS_A_TYPE).tolist(),
        }


def _strongest(scores: Floats, most: int) -> Ints:
    order = np.argsort(-scores, kind="stable")[:most]
    return order[scores[order] > 0.05 * scores.max()]


def _weighted(positions: Ints, weights: Floats) -> list[tuple[int, float]]:
    ordered = sorted(positions.tolist(), key=lambda position: -weights[position])
    return [(position, round(float(weights[position]), 3)) for position in ordered]


def _place(place: complex) -> Record:
    return {"x": round(float(place.real), 2), "y": round(float(place.imag), 2)}
