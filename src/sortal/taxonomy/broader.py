"""Links to broader terms, from shared heads and from what the text states."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from sortal.evidence.arrays import Floats, Ragged
from sortal.evidence.mentions import MentionSample
from sortal.evidence.vocabulary import positions_in
from sortal.languages import language_named
from sortal.languages.english import ENGLISH
from sortal.model.broader import BroaderTerms
from sortal.taxonomy.heads import folded, heads_of
from sortal.taxonomy.statements import Statements
from sortal.text.lists import PATTERNS

_MOST_LINKS = 3
_HEAD_WEIGHT = 3  # in sentences
_RIVAL_SHARE = 0.25  # of the weight of a term's best link, which its other links need
_BACKING = 5  # points: from sentences, from likeness, and 1 for a genus
_ALIKE = (0.3, 0.5, 0.7)  # a point for each that a term's cosine with its siblings passes
_UNLIKE = 0.1
_GENUS = 4  # terms that are said to be kinds of the broader one


@dataclass
class _Link:
    shares_head: bool = False
    patterns: Counter[int] = field(default_factory=Counter)
    sentences: set[int] = field(default_factory=set)

    @property
    def weight(self) -> int:
        return _HEAD_WEIGHT * self.shares_head + len(self.sentences)

    @property
    def backing(self) -> float:
        """ "Including" often brings in a part or a cause, so it counts for half."""
        stated = self.patterns.total()
        return len(self.sentences) * (1 - self.patterns[PATTERNS.index("including")] / stated / 2)

    @property
    def evidence(self) -> str:
        stated = [f"{PATTERNS[pattern]} ({n})" for pattern, n in sorted(self.patterns.items())]
        return ", ".join(["shared head"] * self.shares_head + stated)


_Links = dict[tuple[int, int], _Link]


def broader_terms(
    sample: MentionSample, stated: Statements, vectors: Floats, language: str
) -> BroaderTerms:
    """`vectors` has a row for each term, and helps to tell true links from misreadings."""
    stated = stated.plain()
    links, kinds = _propose(sample.terms, stated, language), stated.kinds()
    credible = dict(_credible(links, sample.terms, kinds, vectors))
    rows = _without_cycles(credible, len(sample.terms))
    rows = [_without_implied(rows, term, credible) for term in range(len(rows))]
    chosen = [links[term, broader] for term, row in enumerate(rows) for broader in row]
    sentences, lengths = sample.sentences, sample.sentences.tokens.lengths
    shortest = [
        min(link.sentences, key=lambda row: (lengths[row], row), default=-1) for link in chosen
    ]
    return BroaderTerms(
        Ragged.of_rows(rows),
        [link.evidence for link in chosen],
        [sentences.sentence_text(row) if row >= 0 else "" for row in shortest],
        [sentences.source_of(row) if row >= 0 else "" for row in shortest],
        [_usual_kind(kinds.get(term, {}), language) for term in sample.terms],
    )


def _propose(terms: list[str], stated: Statements, language: str) -> _Links:
    links: defaultdict[tuple[int, int], _Link] = defaultdict(_Link)
    named = {folded(name, language): term for term, name in enumerate(terms)}
    for term, name in enumerate(terms):
        heads = (named.get(folded(head, language), term) for head in heads_of(name, language))
        if (head := next((head for head in heads if head != term), None)) is not None:
            links[term, head].shares_head = True
    term_of = positions_in(terms, stated.names)
    rows = np.stack(
        [term_of[stated.narrower], term_of[stated.broader], stated.patterns, stated.sentences]
    )
    for narrower, broader, pattern, sentence in rows.T[(rows >= 0).all(axis=0)].tolist():
        links[narrower, broader].patterns[pattern] += 1
        links[narrower, broader].sentences.add(sentence)
    return dict(links)


def _credible(
    links: _Links, terms: list[str], kinds: dict[str, dict[str, int]], vectors: Floats
) -> Iterator[tuple[tuple[int, int], _Link]]:
    """Patterns misfire, most often between two things of one kind, so a link needs backing."""
    below, above = (Counter(pair[end] for pair in links) for end in (1, 0))
    centres = np.zeros_like(vectors)
    for (term, broader), link in links.items():
        centres[broader] += link.weight**0.5 * vectors[term]
    for (term, broader), link in links.items():
        siblings = centres[broader] - link.weight**0.5 * vectors[term] + vectors[broader]
        likeness = vectors[term] @ siblings / max(float(np.linalg.norm(siblings)), 1e-6)
        is_genus = below[broader] >= max(_GENUS, 2 * above[broader])
        is_usual = link.weight >= _RIVAL_SHARE * max(kinds.get(terms[term], {"": 0}).values())
        if link.shares_head:
            is_backed = likeness > _UNLIKE or link.weight > _HEAD_WEIGHT
        else:
            backing = link.backing + is_genus + np.searchsorted(_ALIKE, likeness)
            is_role = terms[broader].split()[-1] in ENGLISH.role_nouns
            is_backed = is_usual and backing >= _BACKING and not is_role
            is_backed &= below[term] <= max(below[broader] / 2, 1)
        if is_backed:
            yield (term, broader), link


def _without_cycles(links: _Links, n_terms: int) -> list[list[int]]:
    """Each term's broader terms. Links are added best first, so a cycle loses its weakest."""
    rows: list[list[int]] = [[] for _ in range(n_terms)]
    for (term, broader), link in sorted(links.items(), key=lambda item: (-item[1].weight, item[0])):
        row = rows[term]
        if len(row) == _MOST_LINKS or (
            row and link.weight < _RIVAL_SHARE * links[term, row[0]].weight
        ):
            continue
        if not _reaches(rows, broader, term):
            row.append(broader)
    return rows


def _without_implied(rows: list[list[int]], term: int, links: _Links) -> list[int]:
    """Asthma is a lung disease, so that it is a disease goes without saying."""
    return [
        broader
        for broader in rows[term]
        if links[term, broader].shares_head
        or not any(other != broader and _reaches(rows, other, broader) for other in rows[term])
    ]


def _reaches(rows: list[list[int]], start: int, goal: int) -> bool:
    seen, waiting = {start}, [start]
    while waiting:
        new = set(rows[waiting.pop()]) - seen
        seen |= new
        waiting += new
    return goal in seen


def _usual_kind(kinds: dict[str, int], language: str) -> str:
    generic = language_named(language).generic_nouns
    usual = [kind for kind, n in kinds.items() if n > 1 and kind.lower() not in generic]
    return max(usual, key=kinds.__getitem__, default="")
