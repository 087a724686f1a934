"""Where terms are mentioned, and the sample of mentions that a model keeps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Bools, Ints, offsets_of, rank_in_group
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.sentences import Sentences
from sortal.evidence.vocabulary import keep_used, positions_in


@dataclass(frozen=True, eq=False)
class Mentions:
    """Runs of tokens, from `starts` up to `stops`, that name a term.

    An empty run stands for a sentence of the term's own article that does not name it.
    """

    term_ids: Annotated[Ints, Axes("mentions", into="listed_terms")]
    starts: Annotated[Ints, Axes("mentions", into="tokens")]
    stops: Annotated[Ints, Axes("mentions", into="tokens")]

    def __len__(self) -> int:
        return len(self.term_ids)

    def take(self, rows: Ints | Bools) -> "Mentions":
        return Mentions(self.term_ids[rows], self.starts[rows], self.stops[rows])

    def shifted(self, by: Ints | int) -> "Mentions":
        return Mentions(self.term_ids, self.starts + by, self.stops + by)

    @classmethod
    def join(cls, parts: Sequence["Mentions"]) -> "Mentions":
        columns = zip(*((part.term_ids, part.starts, part.stops) for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))


@dataclass(frozen=True, eq=False)
class MentionSample:
    """Mentions of terms, with the sentences that they stand in."""

    terms: Annotated[list[str], Axes("listed_terms")]
    sentences: Sentences
    mentions: Mentions

    @cached_property
    def sentence_of_mention(self) -> Ints:
        return np.searchsorted(self.sentences.tokens.offsets, self.mentions.starts, "right") - 1

    def take(self, rows: Ints | Bools) -> "MentionSample":
        """Some of the mentions, with only their sentences, which come in order of hash."""
        old_sentence = self.sentence_of_mention[rows]
        _, first, new_sentence = np.unique(
            self.sentences.hashes[old_sentence], return_index=True, return_inverse=True
        )
        kept = self.sentences.take(old_sentence[first])
        shift = kept.tokens.offsets[new_sentence] - self.sentences.tokens.offsets[old_sentence]
        return MentionSample(self.terms, kept, self.mentions.take(rows).shifted(shift))

    def concordance(self, rows: Ints) -> tuple[list[str], list[str], list[str], list[str]]:
        """Columns for some mentions: the text before, the mention, the text after, the source."""
        some = self.take(rows)
        sentences, mentions, sentence = some.sentences, some.mentions, some.sentence_of_mention
        words, offsets = sentences.words, sentences.tokens.offsets
        written = zip(words.spaced.tolist(), words.forms.tolist(), strict=True)
        pieces = np.array([" " * space + words.spellings[form] for space, form in written], object)
        text = "".join(pieces[sentences.tokens.values])
        at = offsets_of(np.array(list(map(len, pieces)), np.int64)[sentences.tokens.values])
        # The space in front of a mention belongs to the text before it.
        starts = at[mentions.starts] + words.spaced[sentences.tokens.values[mentions.starts]]
        cuts = (at[offsets[sentence]], starts, at[mentions.stops], at[offsets[sentence + 1]])
        before, mention, after = (
            [text[start:stop] for start, stop in zip(*map(np.ndarray.tolist, pair), strict=True)]
            for pair in pairwise(cuts)
        )
        sources = list(map(sentences.source_of, sentence.tolist()))
        return list(map(str.lstrip, before)), mention, list(map(str.rstrip, after)), sources

    def of_mentioned_terms(self) -> "MentionSample":
        """The same mentions, less the terms that have none."""
        return self.of_terms(keep_used(self.terms, self.mentions.term_ids)[0])

    def of_terms(self, terms: list[str]) -> "MentionSample":
        """The same mentions, under a list that has every term that is mentioned."""
        term_ids = positions_in(terms, self.terms)[self.mentions.term_ids]
        return MentionSample(terms, self.sentences, replace(self.mentions, term_ids=term_ids))

    def thinned(self, most: int, seed: int) -> "MentionSample":
        """For each term, in order, the mentions with the lowest hash of seed, term and sentence.

        The choice depends on nothing else, so thinning parts and then their union gives the same
        sample as thinning the whole.
        """
        mentions = self.mentions
        term_keys = hash_names(f"{seed} {term}" for term in self.terms)[mentions.term_ids]
        keys = combine(term_keys, self.sentences.hashes[self.sentence_of_mention])
        order = np.lexsort((mentions.starts, keys, mentions.term_ids))
        return self.take(order[rank_in_group(mentions.term_ids[order]) < most])

    @classmethod
    def join(cls, parts: Sequence["MentionSample"]) -> "MentionSample":
        """Samples of the same terms, side by side."""
        shifts = offsets_of(np.array([len(part.sentences.tokens.values) for part in parts]))
        mentions = [part.mentions.shifted(by) for part, by in zip(parts, shifts, strict=False)]
        sentences = Sentences.join([part.sentences for part in parts])
        return cls(parts[0].terms, sentences, Mentions.join(mentions))
