"""The taxonomy: one hierarchy from statements, shared heads and neighbours, with its evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from sortal.evidence.arrays import Ragged
from sortal.evidence.linear import nearest
from sortal.evidence.mentions import MentionSample
from sortal.languages import language_named
from sortal.model.broader import PINNED, BroaderTerms
from sortal.model.categories import Categories
from sortal.taxonomy.beliefs import NEIGHBOURS, Said, confidence_of, estimate
from sortal.taxonomy.heads import head_terms
from sortal.taxonomy.hierarchy import Hierarchy
from sortal.taxonomy.statements import Statement, statements_in
from sortal.taxonomy.usage import TermUsage, usage_of
from sortal.text.symbols import Symbols

_Link = tuple[int, int]
_WITNESSES = 3


class Clues(NamedTuple):
    """What the text shows of kinds before there are categories, so a worker can find it."""

    statements: list[Statement]
    usage: TermUsage
    heads: dict[int, int]


def clues_in(sample: MentionSample, language: str) -> Clues:
    terms, symbols = sample.terms, Symbols.of(sample.sentences, sample.mentions, language)
    return Clues(
        statements_in(symbols, terms, language),
        usage_of(symbols, len(terms), language),
        head_terms(terms, sample.sentences.words, language),
    )


class Taxonomy:
    """Its nodes are the terms, and then other nouns, which can be a label but get no link.

    `pinned` has the broader terms that a user gave. They stand in place of a term's learnt ones,
    and an empty list says that it has none. Names that are not terms are passed over.
    """

    def __init__(
        self,
        sample: MentionSample,
        clues: Clues,
        categories: Categories,
        language: str,
        pinned: Mapping[str, Sequence[str]],
    ) -> None:
        terms = sample.terms
        self._sentences, self._n_terms = sample.sentences, len(terms)
        self.statements, self._usage, self._heads = clues
        self.neighbours, _ = nearest(categories.vectors, NEIGHBOURS)
        node_of = {term: node for node, term in enumerate(terms)}
        self._pinned = {
            node_of[term]: [node_of[kind] for kind in kinds if kind in node_of]
            for term, kinds in pinned.items()
            if term in node_of
        }
        self._stated: defaultdict[_Link, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            if node_of.get(statement.narrower, len(terms)) < len(terms):
                kind = node_of.setdefault(statement.broader, len(node_of))
                self._stated[node_of[statement.narrower], kind].append(statement)
        self.names = list(node_of)
        known = language_named(language)
        self._vague = known.generic_nouns | known.kind_nouns
        self._offered = self._without_rival_guesses(self._believed(categories))

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return self._hierarchy_of(self._offered)

    @cached_property
    def kinds(self) -> list[set[int]]:
        """For each term, the terms above it and the other nouns that it is believed to be."""
        kinds = [set(above) for above in self.hierarchy.above]
        for term, kind in self._offered:
            if kind >= self._n_terms:
                kinds[term].add(kind)
        return kinds

    def how_often_called(self, terms: list[int], kind: int) -> float:
        return sum(said.weight for term in terms for said in self._stated.get((term, kind), ()))

    def _believed(self, categories: Categories) -> dict[_Link, float]:
        """The links on offer, best first."""
        size = len(self.names)

        def matrix(weights: Mapping[_Link, float]) -> csr_array:
            narrower, broader = np.array(list(weights), np.int64).reshape(-1, 2).T
            return csr_array((list(weights.values()), (narrower, broader)), (size, size), float)

        conjoined = matrix(Counter(zip(*self._usage.conjoined.tolist(), strict=True)))
        said = Said(
            matrix({link: sum(s.weight for s in some) for link, some in self._stated.items()}),
            matrix(dict.fromkeys(self._heads.items(), 1)),
            conjoined + conjoined.T,
            np.pad(self._usage.with_of, (0, size - self._n_terms)),
        )
        believed = estimate(said, self.neighbours, categories).believed()
        called = Counter(kind for _, kind in self._stated)

        def may_be_kind(node: int) -> bool:
            if node < self._n_terms:
                return not self._usage.is_name[node]
            return called[node] > 1 and self.names[node].lower() not in self._vague

        given = {(term, kind): 1.0 for term, kinds in self._pinned.items() for kind in kinds}
        return given | {
            (term, kind): probability
            for (term, kind), probability in believed.items()
            if term not in self._pinned and may_be_kind(kind)
        }

    def _hierarchy_of(self, links: Iterable[_Link]) -> Hierarchy:
        return Hierarchy(self._n_terms, (link for link in links if link[1] < self._n_terms))

    def _without_rival_guesses(self, believed: dict[_Link, float]) -> dict[_Link, float]:
        """Neighbours alone give a kind only if the term's other kinds lie above or below it.

        An apple is a fruit, and is no dish just because some of its neighbours are called one.
        """
        hierarchy = self._hierarchy_of(believed)
        above, below = hierarchy.above, hierarchy.below
        rivals = {
            (term, kind)
            for term, kind in hierarchy.links
            if not (term in self._pinned or (term, kind) in self._stated)
            and self._heads.get(term) != kind
            and above[term] - above[kind] - below[kind] != {kind}
        }
        return {link: believed[link] for link in believed if link not in rivals}

    def _confidence(self, link: _Link, n_links: int) -> float:
        if link[0] in self._pinned:
            return 1
        is_head = self._heads.get(link[0]) == link[1]
        return confidence_of(self._offered[link], link in self._stated, is_head, n_links)

    def broader_terms(self) -> BroaderTerms:
        hierarchy, rows = self.hierarchy, list[list[int]]([] for _ in range(self._n_terms))
        for term, kind in hierarchy.links:
            stands = term in self._pinned or self._heads.get(term) == kind
            if stands or not hierarchy.is_implied(term, kind):
                rows[term].append(kind)
        confidence = {
            (term, kind): self._confidence((term, kind), len(row))
            for term, row in enumerate(rows)
            for kind in row
        }
        links = sorted(confidence, key=lambda link: (link[0], -confidence[link]))
        kinds = np.array([kind for _, kind in links], np.int32)
        quoted = [self._plainest(link) for link in links]
        has_narrower = np.array(list(map(bool, hierarchy.below)), bool)
        return BroaderTerms(
            Ragged.of_lengths(np.array(list(map(len, rows))), kinds),
            [", ".join(self._evidence(*link)) for link in links],
            ["" if row is None else self._sentences.sentence_text(row) for row in quoted],
            ["" if row is None else self._sentences.source_of(row) for row in quoted],
            confidence=np.array([confidence[link] for link in links], np.float32),
            is_instance=self._usage.is_name & ~has_narrower,
        )

    def _plainest(self, link: _Link) -> int | None:
        """The sentence that best states a link, if any does."""
        lengths = self._sentences.tokens.offsets

        def obscurity(statement: Statement) -> float:
            row = statement.sentence
            return float(lengths[row + 1] - lengths[row]) / statement.weight

        return min(self._stated[link], key=obscurity).sentence if link in self._stated else None

    def _evidence(self, term: int, kind: int) -> Iterator[str]:
        if term in self._pinned:
            yield PINNED
            return
        if self._heads.get(term) == kind:
            yield "shared head"
        patterns = Counter(statement.pattern for statement in self._stated.get((term, kind), ()))
        yield from (f"{pattern} ({count})" for pattern, count in sorted(patterns.items()))
        members, near = self.hierarchy.below[kind], self.neighbours[term].tolist()
        # Those that the text calls so are the better witnesses.
        alike = sorted(
            (other for other in near if other in members),
            key=lambda other: (other, kind) not in self._stated,
        )
        if alike or not (patterns or self._heads.get(term) == kind):
            yield f"neighbours ({'; '.join(self.names[n] for n in (alike or near)[:_WITNESSES])})"
