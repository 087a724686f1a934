"""Tagged sentences as flat arrays."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np

from sortal.evidence.arrays import Axes, Bools, Hashes, Ints, Ragged
from sortal.evidence.hashing import combine, hash_names
from sortal.evidence.tags import Tag
from sortal.evidence.vocabulary import factorize, keep_used, renumber, unite


@dataclass(frozen=True, eq=False)
class Words:
    """The distinct tokens. Two tokens are one word if they agree in all four columns."""

    spellings: Annotated[list[str], Axes("spellings")]
    forms: Annotated[Ints, Axes("distinct_words", into="spellings")]
    lemmas: Annotated[Ints, Axes("distinct_words", into="spellings")]
    tags: Annotated[Ints, Axes("distinct_words")]
    spaced: Annotated[Bools, Axes("distinct_words")]  # whether white space comes before it

    @classmethod
    def spelt(cls, forms: list[str], lemmas: list[str], tags: Ints, spaced: Bools) -> "Words":
        spellings, positions = factorize(forms + lemmas)
        form_ids, lemma_ids = np.split(positions, 2)
        return cls(spellings, form_ids, lemma_ids, tags.astype(np.uint8), spaced)

    @cached_property
    def spelling_hashes(self) -> Hashes:
        return hash_names(self.spellings)

    @property
    def form_hashes(self) -> Hashes:
        return self.spelling_hashes.take(self.forms)

    def positions_of(self, names: Collection[str]) -> Ints:
        """Where each name is among the spellings, or -1. A shard has its hashes already."""
        likely = np.flatnonzero(np.isin(self.spelling_hashes, hash_names(names)))
        found = {self.spellings[position]: position for position in likely.tolist()}
        return np.array([found.get(name, -1) for name in names], np.int32)

    def take(self, rows: Ints) -> "Words":
        used = np.concatenate([self.forms[rows], self.lemmas[rows]])
        spellings, positions = keep_used(self.spellings, used)
        form_ids, lemma_ids = np.split(positions, 2)
        return Words(spellings, form_ids, lemma_ids, self.tags[rows], self.spaced[rows])

    @classmethod
    def unite(cls, tables: Sequence["Words"]) -> tuple["Words", list[Ints]]:
        """One sorted table, and where each table's words are in it."""
        spellings, positions = unite([table.spellings for table in tables])
        placed = list(zip(tables, positions, strict=True))
        columns: tuple[np.ndarray, ...] = (
            np.concatenate([ids[table.forms] for table, ids in placed]),
            np.concatenate([ids[table.lemmas] for table, ids in placed]),
            np.concatenate([table.tags for table in tables]),
            np.concatenate([table.spaced for table in tables]),
        )
        keys = np.ravel_multi_index(columns, (len(spellings), len(spellings), len(Tag), 2))
        _, first, word_ids = np.unique(keys, return_index=True, return_inverse=True)
        ends = np.cumsum([len(table.tags) for table in tables])
        words = cls(spellings, *(column[first] for column in columns))
        return words, np.split(word_ids.astype(np.int32), ends[:-1])

    def check(self) -> None:
        if not np.isin(self.tags, list(Tag)).all():
            raise ValueError("a word has an unknown tag")


@dataclass(frozen=True, eq=False)
class Sentences:
    """Sentences with their sources. The last token of each is `Tag.END`.

    `forms`, `lemmas` and `tags` have an entry for each token; the first two point into
    `words.spellings`. `surroundings` has words of the text before and after each sentence.
    """

    words: Words
    tokens: Annotated[Ragged, Axes("sentences", "tokens", into="distinct_words")]
    hashes: Annotated[Hashes, Axes("sentences")]
    document_of: Annotated[Ints, Axes("sentences", into="documents")]
    sources: Annotated[list[str], Axes("documents")]
    titles: Annotated[list[str], Axes("documents")]
    surroundings: Annotated[Ragged | None, Axes("sentences", into="distinct_words")] = None

    @classmethod
    def of_tokens(
        cls, words: Words, tokens: Ints, document_of: Ints, sources: list[str], titles: list[str]
    ) -> "Sentences":
        """Cut a run of tokens after each `Tag.END`."""
        ends = np.flatnonzero(words.tags.take(tokens) == Tag.END.value)
        rows = Ragged(np.concatenate([[0], ends + 1]), tokens)
        place = np.arange(len(tokens)) - np.repeat(rows.offsets[:-1], rows.lengths)
        token_hashes = combine(words.form_hashes.take(tokens), place)
        hashes = np.add.reduceat(token_hashes, rows.offsets[:-1])
        return cls(words, rows, hashes, document_of, sources, titles)

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def forms(self) -> Ints:
        return self.words.forms.take(self.tokens.values)

    @cached_property
    def lemmas(self) -> Ints:
        return self.words.lemmas.take(self.tokens.values)

    @cached_property
    def tags(self) -> Ints:
        return self.words.tags.take(self.tokens.values)

    @cached_property
    def sentence_of_token(self) -> Ints:
        return self.tokens.row_of_value()

    @property
    def surrounding_words(self) -> Ragged:
        """The surroundings, which are empty if they were not kept."""
        return self.surroundings or Ragged(np.zeros(len(self) + 1, np.int64), np.empty(0, np.int32))

    def has_lemma(self, lemmas: Collection[str], at: Ints | slice = slice(None)) -> Bools:
        """Which tokens, or which of those `at` some positions, have one of a few lemmas."""
        is_wanted = np.isin(self.words.lemmas, self.words.positions_of(lemmas))
        return is_wanted.take(self.tokens.values[at])

    def spellings_where(self, test: Callable[[str], bool]) -> Bools:
        return np.fromiter(map(test, self.words.spellings), bool, len(self.words.spellings))

    def text(self, start: int, stop: int) -> str:
        """A run of tokens as it was written, with the space before it if there was one."""
        words, run = self.words, self.tokens.values[start:stop]
        pieces = zip(words.spaced[run].tolist(), words.forms[run].tolist(), strict=True)
        return "".join(" " * spaced + words.spellings[form] for spaced, form in pieces).rstrip()

    def sentence_text(self, row: int) -> str:
        return self.text(*self.tokens.offsets[row : row + 2]).lstrip()

    def source_of(self, row: int) -> str:
        source, title = self.sources[self.document_of[row]], self.titles[self.document_of[row]]
        return f"{title} ({source})" if title else source

    def take(self, rows: Ints) -> "Sentences":
        """Some sentences, with only the words and documents that they use."""
        tokens, around = self.tokens.take(rows), self.surrounding_words.take(rows)
        used = np.concatenate([tokens.values, around.values])
        used_words, word_ids = renumber(used, len(self.words.tags))
        documents, document_of = renumber(self.document_of[rows], len(self.sources))
        return Sentences(
            self.words.take(used_words),
            Ragged(tokens.offsets, word_ids[: len(tokens.values)]),
            self.hashes[rows],
            document_of,
            [self.sources[document] for document in documents.tolist()],
            [self.titles[document] for document in documents.tolist()],
            Ragged(around.offsets, word_ids[len(tokens.values) :]),
        )

    @classmethod
    def join(cls, parts: Sequence["Sentences"]) -> "Sentences":
        """The parts one after another, over sorted words and documents."""
        words, word_ids = Words.unite([part.words for part in parts])
        names, document_ids = unite(
            [list(map("\0".join, zip(part.sources, part.titles, strict=True))) for part in parts]
        )
        documents = [ids[part.document_of] for part, ids in zip(parts, document_ids, strict=True)]

        def joined(rows: list[Ragged]) -> Ragged:
            values = [ids.take(some.values) for some, ids in zip(rows, word_ids, strict=True)]
            lengths = np.concatenate([some.lengths for some in rows])
            return Ragged.of_lengths(lengths, np.concatenate(values))

        return cls(
            words,
            joined([part.tokens for part in parts]),
            np.concatenate([part.hashes for part in parts]),
            np.concatenate(documents),
            [name.partition("\0")[0] for name in names],
            [name.partition("\0")[2] for name in names],
            joined([part.surrounding_words for part in parts]),
        )
