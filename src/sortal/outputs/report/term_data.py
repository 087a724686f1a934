"""What the explorer shows of each term. Terms, categories and common strings go by position."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from sortal.evidence.arrays import Floats, Ints, rank_in_group
from sortal.evidence.vocabulary import positions_in
from sortal.model.broader import PINNED
from sortal.model.categories import Categories, FeatureTypes, Terms
from sortal.model.corpus import Corpus
from sortal.model.descriptions import Descriptions, Examples
from sortal.model.parts import Parts
from sortal.outputs.report.page import Record, columns
from sortal.queries.entry import Entries, Entry
from sortal.queries.features import Sense, quoted

SENTENCE_BYTES = 5_000_000  # past this, each term has fewer examples, but never none
MOST_QUOTES = 30_000  # the lines of all concordances together, though each term has one at least


class TermData:
    def __init__(self, model: Parts, sentences: bool) -> None:
        self._model, self._has_sentences = model, sentences
        self._most_sentences = _sentences_a_term(model.part(Examples)) if sentences else 0
        self._position = {name: term for term, name in enumerate(model.part(Terms).names)}
        self._category = {known: at for at, known in enumerate(model.part(Categories).ids.tolist())}
        self.strings: dict[str, int] = {}

    def columns(self) -> Record:
        table = columns(self._records())
        quotes = iter(self._quotes(list(chain.from_iterable(table["quotes"]))))
        table["quotes"] = [list(islice(quotes, len(rows))) for rows in table["quotes"]]
        return table

    def _records(self) -> Iterator[Record]:
        model = self._model
        categories = model.part(Categories)
        types = model.part(FeatureTypes) if model.has(FeatureTypes) else None
        mentions = _mentions_by_term(model) if self._has_sentences and model.has(Corpus) else None
        most = max(MOST_QUOTES // len(self._position), 1)
        for term, entry in enumerate(Entries(model)):
            rows = [] if mentions is None else _quoted_rows(entry, mentions[term], most)
            places = {row: at for at, row in enumerate(rows)}
            is_shown = self._has_sentences or entry.definition_source == PINNED
            yield {
                "name": entry.term,
                "variants": entry.variants,
                "mentions": entry.mentions,
                "isInstance": entry.is_instance,
                "definition": entry.definition * is_shown,
                "definedIn": self._string(entry.definition_source * is_shown),
                "category": int(categories.category_of[term]),
                "second": int(categories.second_choice[term]),
                "typicality": round(entry.typicality, 2),
                "confidence": round(entry.confidence, 2),
                "doubtful": int(entry.low_confidence),
                "senses": [self._sense(sense, places) for sense in entry.senses],
                "quotes": rows,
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
                (
                    position[link.term],
                    link.evidence,
                    link.confidence and round(link.confidence, 2),
                    link.sentence * self._has_sentences,
                    self._string(link.source * self._has_sentences),
                )
                for link in entry.broader
            ],
            "sentences": [
                (ex.before, ex.mention, ex.after, self._string(ex.source), ex.feature_type)
                for ex in entry.examples[: self._most_sentences]
            ],
        }

    def _sense(self, sense: Sense, places: dict[int, int]) -> tuple[object, ...]:
        """A sentence goes by its place in the term's concordance."""

        def among(rows: list[int]) -> list[int]:
            return [places[row] for row in rows if row in places]

        features = [
            (self._string(f.word), self._string(f.heading), f.mentions, *among(f.examples)[:1])
            for f in sense.features
        ]
        category = self._category[sense.category[0]] if sense.category else -1
        return round(sense.share, 2), category, sense.words, features, among(sense.examples)

    def _quotes(self, rows: list[int]) -> Iterator[tuple[str, str, str, int, int]]:
        numbers = [1] * len(rows)
        if self._model.has(Descriptions):
            senses = self._model.part(Descriptions).senses
            numbers = senses.numbers[senses.of_mention[rows]].tolist()
        for quote, number in zip(quoted(self._model, rows), numbers, strict=True):
            yield quote.before, quote.mention, quote.after, self._string(quote.source), number

    def _string(self, text: str) -> int:
        return self.strings.setdefault(text, len(self.strings))


def _mentions_by_term(model: Parts) -> list[Ints]:
    sample, names = model.part(Corpus).evidence.sample, model.part(Terms).names
    terms = positions_in(names, sample.terms)[sample.mentions.term_ids]
    rows = np.flatnonzero((terms >= 0) & (sample.mentions.stops > sample.mentions.starts))
    rows = rows[np.argsort(terms[rows], kind="stable")]
    return np.split(rows, np.searchsorted(terms[rows], np.arange(1, len(names))))


def _quoted_rows(entry: Entry, mentions: Ints, most: int) -> list[int]:
    """The mentions that tell a term's senses apart, then those that say a feature, then any."""
    of_senses = [row for sense in entry.senses for row in sense.examples[:2]]
    features = (feature for sense in entry.senses for feature in sense.features)
    of_features = [row for feature in features if feature.mentions for row in feature.examples[:1]]
    spread = mentions[:: max(len(mentions) // most, 1)].tolist()
    wanted = [*of_senses * (len(entry.senses) > 1), *of_features, *spread]
    return sorted(islice(dict.fromkeys(wanted), most))


def _sentences_a_term(examples: Examples) -> int:
    fields = zip(examples.before, examples.mention, examples.after, examples.sources, strict=True)
    sizes = np.array([len("".join(row).encode()) for row in fields], int)
    rows = examples.of_term
    by_rank = np.bincount(rank_in_group(rows.row_of_value()), sizes[rows.values])
    return max(int((by_rank.cumsum() <= SENTENCE_BYTES).sum()), 1)
