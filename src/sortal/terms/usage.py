"""How the text uses each term of a list, by the matcher that learning uses too."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from sortal.evidence.arrays import Ints
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.mentions import Mentions
from sortal.evidence.sentences import Sentences
from sortal.evidence.tally import Tally
from sortal.evidence.term import Term
from sortal.text.lists import noun_lists
from sortal.text.matching import TermMatcher
from sortal.text.phrases import Phrases
from sortal.text.spool import Shard, Spool

_SLOT_BITS = 20
_FURTHEST_PARTNER = 3  # places apart in a list


class Usage(NamedTuple):
    """An entry for each term."""

    mentions: Ints
    documents: Ints
    settings: Ints  # distinct pairs of the tokens before and after: boilerplate has few
    partners: Ints  # distinct terms that it is listed with


def usage_of(
    spool: Spool, terms: Sequence[Term], language: str, executor: Executor | None
) -> Usage:
    names, matcher = [term.name for term in terms], TermMatcher(terms, language)
    counts = np.zeros((2, len(terms)), np.int64)

    def tallies() -> Iterator[Tally]:
        for some, met in spool.map(executor, "Weighing terms", _shard_usage, names, matcher):
            np.add(counts, some, out=counts)
            yield met

    slots = (Tally.merge(tallies()).keys & (1 << _SLOT_BITS) - 1).astype(np.int64)
    return Usage(*counts, *np.bincount(slots, minlength=counts.size).reshape(2, -1))


def _shard_usage(shard: Shard, names: list[str], matcher: TermMatcher) -> tuple[Ints, Tally]:
    """Mentions and documents; and keys that hold a term's slot, under a hash of what it met."""
    sentences = shard.load().sentences
    mentions = matcher.find(sentences)
    terms = mentions.term_ids.astype(np.int64)
    documents = sentences.document_of[sentences.sentence_of_token[mentions.starts]]
    in_documents = np.unique(documents.astype(np.int64) * len(names) + terms) % len(names)
    counts = np.stack([np.bincount(some, minlength=len(names)) for some in (terms, in_documents)])
    hashes = hash_names(sentences.words.spellings)[sentences.lemmas]
    settings = combine(hashes[mentions.starts - 1], hashes[mentions.stops])
    listed, partners = _list_partners(sentences, mentions, names)
    slots = np.concatenate([terms, len(names) + listed]).astype(np.uint64)
    met = np.concatenate([settings, partners.astype(np.uint64)])
    return counts, Tally.of((met << _SLOT_BITS | slots).astype(np.uint64))


def _list_partners(sentences: Sentences, mentions: Mentions, names: list[str]) -> Ints:
    """Two rows: the terms that stand near each other in a list, both ways round."""
    lists = noun_lists(Phrases.of(sentences, mentions, names))
    term_ending_at = np.full(len(sentences.tags), -1)
    term_ending_at[mentions.stops - 1] = mentions.term_ids
    terms, list_of = term_ending_at[lists.values], lists.row_of_value()
    pairs = np.hstack(
        [
            np.stack([terms[:-step], terms[step:]])[:, list_of[:-step] == list_of[step:]]
            for step in range(1, _FURTHEST_PARTNER + 1)
        ]
    )
    pairs = pairs[:, (pairs >= 0).all(axis=0) & (pairs[0] != pairs[1])]
    return np.hstack([pairs, pairs[::-1]])
