"""Features as people would list them: what is said of a sense and of its neighbours, ranked."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array, eye_array

from sortal.descriptions.links import IS_A, MADE_OF, NAMES_A_THING, UNKNOWN, Links
from sortal.descriptions.word_space import WordSpace
from sortal.evidence.arrays import (
    Bools,
    Floats,
    Ints,
    Ragged,
    best_in_groups,
    offsets_of,
    rank_in_group,
)
from sortal.evidence.linear import centred, grouping, nearest, unit_rows
from sortal.evidence.vocabulary import keep_used
from sortal.model.descriptions import RELATIONS, SenseFeatures, Senses

_FEATURES, _EXAMPLES, _NEIGHBOURS, _FEWEST_DONORS = 20, 3, 25, 3
# What a sure link weighs, by relation. Prose seldom names a thing's material, and people often do.
_LINK_WEIGHTS, _LOOSE_WEIGHT = np.array([4, 4, 16, 1, 1, 1, 4, 1]), 0.5
# What a sure and a loose link count for in the vote on the relation. Loose links of "has" abound.
_VOTES = np.array(
    [(1, 0), (2, 0.15), (2, 0), (1.5, 0), (1.25, 0), (0.75, 0.6), (2, 1), (0, 0)], np.float32
)
_LENT = 3  # in that vote, the donors together count this many times the sense itself
_EVERYDAY = 2e-4  # the frequency in the language from which a word says little: make, see, good
_BLOCK = 2_000  # candidates
_DENSE_CELLS = 2_000_000


class Cells(NamedTuple):
    """Pairs of a sense and a word, in the order of the senses."""

    senses: Ints
    words: Ints

    def of(self, table: csr_array, sources: csr_array | None = None) -> Floats:
        """Their values in a table, or in `sources @ table`, which is made a few rows at a time."""
        values, step = np.zeros(len(self.senses), np.float32), _DENSE_CELLS // table.shape[1] + 1
        for first in range(0, table.shape[0], step):
            rows = slice(first, first + step)
            at = slice(*self.senses.searchsorted(np.array([first, rows.stop], self.senses.dtype)))
            some = table[rows] if sources is None else sources[rows] @ table
            values[at] = some.toarray()[self.senses[at] - first, self.words[at]]
        return values

    def take(self, rows: Ints | Bools) -> "Cells":
        return Cells(self.senses[rows], self.words[rows])


class FeatureFinder:
    """It ranks the words that the links give to each sense.

    `listed` has mentions by the words that they stand in a list with, `vectors` has a row for each
    term, and `documents` has each mention's document.
    """

    def __init__(
        self,
        space: WordSpace,
        senses: Senses,
        links: Links,
        listed: csr_array,
        vectors: Floats,
        documents: Ints,
    ) -> None:
        self._space, self._senses, self._listed = space, senses, listed
        self._shape = (len(senses.shares), len(space.words))
        self._donors = _donors(senses, vectors)
        # The links are sorted once, so that those of a cell, a document or a mention form a run.
        keys = np.ravel_multi_index((senses.of_mention[links.mentions], links.words), self._shape)
        places = np.argsort(np.argsort(documents, kind="stable"))[links.mentions]
        order = np.argsort(keys * len(documents) + places, kind="stable")
        self._links, keys = links.take(order), keys[order]
        self._documents = documents[self._links.mentions]
        is_first = np.diff(keys, prepend=-1) > 0
        self._cell_of_link, self._keys = np.cumsum(is_first) - 1, keys[is_first]

    def features(self, types: Ints, ease: Floats) -> SenseFeatures:
        """Given each mention's feature type, and its worth as an example."""
        cells, links = self._candidates(), self._links
        # A word that never stands in a known relation only fills a short list.
        is_bare = ~np.isin(cells.words, links.words[links.relations != UNKNOWN])
        scores = self._scores(cells) - 5 * is_bare
        best = best_in_groups(cells.senses, scores, _FEATURES)
        best = best[~is_bare[best] | (rank_in_group(cells.senses[best]) < _FEATURES // 2)]
        cells, weights = cells.take(best), np.exp(scores[best])
        own = self._lookup(cells, eye_array(self._shape[0], format="csr"))
        lent = self._lookup(cells, self._donors)
        relations, certainty = self._relations(cells, own, lent)
        mentions = own @ self._sums(self._once_in(links.mentions, links.is_sure))
        examples = self._examples(own, lent, relations, ease)
        words, word_ids = keep_used(self._space.words, cells.words)
        return SenseFeatures(
            words,
            Ragged.of_lengths(np.bincount(cells.senses, minlength=self._shape[0]), word_ids),
            relations.astype(np.uint8),
            certainty.astype(np.float32),
            (weights / np.bincount(cells.senses, weights)[cells.senses]).astype(np.float32),
            mentions.astype(np.int32),
            types[examples.values[examples.offsets[:-1]]],
            examples,
        )

    def _sums(self, values: Floats | Bools) -> Floats:
        """For each cell that has links, the sum of a value of theirs."""
        return np.bincount(self._cell_of_link, values, len(self._keys)).astype(np.float32)

    def _table(self, values: Floats | Bools) -> csr_array:
        """The same sums, as senses by words."""
        sums = self._sums(values)
        senses, words = np.unravel_index(self._keys[sums > 0], self._shape)
        offsets = offsets_of(np.bincount(senses, minlength=self._shape[0]))
        cells = (sums[sums > 0], words.astype(np.int32), offsets.astype(np.int32))
        return csr_array(cells, self._shape)

    def _lookup(self, cells: Cells, sources: csr_array) -> csr_array:
        """These cells by the cells with links that have their word, in their sense's sources."""
        asked = sources[cells.senses].tocoo()
        keys = np.ravel_multi_index((asked.col, cells.words[asked.row]), self._shape)
        at = np.searchsorted(self._keys, keys)
        found = np.append(self._keys, -1)[at] == keys
        shape = (len(cells.words), len(self._keys))
        return csr_array((asked.data[found], (asked.row[found], at[found])), shape)

    def _once_in(self, places: Ints, scores: Floats | Bools) -> Bools:
        """Which links are the best of their cell in their place, such as a document."""
        is_first = (np.diff(self._cell_of_link, prepend=-1) | np.diff(places, prepend=-1)) != 0
        runs = np.cumsum(is_first) - 1
        best = np.flatnonzero(scores == np.maximum.reduceat(scores, np.flatnonzero(is_first))[runs])
        is_best = np.zeros(len(runs), bool)
        is_best[best[np.diff(runs[best], prepend=-1) > 0]] = True
        return is_best

    def _candidates(self) -> Cells:
        """Words that are said of the sense or of several neighbours, less its fellow members."""
        links, senses, space = self._links, self._senses, self._space
        lent = self._donors.sign() @ self._table(links.is_sure).sign() >= _FEWEST_DONORS
        cells = Cells(*(self._table(np.ones(len(links.words))) + lent).nonzero())
        category_of_word = np.full(len(space.words), -2)
        category_of_word[space.word_of_term] = senses.category_of[senses.main]
        is_fellow = category_of_word[cells.words] == senses.category_of[cells.senses]
        # A car has wheels, whatever category the wheel is in.
        stated = cells.of(self._table(links.is_sure & np.isin(links.relations, NAMES_A_THING)))
        is_itself = cells.words == space.word_of_term[senses.of_term.row_of_value()[cells.senses]]
        return cells.take(~(is_fellow & (stated == 0)) & ~is_itself)

    def _scores(self, cells: Cells) -> Floats:
        """The logarithm of each candidate's weight."""
        links, donors, space = self._links, self._donors, self._space
        weights = np.where(links.is_sure, _LINK_WEIGHTS[links.relations], _LOOSE_WEIGHT)
        said = self._table(weights * self._once_in(self._documents, weights))
        of_sense = grouping(self._senses.of_mention, self._shape[0])
        near = of_sense @ space.contexts
        uses, scale = cells.of(near), 1 / near.sum(axis=1).clip(min=1)
        lent_rates = cells.of(near * (diags_array(scale) @ said.sign()).tocsr(), donors)
        in_lists = cells.of(of_sense @ self._listed) / (uses + 1)
        lengths = np.array(list(map(len, space.words)))  # short words are plain, and learnt early
        scores: Floats = (
            np.log(cells.of(said) + 2 * cells.of(said.sqrt(), donors)) / 2
            + np.log(uses * scale[cells.senses] + lent_rates / 2 + 1e-3) / 2
            + self._closeness(cells)
            - 2 * in_lists.clip(max=1)
            - np.log(lengths * (1 + space.general / _EVERYDAY) ** 0.5)[cells.words]
        )
        return scores

    def _closeness(self, cells: Cells) -> Floats:
        """Of the word's vector to the term's, to its donors', and to the mean of all terms."""
        vectors = centred(self._space.vectors)
        terms = vectors[self._space.word_of_term]
        own, field = terms[self._senses.of_term.row_of_value()], terms.mean(axis=0, keepdims=True)
        targets = 2.5 * own + self._donors @ own + 2 * unit_rows(field)
        blocks = np.array_split(np.arange(len(cells.words)), len(cells.words) // _BLOCK + 1)
        return np.concatenate(
            [
                np.einsum("ij,ij->i", targets[senses], vectors[words])
                for senses, words in map(cells.take, blocks)
            ]
        )

    def _relations(self, cells: Cells, own: csr_array, lent: csr_array) -> tuple[Ints, Floats]:
        """By a vote of the sense's links and its donors', with the word's other links to settle.

        Also the winner's share of the votes, with one more held back for what was never said.
        """
        links, size = self._links, len(RELATIONS)
        kinds = (self._cell_of_link * size + links.relations) * 2 + ~links.is_sure
        counts = np.bincount(kinds, minlength=len(self._keys) * size * 2).reshape(-1, size, 2)
        cast = np.einsum("crs,rs->cr", np.log1p(counts, dtype=np.float32), _VOTES)
        votes = own @ cast + _LENT * (lent @ cast)
        anywhere = (grouping(self._keys % self._shape[1], self._shape[1]) @ cast)[cells.words]
        anywhere[:, MADE_OF] = 0  # that tables are made of wood says nothing of a wood duck
        choices = votes + anywhere / (anywhere.sum(axis=1, keepdims=True) + 1)
        relations = np.where(choices.any(axis=1), choices.argmax(axis=1), UNKNOWN)
        # A bat's neighbours are birds. Whether that makes it one is for the taxonomy to say.
        votes[:, IS_A] = own @ cast[:, IS_A]
        return relations, votes[np.arange(len(votes)), relations] / (votes.sum(axis=1) + 1)

    def _examples(self, own: csr_array, lent: csr_array, relations: Ints, ease: Floats) -> Ragged:
        """The best mentions that say each feature: the sense's own, or else one of each donor."""
        links, cell_of = self._links, self._cell_of_link
        worth = 10 * links.is_sure + ease[links.mentions]

        def best_links(places: Ints) -> csr_array:
            return grouping(np.where(self._once_in(places, worth), cell_of, -1), len(self._keys))

        borrowed = diags_array(1 - own.sum(axis=1)) @ lent
        rows, found = (own @ best_links(links.mentions) + borrowed @ best_links(cell_of)).nonzero()
        fits = links.relations[found] == relations[rows]
        best = best_in_groups(rows, 20 * fits + worth[found], _EXAMPLES)
        lengths = np.bincount(rows[best], minlength=len(relations))
        return Ragged.of_lengths(lengths, links.mentions[found[best]])


def _donors(senses: Senses, vectors: Floats) -> csr_array:
    """Senses by the senses that they inherit from. Only main senses lend or inherit.

    A neighbour counts by its squared cosine, and half as much if it is of another category.
    """
    size, main = len(senses.shares), senses.main
    neighbours, cosines = nearest(vectors, min(_NEIGHBOURS, len(vectors) // 4 + 1))
    categories = senses.category_of[main]
    weights = cosines.clip(min=0) ** 2 / (1 + (categories[neighbours] != categories[:, None]))
    weights /= weights.sum(axis=1, keepdims=True).clip(min=1)
    cells = (np.repeat(main, neighbours.shape[1]), main[neighbours].ravel())
    donors = coo_array((weights.ravel().astype(np.float32), cells), (size, size)).tocsr()
    donors.eliminate_zeros()
    return donors
