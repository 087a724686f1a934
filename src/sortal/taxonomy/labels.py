"""Labels and groups. A label names a kind only if most of the members are one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from sortal.evidence.arrays import Ints
from sortal.languages import language_named
from sortal.model.categories import FEWEST_MENTIONS, Categories, FeatureTypes
from sortal.taxonomy.broader import Taxonomy
from sortal.taxonomy.statements import Statement

HEAP = "(too little evidence)"

_MEMBERS_NAMED = 3
_WORDS_VOTING = 8
_NEARLY_AS_TRUE = 0.9  # of the kinds that hold of nearly the most members, the usual word wins


class _Naming(NamedTuple):
    kind: str  # or ""
    members: list[str]  # best known first


def category_labels(taxonomy: Taxonomy, categories: Categories, mentions: Ints) -> list[str]:
    """All different. Frequent, central members are named first: the most typical are obscure."""
    fame, is_heap = (categories.typicality + 0.05) * np.log1p(mentions), categories.heaps
    namings = []
    for row in range(len(categories)):
        members = sorted(categories.members[row].tolist(), key=lambda term: -fame[term])
        kinds = _kinds_of_most(taxonomy, members)
        fitting = [k for k, n in kinds.items() if n >= _NEARLY_AS_TRUE * max(kinds.values())]
        kind = max(fitting, key=partial(taxonomy.how_often_called, members), default=None)
        named = [term for term in members if kind is None or kind in taxonomy.kinds[term]]
        named = [term for term in named if mentions[term] >= FEWEST_MENTIONS] or named
        name = HEAP if is_heap[row] else "" if kind is None else taxonomy.names[kind]
        namings.append(_Naming(name, [taxonomy.names[term] for term in named]))
    uses = Counter(naming.kind for naming in namings)
    return _all_different([n.kind if uses[n.kind] == 1 else "" for n in namings], namings)


def group_names(taxonomy: Taxonomy, categories: Categories) -> list[str]:
    """For each category, the name of its group, or "" if it stands alone.

    Categories that are mostly of one kind form a group of that name. Others that lie close
    together form one whose name only lists their labels, such as "bird + mammal".
    """
    rows_of: defaultdict[int, set[int]] = defaultdict(set)
    for row in range(len(categories)):
        for kind in _kinds_of_most(taxonomy, categories.members[row].tolist()):
            rows_of[kind].add(row)
    names, alone = [""] * len(categories), set(np.flatnonzero(~categories.heaps).tolist())
    breadth = Counter(kind for kinds in taxonomy.kinds for kind in kinds)
    for kind in sorted(rows_of, key=lambda kind: (-len(rows_of[kind]), breadth[kind], kind)):
        if len(rows := rows_of[kind] & alone) > 1:
            alone -= rows
            for row in rows:
                names[row] = taxonomy.names[kind]
    for related in _related(categories, taxonomy.neighbours, alone):
        related.sort(key=lambda row: -len(categories.members[row]))
        parts = [_shortened(categories.labels[row]) for row in related[:_MEMBERS_NAMED]]
        for row in related:
            names[row] = " + ".join(parts + ["…"] * (len(related) > len(parts)))
    return names


def _shortened(label: str) -> str:
    """A label that lists members keeps the first, and shows that there are more."""
    first, comma, _ = label.partition(", ")
    return first + "…" * bool(comma)


def _kinds_of_most(taxonomy: Taxonomy, members: list[int]) -> dict[int, int]:
    """How many members are of each kind that most are of. Terms are preferred to other nouns."""
    counts, own = Counter(kind for term in members for kind in taxonomy.kinds[term]), set(members)
    # A member may itself name the kind.
    kinds = {k: n for k, n in sorted(counts.items()) if n > max((len(own) - (k in own)) / 2, 1)}
    return {kind: n for kind, n in kinds.items() if kind < len(taxonomy.kinds)} or kinds


def _related(categories: Categories, neighbours: Ints, rows: set[int]) -> Iterator[list[int]]:
    """Sets of the rows: a category joins the one that has most of its members' other neighbours."""
    size, category_of = len(categories), categories.category_of
    near = np.zeros((size, size))
    np.add.at(near, (category_of[:, None], category_of[neighbours]), 1)
    np.fill_diagonal(near, 0)
    is_free = np.isin(np.arange(size), list(rows))
    joins = (near > near.sum(axis=1, keepdims=True) / 2) & np.outer(is_free, is_free)
    sets = connected_components(joins, directed=False)[1]
    for number in np.flatnonzero(np.bincount(sets) > 1):
        yield np.flatnonzero(sets == number).tolist()


def feature_type_labels(
    statements: Iterable[Statement], types: FeatureTypes, language: str
) -> list[str]:
    """All different: a type's first words, after the noun that most of them are called by."""
    called, generic = defaultdict[str, set[str]](set), language_named(language).generic_nouns
    for statement in statements:
        if statement.weight >= 1 and statement.broader.lower() not in generic:
            called[statement.narrower].add(statement.broader)
    namings = []
    for row in range(len(types)):
        words = types.words_of(row, _WORDS_VOTING)
        votes = Counter(noun for word in words for noun in sorted(called[word]))
        noun = next((noun for noun, n in votes.most_common(1) if n > len(words) / 2), "")
        namings.append(_Naming(noun, [word for word in words if not noun or noun in called[word]]))
    return _all_different([""] * len(namings), namings)


def _all_different(labels: list[str], namings: Sequence[_Naming]) -> list[str]:
    """Fill in the empty labels, naming more members where that is needed to tell two apart."""
    taken = set(labels) | {""}
    for row, naming in enumerate(namings):
        if not labels[row]:
            labels[row] = next(label for label in _wordings(naming, row) if label not in taken)
            taken.add(labels[row])
    return labels


def _wordings(naming: _Naming, row: int) -> Iterator[str]:
    def naming_first(members: int) -> str:
        return ": ".join(filter(None, (naming.kind, ", ".join(naming.members[:members]))))

    yield from map(naming_first, range(_MEMBERS_NAMED, 2 * _MEMBERS_NAMED))
    yield from (f"{naming_first(_MEMBERS_NAMED)} ({number})".lstrip() for number in count(row))
