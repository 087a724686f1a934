"""Features as people would list them: what is said of a sense and of its neighbours, ranked."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import coo_array, csr_array, diags_array

from sortal.descriptions.links import NAMES_A_THING, UNKNOWN, Links
from sortal.descriptions.word_space import WordSpace
from sortal.evidence.arrays import Bools, Floats, Ints, Ragged, best_in_groups, rank_in_group
from sortal.evidence.linear import centred, indicator, nearest, unit_rows
from sortal.evidence.vocabulary import keep_used
from sortal.model.descriptions import RELATIONS, SenseFeatures, Senses

_FEATURES, _EXAMPLES, _NEIGHBOURS, _FEWEST_DONORS = 20, 3, 25, 3
# What a sure link weighs, by relation. Prose seldom names a thing's material, and people often do.
_LINK_WEIGHTS, _LOOSE_WEIGHT = np.array([4, 4, 16, 1, 1, 1, 4, 1]), 0.5
# What a sure and a loose link count for in the vote on the relation. Loose links of "has" abound.
_VOTES = [(1, 0), (2, 0.15), (2, 0), (1.5, 0), (1.25, 0), (0.75, 0.6), (2, 1)]
_LENT = 3  # in that vote, the donors together count this many times the sense itself
_EVERYDAY = 2e-4  # the frequency in the language from which a word says little: make, see, good
_BLOCK = 50_000  # candidates


class Cells(NamedTuple):
    """Pairs of a sense and a word."""

    senses: Ints
    words: Ints

    def of(self, table: csr_array) -> Floats:
        table.sort_indices()
        values: Floats = table[self] if len(self.senses) else np.zeros(0)
        return values

    def take(self, rows: Ints | Bools) -> "Cells":
        return Cells(self.senses[rows], self.words[rows])


class FeatureFinder:
    """`listed` has mentions by the words that they stand in a list with; `vectors` has terms."""

    def __init__(
        self, space: WordSpace, senses: Senses, links: Links, listed: csr_array, vectors: Floats
    ) -> None:
        self._space, self._senses, self._links, self._listed = space, senses, links, listed
        self._shape = (len(senses.shares), len(space.words))
        self._linked = Cells(senses.of_mention[links.mentions], links.words)
        self._donors = _donors(senses, vectors)

    def features(self, documents: Ints, types: Ints, ease: Floats) -> SenseFeatures:
        """Given each mention's document, its feature type, and its worth as an example."""
        cells = self._candidates()
        # A word that never stands in a known relation only fills a short list.
        is_bare = ~np.isin(cells.words, self._links.words[self._links.relations != UNKNOWN])
        scores = self._scores(cells, documents) - 5 * is_bare
        best = best_in_groups(cells.senses, scores, _FEATURES)
        best = best[~is_bare[best] | (rank_in_group(cells.senses[best]) < _FEATURES // 2)]
        cells, weights = cells.take(best), np.exp(scores[best])
        relations, certainty = self._relations(cells)
        mentions = cells.of(self._table(self._once_in(self._links.mentions, self._links.is_sure)))
        examples = self._examples(cells, mentions > 0, relations, ease)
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

    def _table(self, values: Floats | Bools) -> csr_array:
        """Senses by words: the sum of a value for each link."""
        table = coo_array((values.astype(np.float32), self._linked), self._shape).tocsr()
        table.eliminate_zeros()
        return table

    def _once_in(self, places: Ints | int, scores: Floats | Bools) -> Bools:
        """Which links are the best of their sense and word in their place, such as a document."""
        keys = np.ravel_multi_index(self._linked, self._shape) * (np.max(places, initial=0) + 1)
        is_best = np.zeros(len(keys), bool)
        is_best[best_in_groups(keys + places, scores.astype(float), 1)] = True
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

    def _scores(self, cells: Cells, documents: Ints) -> Floats:
        """The logarithm of each candidate's weight."""
        links, donors, space = self._links, self._donors, self._space
        weights = np.where(links.is_sure, _LINK_WEIGHTS[links.relations], _LOOSE_WEIGHT)
        said = self._table(weights * self._once_in(documents[links.mentions], weights))
        of_sense = indicator(self._senses.of_mention, self._shape[0])
        near = of_sense @ space.contexts
        rates = csr_array(diags_array(1 / near.sum(axis=1).clip(min=1)) @ near)
        rates += 0.5 * donors @ (rates * said.sign())
        in_lists = cells.of(of_sense @ self._listed) / (cells.of(near) + 1)
        lengths = np.array(list(map(len, space.words)))  # short words are plain, and learnt early
        scores: Floats = (
            np.log(cells.of(said + 2 * donors @ said.sqrt())) / 2
            + np.log(cells.of(rates) + 1e-3) / 2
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
                (targets[senses] * vectors[words]).sum(axis=1)
                for senses, words in map(cells.take, blocks)
            ]
        )

    def _relations(self, cells: Cells) -> tuple[Ints, Floats]:
        """By a vote of the sense's links and its donors', with the word's other links to settle.

        Also the winner's share of the votes, with one more held back for what was never said.
        """
        links, shape = self._links, (len(cells.words), len(RELATIONS))
        votes, anywhere = np.zeros(shape), np.zeros(shape)
        for relation, (sure, loose) in enumerate(_VOTES):
            is_it = links.relations == relation
            table = sure * self._table(is_it & links.is_sure).log1p()
            table += loose * self._table(is_it & ~links.is_sure).log1p()
            votes[:, relation] = cells.of(table + _LENT * self._donors @ table)
            anywhere[:, relation] = table.sum(axis=0)[cells.words]
        choices = votes + anywhere / (anywhere.sum(axis=1, keepdims=True) + 1)
        relations = np.where(choices.any(axis=1), choices.argmax(axis=1), UNKNOWN)
        return relations, votes[np.arange(len(votes)), relations] / (votes.sum(axis=1) + 1)

    def _examples(self, cells: Cells, is_seen: Bools, relations: Ints, ease: Floats) -> Ragged:
        """The best mentions that say each feature: the sense's own, or else its donors'."""
        links = self._links
        worth = 10 * links.is_sure + ease[links.mentions]
        said = pd.DataFrame(self._linked._asdict()).reset_index(names="link")
        wanted = pd.DataFrame(cells._asdict()).reset_index(names="row")
        donors = self._donors[cells.senses[~is_seen]].tocoo()
        borrowed = wanted[~is_seen].iloc[donors.row].assign(senses=donors.col)
        own = wanted.merge(said[self._once_in(links.mentions, worth)])
        lent = borrowed.merge(said[self._once_in(0, worth)])
        rows, found = pd.concat([own, lent])[["row", "link"]].to_numpy().T
        fits = links.relations[found] == relations[rows]
        best = best_in_groups(rows, 20 * fits + worth[found], _EXAMPLES)
        lengths = np.bincount(rows[best], minlength=len(is_seen))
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
