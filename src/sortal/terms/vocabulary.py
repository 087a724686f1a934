"""A corpus's candidates, ranked by their chance of being a term."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import TypeVar
from uuid import uuid4

import numpy as np

from sortal.evidence.arrays import Floats, Ints
from sortal.evidence.hashing import combine
from sortal.evidence.sentences import Sentences
from sortal.evidence.term import Term
from sortal.languages import language_named
from sortal.languages.frequencies import general_frequency
from sortal.terms import ranker
from sortal.terms.abbreviations import definitions_in
from sortal.terms.candidates import Candidates
from sortal.terms.lexicon import Lexicon
from sortal.terms.measures import measures_of
from sortal.terms.naming import Namer
from sortal.terms.word_measures import Measures
from sortal.text.spool import Shard, Spool
from sortal.workers import Stored, begun, store

Result = TypeVar("Result")

MOST_WORDS = 3_000_000  # of a larger corpus, a sample of the sentences is ranked
_UNAMBIGUOUS = 0.8  # the share of an abbreviation's definitions that one long form must have
_BETTER_KNOWN = 5  # an abbreviation is the name if it is used this many times as often: DNA
_WELL_KNOWN = 3e-6  # in general text


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """`scores` and `uses` have an entry for each candidate, and count its abbreviations in."""

    candidates: Candidates
    measures: Measures
    scores: Floats
    uses: Ints
    ranked: Ints  # best first, without the abbreviations that stand under a long form
    abbreviations: dict[int, list[int]]  # of each long form, the commonest first

    @classmethod
    def of(cls, candidates: Candidates) -> "Vocabulary":
        definitions = definitions_in(candidates)
        measures = measures_of(candidates, definitions)
        scores = ranker.shipped().chances(measures).round(4)
        uses, stands_alone = candidates.counts.copy(), np.ones(len(candidates), bool)
        abbreviations = defaultdict(list)
        for short, long in sorted(_expansions(definitions), key=lambda pair: -uses[pair[0]]):
            abbreviations[long].append(short)
            scores[long], stands_alone[short] = max(scores[long], scores[short]), False
            uses[long] += uses[short]
        order = np.lexsort((-uses, -scores))
        ranked = order[stands_alone[order]]
        return cls(candidates, measures, scores, uses, ranked, dict(abbreviations))

    def named(self, ids: Ints) -> dict[int, Term]:
        """The terms, in order. A list may not hold one spelling twice, so the better keeps it."""
        shorts = [short for one in ids.tolist() for short in self.abbreviations.get(one, ())]
        needed = np.concatenate([ids, np.array(shorts, ids.dtype)])
        alone = dict(zip(needed.tolist(), Namer(self.candidates).terms(needed), strict=True))
        terms, taken = {}, set[str]()
        for one in ids.tolist():
            name, *variants = dict.fromkeys(self._spellings(one, alone))
            if name not in taken:
                terms[one] = Term(name, tuple(text for text in variants if text not in taken))
                taken.update((name, *variants))
        return terms

    def _spellings(self, one: int, alone: dict[int, Term]) -> Iterator[str]:
        parts, counts = [one, *self.abbreviations.get(one, ())], self.candidates.counts
        if parts[1:] and counts[parts[1]] >= _BETTER_KNOWN * counts[one]:
            short, language = alone[parts[1]].name, self.candidates.lexicon.language
            if len(short) > 2 and general_frequency(short, language.code) > _WELL_KNOWN:
                parts[:2] = parts[1], one
        for part in parts:
            yield from (alone[part].name, *alone[part].variants)


def from_candidates(
    spool: Spool, language: str, executor: Executor | None, use: Callable[[Candidates], Result]
) -> Result:
    """What `use` makes of the spool's candidates. Only that comes back from the workers.

    Which sentences are read, and in what order, depends on neither the shards nor the files.
    """
    words = spool.words * spool.n_sentences / sum(shard.size for shard in spool.shards)
    parts = list(spool.map(executor, "Finding terms", _sample, MOST_WORDS / max(words, 1)))
    return begun(executor if parts[1:] else None, _use_candidates, parts, language, use)()


def _sample(shard: Shard, share: float) -> Stored[Sentences]:
    """With only the words that it uses, so that the samples together do not grow with the text."""
    rows = np.flatnonzero(combine(shard.hashes_and_times()[0], 0) / 2.0**64 <= share)
    sentences = replace(shard.load(rows).sentences, surroundings=None)
    return store(shard.tagged.path.with_name(uuid4().hex), sentences.take(np.arange(len(rows))))


def _use_candidates(
    parts: list[Stored[Sentences]], language: str, use: Callable[[Candidates], Result]
) -> Result:
    sentences = Sentences.join([part.load() for part in parts])
    order = np.argsort(sentences.document_of, kind="stable")
    sentences = replace(
        sentences,
        tokens=sentences.tokens.take(order),
        hashes=sentences.hashes[order],
        document_of=sentences.document_of[order],
        surroundings=None,
    )
    return use(Candidates.of(Lexicon.of(sentences, language_named(language))))


def _expansions(definitions: Ints) -> list[tuple[int, int]]:
    """Each abbreviation with its long form, where the text agrees on one."""
    pairs = Counter(map(tuple, definitions.tolist()))
    totals = Counter(definitions[:, 0].tolist())
    return [
        (short, long)
        for (short, long), count in sorted(pairs.items())
        if count >= _UNAMBIGUOUS * totals[short] and long not in totals
    ]
