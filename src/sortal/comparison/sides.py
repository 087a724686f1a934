"""Two models' mentions of their common terms, as units that chance could deal to either side."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array

from sortal.evidence.arrays import Bools, Floats, Ints, Ragged
from sortal.evidence.linear import grouping, ppmi, randomised_svd, unit_rows
from sortal.evidence.mentions import Mentions, MentionSample
from sortal.evidence.vocabulary import positions_in
from sortal.model.corpus import Corpus
from sortal.settings import ContextSettings
from sortal.text.contexts import context_tokens, distances, stimuli_from

# Fewer documents than this, on a side and in all, can be dealt out in too few ways.
_FEWEST_A_SIDE, _FEWEST_DOCUMENTS = 3, 16

_THEMES = 40
_CONTEXTS = ContextSettings(window=8, only_nouns_verbs_adjectives=True)


@dataclass(frozen=True, eq=False)
class Sides:
    """A unit is a term's mentions in one document, since a document's sentences are alike.

    No sentence is on both sides. A unit's row of words has length 1.
    """

    sample: MentionSample
    words: list[str]
    by_document: bool  # or else a unit is a sentence
    is_after: Bools  # for each unit
    unit_words: csr_array
    units: Ragged  # of each term
    mention_words: csr_array
    mentions: Ragged  # of each unit

    @classmethod
    def of(cls, before: Corpus, after: Corpus, terms: list[str], language: str) -> "Sides":
        parts = _apart(before, after, terms)
        sample = MentionSample.join(parts)
        sides = np.repeat([0, 1], [len(part.mentions) for part in parts])
        documents = [len(part.sentences.sources) for part in parts]
        by_document = min(documents) >= _FEWEST_A_SIDE and sum(documents) >= _FEWEST_DOCUMENTS
        places = sample.sentence_of_mention
        places = sample.sentences.document_of[places] if by_document else places
        size = len(sample.sentences) + len(sample.sentences.sources)
        keys = (2 * sample.mentions.term_ids.astype(np.int64) + sides) * size + places
        keys, unit_of = np.unique(keys, return_inverse=True)
        words, mention_words = _weighted_words(sample, language)
        mentions = Ragged.of_lengths(np.bincount(unit_of), np.argsort(unit_of, kind="stable"))
        unit_words = _balanced(grouping(unit_of) @ mention_words)
        lengths = np.bincount(keys // size // 2, minlength=len(terms))
        units = Ragged.of_lengths(lengths, np.arange(len(keys)))
        is_after = keys // size % 2 == 1
        return cls(sample, words, by_document, is_after, unit_words, units, mention_words, mentions)

    @cached_property
    def unit_themes(self) -> Floats:
        """Units on the main axes of the terms' words, where two are alike with no word in common.

        The axes come from both sides together, so they favour no way of splitting the units.
        """
        table = ppmi(grouping(self.units.row_of_value()) @ self.unit_words, 0.5)
        if not table.nnz:
            return np.zeros((len(self.is_after), 1), np.float32)
        left, squares = randomised_svd(table, _THEMES, np.random.default_rng(0))
        themes = self.unit_words @ (table.T @ left / np.sqrt(squares.clip(min=1e-6)))
        return unit_rows(themes - themes.mean(axis=0)).astype(np.float32)

    def of_term(self, term: int) -> tuple[csr_array, Bools, Ints]:
        """A term's units over the words that it uses, their sides, and those words."""
        span = self.units.span(term)
        rows = self.unit_words[span]
        words, columns = np.unique(rows.indices, return_inverse=True)
        table = csr_array((rows.data, columns, rows.indptr), (rows.shape[0], len(words)))
        return table, self.is_after[span], words


def _apart(before: Corpus, after: Corpus, terms: list[str]) -> list[MentionSample]:
    """What both models read goes to the one that has less of its own.

    So a model is compared with its update by what the update added.
    """
    own = [np.setdiff1d(a.seen, b.seen, True) for a, b in ((before, after), (after, before))]
    richer = int(len(own[1]) >= len(own[0]))
    parts = []
    for side, corpus in enumerate((before, after)):
        sample, old = corpus.evidence.sample, corpus.evidence.sample.mentions
        mentions = Mentions(positions_in(terms, sample.terms)[old.term_ids], old.starts, old.stops)
        keep = (mentions.term_ids >= 0) & (mentions.stops > mentions.starts)
        if side == richer:
            keep &= np.isin(sample.sentences.hashes, own[side])[sample.sentence_of_mention]
        parts.append(MentionSample(terms, sample.sentences, mentions).take(keep))
    return parts


def _weighted_words(sample: MentionSample, language: str) -> tuple[list[str], csr_array]:
    """Mentions by words. A word counts for more the nearer it is."""
    tokens = context_tokens(sample, _CONTEXTS, language)
    stimuli, nearness = stimuli_from(sample, tokens), distances(sample.mentions, tokens) ** -0.5
    cells = (tokens.row_of_value(), stimuli.contexts.values)
    return stimuli.words, coo_array((nearness, cells), (len(stimuli), len(stimuli.words))).tocsr()


def _balanced(counts: csr_array) -> csr_array:
    """Repeats and common words count for less, and every row for the same."""
    users = np.bincount(counts.indices, minlength=counts.shape[1])
    counts.data = np.sqrt(counts.data) * np.log1p(counts.shape[0] / users[counts.indices])
    lengths = np.sqrt((counts * counts).sum(axis=1))
    return csr_array(diags_array(1 / np.maximum(lengths, 1e-12)) @ counts, dtype=np.float32)
