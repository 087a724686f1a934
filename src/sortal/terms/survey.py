"""Two passes over the spool: which phrases recur, and then how those are written."""

from collections import Counter
from concurrent.futures import Executor
from dataclasses import dataclass, field, fields
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Hashes, Ints, offsets_of, ranges
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.sentences import Sentences
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.tally import Tally
from sortal.evidence.vocabulary import Item
from sortal.terms.abbreviations import definitions_in
from sortal.terms.spans import Spans, candidate_spans, opens_sentence
from sortal.text.spool import Shard, Spool

_MOST_PHRASES = 40_000


class Form(NamedTuple):
    """One way in which a phrase is written."""

    text: str
    lemmas: str  # in lower case, joined by spaces


@dataclass
class Survey:
    """Counts of the recurring phrases' forms, of every lemma, and of defined abbreviations."""

    uses: Counter[Form] = field(default_factory=Counter)
    whole: Counter[Form] = field(default_factory=Counter)
    inside: Counter[Form] = field(default_factory=Counter)  # where a capital would mean something
    words: Counter[str] = field(default_factory=Counter)
    verbs: Counter[str] = field(default_factory=Counter)
    adjectives: Counter[str] = field(default_factory=Counter)
    before_of: Counter[str] = field(default_factory=Counter)
    definitions: Counter[tuple[str, str]] = field(default_factory=Counter)  # short, long


def survey(spool: Spool, language: str, executor: Executor | None) -> Survey:
    """Only phrases that stand whole twice or more are ever held as strings."""
    tally = Tally.merge(spool.map(executor, "Counting phrases", _count_phrases, language))
    floor = 2
    if len(tally.keys) > _MOST_PHRASES:
        floor = max(floor, np.partition(tally.counts, -_MOST_PHRASES)[-_MOST_PHRASES] + 1)
    total, recurring = Survey(), tally.at_least(floor)
    for part in spool.map(executor, "Reading phrases", _survey_shard, language, recurring):
        for counter in fields(Survey):
            getattr(total, counter.name).update(getattr(part, counter.name))
    return total


def _count_phrases(shard: Shard, language: str) -> Tally:
    sentences = shard.load().sentences
    spans = candidate_spans(sentences, language)
    return Tally.of(_phrase_keys(sentences, spans)[spans.whole])


def _survey_shard(shard: Shard, language: str, recurring: Tally) -> Survey:
    sentences = shard.load().sentences
    spans = candidate_spans(sentences, language)
    recurs = recurring.counts_of(_phrase_keys(sentences, spans)) > 0
    spans = Spans(spans.starts[recurs], spans.stops[recurs], spans.whole[recurs])
    written = _span_hashes(sentences.tokens.values.astype(np.uint64), spans)
    _, first, form_of = np.unique(written, return_index=True, return_inverse=True)
    forms = _forms(sentences, spans.starts[first], spans.stops[first])
    inside = ~opens_sentence(sentences.tags)[spans.starts]
    lemmas = [spelling.lower() for spelling in sentences.words.spellings]
    tags = sentences.tags
    return Survey(
        _counted(forms, form_of),
        _counted(forms, form_of[spans.whole]),
        _counted(forms, form_of[inside]),
        _counted(lemmas, sentences.lemmas[~is_one_of(tags, Tag.END, Tag.PUNCTUATION)]),
        _counted(lemmas, sentences.lemmas[tags == Tag.VERB]),
        _counted(lemmas, sentences.lemmas[tags == Tag.ADJECTIVE]),
        _counted(lemmas, sentences.lemmas[np.roll(sentences.has_lemma({"of"}), -1)]),
        definitions_in(sentences),
    )


def _phrase_keys(sentences: Sentences, spans: Spans) -> Hashes:
    lowered = hash_names(map(str.lower, sentences.words.spellings))
    return _span_hashes(lowered[sentences.lemmas], spans)


def _span_hashes(token_hashes: Hashes, spans: Spans) -> Hashes:
    lengths, tokens = spans.stops - spans.starts, ranges(spans.starts, spans.stops)
    placed = combine(token_hashes[tokens], tokens - np.repeat(spans.starts, lengths))
    return np.add.reduceat(placed, offsets_of(lengths)[:-1])


def _forms(sentences: Sentences, starts: Ints, stops: Ints) -> list[Form]:
    tokens, words = ranges(starts, stops), sentences.words
    spellings = np.array(words.spellings, object)
    spaces = np.where(words.spaced[sentences.tokens.values[tokens]], " ", "").astype(object)
    written = (spaces + spellings[sentences.forms[tokens]]).tolist()
    lemmas = spellings[sentences.lemmas[tokens]].tolist()
    edges = offsets_of(stops - starts).tolist()
    return [
        Form("".join(written[span]).lstrip(), " ".join(lemmas[span]).lower())
        for span in map(slice, edges, edges[1:])
    ]


def _counted(items: list[Item], positions: Ints) -> Counter[Item]:
    counts = np.bincount(positions)
    used, counter = np.flatnonzero(counts), Counter[Item]()
    for position, count in zip(used.tolist(), counts[used].tolist(), strict=True):
        counter[items[position]] += count
    return counter
