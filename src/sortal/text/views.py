"""Several ways to count what surrounds each term, in each half of the text."""

from dataclasses import replace

import numpy as np

from sortal.evidence.arrays import Floats, Ints, Ragged, rank_in_group
from sortal.evidence.halves import HalfCounts
from sortal.evidence.mentions import MentionSample
from sortal.evidence.tags import Tag, is_one_of
from sortal.evidence.vocabulary import renumber
from sortal.settings import ContextSettings, TextSettings
from sortal.text.contexts import content_words, context_tokens, distances
from sortal.text.lists import broader_nouns, noun_lists
from sortal.text.phrases import NOMINAL, Phrases

_WINDOW = 12  # content words
_BEFORE, _AFTER = 3, 2  # tokens
_LONGEST_LIST = 40  # a longer one counts as several, since its pairs grow as the square
# Of a name, a word of another sentence, and a word around a mention that only modifies another
# noun: "apple pie" is about a pie.
_INDIRECT_WEIGHT = 0.3


def count_views(
    sample: MentionSample, half_of_sentence: Ints, settings: TextSettings
) -> dict[str, HalfCounts]:
    counter = _Counter(sample, half_of_sentence, settings)
    lists = noun_lists(counter.phrases)
    return {
        "window": counter.window(),
        "positions": counter.positions(),
        "lists": counter.list_partners(lists),
        "broader nouns": counter.broader_nouns(lists),
    }


class _Counter:
    def __init__(
        self, sample: MentionSample, half_of_sentence: Ints, settings: TextSettings
    ) -> None:
        self._sample, self._mentions, self._sentences = sample, sample.mentions, sample.sentences
        self._contexts, self._language = settings.contexts, settings.language
        self._halves = half_of_sentence[sample.sentence_of_mention]
        self._is_content = content_words(sample.sentences, settings.contexts, settings.language)
        self.phrases = Phrases.of(sample.sentences, sample.mentions, sample.terms)
        self._named = np.flatnonzero(self._mentions.stops > self._mentions.starts)
        self._mention_ending_at = np.full(len(self.phrases.tags), -1, np.int32)
        self._mention_ending_at[self._mentions.stops[self._named] - 1] = self._named

    def window(self) -> HalfCounts:
        """The content words near a mention, and around a short sentence."""
        (near, weights), far = self._near_lemmas(), self._far_lemmas()
        indirect = np.full(len(far.values), _INDIRECT_WEIGHT, np.float32)
        shape = len(self._sample.terms), len(self._sentences.words.spellings)
        parts = (near, weights), (far, indirect)
        return HalfCounts.of(self._mentions.term_ids, self._halves, shape, *parts)

    def _near_lemmas(self) -> tuple[Ragged, Floats]:
        sentences, mentions = self._sentences, self._mentions
        near = context_tokens(self._sample, replace(self._contexts, window=_WINDOW), self._language)
        weights = distances(mentions, near) ** -0.5
        weights[(sentences.tags == Tag.NAME)[near.values]] *= _INDIRECT_WEIGHT
        modifies = is_one_of(self.phrases.tags[mentions.stops], *NOMINAL)
        weights[np.repeat(modifies, near.lengths)] *= _INDIRECT_WEIGHT
        return Ragged(near.offsets, sentences.lemmas[near.values]), weights

    def _far_lemmas(self) -> Ragged:
        sentences = self._sentences
        far = sentences.surrounding_words.take(self._sample.sentence_of_mention)
        lemmas = Ragged(far.offsets, sentences.words.lemmas[far.values])
        own = np.repeat(sentences.lemmas[self._mentions.stops - 1], far.lengths)
        return lemmas.where(self._is_content[far.values] & (lemmas.values != own))

    def positions(self) -> HalfCounts:
        """The word at each place beside a mention, function words and the sentence's ends too."""
        sentences, mentions = self._sentences, self._mentions.take(self._named)
        before = mentions.starts[:, None] + np.arange(-_BEFORE, 0)
        tokens = np.hstack([before, mentions.stops[:, None] + np.arange(_AFTER)])
        sentence, offsets = (
            self._sample.sentence_of_mention[self._named, None],
            sentences.tokens.offsets,
        )
        words = sentences.tokens.values[
            tokens.clip(offsets[sentence] - 1, offsets[sentence + 1] - 1)
        ]
        features = sentences.words.lemmas[words] * tokens.shape[1] + np.arange(tokens.shape[1])
        is_barred = content_words(sentences, ContextSettings(), self._language) & ~self._is_content
        counts = ~(is_barred | (sentences.words.tags == Tag.OTHER))[words]
        return self._counts(self._named[counts.nonzero()[0]], features[counts])

    def list_partners(self, lists: Ragged) -> HalfCounts:
        """A term is counted in its own lists too, so that X and Y in "X and Y" share columns."""
        starts = np.flatnonzero(rank_in_group(lists.row_of_value()) % _LONGEST_LIST == 0)
        lists = Ragged(np.append(starts, len(lists.values)), lists.values)
        list_of_item, mention_of_item = lists.row_of_value(), self._mention_ending_at[lists.values]
        listed = (mention_of_item >= 0) & (lists.lengths[list_of_item] > 1)
        partners = lists.take(list_of_item[listed])
        owner = partners.row_of_value()
        weights = (partners.lengths[owner] - 1).astype(np.float32) ** -0.5
        return self._counts(
            mention_of_item[listed][owner], self.phrases.name_of[partners.values], weights
        )

    def broader_nouns(self, lists: Ragged) -> HalfCounts:
        found = broader_nouns(self.phrases, lists)
        rows = self._mention_ending_at[found.narrower]
        return self._counts(rows[rows >= 0], self.phrases.name_of[found.broader[rows >= 0]])

    def _counts(self, mentions: Ints, features: Ints, weights: Floats | None = None) -> HalfCounts:
        """From a mention and a feature for each thing that was seen."""
        used, features = renumber(features, int(features.max(initial=0)) + 1)
        order = np.argsort(mentions, kind="stable")
        rows = Ragged.of_lengths(
            np.bincount(mentions, minlength=len(self._halves)), features[order]
        )
        weights = None if weights is None else weights[order]
        shape = len(self._sample.terms), max(len(used), 1)
        return HalfCounts.of(self._mentions.term_ids, self._halves, shape, (rows, weights))
