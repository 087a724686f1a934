"""Several ways to count what surrounds each term. Each is a sparse table of terms by features."""

from dataclasses import replace

import numpy as np
from scipy.sparse import coo_array, csr_array

from sortal.evidence.arrays import Floats, Ints, Ragged, rank_in_group
from sortal.evidence.mentions import MentionSample
from sortal.evidence.pairs import PairCounts
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import encode, positions_in, renumber
from sortal.settings import ContextSettings
from sortal.text.connectors import connections
from sortal.text.contexts import context_tokens, distances, is_content
from sortal.text.lists import broader_nouns, noun_lists
from sortal.text.phrases import NOMINAL, Phrases

_WIDE_WINDOW = 12
_LONGEST_LIST = 40  # a longer one counts as several, since its pairs grow as the square
# A name says less about a thing than a common word, and so does a mention that only modifies
# another noun: "apple pie" is about a pie.
_NAME_WEIGHT, _MODIFIER_WEIGHT = 0.3, 0.4
_MOST_WORDS, _FEWEST_USES, _COOCCURRENCE_WINDOW = 10_000, 3, 3


def count_views(
    sample: MentionSample, pairs: PairCounts, contexts: ContextSettings, language: str
) -> dict[str, csr_array]:
    phrases = Phrases.of(sample.sentences, sample.mentions, sample.terms)
    counter, lists = _Counter(sample, phrases), noun_lists(phrases)

    def within(window: int) -> Ragged:
        return context_tokens(sample, replace(contexts, window=window), language)

    return {
        "wide window": counter.wide_window(within(_WIDE_WINDOW)),
        "narrow window": counter.narrow_window(within(3)),
        "nearest words": counter.nearest_words(within(1)),
        "lists": counter.list_partners(lists),
        "broader nouns": counter.broader_nouns(lists),
        "connectors": counter.connectors(),
        "predicates": _predicates(sample.terms, pairs),
        "head noun": counter.head_nouns(),
    }


class _Counter:
    def __init__(self, sample: MentionSample, phrases: Phrases) -> None:
        self._sample, self._phrases = sample, phrases
        self._mentions, self._sentences = sample.mentions, sample.sentences
        self._is_head = ~is_one_of(phrases.tags[self._mentions.stops], *NOMINAL)
        named = np.flatnonzero(self._mentions.stops > self._mentions.starts)
        self._mention_ending_at = np.full(len(phrases.tags), -1, np.int32)
        self._mention_ending_at[self._mentions.stops[named] - 1] = named

    def wide_window(self, contexts: Ragged) -> csr_array:
        rows, tokens = contexts.row_of_value(), contexts.values
        weights = distances(self._mentions, contexts) ** -0.5
        weights[self._sentences.tags[tokens] == Tag.NAME] *= _NAME_WEIGHT
        weights[~self._is_head[rows]] *= _MODIFIER_WEIGHT
        return self._table(rows, self._sentences.lemmas[tokens], weights)

    def narrow_window(self, contexts: Ragged) -> csr_array:
        rows = contexts.row_of_value()
        return self._table(rows, self._sentences.lemmas[contexts.values], self._is_head[rows] * 1.0)

    def nearest_words(self, contexts: Ragged) -> csr_array:
        """The first content word on each side, with its side and its tag."""
        rows, tokens = contexts.row_of_value(), contexts.values
        words = self._sentences.lemmas[tokens] * len(Tag) + self._sentences.tags[tokens]
        return self._table(rows, 2 * words + (tokens < self._mentions.starts[rows]))

    def list_partners(self, lists: Ragged) -> csr_array:
        """A term is counted in its own lists too, so that X and Y in "X and Y" share columns."""
        starts = np.flatnonzero(rank_in_group(lists.row_of_value()) % _LONGEST_LIST == 0)
        lists = Ragged(np.append(starts, len(lists.values)), lists.values)
        list_of_item, mention_of_item = lists.row_of_value(), self._mention_ending_at[lists.values]
        listed = (mention_of_item >= 0) & (lists.lengths[list_of_item] > 1)
        partners = lists.take(list_of_item[listed])
        owner = partners.row_of_value()
        weights = (partners.lengths[owner] - 1) ** -0.5
        return self._table(
            mention_of_item[listed][owner], self._phrases.name_of[partners.values], weights
        )

    def broader_nouns(self, lists: Ragged) -> csr_array:
        found = broader_nouns(self._phrases, lists)
        rows = self._mention_ending_at[found.narrower]
        return self._table(rows[rows >= 0], self._phrases.name_of[found.broader[rows >= 0]])

    def connectors(self) -> csr_array:
        found = connections(self._phrases, self._mentions)
        properties = self._sentences.lemmas[found.properties].astype(np.int64)
        patterns = properties * (len(self._phrases.names) + 1) + found.near + 1
        return self._table(
            found.mentions, np.unique(2 * patterns + (found.sides > 0), return_inverse=True)[1]
        )

    def head_nouns(self) -> csr_array:
        """The last word of each term, which ski pole shares with pole."""
        heads = encode([term.lower().split()[-1] for term in self._sample.terms])[1]
        return csr_array((np.ones(len(heads), np.float32), (np.arange(len(heads)), heads)))

    def _table(self, mentions: Ints, features: Ints, weights: Floats | None = None) -> csr_array:
        used, columns = renumber(features, int(features.max(initial=0)) + 1)
        values = np.ones(len(mentions)) if weights is None else weights
        cells = (self._mentions.term_ids[mentions], columns)
        table = coo_array(
            (values.astype(np.float32, copy=False), cells), (len(self._sample.terms), len(used))
        ).tocsr()
        table.eliminate_zeros()
        return table


def _predicates(terms: list[str], pairs: PairCounts) -> csr_array:
    objects = positions_in(pairs.objects, terms)
    seen = np.flatnonzero(objects >= 0)
    shape = (len(terms), len(pairs.objects))
    return csr_array((np.ones(len(seen)), (seen, objects[seen])), shape) @ pairs.matrix()


def count_cooccurrences(
    sample: MentionSample, contexts: ContextSettings, language: str
) -> tuple[csr_array, Ints]:
    """Terms and common words, by the common words near them; and each term's row.

    The other words' rows teach which columns mean the same, which a short term list cannot.
    """
    sentences, mentions = sample.sentences, sample.mentions
    phrases = Phrases.of(sentences, mentions, sample.terms)
    ends = mentions.stops[mentions.stops > mentions.starts] - 1
    counted = is_content(sentences, contexts, language) & ~phrases.inside_term
    counted[ends] = True
    uses = np.bincount(phrases.name_of[counted], minlength=len(phrases.names))
    common = np.argsort(-uses, kind="stable")[:_MOST_WORDS]
    common = common[uses[common] >= _FEWEST_USES]
    names = np.concatenate([common, np.setdiff1d(phrases.term_names, common)])
    row_of_name = np.full(len(phrases.names), -1, np.int32)
    row_of_name[names] = np.arange(len(names))
    tokens = np.flatnonzero(counted & (row_of_name[phrases.name_of] >= 0))
    rows, sentence = row_of_name[phrases.name_of[tokens]], sentences.sentence_of_token[tokens]
    counts = csr_array((len(names), len(names)), dtype=np.float32)
    for distance in range(1, _COOCCURRENCE_WINDOW + 1):
        together = sentence[distance:] == sentence[:-distance]
        cells = (rows[distance:][together], rows[:-distance][together])
        counts += coo_array(
            (np.full(together.sum(), distance**-0.5, np.float32), cells), counts.shape
        ).tocsr()
    return (counts + counts.T)[:, : len(common)], row_of_name[phrases.term_names]
